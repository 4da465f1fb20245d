#include "driver/analysis_json.h"
#include "driver/analysis_summary.h"
#include "driver/analysis_table.h"
#include "import/reading.h"
#include "support/text.h"

namespace gs::test {
namespace {

using testing::HasSubstr;

Analysis analysisOf(std::string text, std::string_view targets, const Settings& settings = {}) {
  std::vector<Setup> setups;
  for (const Target& target : findTargets(targets))
    setups.push_back({target, settings});
  return analyze(read(std::move(text)), std::move(setups));
}

nlohmann::json jsonOf(const Analysis& analysis) {
  std::string text;
  writeJson(analysis, [&](std::string_view piece) { text += piece; });
  return nlohmann::json::parse(text);
}

const std::string log = "hipblaslt-bench -m 64 -n 64 -k 64\n"
                        "   1000 hipblaslt-bench -m 1024 -n 512 -k 256 -r f32_r\n"
                        "hipblaslt-bench -m\n";

TEST(Output, JsonHasTheStatedFields) {
  nlohmann::json json = jsonOf(analysisOf(log, "mi300x,mi325x,sm_80"));
  EXPECT_EQ(json["schema"], 1);
  nlohmann::json& op = json["ops"][1];
  EXPECT_EQ(
      nlohmann::json({op["line"], op["batch"], op["m"], op["n"], op["k"], op["c"], op["calls"]}),
      nlohmann::json({2, 1, 512, 1024, 256, "f32", 1000}));
  EXPECT_EQ(op["targets"]["gfx942"]["intrinsic"]["a"], "f32");
  EXPECT_TRUE(op["targets"]["gfx942"]["config"]["stages"].is_number());
  EXPECT_EQ(op["targets"]["mi325x"]["verdict"], "native");
  EXPECT_EQ(op["targets"]["sm_80"]["fix"], "tf32=true");
  EXPECT_EQ(json["functions"][1]["targets"]["sm_80"]["verdict"], "maybe");
  EXPECT_EQ(json["skipped"][0]["line"], 3);
  EXPECT_EQ(json["ranking"], nlohmann::json({1, 0}));
  EXPECT_GT(json["summary"]["sm_80"]["verdicts"]["maybe"]["time_share"], 0.99);
}

TEST(Output, OnlySettingsAreRefused) {
  std::string doubles = "hipblaslt-bench -r f64_r";
  EXPECT_EQ(verdictOf(analysisOf(doubles, "ats"), 0, 0), Verdict::None);
  Analysis refused = analysisOf(doubles, "gfx942", {.subgroupSize = 8});
  EXPECT_EQ(verdictOf(refused, 0, 0), std::nullopt);
  EXPECT_THAT(toText(refused), HasSubstr("refused"));
  EXPECT_THAT(jsonOf(refused)["ops"][0]["targets"]["gfx942"]["reason"].get<std::string>(),
              HasSubstr("subgroup_size=8"));
}

TEST(Output, ALogIsRankedByTime) {
  Analysis analysis = analysisOf(log, "gfx942");
  EXPECT_THAT(toText(analysis), testing::StartsWith("op 1 "));
  EXPECT_THAT(toText(analysis, {.mostOps = 1}), HasSubstr("Not shown: 1 op"));
  EXPECT_THAT(toMarkdown(analysis), HasSubstr("- Skipped line 3"));
  EXPECT_EQ(split(trimmed(toCsv(analysis)), "\n").size(), 3);
}

TEST(Output, NamesStayText) {
  Source source = sourceOf(parseGemm("16x16x16", "f16,f16,f32"));
  source.text.insert(source.text.find('\n', source.text.find("linalg.matmul")),
                     R"( loc("=a|<b>,\"\0A\1B"))");
  Analysis analysis = analysisOf(source.text, "gfx942");
  EXPECT_THAT(toCsv(analysis), HasSubstr(R"(,"'=a|<b>,""  ",)"));
  EXPECT_THAT(toMarkdown(analysis), HasSubstr(R"(=a\|\<b>,")"));
  EXPECT_THAT(toText(analysis), testing::Not(HasSubstr("\x1b")));
  EXPECT_EQ(jsonOf(analysis)["ops"][0]["name"], "=a|<b>,\"\n\x1b");
}

} // namespace
} // namespace gs::test
