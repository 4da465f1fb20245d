#include "cli.h"

#include <gmock/gmock.h>

namespace gs::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class DiffCommand : public Cli {
protected:
  Ended diff(const std::string& options, const std::vector<std::string>& more = {}) const {
    return gemmscope("diff --gemm 128x128x256 --types f16,f16,f32 " + options, more);
  }
};

TEST_F(DiffCommand, ComparesTargetsAndWritesAReport) {
  Ended ended = diff("--arch gfx942,sm_80 --stage distributed --html report.html");
  ASSERT_EQ(ended.status, 0) << ended;
  EXPECT_THAT(ended.out, HasSubstr("subgroup sizes: 64 / 32"));
  EXPECT_THAT(ended.out, HasSubstr("--- gfx942\n+++ sm_80\n@@ -"));
  EXPECT_THAT(readFile(folder / "report.html"), HasSubstr("The distributed stage"));
}

TEST_F(DiffCommand, ComparesConfigs) {
  Ended ended = diff("--arch gfx942 --set stages=1 --json --versus",
                     {"stages=auto swizzle=none", "--versus", "arch=gfx90a"});
  ASSERT_EQ(ended.status, 0) << ended;
  nlohmann::json sides = ended.json()["sides"];
  EXPECT_THAT(sides[1]["set"], ElementsAre("swizzle=none"));
  EXPECT_EQ(sides[2]["arch"], "gfx90a");
  EXPECT_THAT(sides[2]["set"], ElementsAre("stages=1"));
  EXPECT_EQ(ended.json()["aspects"][0]["differs"], true);
}

TEST_F(DiffCommand, SaysSoWhenNothingDiffers) {
  Ended ended = diff("--arch gfx942 --versus tf32=false --stage tiled");
  EXPECT_THAT(ended.out, HasSubstr("Nothing differs"));
  EXPECT_THAT(ended.out, Not(HasSubstr("@@")));
}

TEST_F(DiffCommand, RefusesWhatCannotBeCompared) {
  for (auto [options, cause] : {std::pair{"--arch gfx942", "--versus"},
                                {"--arch gfx942 --versus stage=2", "stages"},
                                {"--arch gfx942,sm_80 --stage assembly", "isa"},
                                {"--arch gfx1100 --versus copy=direct", "direct"}}) {
    Ended ended = diff(options);
    EXPECT_EQ(ended.status, 2) << ended;
    EXPECT_THAT(ended.err, HasSubstr(cause));
  }
}

} // namespace
} // namespace gs::test
