#include "sample_bundle.h"

namespace gs::test {
namespace {

using namespace testing;
using Json = nlohmann::ordered_json;

class RunnerProgram : public StandInTest {
protected:
  Finished runner(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), programPath("gemmscope-run"));
    return execute(arguments);
  }
  void add(const std::string& name, const std::string& kernel = "product") const {
    writePackage(folder / name, packageOf({sampleBundle("sm_80", kernel)}));
  }
};

TEST_F(RunnerProgram, NeedsOnlyTheCLibraryAndRunsUnderAnyName) {
  std::filesystem::copy_file(programPath("gemmscope-run"), folder / "copied");
  EXPECT_THAT(execute({"ldd", "copied"}).output, Not(ContainsRegex("LLVM|Qt|libfmt|libstdc")));
  install("cuda", "sm_80=A100");
  add("one");
  set("GEMMSCOPE_RUN", "elsewhere");
  EXPECT_THAT(execute({"./copied", "one/"}).output,
              StartsWith("one: correct on cuda:0 (A100), 35 values"));
}

TEST_F(RunnerProgram, RunsEveryFolderWhateverBecomesOfTheOthers) {
  install("cuda", "sm_80=A100");
  installBlas();
  add("all/bad/a", "fault");
  add("all/bad/b", "skip_last_row");
  add("all/good/a");
  add("all/good/b");
  const Finished text = runner({"all"});
  EXPECT_EQ(text.status, 1);
  EXPECT_THAT(text.output, HasSubstr("all/bad/b: WRONG on cuda:0 (A100), 7 of 35"));
  EXPECT_THAT(text.output, EndsWith("2 of 4 correct\nall/good: 1.25 times cuBLASLt's throughput "
                                    "(geometric mean over 2 of 2; lowest 1.25)\n"));
  const Finished good = runner({"all/good", "--json", "--bandwidth"});
  EXPECT_EQ(good.status, 0);
  const Json json = Json::parse(good.output);
  EXPECT_EQ(json["schema"], 1);
  EXPECT_NEAR(json["runs"][1]["time_us"], 10, 1e-3);
  EXPECT_NEAR(json["groups"][0]["mean_bandwidth_share"], 71 * 4 / 10e3 / 1000, 1e-7);
}

TEST_F(RunnerProgram, ExitsWithTheStatusOfTheCause) {
  add("two/a");
  add("two/b");
  EXPECT_EQ(runner({"--list"}).status, 3);
  const Finished noGpu = runner({"two", "--json"});
  EXPECT_EQ(noGpu.status, 3);
  EXPECT_THAT(Json::parse(noGpu.output)["error"]["message"].get<std::string>(),
              StartsWith("no GPU"));
  for (const auto& arguments : std::vector<std::vector<std::string>>{{},
                                                                     {"nowhere"},
                                                                     {"two", "--device"},
                                                                     {"two", "--device", "sim"},
                                                                     {"two", "--timeout", "0"},
                                                                     {"two", "--fast"},
                                                                     {"two/a/sm_80"}})
    EXPECT_EQ(runner(arguments).status, 2) << PrintToString(arguments);
}

TEST(Packages, StoreRepeatingBuffersAsOnePeriod) {
  const Tensor tensor(ElementType::F16, Shape{300, 500});
  fillRandom(tensor, {});
  EXPECT_EQ(patternOf(tensor).size(), 300'000);
  makeRepeating(tensor);
  EXPECT_LT(patternOf(tensor).size(), 40'000);
  const Tensor copy(tensor.type(), tensor.shape());
  fillWithPattern(copy, patternOf(tensor));
  EXPECT_TRUE(std::ranges::equal(copy.bytes(), tensor.bytes()));
  poison(tensor);
  EXPECT_EQ(patternOf(tensor).size(), 2);
}

TEST(Packages, ComeBackFromAFolderUnchanged) {
  const TemporaryFolder folder;
  const Package written = packageOf({sampleBundle("gfx942"), sampleBundle("sm_80")});
  writePackage(folder.path(), written);
  const Package loaded = loadPackage(folder.path());
  const Package again = packageOf({takeBundle(loaded, 0), takeBundle(loaded, 1)});
  EXPECT_EQ(again.json, written.json);
  EXPECT_EQ(again.files, written.files);
}

TEST(Packages, AKernelThatSaysNothingOfClustersGetsAPlainLaunch) {
  Package package = packageOf({sampleBundle("sm_80")});
  for (auto& kernel : package.json["kernels"])
    for (const char* key : {"cluster", "starts_early"})
      ASSERT_EQ(kernel.erase(key), 1);
  const KernelLaunch kernel = takeBundle(package, 0).launch.kernels.front();
  EXPECT_EQ(kernel.cluster, 1);
  EXPECT_FALSE(kernel.startsEarly);
}

TEST(Packages, DamageToAnyValueIsBadInputOrHarmless) {
  const Package good = packageOf({sampleBundle("sm_80")});
  const Json values = good.json.flatten();
  int refused = 0;
  for (const auto& [pointer, value] : values.items())
    for (const Json& wrong : {Json(-1), Json(int64_t{1} << 62), Json("text"), Json(), Json(0)}) {
      Package damaged = good;
      damaged.json[Json::json_pointer(pointer)] = wrong;
      try {
        takeBundle(damaged, 0);
      } catch (const Error& error) {
        EXPECT_EQ(error.kind, Error::Kind::BadInput) << pointer;
        ++refused;
      }
    }
  EXPECT_GT(refused, 3 * values.size());
}

TEST(Packages, ADamagedFolderIsNamed) {
  const TemporaryFolder folder;
  auto loadAfter = [&](const std::function<void(Package&)>& damage) {
    Package package = packageOf({sampleBundle("sm_80")});
    damage(package);
    writePackage(folder.path(), package);
    return [&] { takeBundle(loadPackage(folder.path()), 0); };
  };
  using enum Error::Kind;
  EXPECT_THAT(loadAfter([](Package& it) { it.json["schema"] = 2; }),
              throwsError(BadInput, "schema 2"));
  EXPECT_THAT(loadAfter([](Package& it) { it.json["targets"][0]["file"] = "x/../../kernel"; }),
              throwsError(BadInput, "outside its folder"));
  EXPECT_THAT(loadAfter([](Package& it) { it.files["sm_80/check/values.bin"].pop_back(); }),
              throwsError(BadInput, "values.bin has 139 bytes, not 140"));
  EXPECT_THAT(loadAfter([](Package& it) { it.files["sm_80/check/positions.bin"][3] = 1; }),
              throwsError(BadInput, "outside the result"));
  writeFile(folder / manifestName, "{\"schema\": ");
  EXPECT_THAT([&] { loadPackage(folder.path()); }, throwsError(BadInput, "is damaged"));
}

} // namespace
} // namespace gs::test
