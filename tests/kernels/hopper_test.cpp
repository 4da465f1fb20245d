#include "checking.h"
#include "harness/mutation.h"

#include <gmock/gmock.h>

namespace gs::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

gs::Setup hopper(std::string_view settings = {}) {
  return setupOf("sm_90a", settings);
}

std::string familyOf(const Plan& plan) {
  return plan.config.intrinsic ? plan.config.intrinsic->family : "none";
}

testing::AssertionResult runsOnWgmma(const std::shared_ptr<const Program>& program,
                                     std::string_view settings, const RunOptions& options = {}) {
  if (Plan plan = planOf(program, hopper(settings)); familyOf(plan) != "wgmma")
    return testing::AssertionFailure() << plan.reason;
  return runsRight(program, hopper(settings), options);
}

GemmSpec withBiasAndGelu(GemmSpec spec) {
  spec.bias = GemmSpec::Bias::AlongN;
  spec.activation = GemmSpec::Activation::Gelu;
  return spec;
}

class EveryCopy : public testing::TestWithParam<std::string> {
protected:
  std::string with(std::string_view settings) const {
    return fmt::format("copy={} {}", GetParam(), settings);
  }
};

TEST_P(EveryCopy, TakesRaggedTilesInAllFourTransposes) {
  for (const char* trans : {"nn", "nt", "tn", "tt"})
    EXPECT_TRUE(runsOnWgmma(gemmProgram("136x152x200", "bf16,bf16,f32", trans),
                            with("workgroup=128x128x64")));
}

TEST_P(EveryCopy, TakesASingleTile) {
  EXPECT_TRUE(runsOnWgmma(gemmProgram("64x32x16", "f16,f16,f32"), with("workgroup=64x32x16")));
}

TEST_P(EveryCopy, GoesRoundAnyNumberOfStages) {
  for (int stages = 1; stages <= 5; ++stages)
    EXPECT_TRUE(runsOnWgmma(gemmProgram("72x40x232", "f16,f16,f16"),
                            with(fmt::format("workgroup=128x32x32 stages={}", stages))));
}

TEST_P(EveryCopy, TakesEverySwizzleSpanAndGridOfTeams) {
  for (const char* trans : {"nt", "tn"})
    for (const char* shape :
         {"workgroup=64x32x16", "workgroup=64x64x32 subgroups=4x2", "workgroup=192x32x48",
          "workgroup=256x64x128 subgroups=8x2 stages=2", "workgroup=128x192x96 stages=2"})
      EXPECT_TRUE(runsOnWgmma(gemmProgram("200x104x264", "f16,f16,f32", trans), with(shape)));
}

TEST_P(EveryCopy, TakesWidthsThatAreNoPowerOfTwo) {
  for (const char* trans : {"nt", "tn"})
    for (auto [rows, width] : {std::pair{64, 96}, {128, 160}, {256, 192}, {128, 224}})
      EXPECT_TRUE(
          runsOnWgmma(gemmProgram("264x232x72", "f16,f16,f16", trans),
                      with(fmt::format("intrinsic=WGMMA_F32_64x{1}x16_F16 workgroup={0}x{1}x32",
                                       rows, width))));
}

TEST_P(EveryCopy, TakesEveryTypeAlongK) {
  for (const char* types : {"f32,f32,f32", "i8,i8,i32", "u8,i8,i32", "f8E4M3FN,f8E5M2,bf16"})
    EXPECT_TRUE(runsOnWgmma(gemmProgram("70x88x400", types, "nt"), with("tf32=true")));
}

TEST_P(EveryCopy, SplitsKEvenIntoEmptyParts) {
  for (const char* types : {"f16,f16,f32", "f16,f16,f16"})
    EXPECT_TRUE(runsOnWgmma(gemmProgram("72x40x160", types),
                            with("workgroup=64x32x32 stages=4 split_k=4")));
}

TEST_P(EveryCopy, StoresAFusedResultThroughSharedMemory) {
  for (bool transposed : {false, true}) {
    GemmSpec spec = withBiasAndGelu(parseGemm("136x200x72", "bf16,bf16,bf16", "nn", "2"));
    spec.d.transposed = transposed;
    EXPECT_TRUE(runsOnWgmma(programOf(spec), with("workgroup=128x128x32 promote_operands=0,1,2")));
  }
}

