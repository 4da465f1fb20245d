#include "kernel.h"
#include "support/tensor.h"

#include <fmt/ranges.h>

#include <random>

namespace gs::test {
namespace {

std::string irName(CallType type) {
  static const std::map<ElementType, std::string> floats = {{ElementType::F64, "double"},
                                                            {ElementType::F32, "float"},
                                                            {ElementType::F16, "half"},
                                                            {ElementType::BF16, "bfloat"}};
  std::string name =
      isFloat(type.element) ? floats.at(type.element) : std::string(nameOf(type.element));
  return type.count == 1 ? name : fmt::format("<{} x {}>", type.count, name);
}

/// One call of a table's row. Each lane has a slot of %in for each of A, B and C.
class Multiplication {
public:
  static constexpr int slotBytes = 128;

  Multiplication(const Architecture& arch, const Intrinsic& row) : row(row), kernel{arch.name} {
    kernel.in.resize(3 * row.subgroupSize * slotBytes / 4);
    kernel.out.resize(row.subgroupSize * slotBytes / 4);
    std::vector<std::string> arguments, types, results;
    for (const CallArgument& argument : row.arguments) {
      std::string type = irName(argument.type);
      if (argument.kind == CallArgument::Kind::Constant) {
        arguments.push_back(fmt::format("{} {}", type, argument.value));
        continue;
      }
      int operand = static_cast<int>(argument.kind),
          step = argument.type.count * bytesOf(argument.type.element);
      int bytes = layoutOf(operand).registerCount() * bytesOf(typeOf(operand));
      if (operand == 2 && step > bytes)
        cSpacing = 2;
      for (int offset = 0; offset < bytes; offset += step) {
        kernel.body += fmt::format("%p{0} = getelementptr [3 x [{1} x i8]], ptr addrspace(1) %in, "
                                   "i32 %tid, i32 {2}, i32 {3}\n"
                                   "%v{0} = load {4}, ptr addrspace(1) %p{0}, align 4\n",
                                   arguments.size(), slotBytes, operand, offset, type);
        arguments.push_back(fmt::format("{} %v{}", type, arguments.size()));
        types.push_back(type);
        if (operand == 2)
          results.push_back(type);
      }
    }
    std::string result =
        arch.vendor == "nvidia" ? fmt::format("{{{}}}", fmt::join(results, ", ")) : results[0];
    kernel.body += fmt::format("%d = call {0} @{1}({2})\n"
                               "%q = getelementptr [{3} x i8], ptr addrspace(1) %out, i32 %tid\n"
                               "store {0} %d, ptr addrspace(1) %q, align 4",
                               result, row.callee, fmt::join(arguments, ", "), slotBytes);
    if (!row.callee.starts_with("llvm."))
      kernel.declarations =
          fmt::format("declare {} @{}({})", result, row.callee, fmt::join(types, ", "));
  }

  using Matrix = std::function<double(Coord)>;

  void set(int operand, const Matrix& matrix) {
    Tensor slot(typeOf(operand), Shape{slotBytes / bytesOf(typeOf(operand))});
    for (int lane = 0; lane < row.subgroupSize; ++lane) {
      for (int reg = 0; reg < layoutOf(operand).registerCount(); ++reg)
        slot.set(reg * (operand == 2 ? cSpacing : 1), matrix(layoutOf(operand).at(reg, lane)));
      std::memcpy(&kernel.in[(3 * lane + operand) * slotBytes / 4], slot.bytes().data(), slotBytes);
    }
  }

  void expectResult(const Matrix& matrix) {
    sim::Result result = kernel.run();
    EXPECT_THAT(result.findings, testing::IsEmpty());
    EXPECT_EQ(result.total.matrixInstructions, 1);
    Tensor slot(row.c, Shape{slotBytes / bytesOf(row.c)});
    for (int lane = 0; lane < row.subgroupSize; ++lane) {
      std::memcpy(slot.bytes().data(), &kernel.out[lane * slotBytes / 4], slotBytes);
      for (int reg = 0; reg < row.cLayout.registerCount(); ++reg)
        ASSERT_EQ(slot.at(reg * cSpacing), matrix(row.cLayout.at(reg, lane))) << lane << " " << reg;
    }
  }

  const Intrinsic& row;
  Kernel kernel;

private:
  const LinearLayout& layoutOf(int operand) const {
    return *std::array{&row.aLayout, &row.bLayout, &row.cLayout}[operand];
  }
  ElementType typeOf(int operand) const { return std::array{row.a, row.b, row.c}[operand]; }

