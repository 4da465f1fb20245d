// Each of these is a kind of fault that users of GEMM compilers have met.

#include "checking.h"
#include "harness/mutation.h"

#include "harness/tensors.h"
#include "support/text.h"

#include <gmock/gmock.h>

namespace gs::test {
namespace {

using enum ElementType;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(HardCases, RaggedF32GetsThePaddedF32Instruction) {
  Lowering lowering = compile(gemmProgram("49x200x264", "f32,f32,f32"), setupOf("gfx942"));
  EXPECT_EQ(lowering.plan.verdict, Verdict::Padded);
  EXPECT_EQ(lowering.plan.config.intrinsic->a, F32);
  EXPECT_TRUE(runsRight(lowering));
}

TEST(HardCases, AStridedOperandKeepsItsInstruction) {
  auto program =
      programOf(ConvSpec{.inputType = BF16,
                         .filterType = BF16,
                         .outputType = BF16,
                         .batch = 2,
                         .inputChannels = 48,
                         .outputChannels = 80,
                         .axes = {{.input = 14, .stride = 2}, {.input = 22, .stride = 2}},
                         .inputLayout = "n01gc",
                         .filterLayout = "gn01c",
                         .outputLayout = "n01gc"});
  const Problem& problem = program->ops[0].problem;
  EXPECT_EQ(problem.size(Role::M), Size(154));
  EXPECT_EQ(problem.size(Role::N), Size(80));
  EXPECT_EQ(problem.size(Role::K), Size(48));
  Lowering lowering = compile(program, setupOf("gfx942"));
  EXPECT_THAT(lowering.listing(Stage::Isa)->text, HasSubstr("v_mfma"));
  EXPECT_TRUE(runsRight(lowering));
}

TEST(HardCases, AnInstructionThatSumsNarrowlyNeverSeesTheRunningSum) {
  auto program = gemmProgram("48x96x256", "f8E4M3FN,f8E4M3FN,f32", "nt");
  EXPECT_TRUE(runsRight(program, setupOf("sm_89")));
  auto callsFromZero = [&](const char* arch) {
    std::string text = compile(program, setupOf(arch)).listing(Stage::Llvm)->text;
    return !linesWith(text, "float 0.000000e+00, float 0.000000e+00)").empty();
  };
  EXPECT_TRUE(callsFromZero("sm_89"));
  EXPECT_FALSE(callsFromZero("sm_120"));
}

TEST(HardCases, WideningFp8IsSaid) {
  auto program = gemmProgram("48x96x128", "f8E4M3FN,f8E4M3FN,f32");
  EXPECT_EQ(planOf(program, setupOf("sm_120")).verdict, Verdict::Native);
  Plan plan = planOf(program, setupOf("sm_80"));
  EXPECT_EQ(plan.verdict, Verdict::Widened);
  EXPECT_THAT(plan.reason, HasSubstr("A is widened from f8E4M3FN to f16"));
}

TEST(HardCases, OcpIsNotTakenForFnuz) {
  auto program = gemmProgram("64x64x96", "f8E4M3FN,f8E4M3FN,f32");
  for (auto [arch, verdict] :
       {std::pair{"gfx942", Verdict::Widened}, {"gfx950", Verdict::Native}}) {
    Lowering lowering = compile(program, setupOf(arch));
    EXPECT_EQ(lowering.plan.verdict, verdict);
    RunResult result = run(lowering, {.inputs = {inputOf(tensorOf(F32, {64, 96}, {448})),
                                                 inputOf(tensorOf(F32, {96, 64}, {3}))}});
    EXPECT_TRUE(result.passed());
    EXPECT_EQ(result.output.at(0), 448 * 3);
  }
}

TEST(HardCases, OfMixedTypesTheNarrowOneIsWidened) {
  Lowering lowering = compile(gemmProgram("20x3000x136", "f32,bf16,f32"), setupOf("gfx942"));
  EXPECT_THAT(lowering.plan.reason,
              AllOf(HasSubstr("B is widened from bf16 to f32"), Not(HasSubstr("A is"))));
  EXPECT_TRUE(runsRight(lowering));
}

TEST(HardCases, TooMuchSharedMemoryIsRefusedWithItsBytes) {
  EXPECT_THAT(refusalOf(gemmProgram("1024x1024x1024", "f32,f32,f32"),
                        setupOf("sm_86", "workgroup=128x256x32 stages=4")),
              AllOf(HasSubstr("A 49152 and B 98304"), HasSubstr("101376")));
}

TEST(HardCases, ThePromotedResultIsInTheBudget) {
  GemmSpec spec = parseGemm("512x512x128", "f16,f16,f32");
  spec.beta = 1;
  EXPECT_THAT(
      refusalOf(programOf(spec), setupOf("gfx950", "workgroup=256x256x32 promote_operands=0,1,2")),
      AllOf(HasSubstr("262144"), HasSubstr("163840")));
  Lowering lowering =
      compile(programOf(spec), setupOf("gfx950", "workgroup=256x128x32 promote_operands=0,1,2"));
  EXPECT_EQ(lowering.resources[0].sharedBytes, 256 * 128 * 4);
  EXPECT_EQ(lowering.plan.estimate.sharedBytes, 256 * 128 * 4);
  EXPECT_TRUE(runsRight(lowering));
}

TEST(HardCases, ASmallOutputWithALongKIsSplit) {
  auto program = gemmProgram("17x17x200000", "f32,f32,f32");
  Lowering lowering = compile(program, setupOf("sm_80"));
  EXPECT_GE(lowering.plan.config.splitK, 32);
  EXPECT_EQ(lowering.launch.kernels.size(), 1);
  EXPECT_TRUE(runsRight(lowering, {.launches = 2}));
  EXPECT_THAT(planOf(program, setupOf("sm_80", "split_k=1")).reason,
              HasSubstr("of the device is idle"));
}

TEST(HardCases, SkinnyShapesAreCalledBandwidthBound) {
  for (int m : {1, 2, 4})
    for (const char* trans : {"nn", "nt"}) {
      Lowering lowering = compile(gemmProgram(fmt::format("{}x2048x2048", m), "f16,f16,f32", trans),
                                  setupOf("gfx942"));
      EXPECT_THAT(lowering.plan.reason, HasSubstr("bandwidth-bound"));
      EXPECT_NEAR(lowering.plan.paddingWaste, 1 - m / 16.0, 1e-9);
      EXPECT_EQ(lowering.promotion[1].globalBits, 128);
      EXPECT_TRUE(runsRight(lowering));
    }
}

TEST(HardCases, OneKernelServesEveryM) {
  Lowering lowering = compile(gemmProgram("?x256x192", "f32,f32,f32", "nt"), setupOf("gfx942"));
  EXPECT_EQ(lowering.launch.symbolCount, 1);
  for (int64_t m : {1, 63, 128, 257})
    EXPECT_TRUE(runsRight(lowering, {.sizes = {m}})) << m;
}

TEST(HardCases, OffsetsPast32BitsDoNotWrap) {
  EXPECT_TRUE(runsRight(gemmProgram("46400x46400x16", "i8,i8,i32"), setupOf("gfx942")));
}

TEST(HardCases, AnF16ResultIsReducedInF32) {
  Lowering lowering =
      compile(gemmProgram("33x35x512", "f16,f16,f16"), setupOf("gfx90a", "split_k=2"));
  ASSERT_EQ(lowering.launch.kernels.size(), 2);
  EXPECT_EQ(lowering.launch.buffers.back().type, F32);
  EXPECT_TRUE(runsRight(lowering, {.launches = 2}));
}

TEST(HardCases, ABatchWithOneBCopiesNothing) {
  GemmSpec spec = parseGemm("20x72x64", "f16,f16,f32", "nn", "6");
  spec.b.batchStride = 0;
  Lowering lowering = compile(programOf(spec), setupOf("gfx942"));
  EXPECT_EQ(lowering.launch.kernels.size(), 1);
  EXPECT_EQ(lowering.launch.buffers[1].bytes({}), 64 * 72 * 2);
  EXPECT_TRUE(runsRight(lowering));
}

TEST(HardCases, ASharedOperandMayBeTransposed) {
  for (const char* trans : {"nn", "nt", "tn", "tt"})
    for (MatrixSpec GemmSpec::* shared : {&GemmSpec::a, &GemmSpec::b}) {
      GemmSpec spec = parseGemm("20x72x40", "f16,f16,f32", trans, "6");
      (spec.*shared).batchStride = 0;
      EXPECT_TRUE(runsRight(programOf(spec), setupOf("gfx942")));
    }
}

TEST(HardCases, AStrideThatDependsOnADynamicSizeIsNotInvented) {
  GemmSpec spec = parseGemm("?x72x43", "f16,f16,f32", "nn", "3");
  spec.a.leadingDimension = 48;
  EXPECT_THAT([&] { programOf(spec); }, failsWith("give the other one too"));
}

TEST(HardCases, F32OnPvcNeedsTf32AndWorksWithout) {
  auto program = gemmProgram("256x256x256", "f32,f32,f32");
  Lowering plain = compile(program, setupOf("pvc"));
  EXPECT_EQ(plain.plan.verdict, Verdict::Maybe);
  EXPECT_EQ(plain.plan.fix, "tf32=true");
  EXPECT_TRUE(runsRight(plain));
  EXPECT_TRUE(runsRight(program, setupOf("pvc", "tf32=true")));
}

TEST(HardCases, EachTransposeShowsItsPathAtFullWidth) {
  for (std::string_view trans : {"nn", "nt", "tn", "tt"})
    for (auto [arch, transposer] :
         {std::pair{"gfx942", "(transposed)"}, {"gfx950", "_tr_"}, {"sm_80", ".trans"}}) {
      Lowering lowering = compile(gemmProgram("512x384x256", "f16,f16,f32", trans),
                                  setupOf(arch, "workgroup=128x128x64"));
      for (int operand : {0, 1}) {
        const Promotion& promotion = lowering.promotion[operand];
        EXPECT_EQ(promotion.globalBits, 128);
        bool alongK = trans[operand] == "nt"[operand];
        EXPECT_EQ(promotion.path.find(transposer) == std::string::npos, alongK) << promotion.path;
      }
      EXPECT_EQ(run(lowering, {}).counters.bankConflicts(), 0) << trans << " on " << arch;
    }
}

TEST(HardCases, MovesAndSpillsInTheLoopAreCounted) {
  auto program = gemmProgram("1024x1024x1024", "bf16,bf16,f32");
  Lowering lowering = compile(program, setupOf("gfx942", "workgroup=256x256x64"));
  const LoopMix& mix = lowering.resources[0].mainLoop.value();
  EXPECT_GT(mix.matrix, 0);
  EXPECT_EQ(mix.accumulatorMoves + mix.spillAccesses, 0);
  Lowering crowded = compile(program, setupOf("gfx942", "workgroup=256x256x64 subgroups=2x2"));
  const LoopMix& crowdedMix = crowded.resources[0].mainLoop.value();
  std::string_view isa = crowded.listing(Stage::Isa)->text;
  std::vector<std::string_view> lines = split(isa, "\n");
  auto loop = std::span(lines)
                  .first(crowded.listing(Stage::Isa)->mainLoopLast)
                  .subspan(crowded.listing(Stage::Isa)->mainLoopFirst);
  EXPECT_GT(crowded.resources[0].registers, 256);
  EXPECT_EQ(crowdedMix.accumulatorMoves,
            std::ranges::count_if(loop, [](auto line) { return line.starts_with("v_accvgpr"); }));
  EXPECT_EQ(crowdedMix.spillAccesses,
            std::ranges::count_if(loop, [](auto line) { return line.starts_with("scratch_"); }));
}

TEST(HardCases, APlainKernelStaysSmallOrIsRefused) {
  auto program = gemmProgram("4096x4096x4096", "f16,f16,f32");
  EXPECT_LE(compile(program, setupOf("gfx942", "intrinsic=none workgroup=128x128x64"))
                .resources[0]
                .mainLoop->other,
            5000);
  EXPECT_THAT(
      refusalOf(program, setupOf("gfx942", "intrinsic=none workgroup=128x128x64 subgroups=1x1")),
      HasSubstr("registers per lane"));
}

} // namespace
} // namespace gs::test