TEST_P(EveryCopy, LargeKernelsNeitherSpillNorSerialise) {
  for (const GemmSpec& spec : {parseGemm("4096x4096x4096", "bf16,bf16,bf16"),
                               withBiasAndGelu(parseGemm("4000x4000x4000", "f16,f16,f16", "nt")),
                               parseGemm("4096x4096x4096", "f8E4M3FN,f8E4M3FN,bf16", "nt")}) {
    Lowering lowering = compile(programOf(spec), hopper(with("")));
    if (!lowering.resources.front().spills)
      GTEST_SKIP() << "needs ptxas";
    EXPECT_EQ(familyOf(lowering.plan), "wgmma");
    EXPECT_EQ(lowering.resources.front().spills, 0);
    EXPECT_THAT(lowering.notes, IsEmpty());
  }
}

INSTANTIATE_TEST_SUITE_P(Hopper, EveryCopy, testing::Values("registers", "direct", "tma"),
                         [](const auto& info) { return info.param; });

TEST(Hopper, TheDefaultIsWgmmaFedByTmaWithAMultiplyInFlight) {
  Lowering lowering = compile(gemmProgram("4096x4096x4096", "bf16,bf16,bf16"), hopper());
  EXPECT_EQ(lowering.plan.verdict, Verdict::Native);
  EXPECT_EQ(lowering.plan.config.copy, CopyKind::Tma);
  EXPECT_EQ(lowering.plan.config.workgroup, (TileShape{128, 256, 64}));
  const KernelLaunch& kernel = lowering.launch.kernels.front();
  EXPECT_EQ(kernel.cluster, 2);
  EXPECT_EQ(kernel.threads, 384);
  EXPECT_TRUE(kernel.persistent);
  EXPECT_THAT(lowering.listing(Stage::Isa)->text, HasSubstr("wgmma.wait_group.sync.aligned 1"));
  // The consumers would wait for ever for registers that the launch did not reserve.
  EXPECT_EQ(lowering.resources.front().registers.value_or(168), 168);
}

TEST(Hopper, APersistentWorkgroupCarriesItsRingFromTileToTile) {
  auto program = gemmProgram("1000x600x80", "f16,f16,f16");
  for (const char* promote : {"0,1", "0,1,2"}) {
    Lowering lowering = compile(
        program, hopper(fmt::format("workgroup=64x32x16 stages=3 promote_operands={}", promote)));
    RunResult result = run(lowering, {.full = true});
    EXPECT_TRUE(result.passed());
    EXPECT_EQ(result.workgroupsRun, 132); // for 304 tiles
  }
}

TEST(Hopper, ClustersShareEitherOperandInAnyLayout) {
  for (const char* cluster : {"2x1", "1x2"}) {
    for (const char* trans : {"nt", "tn"})
      for (int stages : {1, 2, 4})
        EXPECT_TRUE(
            runsOnWgmma(gemmProgram("232x120x168", "f16,f16,f32", trans, "2"),
                        fmt::format("workgroup=64x32x16 stages={} cluster={}", stages, cluster)));
    EXPECT_TRUE(runsOnWgmma(gemmProgram("128x64x160", "f16,f16,f16"),
                            fmt::format("workgroup=64x32x32 split_k=4 cluster={}", cluster)));
    EXPECT_TRUE(runsOnWgmma(gemmProgram("1000x640x48", "f16,f16,f16"),
                            fmt::format("workgroup=64x32x16 cluster={}", cluster), {.full = true}));
  }
  EXPECT_TRUE(
      runsOnWgmma(gemmProgram("?x128x48", "i8,i8,i32", "nt"), "workgroup=64x64x32 cluster=1x2"));
}

TEST(Hopper, AClusterReadsItsCommonOperandOnce) {
  auto bytesWith = [](std::string_view cluster) {
    return run(compile(gemmProgram("128x128x64", "f16,f16,f16"),
                       hopper(fmt::format("workgroup=64x128x64 cluster={}", cluster))),
               {})
        .counters.globalBytes;
  };
  EXPECT_EQ(bytesWith("1x1") - bytesWith("2x1"), 128 * 64 * 2);
}

