#include "cli.h"

#include "harness/paths.h"
#include "harness/tensors.h"
#include "support/npy.h"

namespace gs::test {
namespace {

using enum ElementType;
using testing::ElementsAre;
using testing::HasSubstr;

class RunCommand : public Cli {
protected:
  void SetUp() override {
    writeNpy(folder / "a.npy", tensorOf(I64, {2, 3}, {1, 2, 3, 4, 5, 6}));
    writeNpy(folder / "w.npy", tensorOf(F64, {1, 3}, {1, 10, 100}));
  }

  void expectRefusal(const std::string& words, const std::string& message, int status = 2) {
    Ended ended = gemmscope("run --gemm 2x1x3 --types f16,f16,f32 --arch gfx942 " + words);
    EXPECT_EQ(ended.status, status) << words;
    EXPECT_THAT(ended.err, HasSubstr(message)) << words;
  }
};

TEST_F(RunCommand, ReportsInJson) {
  Ended ended = gemmscope("run --gemm 70x50x90 --types f16,f16,f32 --arch mi300x --json");
  ASSERT_EQ(ended.status, 0) << ended;
  nlohmann::json result = ended.json();
  EXPECT_EQ(result["schema"], 1);
  EXPECT_EQ(result["device"], "sim");
  EXPECT_EQ(result["correct"], true);
  EXPECT_EQ(result["checked"], "all");
  EXPECT_EQ(result["elements_checked"], 70 * 50);
  EXPECT_EQ(result["findings"], nlohmann::json::array());
  EXPECT_TRUE(result["bank_conflicts"].is_number());
  EXPECT_GT(result["matrix_instructions"], 0);
  EXPECT_TRUE(result.at("time_us").is_null());
}

TEST_F(RunCommand, ReadsAndWritesArrays) {
  Ended ended = gemmscope("run --gemm 2x1x3 --types bf16,bf16,bf16 --trans nt --arch sm_80 "
                          "--input a.npy --input w.npy --output c.npy");
  ASSERT_EQ(ended.status, 0) << ended;
  NpyArray result = readNpy(folder / "c.npy");
  EXPECT_EQ(result.dtype(), "float32");
  EXPECT_THAT(result.shape, ElementsAre(2, 1));
  // 321 and 654, rounded to bf16.
  EXPECT_THAT(valuesOf(convertNpy(result, F64, "c").tensor), ElementsAre(320, 656));
}

TEST_F(RunCommand, StatesDynamicSizes) {
  std::string file = sourcePath("tests/driver/inputs/dynamic.mlir");
  EXPECT_THAT(gemmscope("run --arch gfx1100 --op 0", {file}).out,
              HasSubstr("dimension 0 of argument 0 is 293"));
  nlohmann::json result =
      gemmscope("run --arch gfx1100 --op 0 --sizes 5,1,33 --json", {file}).json();
  EXPECT_EQ(result["correct"], true);
  EXPECT_EQ(result["shape"], nlohmann::json({5, 33}));
}

TEST_F(RunCommand, SaysWhichSizesDoNotSuitEachOther) {
  std::string text = R"(
    func.func @f(%x: tensor<?x4x16xf16>, %w: tensor<16x8xf16>, %c: tensor<?x8xf32>) -> tensor<?x8xf32> {
      %a = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x4x16xf16> into tensor<?x16xf16>
      %y = linalg.matmul ins(%a, %w : tensor<?x16xf16>, tensor<16x8xf16>)
          outs(%c : tensor<?x8xf32>) -> tensor<?x8xf32>
      return %y : tensor<?x8xf32>
    })";
  EXPECT_THAT(gemmscope("run - --arch gfx942", {}, text).err,
              HasSubstr("dimension 0 of argument 2 is 157; --sizes"));
  EXPECT_EQ(gemmscope("run - --arch gfx942 --sizes 5,20", {}, text).status, 0);
}

TEST_F(RunCommand, RefusesWhatItCannotUse) {
  expectRefusal("--input a.npy --input w.npy", "w.npy is 1x3, but argument 1 is tensor<3x1xf16>");
  expectRefusal("--input a.npy --input a.npy --input a.npy", "the function has 2 arguments");
  expectRefusal("--input none.npy", "cannot read none.npy");
  expectRefusal("--output none/c.npy", "cannot write none/c.npy");
  expectRefusal("--sizes 7", "0 are open");
  expectRefusal("--launches 0", "--launches must be");
}

TEST_F(RunCommand, StopsOnAnInterruptAndWritesNothing) {
  Ended ended = execute({"timeout", "--preserve-status", "-s", "INT", "0.5",
                         programPath("gemmscope"), "run", "--gemm", "4096x4096x8192", "--types",
                         "f16,f16,f32", "--arch", "gfx942", "--output", "c.npy"});
  EXPECT_EQ(ended.status, 130) << ended;
  EXPECT_FALSE(std::filesystem::exists(folder / "c.npy"));
}

} // namespace
} // namespace gs::test
