#include "kernel.h"
#include "sim/ops/narrow_float.h"
#include "support/number.h"
#include "support/text.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

#include <random>

namespace gs::test {
namespace {

constexpr int lanes = 64;

/// Edge cases of integers and floats, and random bits.
uint64_t interestingBits(std::mt19937_64& random, llvm::Type* type) {
  int bits = type->getPrimitiveSizeInBits();
  if (random() % 2 || type->isVectorTy())
    return random() >> (64 - bits);
  if (type->isIntegerTy()) {
    uint64_t top = uint64_t{1} << (bits - 1);
    return std::array<uint64_t, 5>{0, ~0ULL, top, top - 1, random() % bits}[random() % 5] &
           (2 * top - 1);
  }
  double values[] = {
      0, 1, 2.5, 1e-7, 65520, 3e9, INFINITY, NAN, static_cast<double>(random() % 999) / 8};
  double value = values[random() % std::size(values)] * (random() % 2 ? 1 : -1);
  return llvm::cast<llvm::ConstantFP>(llvm::ConstantFP::get(type, value))
      ->getValue()
      .bitcastToAPInt()
      .getZExtValue();
}

/// Runs `expression` of %a, %b and %c, which have type T, and compares with LLVM's constant folder.
void expectAsFolded(std::string expression, std::string_view type, std::string_view result) {
  expression = std::regex_replace(expression, std::regex("\\bT\\b"), std::string(type));
  SCOPED_TRACE(expression);
  std::string body;
  for (int i = 0; i < 3; ++i)
    body += fmt::format("%p{0} = getelementptr [3 x i64], ptr addrspace(1) %in, i32 %tid, i32 {0}\n"
                        "%{1} = load {2}, ptr addrspace(1) %p{0}\n",
                        i, "abc"[i], type);
  Kernel kernel{"gfx942",
                fmt::format("{}%r = {}\n%q = getelementptr i64, ptr addrspace(1) %out, i32 %tid\n"
                            "store {} %r, ptr addrspace(1) %q",
                            body, expression, result)};
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  auto module = llvm::parseAssemblyString(
      fmt::format("define void @f({0} %a, {0} %b, {0} %c) {{\n%r = {1}\nret void\n}}", type,
                  expression),
      error, context);
  ASSERT_TRUE(module) << error.getMessage().str();
  llvm::Function& function = *module->getFunction("f");
  llvm::Instruction& instruction = function.front().front();
  llvm::Type* operandType = function.getArg(0)->getType();
  const llvm::DataLayout& layout = module->getDataLayout();

  std::mt19937_64 random(std::hash<std::string>()(expression));
  std::vector<uint64_t> inputs(3 * lanes);
  for (uint64_t& bits : inputs)
    bits = interestingBits(random, operandType);
  std::memcpy(kernel.in.data(), inputs.data(), inputs.size() * sizeof(uint64_t));
  kernel.results();

  auto bitCast = [&](llvm::Constant* value, llvm::Type* to) {
    return llvm::ConstantFoldCastOperand(llvm::Instruction::BitCast, value, to, layout);
  };
  auto bitsType = [&](llvm::Type* of) {
    return llvm::Type::getIntNTy(context, of->getPrimitiveSizeInBits());
  };
  int compared = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    std::vector<llvm::Constant*> operands;
    for (llvm::Value* operand : instruction.operand_values())
      if (auto* argument = llvm::dyn_cast<llvm::Argument>(operand))
        operands.push_back(bitCast(
            llvm::ConstantInt::get(bitsType(operandType), inputs[3 * lane + argument->getArgNo()]),
            operandType));
      else
        operands.push_back(llvm::cast<llvm::Constant>(operand));
    llvm::Constant* folded = llvm::ConstantFoldInstOperands(&instruction, operands, layout);
    if (!folded || llvm::isa<llvm::UndefValue>(folded) || folded->containsUndefOrPoisonElement())
      continue;
    ++compared;
    llvm::IntegerType* integer = bitsType(folded->getType());
    uint64_t actual = kernel.out[2 * lane] | uint64_t{kernel.out[2 * lane + 1]} << 32;
    auto isSignalling = [](llvm::Constant* operand) {
      auto* number = llvm::dyn_cast<llvm::ConstantFP>(operand);
      return number && number->getValue().isSignaling();
    };
    if (std::ranges::any_of(operands, isSignalling) ||
        (folded->isNaN() &&
         bitCast(llvm::ConstantInt::get(integer, actual), folded->getType())->isNaN()))
      continue;
    ASSERT_EQ(actual, bitCast(folded, integer)->getUniqueInteger().getZExtValue())
        << fmt::format("a = {:#x}, b = {:#x}", inputs[3 * lane], inputs[3 * lane + 1]);
  }
  EXPECT_GT(compared, 0);
}

std::vector<std::string_view> words(std::string_view text) {
  return split(text, " ");
}

void expectIntrinsics(std::string_view names, std::string_view operands, std::string_view type) {
  for (std::string_view name : words(names))
    expectAsFolded(fmt::format("call T @llvm.{}({})", name, operands), type, type);
}

TEST(Arithmetic, IntegersAgreeWithLlvm) {
  for (std::string_view type : {"i1", "i5", "i8", "i16", "i24", "i32", "i48", "i64"}) {
    for (std::string_view name : words("add sub mul udiv sdiv urem srem shl lshr ashr and or xor"))
      expectAsFolded(fmt::format("{} T %a, %b", name), type, type);
    for (std::string_view name : words("eq ne ugt uge ult ule sgt sge slt sle"))
      expectAsFolded(fmt::format("icmp {} T %a, %b", name), type, "i1");
    expectIntrinsics("umin umax smin smax uadd.sat usub.sat sadd.sat ssub.sat", "T %a, T %b", type);
    expectIntrinsics("fshl fshr", "T %a, T %b, T %c", type);
    expectIntrinsics("abs ctlz cttz", "T %a, i1 false", type);
    expectIntrinsics("ctpop bitreverse", "T %a", type);
  }
  for (std::string_view type : {"i16", "i32", "i64"})
    expectIntrinsics("bswap", "T %a", type);
}

TEST(Arithmetic, FloatsAgreeWithLlvm) {
  for (std::string_view type : {"half", "bfloat", "float", "double"}) {
    for (std::string_view name : words("fadd fsub fmul fdiv frem"))
      expectAsFolded(fmt::format("{} T %a, %b", name), type, type);
    for (std::string_view name : words("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une"))
      expectAsFolded(fmt::format("fcmp {} T %a, %b", name), type, "i1");
    expectAsFolded("fneg T %a", type, type);
    for (int classes : {3, 4, 8, 16, 32, 64, 128, 256, 512})
      expectAsFolded(fmt::format("call i1 @llvm.is.fpclass(T %a, i32 {})", classes), type, "i1");
    expectIntrinsics("minnum maxnum minimum maximum copysign", "T %a, T %b", type);
    expectIntrinsics("fma", "T %a, T %b, T %c", type);
    if (type != "bfloat") // which LLVM does not fold
      expectIntrinsics("fabs floor ceil trunc round roundeven sqrt", "T %a", type);
  }
}

TEST(Arithmetic, CastsAgreeWithLlvm) {
  auto expectCast = [](std::string_view name, std::string_view from, std::string_view to) {
    expectAsFolded(fmt::format("{} T %a to {}", name, to), from, to);
  };
  const std::vector<std::string_view> integers = words("i1 i8 i13 i32 i40 i64");
  for (size_t i = 0; i < integers.size(); ++i) {
    for (size_t wider = i + 1; wider < integers.size(); ++wider) {
      expectCast("zext", integers[i], integers[wider]);
      expectCast("sext", integers[i], integers[wider]);
      expectCast("trunc", integers[wider], integers[i]);
    }
    for (std::string_view real : words("half bfloat float double")) {
      expectCast("sitofp", integers[i], real);
      expectCast("uitofp", integers[i], real);
      for (std::string_view name : {"fptosi", "fptoui"})
        expectAsFolded(fmt::format("call {} @llvm.{}.sat(T %a)", integers[i], name), real,
                       integers[i]);
    }
  }
  for (auto [narrow, wide] : {std::pair{"half", "float"},
                              {"bfloat", "float"},
                              {"half", "double"},
                              {"bfloat", "double"},
                              {"float", "double"}}) {
    expectCast("fpext", narrow, wide);
    expectCast("fptrunc", wide, narrow);
  }
}

TEST(Arithmetic, VectorsAgreeWithLlvm) {
  for (std::string_view type : {"<4 x i8>", "<3 x i16>", "<2 x i32>", "<8 x i4>", "<8 x i1>"})
    for (std::string_view name : words("add mul xor"))
      expectAsFolded(fmt::format("{} T %a, %b", name), type, type);
  expectAsFolded("icmp slt T %a, %b", "<8 x i8>", "<8 x i1>");
  expectAsFolded("sext T %a to <4 x i16>", "<4 x i4>", "<4 x i16>");
  expectAsFolded("trunc T %a to <4 x i8>", "<4 x i16>", "<4 x i8>");
  expectAsFolded("shufflevector T %a, T %b, <5 x i32> <i32 7, i32 0, i32 9, i32 10, i32 3>",
                 "<8 x i8>", "<5 x i8>");
  expectAsFolded("select <4 x i1> <i1 1, i1 0, i1 0, i1 1>, T %a, T %b", "<4 x i16>", "<4 x i16>");
  for (std::string_view name : words("add smax xor"))
    expectAsFolded(fmt::format("call i8 @llvm.vector.reduce.{}(T %a)", name), "<8 x i8>", "i8");
}

TEST(Arithmetic, ElementsCanBeChosenAtRunTime) {
  EXPECT_EQ(evaluate("sm_80", R"(
    %i = and i32 %tid, 3
    %j = lshr i32 %tid, 3
    %v = insertelement <4 x i32> <i32 10, i32 11, i32 12, i32 13>, i32 99, i32 %j
    %r = extractelement <4 x i32> %v, i32 %i)"),
            tabulate(32, [](uint32_t t) { return t % 4 == t / 8 ? 99 : 10 + t % 4; }));
}

TEST(NarrowFloats, AgreeWithTheReferenceOnEveryEncodingAndBetweenThem) {
  using enum ElementType;
  for (ElementType type : {F16, BF16, F8E4M3FN, F8E5M2, F8E4M3FNUZ, F8E5M2FNUZ}) {
    sim::NarrowFloat fast(type);
    FloatFormat reference(type);
    auto same = [](float x, float y) {
      return std::bit_cast<uint32_t>(x) == std::bit_cast<uint32_t>(y) ||
             (std::isnan(x) && std::isnan(y));
    };
    for (uint32_t bits = 0; bits < 1U << bitsOf(type); ++bits) {
      double value = reference.decode(bits);
      ASSERT_TRUE(same(fast.decode(bits | 0xabcd0000), value)) << nameOf(type) << " " << bits;
      float middle = (value + reference.decode(bits ? bits - 1 : 0)) / 2;
      for (float x : {static_cast<float>(value), middle, std::nextafter(middle, 0.0F),
                      std::nextafter(middle, 2 * middle), middle * 1.1F, middle * 3})
        ASSERT_TRUE(same(reference.decode(fast.encode(x)), reference.round(x)))
            << nameOf(type) << " " << x;
    }
  }
}

} // namespace
} // namespace gs::test
