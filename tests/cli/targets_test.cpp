#include "cli.h"

#include <gmock/gmock.h>

namespace gs::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

TEST_F(Cli, TargetsListsAndDescribes) {
  const nlohmann::json all = gemmscope("targets --json").json();
  EXPECT_EQ(all["targets"][0]["vendor"], "amd");
  EXPECT_EQ(all["targets"].back()["arch"], "pvc");
  EXPECT_EQ(gemmscope("targets --json", {"RX 9070"}).json()["arch"], "gfx1201");
  EXPECT_THAT(gemmscope("targets mi300x").out, ContainsRegex("MFMA_F32_32x32x8_F16 .* 1307.4 "));
  EXPECT_THAT(gemmscope("targets b200").out, HasSubstr("tcgen05 exists"));
  const Ended unknown = gemmscope("targets gfx924");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("gfx942"));
}

TEST_F(Cli, LayoutGivesEachLanesElements) {
  const std::string command = "layout --arch cdna3 --intrinsic mfma_f32_16x16x16_f16";
  EXPECT_EQ(gemmscope(command + " --json").json()["b"][17].dump(), "[[4,1],[5,1],[6,1],[7,1]]");
  EXPECT_THAT(gemmscope(command).out, ContainsRegex("\n +4 +16.0 +17.0 "));
  EXPECT_EQ(gemmscope("layout --arch gfx1030 --intrinsic WMMA_F32_16x16x16_F16").status, 2);
}

} // namespace
} // namespace gs::test
