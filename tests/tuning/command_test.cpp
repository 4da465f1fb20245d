#include "harness/stand_in.h"
#include "support/text.h"

#include <nlohmann/json.hpp>

namespace gs::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

constexpr std::string_view problem = "--gemm 96x64x64 --types f16,f16,f32 --arch mi300x";

class Tune : public StandInTest {
protected:
  void SetUp() override {
    StandInTest::SetUp();
    set("XDG_DATA_HOME", folder / "data");
  }

  Finished gemmscope(std::string_view words) const {
    std::vector<std::string> command{programPath("gemmscope")};
    for (std::string_view word : split(words, " "))
      command.emplace_back(word);
    return execute(command);
  }

  Finished onProblem(std::string_view verb, std::string_view options) const {
    return gemmscope(fmt::format("{} {} {}", verb, problem, options));
  }

  static Json jsonOf(const Finished& finished, int status = 0) {
    EXPECT_EQ(finished.status, status) << finished.errors;
    return Json::parse(finished.output);
  }

  static int threadsOf(const Json& config) {
    std::string grid = config["subgroups"];
    std::vector<std::string_view> counts = split(grid, "x");
    return static_cast<int>(64 * *parseInteger(counts[0]) * *parseInteger(counts[1]));
  }

  /// A GPU on which fewer threads are faster. Any launch computes the product with one real
  /// kernel, except that one of `brokenThreads` runs `brokenCommand`.
  void plugIn(int brokenThreads = 0, std::string_view brokenCommand = {}) {
    Json lowered = jsonOf(onProblem("lower", "--set split_k=1 --stage llvm -o kernel.ll --json"));
    const Json& kernel = lowered["kernels"][0];
    std::string symbol = kernel["symbol"];
    writeFile(folder / (symbol + ".arguments"), "3 0 12288 8192 24576");
    writeFile(
        folder / "gpu.sh",
        fmt::format("if [ $6 = {} ]; then {}\n exit; fi; shift 8\n"
                    "{} simulate kernel.ll --arch gfx942 --grid {} --block {} --shared {} \"$@\"",
                    brokenThreads, brokenCommand.empty() ? "true" : brokenCommand,
                    shellCommand(std::vector<std::string>{programPath("gemmscope")}),
                    fmt::join(kernel["grid"].get<std::vector<int>>(), ","),
                    kernel["block"][0].get<int>(), kernel["dynamic_shared_bytes"].get<int>()));
    install("rocm6", "gfx942=Test GPU");
    set("STAND_IN_SIMULATOR", "sh gpu.sh");
    set("STAND_IN_US_PER_THREAD", "1");
  }

  static constexpr std::string_view measuring =
      "--set split_k=1 --set workgroup=32x32x32 --set stages=2 --set copy=registers --set "
      "promote_operands=0,1 "
      "--set swizzle=xor --top 9 --device hip:0 --json";
};

TEST_F(Tune, WithoutAGpuNothingIsCalledMeasured) {
  Finished text = onProblem("tune", "--top 3");
  EXPECT_THAT(text.output, HasSubstr("not measured: ranked by estimate and compiled resources"));
  Json tuned = jsonOf(onProblem("tune", "--top 3 --json"));
  EXPECT_EQ(tuned["measured"], false);
  EXPECT_EQ(tuned["ops"][0]["resumed"], 3);
  for (const Json& candidate : tuned["ops"][0]["candidates"]) {
    EXPECT_TRUE(candidate["time_us"].is_null());
    EXPECT_GT(candidate["registers"], 0);
  }
  EXPECT_THAT(onProblem("lower", "--tuned").errors, HasSubstr("not measured"));
  EXPECT_EQ(jsonOf(onProblem("tune", "--top 3 --fresh --json"))["ops"][0]["resumed"], 0);
}

