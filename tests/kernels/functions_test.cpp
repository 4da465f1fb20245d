#include "checking.h"

#include "harness/tensors.h"
#include "support/number.h"

#include <cmath>

namespace gs::test {
namespace {

using enum ElementType;

std::shared_ptr<const Program> read(std::string text) {
  return Program::read({"test.mlir", std::move(text)});
}

/// Every value of an 8-bit type, and those between and beyond them.
std::vector<double> around(ElementType type) {
  FloatFormat format(type);
  std::vector<double> values;
  for (int bits = 0; bits < 256; ++bits)
    for (double scale : {1.0, 0.5, 1.0625, 1.125, 1.1875, 1.25, 1.5, 0.9375})
      values.push_back(format.decode(bits) * scale);
  return values;
}

TEST(Conversions, ToAndFromNarrowFloatsAreCorrectlyRounded) {
  for (ElementType type : {F8E4M3FN, F8E5M2, F8E4M3FNUZ, F8E5M2FNUZ, BF16})
    for (const char* arch : {"gfx1201", "pvc"}) {
      // A column times the number 1 shows what the kernel made of each element.
      Lowering lowering = compile(read(fmt::format(R"(
        func.func @round(%a: tensor<2048x1xf32>, %b: tensor<1x1xf32>) -> tensor<2048x1xf32> {{
          %zero = arith.constant dense<0.0> : tensor<2048x1xf32>
          %narrow = arith.truncf %a : tensor<2048x1xf32> to tensor<2048x1x{0}>
          %c = linalg.matmul ins(%narrow, %b : tensor<2048x1x{0}>, tensor<1x1xf32>)
                             outs(%zero : tensor<2048x1xf32>) -> tensor<2048x1xf32>
          return %c : tensor<2048x1xf32>
        }})",
                                                   nameOf(type))),
                                  setupOf(arch));
      std::vector<double> values = around(type == BF16 ? F8E5M2 : type);
      if (type == BF16)
        for (size_t i = 0; i < values.size(); ++i)
          values[i] = static_cast<float>(values[i] * (1 + static_cast<double>(i % 7) / 512));
      RunResult result = run(lowering, {.inputs = {inputOf(tensorOf(F32, {2048, 1}, values)),
                                                   inputOf(tensorOf(F32, {1, 1}, {1}))}});
      for (int i = 0; i < values.size(); ++i) {
        double expected = FloatFormat(type).round(values[i]), got = result.output.at(i);
        ASSERT_TRUE(got == expected || (std::isnan(got) && std::isnan(expected)))
            << values[i] << " as " << nameOf(type) << " on " << arch << " gave " << got;
      }
    }
}

/// Each row of A holds one value, at each place of a word in turn, and B is all ones.
void expectEveryValueWidened(ElementType narrow, ElementType wide, const char* arch) {
  constexpr int rows = 4 * 256, depth = 32, columns = 16;
  auto valueOf = [&](int row) {
    return isFloat(narrow) ? FloatFormat(narrow).decode(row % 256)
                           : static_cast<double>(rangeOf(narrow).least + row % 256);
  };
  std::vector<double> a(rows * depth), ones(depth * columns, 1);
  for (int row = 0; row < rows; ++row)
    a[row * depth + (4 * row + row / 256) % depth] = valueOf(row);
  auto program = gemmProgram(fmt::format("{}x{}x{}", rows, columns, depth),
                             fmt::format("{},{},f32", nameOf(narrow), nameOf(wide)));
  RunResult result = run(compile(program, setupOf(arch, "workgroup=256x16x32")),
                         {.inputs = {inputOf(tensorOf(F32, {rows, depth}, a)),
                                     inputOf(tensorOf(F32, {depth, columns}, ones))}});
  for (int row = 0; row < rows; ++row) {
    double got = result.output.at(row * columns);
    ASSERT_TRUE(got == valueOf(row) || (std::isnan(got) && std::isnan(valueOf(row))))
        << valueOf(row) << " from " << nameOf(narrow) << " to " << nameOf(wide) << " on " << arch
        << " gave " << got;
  }
}

TEST(Conversions, EveryEightBitValueIsWidenedExactly) {
  for (const char* arch : {"gfx942", "gfx1201", "sm_89", "pvc"})
    for (ElementType narrow : {I8, U8, F8E4M3FN, F8E5M2, F8E4M3FNUZ, F8E5M2FNUZ})
      for (ElementType wide : {F16, BF16})
        expectEveryValueWidened(narrow, wide, arch);
  expectEveryValueWidened(I8, F32, "sm_89");
}

TEST(Conversions, BytesAreMovedAndWidenedAWordAtATime) {
  // Of a trip of the loop, each lane takes 128, 64, 64 and 32 bytes that need the work.
  for (auto [arch, types, trans, tile, mostOthers] :
       {std::tuple{"gfx1201", "i8,i8,i32", "tn", "128x128x64", 100},
        {"gfx1201", "f16,i8,f16", "nt", "128x128x64", 100},
        {"gfx942", "f16,f8E4M3FNUZ,f16", "nt", "128x256x64", 80},
        {"sm_89", "f16,f8E4M3FN,f16", "nt", "128x64x64", 70}}) {
    Lowering lowering =
        compile(gemmProgram("1024x1024x1024", types, trans),
                setupOf(arch, fmt::format("workgroup={} subgroups=2x2 split_k=1", tile)));
    EXPECT_LE(lowering.resources.front().mainLoop.value().other, mostOthers)
        << types << " on " << arch;
  }
}

TEST(Conversions, LeaveTheDefaultKernelsWithoutSpills) {
  for (auto [arch, types, trans] : {std::tuple{"gfx1201", "bf16,f8E4M3FN,bf16", "tn"},
                                    {"gfx1250", "bf16,f8E4M3FN,bf16", "nt"},
                                    {"sm_80", "f8E4M3FN,f8E4M3FN,bf16", "nn"},
                                    {"sm_89", "f8E4M3FN,f8E4M3FN,bf16", "tn"},
                                    {"ats", "f16,i8,f16", "tn"}}) {
    Lowering lowering = compile(gemmProgram("3072x5120x2048", types, trans), setupOf(arch));
    EXPECT_EQ(lowering.resources.front().spills.value_or(0), 0) << types << " on " << arch;
  }
}

TEST(Integers, ZeroPointsAreExactForEverySignednessAndSplit) {
  for (const char* a : {"extsi", "extui"})
    for (const char* b : {"extsi", "extui"}) {
      auto program = read(fmt::format(R"(
        #scalar = affine_map<(m, n, k) -> ()>
        func.func @quantized(%a: tensor<43x100xi8>, %b: tensor<100x70xi8>, %za: i32) -> tensor<43x70xi32> {{
          %zero = arith.constant dense<0> : tensor<43x70xi32>
          %zb = arith.constant 131 : i32
          %c = linalg.generic {{
              indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
                               #scalar, #scalar, affine_map<(m, n, k) -> (m, n)>],
              iterator_types = ["parallel", "parallel", "reduction"]}}
              ins(%a, %b, %za, %zb : tensor<43x100xi8>, tensor<100x70xi8>, i32, i32)
              outs(%zero : tensor<43x70xi32>) {{
          ^bb0(%x: i8, %y: i8, %zx: i32, %zy: i32, %sum: i32):
            %0 = arith.{} %x : i8 to i32
            %1 = arith.subi %0, %zx : i32
            %2 = arith.{} %y : i8 to i32
            %3 = arith.subi %2, %zy : i32
            %4 = arith.muli %1, %3 : i32
            %5 = arith.addi %sum, %4 : i32
            linalg.yield %5 : i32
          }} -> tensor<43x70xi32>
          return %c : tensor<43x70xi32>
        }})",
                                      a, b));
      ASSERT_TRUE(program->ops.at(0).problem.hasZeroPoints);
      for (const char* arch : {"gfx942", "sm_80", "gfx1030"})
        for (const char* settings : {"", "split_k=3", "promote_operands=0,2"})
          EXPECT_TRUE(runsRight(program, setupOf(arch, settings)));
    }
}

