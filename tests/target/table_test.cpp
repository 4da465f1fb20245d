#include "support/error.h"
#include "target/table.h"

#include <gmock/gmock.h>

#include <bit>
#include <set>

namespace gs {
namespace {

using ::testing::HasSubstr;

void forEachIntrinsic(const std::function<void(const Architecture&, const Intrinsic&)>& check) {
  for (const Architecture& arch : allArchitectures())
    for (const Intrinsic& intrinsic : arch.intrinsics) {
      SCOPED_TRACE(arch.name + " " + intrinsic.name);
      check(arch, intrinsic);
    }
}

int bitsOf(CallType type) {
  return type.count * gs::bitsOf(type.element);
}

TEST(Table, LimitsAreConsistent) {
  for (const Architecture& arch : allArchitectures()) {
    SCOPED_TRACE(arch.name);
    ASSERT_FALSE(arch.subgroupSizes.empty());
    for (int size : arch.subgroupSizes) {
      EXPECT_TRUE(std::has_single_bit<unsigned>(size));
    }
    EXPECT_LE(arch.maxWorkgroupThreads,
              std::ranges::max(arch.subgroupSizes) * arch.simdsPerUnit * arch.maxSubgroupsPerSimd);
    EXPECT_LE(arch.sharedBytes, arch.sharedBytesPerUnit);
    EXPECT_LE(arch.registers.general, arch.registers.perLane);
    EXPECT_LE(arch.registers.perLane, arch.registers.perSimd);
    EXPECT_GT(arch.registers.granule, 0);
    EXPECT_LE(arch.f64FlopsPerClock, arch.f32FlopsPerClock);
    EXPECT_GT(arch.sharedBytesPerClock, 0);
    EXPECT_TRUE(std::ranges::is_sorted(arch.directLoads.bits));
    EXPECT_TRUE(arch.hasAtomicAdd(ElementType::I32));
    EXPECT_FALSE(arch.source.empty() || arch.banksSource.empty());
    EXPECT_EQ(findTarget(arch.name).device->arch, arch.name);
  }
}

TEST(Table, LayoutsCoverTheirTilesAndAgreeOnTheShape) {
  forEachIntrinsic([](const Architecture& arch, const Intrinsic& it) {
    EXPECT_EQ(it.aLayout.shape(), (Coord{it.m, it.k}));
    EXPECT_EQ(it.bLayout.shape(), (Coord{it.k, it.n & -it.n}));
    EXPECT_EQ(it.tile(2).registerCount() * it.subgroupSize * it.cLayout.subgroupCount(),
              it.m * it.n);
    EXPECT_EQ(it.subgroupSize, arch.subgroupSizes.front());
    for (const LinearLayout& layout : {it.aLayout, it.bLayout, it.cLayout}) {
      EXPECT_TRUE(layout.coversShape());
      EXPECT_EQ(layout.laneCount(), it.subgroupSize);
    }
  });
}

TEST(Table, InstructionsAreUniqueAndRated) {
  std::set<std::string> calls;
  forEachIntrinsic([&](const Architecture& arch, const Intrinsic& it) {
    EXPECT_EQ(&arch.intrinsic(it.name), &it);
    EXPECT_GT(it.flopsPerClock, 0);
    EXPECT_EQ(isFloat(it.a), isFloat(it.c));
    // The simulator tells instructions apart by their callee and constants.
    std::string call = arch.name + it.callee;
    for (const CallArgument& argument : it.arguments)
      call += std::to_string(argument.value);
    EXPECT_TRUE(calls.insert(call).second);
  });
}

TEST(Table, ArgumentsHoldEachFragmentOnce) {
  forEachIntrinsic([](const Architecture&, const Intrinsic& it) {
    using enum CallArgument::Kind;
    for (auto [kind, bits] : {std::pair{A, it.aLayout.registerCount() * gs::bitsOf(it.a)},
                              {B, it.bLayout.registerCount() * gs::bitsOf(it.b)},
                              {C, it.cLayout.registerCount() * gs::bitsOf(it.c)}}) {
      ASSERT_EQ(std::ranges::count(it.arguments, kind, &CallArgument::kind), 1);
      int width = bitsOf(std::ranges::find(it.arguments, kind, &CallArgument::kind)->type);
      EXPECT_TRUE(bits % width == 0 || (kind == C && width == 2 * bits));
    }
  });
}

TEST(Table, CollectiveReadsDeliverEachElementOnce) {
  for (const Architecture& arch : allArchitectures())
    for (const CollectiveRead& read : arch.collectiveReads) {
      SCOPED_TRACE(arch.name + " " + read.mnemonic);
      Coord shape = read.source.shape();
      EXPECT_TRUE(read.source.coversShape());
      EXPECT_EQ(read.source.laneCount(), arch.subgroupSizes.front());
      EXPECT_EQ(shape.row * shape.col, read.source.registerCount() * read.source.laneCount());
      EXPECT_THAT(shape.col * read.elementBits, testing::AnyOf(64, 128));
      EXPECT_EQ(read.source.registerCount() * read.elementBits % bitsOf(read.result), 0);
      if (!read.source.registers.empty() && read.elementBits < 32)
        EXPECT_EQ(read.transposes, read.source.registers.front().col == 0);
    }
}

TEST(Table, ConsecutiveAddressesNeverConflict) {
  for (const Architecture& arch : allArchitectures())
    for (int bytes : {4, 8, 16})
      for (Direction direction : {Direction::Read, Direction::Write}) {
        std::vector<int64_t> addresses;
        for (int lane = 0; lane < arch.subgroupSizes.front(); ++lane)
          addresses.push_back(lane * bytes);
        const BankModel::Rule& rule = arch.banks.rule(bytes, direction);
        EXPECT_EQ(conflictCycles(rule, addresses), 0) << arch.name << " " << bytes;
        EXPECT_EQ(rankOf(rule.laneGroup), rule.laneGroup.size());
      }
}

TEST(Table, WideReadsGroupThePublishedLanes) {
  auto servedWithLaneZero = [](std::string_view name) {
    const BankModel::Rule& rule = findTarget(name).arch->banks.rule(16, Direction::Read);
    std::vector<int> lanes{0};
    for (int lane = 1; lane < 64; ++lane) {
      std::vector<int64_t> addresses(64, inactiveLane);
      addresses[0] = 0;
      addresses[lane] = 1024;
      if (conflictCycles(rule, addresses))
        lanes.push_back(lane);
    }
    return lanes;
  };
  using ::testing::ElementsAre;
  EXPECT_THAT(servedWithLaneZero("cdna3"), ElementsAre(0, 1, 2, 3, 20, 21, 22, 23));
  EXPECT_THAT(servedWithLaneZero("cdna4"),
              ElementsAre(0, 1, 2, 3, 12, 13, 14, 15, 20, 21, 22, 23, 24, 25, 26, 27));
  EXPECT_THAT(servedWithLaneZero("rdna4"), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
}

TEST(Table, RatesGiveThePublishedPeaks) {
  for (const Device& device : allDevices()) {
    SCOPED_TRACE(device.name);
    EXPECT_GT(device.computeUnits * device.clockGhz * device.bandwidthGbPerS * device.l2Bytes, 0);
    EXPECT_EQ(device.computeUnits % device.chiplets, 0);
    EXPECT_FALSE(device.source.empty());
    if (device.publishedF16Tflops == 0)
      continue;
    using enum ElementType;
    Target target = findTarget(device.name);
    double share = target.peakTflops(*target.arch->intrinsicsFor(F16, F16, F32).at(0)) /
                   device.publishedF16Tflops;
    if (target.arch->unusedMatrixUnit.empty())
      EXPECT_NEAR(share, 1, 0.015);
    else
      EXPECT_LT(share, 1);
  }
}

/// The error of the first vendor's table after one edit.
Error errorAfterEdit(std::string_view from, std::string_view to) {
  std::string text(embeddedVendorTables().front());
  text.replace(text.find(from), from.size(), to);
  try {
    parseVendorTable(text);
  } catch (const Error& error) {
    return error;
  }
  return {Error::Kind::Internal, "accepted"};
}

TEST(Table, MistakesInARowAreNamed) {
  Error misspelt = errorAfterEdit("packed_atomic_add", "packed_atomics");
  EXPECT_THAT(misspelt.what(), HasSubstr("unknown key 'packed_atomics'"));
  EXPECT_GT(misspelt.place.line, 0);
  EXPECT_THAT(errorAfterEdit("like = \"gfx908\"", "like = \"gfx900\"").what(),
              HasSubstr("'gfx900' is not defined"));
  EXPECT_THAT(errorAfterEdit("like = \"gfx908\"", "like = \"gfx90a\"").what(),
              HasSubstr("like itself"));
  EXPECT_THAT(errorAfterEdit("shared_kib = 64\n", "").what(), HasSubstr("'shared_kib' is missing"));
  EXPECT_THAT(errorAfterEdit("units = 120", "units = \"many\"").what(), HasSubstr("wrong type"));
  EXPECT_THAT(errorAfterEdit("{shape}", "{size}").what(), HasSubstr("'{size}'"));
  EXPECT_THAT(errorAfterEdit("| m1 m2", "| x1 m2").what(), HasSubstr("'x1'"));
}

} // namespace
} // namespace gs
