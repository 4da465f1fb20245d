#include "support/error.h"
#include "target/target_json.h"

#include <gmock/gmock.h>

namespace gs {
namespace {

using enum ElementType;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Lookup, EveryNameFindsItsOwnRow) {
  for (const Architecture& arch : allArchitectures()) {
    EXPECT_EQ(findTarget(arch.name).arch, &arch);
    EXPECT_EQ(findTarget(arch.family).arch->family, arch.family);
    for (const std::string& alias : arch.aliases)
      EXPECT_EQ(findTarget(alias).arch, &arch) << alias;
  }
  for (const Device& device : allDevices()) {
    EXPECT_EQ(findTarget(device.label).device, &device);
    EXPECT_EQ(findTarget(device.name).name(), device.name);
    for (const std::string& alias : device.aliases)
      EXPECT_EQ(findTarget(alias).device, &device) << alias;
  }
}

TEST(Lookup, TakesNamesAsPeopleAndDriversWriteThem) {
  for (auto [typed, name] : std::initializer_list<std::pair<const char*, const char*>>{
           {"GFX942:sramecc+:xnack-", "gfx942"},
           {" CDNA3 ", "gfx942"},
           {"sm_90", "sm_90a"},
           {"SM100", "sm_100a"},
           {"rx-9070", "rx9070"},
           {"AMD Radeon RX 9070 XT", "rx9070xt"},
           {"AMD Instinct MI300X", "mi300x"},
           {"NVIDIA GeForce RTX 4090", "rtx4090"},
           {"Arc A770", "a770"},
           {"arca770", "a770"},
           {"Intel Data Center GPU Max 1550", "max1550"}})
    EXPECT_EQ(findTarget(typed).name(), name);
}

TEST(Lookup, RefusesWithNearNames) {
  EXPECT_THAT([] { findTarget("gfx943"); }, ThrowsMessage<Error>(HasSubstr("gfx942")));
  EXPECT_THAT([] { findTarget("MI3000X"); }, ThrowsMessage<Error>(HasSubstr("mi300x")));
  EXPECT_THAT([] { findTargets(" , "); }, ThrowsMessage<Error>(HasSubstr("no target")));
  for (const char* name : {"nvidia", "gfx942:sm_80", ":xnack-", "-", "sm_70"})
    EXPECT_THROW(findTarget(name), Error) << name;
  EXPECT_THAT([] { findTarget("gfx942").arch->intrinsic("MFMA_F32_16x16x16_F61"); },
              ThrowsMessage<Error>(HasSubstr("MFMA_F32_16x16x16_F16")));
}

TEST(Lookup, ListsKeepTheirOrderWithoutRepeats) {
  std::vector<Target> targets = findTargets("h100, gfx942,cdna3,mi300x");
  ASSERT_EQ(targets.size(), 3);
  EXPECT_EQ(targets[0].label(), "H100");
  EXPECT_EQ(targets[1].label(), "gfx942");
  EXPECT_EQ(targets[2].label(), "MI300X");
  EXPECT_EQ(findTargets("ALL").size(), allArchitectures().size());
}

TEST(Lookup, IntrinsicsMatchEachTypeAsAValue) {
  auto count = [](const char* name, ElementType a, ElementType b, ElementType c) {
    return findTarget(name).arch->intrinsicsFor(a, b, c).size();
  };
  EXPECT_EQ(count("gfx942", F8E4M3FNUZ, F8E5M2FNUZ, F32), 2);
  EXPECT_EQ(count("gfx942", F8E4M3FN, F8E4M3FN, F32), 0);
  EXPECT_EQ(count("gfx950", F8E4M3FNUZ, F8E4M3FNUZ, F32), 0);
  EXPECT_EQ(count("gfx942", F16, BF16, F32), 0);
  EXPECT_EQ(count("gfx942", U8, I8, I32), 0);
  EXPECT_EQ(count("gfx1100", U8, I8, I32), 1);
  EXPECT_EQ(count("gfx950", TF32, TF32, F32), 0);
  EXPECT_EQ(count("sm_75", BF16, BF16, F32), 0);
  EXPECT_EQ(findTarget("gfx950").arch->intrinsicsFor(F16, F16, F32).front()->flopsPerClock, 4096);
}

TEST(Lookup, FragmentsFollowThePtxManualsFormulas) {
  for (const Intrinsic& it : findTarget("sm_90a").arch->intrinsics) {
    if (it.isForTeams())
      continue;
    SCOPED_TRACE(it.name);
    const int packed = std::max(1, 32 / bitsOf(it.a)), halves = it.m / 8;
    for (int lane = 0; lane < 32; ++lane) {
      const int group = lane / 4, thread = lane % 4;
      for (int i = 0; i < it.aLayout.registerCount(); ++i)
        EXPECT_EQ(it.aLayout.at(i, lane),
                  (Coord{group + i / packed % halves * 8,
                         (i / packed / halves * 4 + thread) * packed + i % packed}));
      for (int i = 0; i < it.bLayout.registerCount(); ++i)
        EXPECT_EQ(it.bLayout.at(i, lane),
                  (Coord{(i / packed * 4 + thread) * packed + i % packed, group}));
      for (int i = 0; i < it.cLayout.registerCount(); ++i)
        EXPECT_EQ(it.cLayout.at(i, lane), (Coord{group + i / 2 * 8, thread * 2 + i % 2}));
    }
  }
}

TEST(Json, HasTheFieldsThatScriptsUse) {
  const Architecture& arch = *findTarget("gfx950").arch;
  nlohmann::ordered_json json = toJson(arch);
  EXPECT_EQ(json["subgroup_sizes"].dump(), "[64]");
  EXPECT_EQ(json["shared_bytes"], 163840);
  EXPECT_EQ(json["atomic_add"].dump(), R"(["f64","f32","i32"])");
  EXPECT_EQ(json["direct_load_bits"].dump(), "[32,128]");
  const Intrinsic& mixed = arch.intrinsic("mfma_f32_16x16x32_f8e4m3fn_f8e5m2");
  EXPECT_THAT(toJson(mixed).dump(),
              HasSubstr(R"("mnemonic":"v_mfma_f32_16x16x32_fp8_bf8","m":16,"n":16,"k":32,)"
                        R"("a":"f8E4M3FN","b":"f8E5M2","c":"f32")"));
  EXPECT_EQ(toJson(mixed.cLayout)[17].dump(), "[[4,1],[5,1],[6,1],[7,1]]");
}

} // namespace
} // namespace gs
