#include "driver/run.h"

#include "driver/run_sample.h"
#include "harness/mutation.h"
#include "harness/paths.h"
#include "harness/tensors.h"

namespace gs::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

gs::Setup setupOf(std::string_view arch, const std::vector<std::string>& settings = {}) {
  return {findTarget(arch), Settings::parse(settings)};
}

std::shared_ptr<const Program> ownInput(const std::string& name) {
  return Program::readFile(sourcePath("tests/driver/inputs") / name);
}

std::shared_ptr<const Program> matmul(int64_t m, int64_t n, int64_t k,
                                      std::string_view operands = "f16",
                                      std::string_view sum = "f32") {
  return Program::read(
      {"matmul.mlir", fmt::format(R"(
    !A = tensor<{0}x{2}x{3}> !B = tensor<{2}x{1}x{3}> !C = tensor<{0}x{1}x{4}>
    func.func @f(%a: !A, %b: !B) -> !C {{
      %zero = arith.constant dense<{5}> : !C
      %c = linalg.matmul ins(%a, %b : !A, !B) outs(%zero : !C) -> !C
      return %c : !C
    }})",
                                  m, n, k, operands, sum, sum == "i32" ? "0" : "0.0")});
}

Lowering compiled(std::shared_ptr<const Program> program, const Setup& setup, int op = 0) {
  return lower(std::move(program), {op, setup, Stage::Llvm, {Stage::Llvm}});
}

void expectRight(const RunResult& result) {
  EXPECT_TRUE(result.correct) << result.comparison.wrong << " elements are wrong";
  EXPECT_THAT(result.findings, IsEmpty());
  EXPECT_GT(result.comparison.checked, 0);
  EXPECT_EQ(result.comparison.nonFinite, 0);
}

void expectEachOpRight(const std::filesystem::path& folder, std::string_view arch, int atLeast) {
  int ops = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".mlir" && entry.path().extension() != ".log")
      continue;
    std::shared_ptr<const Program> program = Program::readFile(entry.path());
    for (int op = 0; op < std::ssize(program->ops); ++op, ++ops) {
      SCOPED_TRACE(
          fmt::format("gemmscope run {} --op {} --arch {}", entry.path().string(), op, arch));
      EXPECT_NO_THROW(expectRight(run(program, op, setupOf(arch), {})));
    }
  }
  EXPECT_GE(ops, atLeast);
}

class EachOp : public testing::TestWithParam<const char*> {};

TEST_P(EachOp, OfOurOwnInputsRunsRight) {
  expectEachOpRight(sourcePath("tests/driver/inputs"), GetParam(), 24);
}

TEST_P(EachOp, OfTheSharedInputsRunsRight) {
  GS_SKIP_WITHOUT_SHARED();
  expectEachOpRight(sharedPath("inputs/mlir"), GetParam(), 30);
}

INSTANTIATE_TEST_SUITE_P(Run, EachOp, testing::Values("gfx942", "gfx1201", "sm_80", "pvc"),
                         [](const auto& arch) { return arch.param; });

