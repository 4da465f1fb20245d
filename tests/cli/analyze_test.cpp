#include "cli/cli.h"

#include "harness/paths.h"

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

TEST_F(Analyze, TakesArchSeveralTimes) {
  Ended ended = gemmscope("analyze - --arch gfx942 --arch sm_80,pvc --json", {}, log);
  EXPECT_EQ(ended.json()["ops"][0]["targets"].size(), 3) << ended;
}

TEST_F(Cli, OutputThatCannotBeWrittenIsAnError) {
  Ended ended =
      execute({"sh", "-c", R"("$0" targets gfx1030 >/dev/full)", programPath("gemmscope")});
  EXPECT_EQ(ended.status, 2) << ended;
}

TEST_F(Cli, MistakesGetAdvice) {
  auto expectAdvice = [&](const std::string& words, std::string_view input, const char* advice) {
    Ended ended = gemmscope(words, {}, input);
    EXPECT_EQ(ended.status, 2) << words;
    EXPECT_THAT(ended.err, HasSubstr(advice)) << words;
  };
  expectAdvice("", "", "begin with a command: targets, ");
  expectAdvice("analyse -", log, "did you mean analyze?");
  expectAdvice("analyze - --arch gfx942", R"({"gemmscope_workspace": 1})", "gemmscope-gui");
  expectAdvice("lower - --arch gfx942,sm_80", log, "takes one target");
  std::string triton = "tt.func @f() {\n%d = tt.dot %a, %b, %c : tensor<32x16xf16> * "
                       "tensor<16x64xf16> -> tensor<32x64xf32>\n}\n";
  for (std::string command : {"lower", "run", "export -o out"})
    expectAdvice(command + " - --arch gfx942", triton, "<stdin>:2: error: a tt.dot has a tile but");

  writeFile(folder / "cut.npy", std::string_view("\x93NUMPY\1\0\x76\0{'descr': '<f", 23));
  expectAdvice("run --gemm 4x4x4 --types f16,f16,f32 --arch gfx942 --input cut.npy", "", "cut.npy");
}

TEST_F(Analyze, WritesAnOpAsALineOfAnotherTool) {
  Ended ended = gemmscope("analyze - --arch gfx942 --format rocmlir-gen --op 1", {}, log);
  EXPECT_EQ(ended.out,
            "rocmlir-gen --arch gfx942 --operation gemm -t f16 -out_datatype f16 -g 1 -m 64 "
            "-n 65 -k 64 -transA=false -transB=false -transC=false\n");
}

} // namespace
} // namespace gs::test