TEST(Hopper, TheSimulatorFindsTheFaultsOfClusters) {
  const Lowering right = compile(gemmProgram("128x32x128", "f16,f16,f16"),
                                 hopper("workgroup=64x32x16 stages=2 cluster=2x1"));
  const std::string& text = right.listing(Stage::Llvm)->text;
  auto kindsWith = [&](std::string faulty) {
    Lowering lowering = right;
    std::ranges::find(lowering.listings, Stage::Llvm, &Listing::stage)->text = std::move(faulty);
    return kindsOf(run(lowering, {}).findings);
  };
  EXPECT_EQ(kindsWith(text), Kinds{});
  std::vector<int> awaits = linesWith(text, "try_wait");
  // The producer's last two waits keep its signals alive for the neighbour.
  EXPECT_EQ(kindsWith(mutated(text, {awaits.end() - 2, awaits.end()})), Kinds{"race"});
  EXPECT_THAT(kindsWith(without(text, "barrier.cluster")), testing::Contains("race"));
  EXPECT_EQ(
      kindsWith(mutated(text, linesWith(text, "multicast"), "i16 3", "i16 1")).count("deadlock"),
      1);
}

TEST(Hopper, AClusterThatCannotBeIsRefused) {
  auto program = gemmProgram("?x384x64", "f16,f16,f16");
  for (auto [settings, why] : {std::pair{"cluster=2x1", "needs a static M"},
                               {"cluster=1x2 workgroup=64x128x64", "2 tiles along N, and it has 3"},
                               {"cluster=2x2", "more than 2 workgroups"},
                               {"cluster=1x2 copy=direct", "shares the fetches of copy=tma"}})
    EXPECT_THAT(refusalOf(program, hopper(settings)), HasSubstr(why));
  EXPECT_THAT(refusalOf(program, setupOf("gfx942", "cluster=1x2")),
              HasSubstr("not available on gfx942"));
}

TEST(Hopper, AResultLeavesInPiecesThroughTheRoomThatIsLeft) {
  for (const char* types : {"f16,f16,f16", "f16,f16,f32"})
    for (bool transposed : {false, true})
      for (const char* shape : {"workgroup=128x256x64 stages=4", "workgroup=192x96x16",
                                "workgroup=128x192x64 subgroups=8x2 stages=4"}) {
        GemmSpec spec = parseGemm("200x264x128", types, "nt");
        spec.d.transposed = transposed;
        auto program = programOf(spec);
        std::string settings = fmt::format("copy=tma promote_operands=0,1,2 {}", shape);
        EXPECT_TRUE(runsOnWgmma(program, settings));
      }
  Lowering lowering =
      compile(gemmProgram("128x256x256", "f16,f16,f16"),
              hopper("copy=tma promote_operands=0,1,2 workgroup=128x256x64 stages=4"));
  EXPECT_EQ(lowering.promotion[2].bytes, 32 << 10);
  EXPECT_EQ(run(lowering, {}).counters.bankConflicts(), 0);
}

TEST(Hopper, EveryKernelOfAPlanWaitsForTheOneAheadBeforeItTouchesMemory) {
  for (const char* settings : {"copy=tma split_k=2", "data_tiling=true", "intrinsic=none"}) {
    Lowering lowering = compile(gemmProgram("131x77x293", "f16,f16,f16"), hopper(settings));
    std::string_view rest = lowering.listing(Stage::Isa)->text;
    EXPECT_THAT(rest, Not(HasSubstr("ld.global.nc")));
    for (const KernelLaunch& kernel : lowering.launch.kernels) {
      EXPECT_TRUE(kernel.startsEarly);
      std::string_view code = rest.substr(rest.find(".entry " + kernel.symbol));
      EXPECT_LT(code.find("griddepcontrol.wait"),
                std::min({code.find("ld.global"), code.find("st.global"), code.find("cp.async")}))
          << kernel.symbol;
    }
  }
}