  int cSpacing = 1;
};

Multiplication multiplicationOf(const char* archName, ElementType ab, ElementType c) {
  const Architecture& arch = *findTarget(archName).arch;
  return {arch, *arch.intrinsicsFor(ab, ab, c).at(0)};
}

Multiplication::Matrix filled(double value) {
  return [value](Coord) { return value; };
}

TEST(Matrix, EveryRowOfTheTablesMultiplies) {
  std::set<std::string> seen;
  for (const Architecture& arch : allArchitectures())
    for (const Intrinsic& row : arch.intrinsics) {
      if (row.isForTeams() || !seen.insert(arch.family + row.name).second)
        continue;
      SCOPED_TRACE(arch.name + " " + row.name);
      auto numbers = [](ElementType type, unsigned seed) {
        return [=](Coord at) -> double {
          int pick = std::minstd_rand((at.row * 131 + at.col + seed) * 2654435761U)() / 7 % 5;
          return type == ElementType::U8 ? 60 * pick : pick - 2;
        };
      };
      auto a = numbers(row.a, 1), b = numbers(row.b, 20000), c = numbers(row.c, 40000);
      Multiplication multiplication(arch, row);
      multiplication.set(0, a);
      multiplication.set(1, b);
      multiplication.set(2, c);
      multiplication.expectResult([&](Coord at) {
        double sum = c(at);
        for (int k = 0; k < row.k; ++k)
          sum += a({at.row, k}) * b({k, at.col});
        return sum;
      });
    }
  EXPECT_GT(seen.size(), 100);
}

TEST(Matrix, Tf32KeepsTenBits) {
  for (const char* arch : {"gfx942", "sm_80", "pvc"}) {
    Multiplication multiplication = multiplicationOf(arch, ElementType::TF32, ElementType::F32);
    multiplication.set(1, filled(1));
    for (int lane = 0; lane < multiplication.row.subgroupSize; ++lane)
      std::fill_n(&multiplication.kernel.in[3 * lane * Multiplication::slotBytes / 4], 8,
                  std::bit_cast<uint32_t>(1 + 0x1p-10F + 0x1.8p-11F));
    multiplication.expectResult(filled(multiplication.row.k * (1 + 0x1p-10)));
  }
}

TEST(Matrix, IntegersWrapOrSaturate) {
  for (auto [arch, pattern, saturating] : {std::array{"sm_80", "row.col", "row.col.satfinite"},
                                           std::array{"gfx1201", "i1 0\\)", "i1 1)"}}) {
    Multiplication multiplication = multiplicationOf(arch, ElementType::I8, ElementType::I32);
    multiplication.set(0, filled(1));
    multiplication.set(1, filled(1));
    multiplication.set(2, filled(INT32_MAX));
    multiplication.expectResult(filled(INT32_MIN + multiplication.row.k - 1));
    std::string& body = multiplication.kernel.body;
    body = mutated(body, linesWith(body, "%d = call"), pattern, saturating);
    multiplication.expectResult(filled(INT32_MAX));
  }
}

TEST(Matrix, LanesThatHoldCopiesMustAgree) {
  Multiplication multiplication = multiplicationOf("gfx1100", ElementType::F16, ElementType::F32);
  multiplication.kernel.in[3 * 19 * Multiplication::slotBytes / 4] = 1;
  std::vector<sim::Finding> findings = multiplication.kernel.run().findings;
  ASSERT_EQ(findings.size(), 1);
  EXPECT_THAT(findings[0].message,
              testing::HasSubstr("lanes 3, 19: a matrix instruction needs the same"));
}

TEST(Matrix, NeedsEveryLane) {
  Multiplication multiplication = multiplicationOf("sm_80", ElementType::F16, ElementType::F32);
  std::string& body = multiplication.kernel.body;
  body = "%odd = trunc i32 %tid to i1\nbr i1 %odd, label %some, label %end\nsome:\n" + body +
         "\nbr label %end\nend:";
  EXPECT_EQ(multiplication.kernel.kinds(), Kinds{"deadlock"});
}

TEST(Matrix, WmmaInAWaveOf64) {
  // A's elements are their row and B's are 1/16, so each element of D is its row.
  auto rows = [](const char* arch, int elements, const char* callee, const char* sum,
                 const char* opsel, int reg) {
    return Kernel{.arch = arch,
                  .body = fmt::format(R"(
      %row = trunc i32 %tid to i4
      %x = uitofp i4 %row to half
      %one = insertelement <{0} x half> poison, half %x, i32 0
      %a = shufflevector <{0} x half> %one, <{0} x half> poison, <{0} x i32> zeroinitializer
      %d = call {2} @llvm.amdgcn.wmma.{1}.16x16x16.f16(<{0} x half> %a, <{0} x half> splat (half 0.0625), {2} zeroinitializer{3})
      %whole = fptoui {2} %d to <{5} x i32>
      %r = extractelement <{5} x i32> %whole, i32 {4}
      store i32 %r, ptr addrspace(1) %dst)",
                                      elements, callee, sum, opsel, reg, sum[1]),
                  .threads = 64,
                  .attributes = R"("target-features"="+wavefrontsize64")"}
        .results();
  };
  auto rdna3 = tabulate(64, [](uint32_t t) { return 4 + t / 16; });
  EXPECT_EQ(rows("gfx1100", 16, "f32", "<4 x float>", "", 1), rdna3);
  EXPECT_EQ(rows("gfx1100", 16, "f16", "<8 x half>", ", i1 1", 3), rdna3);
  EXPECT_EQ(rows("gfx1201", 4, "f32", "<4 x float>", "", 1),
            tabulate(64, [](uint32_t t) { return std::array{1, 9, 5, 13}[t / 16]; }));
}

TEST(Matrix, BlocksOfAnMfmaAreIndependent) {
  // A is the lane's number and B is 100 more; register 5 is row 1 of the second block.
  EXPECT_EQ(evaluate("gfx90a", R"(
    %a = uitofp i32 %tid to float
    %b = fadd float %a, 100.0
    %d = call <16 x float> @llvm.amdgcn.mfma.f32.16x16x1f32(float %a, float %b, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
    %e = extractelement <16 x float> %d, i32 5
    %r = fptoui float %e to i32)"),
            tabulate(64, [](uint32_t t) { return (16 + t / 16 * 4 + 1) * (116 + t % 16); }));
}

} // namespace
} // namespace gs::test