TEST(Tracing, FollowsAMatrixInstructionBackToItsOp) {
  for (const char* arch : {"gfx942", "sm_80"}) {
    auto program = gemmProgram("4096x4096x4096", "f16,f16,f32");
    Lowering traced = lower(program, {.setup = setupOf(arch), .traceLines = true});
    const Listing& isa = *traced.listing(Stage::Isa);
    auto matrix = std::ranges::find(isa.lines, Listing::Mark::Matrix, &Listing::Line::mark);
    ASSERT_NE(matrix, isa.lines.end());
    int line = static_cast<int>(matrix - isa.lines.begin()) + 1;
    EXPECT_TRUE(line > isa.mainLoopFirst && line < isa.mainLoopLast);

    std::vector<Stage> visited;
    for (std::optional<StageLine> at = matrix->origin; at;) {
      const Listing::Line& earlier = traced.listing(at->stage)->lines.at(at->line - 1);
      EXPECT_EQ(earlier.mark == Listing::Mark::Matrix, at->stage != Stage::Input)
          << nameOf(at->stage);
      visited.push_back(at->stage);
      at = earlier.origin;
    }
    EXPECT_EQ(visited.size(), 7);
    Lowering plain = compile(program, setupOf(arch));
    EXPECT_EQ(std::ranges::count(plain.listing(Stage::Llvm)->text, '\n'),
              traced.listing(Stage::Llvm)->lines.size());
    EXPECT_EQ(plain.notes, traced.notes);
    EXPECT_EQ(plain.resources[0].registers, traced.resources[0].registers);
  }
}

TEST(Backends, DoNotDisturbEachOther) {
  auto program = gemmProgram("32x32x512", "f16,f16,f32");
  for (const char* arch : {"pvc", "sm_80"}) {
    std::string before = compile(program, setupOf(arch, "split_k=2")).portableBinary;
    compile(program, setupOf("gfx942"));
    EXPECT_TRUE(compile(program, setupOf(arch, "split_k=2")).portableBinary == before);
  }
}

} // namespace
} // namespace gs::test