TEST(Hopper, TensorMapsFollowStridesBatchesAndDynamicSizes) {
  GemmSpec spec = parseGemm("131x72x43", "f16,f16,f32", "nn", "3");
  spec.a.leadingDimension = 48;
  spec.b.batchStride = 0;
  EXPECT_TRUE(runsOnWgmma(programOf(spec), "copy=tma"));
  EXPECT_THAT(planOf(programOf(spec), hopper("copy=tma")).reason, Not(HasSubstr("workspace")));
  EXPECT_TRUE(runsOnWgmma(gemmProgram("?x72x48", "f16,f16,f32", "nn", "3"), "copy=tma"));
}

TEST(Hopper, RegistersTransposeWhatWgmmaReadsOnlyAlongK) {
  for (const char* types : {"f32,f32,f32", "i8,i8,i32", "f8E4M3FN,f8E4M3FN,f32"})
    for (const char* trans : {"nn", "tn", "tt"})
      EXPECT_TRUE(runsOnWgmma(gemmProgram("80x96x150", types, trans), "tf32=true copy=registers"));
  EXPECT_THAT(refusalOf(gemmProgram("256x256x256", "i8,i8,i32"),
                        hopper("copy=direct intrinsic=WGMMA_I32_64x64x32_I8")),
              HasSubstr("wgmma reads i8 only along K, and B lies along N"));
}

TEST(Hopper, APaddingCopyLetsTmaTakeAnyMatrix) {
  for (const char* types : {"f16,f16,f16", "i8,i8,i32", "f32,f32,f32"})
    for (const char* trans : {"nt", "tn"})
      EXPECT_TRUE(runsOnWgmma(gemmProgram("131x77x93", types, trans, "2"), "copy=tma tf32=true"));
  EXPECT_TRUE(runsOnWgmma(gemmProgram("80x96x160", "i8,i8,i32", "tt"), "copy=tma"));
  EXPECT_TRUE(runsOnWgmma(gemmProgram("?x77x200", "f16,f16,f16"), "copy=tma split_k=2"));
  EXPECT_THAT(refusalOf(gemmProgram("128x128x?", "f16,f16,f16"), hopper("copy=tma")),
              HasSubstr("cannot take A, as its dynamic stride may not be a multiple of 16 bytes"));
}

TEST(Hopper, APaddingCopyIsPlannedOnlyWhereItPays) {
  Plan large = planOf(gemmProgram("4095x4097x4093", "f16,f16,f16", "nt"), hopper());
  EXPECT_EQ(large.config.copy, CopyKind::Tma);
  EXPECT_THAT(large.reason,
              HasSubstr("copies A to a workspace for TMA, as its stride of 8186 bytes"));
  auto small = gemmProgram("131x77x93", "f16,f16,f16");
  EXPECT_EQ(planOf(small, hopper()).config.copy, CopyKind::Registers);
  EXPECT_TRUE(runsOnWgmma(small, ""));
}

TEST(Hopper, AFallBackSaysWhyAndItsFixWorks) {
  auto program = gemmProgram("512x512x128", "f16,f16,f32");
  for (auto [setting, why] : {std::pair{"workgroup=32x64x32", "wgmma needs 64 rows"},
                              {"subgroups=2x2", "wgmma needs 4 subgroups along M"},
                              {"swizzle=pad", "needs swizzle=xor"},
                              {"promote_operands=1", "needs promote_operands=0,1"}}) {
    Plan plan = planOf(program, hopper(setting));
    EXPECT_EQ(familyOf(plan), "mma.sync");
    EXPECT_THAT(plan.reason, HasSubstr(why));
    Plan fixed = planOf(program, hopper(fmt::format("{} {}", setting, plan.fix.value_or(""))));
    EXPECT_EQ(familyOf(fixed), "wgmma") << setting;
  }
  EXPECT_THAT(planOf(gemmProgram("16x4096x4096", "f16,f16,f16"), hopper()).reason,
              HasSubstr("wgmma needs 64 rows, and M is 16"));
  EXPECT_THAT(planOf(program, setupOf("sm_100a")).reason,
              testing::AllOf(HasSubstr("tcgen05"), Not(HasSubstr("wgmma"))));
}

} // namespace
} // namespace gs::test