TEST(Running, CatchesAKernelOfAnotherProblem) {
  // The compiled code stops one element short of the input's K.
  Lowering lowering = compiled(Program::read({"short.mlir", R"(
    func.func @f(%a: tensor<20x4096xf16>, %b: tensor<4096x20xf16>) -> tensor<20x20xf32> {
      %zero = arith.constant dense<0.0> : tensor<20x20xf32>
      %x = tensor.extract_slice %a[0, 0] [20, 4095] [1, 1] : tensor<20x4096xf16> to tensor<20x4095xf16>
      %y = tensor.extract_slice %b[0, 0] [4095, 20] [1, 1] : tensor<4096x20xf16> to tensor<4095x20xf16>
      %c = linalg.matmul ins(%x, %y : tensor<20x4095xf16>, tensor<4095x20xf16>)
          outs(%zero : tensor<20x20xf32>) -> tensor<20x20xf32>
      return %c : tensor<20x20xf32>
    })"}),
                               setupOf("gfx942"));
  expectRight(run(lowering, {}));
  lowering.program = matmul(20, 20, 4096);
  RunResult result = run(lowering, {});
  EXPECT_FALSE(result.correct);
  EXPECT_GT(result.comparison.wrong, 250);
  EXPECT_THAT(result.findings, IsEmpty());
}

TEST(Running, CatchesAndMapsATileThatIsNeverWritten) {
  Lowering lowering =
      compiled(matmul(128, 64, 32), setupOf("sm_80", {"workgroup=64x64x32", "split_k=1"}));
  lowering.launch.kernels[0].grid[0] = {};
  Comparison comparison = run(lowering, {}).comparison;
  EXPECT_EQ(comparison.wrong, 64 * 64);
  EXPECT_EQ(comparison.unwritten, 64 * 64);
  EXPECT_LE(comparison.map.cells.front(), 1);
  EXPECT_GT(comparison.map.cells.back(), 1);
}

TEST(Running, CatchesWritesToInputsAndGaps) {
  Lowering swapped = compiled(matmul(32, 32, 32, "f32"), setupOf("gfx942", {"split_k=1"}));
  swapped.launch.kernels[0].buffers = {0, 1, 0};
  EXPECT_THAT(run(swapped, {}).strayWrites, ElementsAre(HasSubstr("the input 'a' was changed")));

  // A kernel for a dense result, given one with gaps between its rows.
  Lowering dense = compiled(matmul(21, 30, 48), setupOf("gfx942", {"split_k=1"}));
  dense.program = ownInput("memory.mlir");
  EXPECT_THAT(run(dense, {}).strayWrites, ElementsAre(HasSubstr("between the result's elements")));
}

TEST(Running, FailsOnAFindingAlone) {
  Lowering lowering =
      compiled(matmul(64, 64, 128), setupOf("gfx942", {"workgroup=64x64x32", "subgroups=2x2",
                                                       "promote_operands=0,1", "split_k=1"}));
  std::string& text = lowering.listings[0].text;
  text = without(text, "call void @llvm.amdgcn.s.barrier");
  RunResult result = run(lowering, {});
  EXPECT_FALSE(result.passed());
  EXPECT_THAT(kindsOf(result.findings), Contains("race"));
}

TEST(Running, ASecondLaunchShowsAMissingClear) {
  Lowering lowering = compiled(matmul(33, 35, 512), setupOf("sm_80", {"split_k=4"}));
  expectRight(run(lowering, {.launches = 2}));
  ASSERT_THAT(lowering.launch.cleared, testing::Not(IsEmpty()));
  lowering.launch.cleared.clear();
  EXPECT_FALSE(run(lowering, {.launches = 2}).correct);
  expectRight(run(ownInput("memory.mlir"), 1, setupOf("sm_80", {"split_k=2"}), {.launches = 2}));
}

TEST(Running, SamplesALargeResultUpToItsLastTile) {
  RunResult result = run(matmul(46400, 46400, 16, "i8", "i32"), 0, setupOf("gfx942"), {});
  expectRight(result);
  EXPECT_TRUE(result.sampled);
  EXPECT_LT(result.workgroupsRun * 100, result.workgroups);
  const ErrorMap& map = result.comparison.map;
  for (int corner : {0, map.columns - 1, (map.rows - 1) * map.columns, map.rows * map.columns - 1})
    EXPECT_EQ(map.cells[corner], 0);
  EXPECT_THAT(map.cells, Contains(ErrorMap::unchecked));
}

TEST(Running, SaysWhereItDidNotFollowTheFunction) {
  std::shared_ptr<const Program> program = ownInput("earlier_ops.mlir");
  EXPECT_THAT(run(program, 1, setupOf("gfx942"), {}).notes, IsEmpty());
  EXPECT_THAT(run(program, 2, setupOf("gfx942"), {}).notes,
              ElementsAre(HasSubstr("is given random values: line 14: cannot evaluate func.call")));
  RunInput x{"x.npy", {.shape = {24, 24}, .data = Tensor(ElementType::F32, Shape{24, 24})}};
  EXPECT_THAT([&] { run(program, 2, setupOf("gfx942"), {.inputs = {x}}); },
              failsWith("cannot evaluate func.call"));
}

TEST(Running, RandomInputsDoNotSaturateAQuantisedResult) {
  std::vector<double> values =
      valuesOf(run(ownInput("fused.mlir"), 2, setupOf("gfx942"), {}).output);
  EXPECT_GT(std::set(values.begin(), values.end()).size(), 100);
}

TEST(Running, ReportsProgressAndStops) {
  std::stop_source stop;
  RunOptions options{.progress = [&](double) { stop.request_stop(); }};
  EXPECT_THAT([&] { run(matmul(300, 300, 64), 0, setupOf("gfx942"), options, stop.get_token()); },
              failsWith("cancelled"));
}

TEST(Sampling, TakesFewerTilesWhereEachTakesLong) {
  auto sampleAt = [](int64_t k) {
    Config config{.intrinsic = &findTarget("gfx942").arch->intrinsics.front(),
                  .workgroup = {256, 128, 64}};
    std::shared_ptr<const Program> program = matmul(512, 512, k);
    ResultTiles tiles(program->ops[0].problem, config, {}, {});
    return tiles.areFew() ? std::vector<int64_t>() : tiles.sample(1);
  };
  EXPECT_THAT(sampleAt(1024), IsEmpty());
  EXPECT_THAT(sampleAt(16384),
              testing::AllOf(testing::SizeIs(6), testing::IsSupersetOf({0, 3, 4, 7})));
  EXPECT_THAT(sampleAt(1'000'000), ElementsAre(7));
}

TEST(Sampling, ElementsIncludeTheCorners) {
  std::vector<int64_t> indices = sampleElements({3, 100, 203}, 500, 1);
  EXPECT_EQ(indices.size(), 500);
  EXPECT_THAT(indices, testing::IsSupersetOf({0, 202, 299 * 203, 300 * 203 - 1}));
  EXPECT_THAT(sampleElements({2, 2}, 500, 1), ElementsAre(0, 1, 2, 3));
}

} // namespace
} // namespace gs::test
