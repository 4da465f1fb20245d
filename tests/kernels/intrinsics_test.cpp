#include "checking.h"

#include <gmock/gmock.h>

namespace gs::test {
namespace {

std::string_view storedAs(ElementType type) {
  return nameOf(type == ElementType::TF32 ? ElementType::F32 : type);
}

class EveryArchitecture : public testing::TestWithParam<std::string> {};

TEST_P(EveryArchitecture, EachIntrinsicCompilesAppearsAndSimulatesRight) {
  for (const Intrinsic& intrinsic : findTarget(GetParam()).arch->intrinsics) {
    SCOPED_TRACE(intrinsic.name);
    auto program = gemmProgram(
        fmt::format("{}x{}x{}", intrinsic.m + 3, 2 * intrinsic.n, 3 * intrinsic.k),
        fmt::format("{},{},{}", storedAs(intrinsic.a), storedAs(intrinsic.b), nameOf(intrinsic.c)),
        "nt");
    Lowering lowering =
        compile(program, setupOf(GetParam(), "tf32=true intrinsic=" + intrinsic.name));
    EXPECT_EQ(lowering.plan.config.intrinsic, &intrinsic);
    EXPECT_THAT(lowering.listing(Stage::Isa)->text, testing::HasSubstr(intrinsic.mnemonic));
    EXPECT_FALSE(lowering.binary.empty());
    EXPECT_TRUE(runsRight(lowering));
  }
}

TEST_P(EveryArchitecture, PlainFmasCompileAndSimulateRight) {
  Lowering lowering =
      compile(gemmProgram("45x70x37", "f16,f16,f32"), setupOf(GetParam(), "intrinsic=none"));
  EXPECT_EQ(lowering.plan.verdict, Verdict::None);
  EXPECT_EQ(run(lowering, {}).counters.matrixInstructions, 0);
  EXPECT_TRUE(runsRight(lowering));
}

TEST_P(EveryArchitecture, DefaultsForLargeProblemsFitAndDoNotSpill) {
  for (auto [sizes, types, trans] : {std::tuple{"4096x4096x4096", "f16,f16,f16", "nn"},
                                     {"3001x2999x1027", "bf16,bf16,f32", "tn"},
                                     {"2048x3072x1024", "f32,f32,f32", "nt"},
                                     {"4096x2048x2048", "i8,i8,i32", "tt"}}) {
    SCOPED_TRACE(types);
    gs::Setup setup = setupOf(GetParam());
    Lowering lowering = compile(gemmProgram(sizes, types, trans), setup);
    const KernelResources& resources =
        lowering.resources[std::ranges::find(lowering.launch.kernels, KernelLaunch::Job::Gemm,
                                             &KernelLaunch::job) -
                           lowering.launch.kernels.begin()];
    EXPECT_EQ(resources.spills.value_or(0), 0);
    EXPECT_LE(resources.sharedBytes, setup.target.arch->sharedBytes);
    EXPECT_EQ(resources.sharedBytes, lowering.plan.estimate.sharedBytes);
  }
}

std::vector<std::string> architectureNames() {
  std::vector<std::string> names;
  for (const Architecture& arch : allArchitectures())
    names.push_back(arch.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(, EveryArchitecture, testing::ValuesIn(architectureNames()),
                         [](const auto& info) { return info.param; });

} // namespace
} // namespace gs::test
