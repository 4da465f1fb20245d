#include "cli/cli.h"

namespace gs::test {
namespace {

using testing::HasSubstr;

using Analyze = Cli;

constexpr std::string_view log =
    "hipblaslt-bench -m 64 -n 64 -k 64\nhipblaslt-bench -m 65 -n 64 -k 64\n";

TEST_F(Analyze, TakesAGemmAsPeopleTypeIt) {
  Ended ended =
      gemmscope("analyze --gemm 256X512X64 --types fp16,fp16,f32 --batch 3 --arch MI300X --json");
  ASSERT_EQ(ended.status, 0) << ended;
  nlohmann::json op = ended.json()["ops"][0];
  EXPECT_EQ(nlohmann::json({op["batch"], op["m"], op["n"], op["k"], op["a"]}),
            nlohmann::json({3, 256, 512, 64, "f16"}));
  EXPECT_EQ(op["targets"]["gfx942"]["verdict"], "native");
}

TEST_F(Analyze, TakesAConvolution) {
  Ended ended = gemmscope(
      "analyze --arch gfx942 --json --conv",
      {"convbfp16 -n 2 -c 48 -H 14 -W 22 -k 80 -y 1 -x 1 -u 2 -v 2 -I NHWC -f NHWC -O NHWC -F 1"});
  ASSERT_EQ(ended.status, 0) << ended;
  nlohmann::json op = ended.json()["ops"][0];
  EXPECT_EQ(nlohmann::json({op["m"], op["n"], op["k"]}), nlohmann::json({154, 80, 48}));
  EXPECT_EQ(op["targets"]["gfx942"]["verdict"], "padded");
}

TEST_F(Analyze, RequireIsAGate) {
  EXPECT_EQ(gemmscope("analyze - --arch gfx942 --require padded", {}, log).status, 0);
  Ended failed = gemmscope("analyze - --arch gfx942 --require native", {}, log);
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("<stdin>:2: error: op 1 on gfx942: padded"));
  std::string damaged = std::string(log) + "hipblaslt-bench -m";
  EXPECT_EQ(gemmscope("analyze - --arch gfx942", {}, damaged).status, 0);
  EXPECT_EQ(gemmscope("analyze - --arch gfx942 --require padded", {}, damaged).status, 1);
}

TEST_F(Analyze, BadInputAndRefusedConfigsExitWithTwo) {
  for (std::string_view words :
       {"analyze missing.mlir --arch gfx942", "analyze . --arch gfx942", "analyze --arch gfx942",
        "analyze --gemm 0x4x4 --types f16,f16,f32 --arch gfx942",
        "analyze --gemm 4x4x4 --arch gfx942", "analyze - --arch gfx942 --format xml",
        "analyze - --arch gfx942 --format MIOpenDriver",
        "analyze - --arch gfx942 --set subgroup_size=8"}) {
    Ended ended = gemmscope(words, {}, log);
    EXPECT_EQ(ended.status, 2) << words;
    EXPECT_THAT(ended.err, HasSubstr("error: ")) << words;
  }
}

TEST_F(Analyze, WritesAnOpAsALineOfAnotherTool) {
  Ended ended = gemmscope("analyze - --arch gfx942 --format rocmlir-gen --op 1", {}, log);
  EXPECT_EQ(ended.out,
            "rocmlir-gen --arch gfx942 --operation gemm -t f16 -out_datatype f16 -g 1 -m 64 "
            "-n 65 -k 64 -transA=false -transB=false -transC=false\n");
}

} // namespace
} // namespace gs::test