TEST_F(Tune, TheFastestOnTheGpuWinsAndIsUsedOnlyWhenAskedFor) {
  Json planned = jsonOf(onProblem("lower", "--json"))["config"];
  plugIn();
  Json op = jsonOf(onProblem("tune", measuring))["ops"][0];
  double last = 0;
  for (const Json& candidate : op["candidates"]) {
    EXPECT_NEAR(candidate["time_us"], 10 + threadsOf(candidate["config"]), 0.5);
    EXPECT_GE(candidate["time_us"].get<double>(), last);
    last = candidate["time_us"];
  }
  EXPECT_LT(op["candidates"][0]["time_us"].get<double>(), last - 1);
  ASSERT_NE(op["best"], planned);

  EXPECT_EQ(jsonOf(onProblem("lower", "--json"))["config"], planned);
  Finished tuned = onProblem("lower", "--tuned --json");
  EXPECT_EQ(jsonOf(tuned)["config"], op["best"]);
  EXPECT_THAT(tuned.errors, HasSubstr("us, measured on Test GPU"));
  EXPECT_EQ(jsonOf(onProblem("analyze", "--tuned --json"))["ops"][0]["targets"]["gfx942"]["config"],
            op["best"]);
  ASSERT_EQ(onProblem("export", "--tuned -o out").status, 0);
  EXPECT_THAT(readFile(folder / "out/manifest.json"), HasSubstr("--set workgroup=32x32x32"));

  std::string launches = driverLog();
  EXPECT_EQ(jsonOf(onProblem("tune", measuring))["ops"][0]["resumed"], op["candidates"].size());
  EXPECT_EQ(driverLog(), launches);
}

TEST_F(Tune, AKernelThatIsWrongOrFaultsNeverWins) {
  for (const char* fault : {"true", "false"}) {
    plugIn(64, fault);
    Json op = jsonOf(onProblem("tune", fmt::format("{} --fresh", measuring)), 1)["ops"][0];
    for (const Json& candidate : op["candidates"]) {
      bool isBroken = threadsOf(candidate["config"]) == 64;
      EXPECT_EQ(candidate["failure"].is_string(), isBroken);
      EXPECT_EQ(candidate["time_us"].is_null(), isBroken);
    }
    EXPECT_GT(threadsOf(op["best"]), 64);
    EXPECT_EQ(jsonOf(onProblem("lower", "--tuned --json"))["config"], op["best"]);
  }
}

TEST_F(Tune, BadRequestsAreRefused) {
  for (const char* options :
       {"--top 0", "--shard 2/2", "--set stages=99", "--results .", "--sizes 4"})
    EXPECT_EQ(onProblem("tune", options).status, 2) << options;
  EXPECT_EQ(onProblem("lower", "--tuned-from missing.sqlite").status, 2);
  EXPECT_EQ(onProblem("tune", "--device hip:0").status, 3);
  install("rocm6", "gfx90a=Old GPU");
  EXPECT_THAT(onProblem("tune", "--device hip:0").errors, HasSubstr("is a gfx90a"));
  EXPECT_THAT(
      gemmscope("tune --gemm ?x64x64 --types f16,f16,f32 --arch native --device hip:0").errors,
      HasSubstr("--sizes"));
}

TEST_F(Tune, TheSlurmScriptsShardsMergeToTheWholeSweep) {
  std::string log;
  for (int m : {32, 64, 96})
    log += fmt::format(
        "-t f16 -out_datatype f16 -transA false -transB true -g 1 -m {} -n 64 -k 64\n", m);
  writeFile(folder / "model.log", log);
  set("GEMMSCOPE", programPath("gemmscope"));
  set("SLURM_ARRAY_TASK_COUNT", "2");
  set("SLURM_ARRAY_TASK_MAX", "1");
  for (const char* task : {"0", "1"}) {
    set("SLURM_ARRAY_TASK_ID", task);
    Finished shard = execute({sourcePath("resources/slurm/tune.sbatch"), "sweep", "model.log",
                              "--arch", "mi300x", "--top", "2"});
    EXPECT_EQ(shard.status, 0) << shard.errors;
  }
  EXPECT_EQ(jsonOf(gemmscope("merge sweep/shard-0.sqlite sweep/shard-1.sqlite --json"))["added"],
            6);
  Json whole = jsonOf(gemmscope("tune model.log --arch mi300x --top 2 --json"));
  ASSERT_EQ(whole["ops"].size(), 3);
  for (const Json& op : whole["ops"])
    EXPECT_EQ(op["resumed"], 2);
}

} // namespace
} // namespace gs::test
