#include "backend/amd/timetable.h"
#include "checking.h"

#include <rapidcheck/gtest.h>

#include <regex>

namespace gs::test {
namespace {

struct LoopCase {
  std::string arch, tile;
  int mostOthers; ///< three quarters of Triton 3.6's, at the same 2x2 subgroups
};

std::ostream& operator<<(std::ostream& out, const LoopCase& each) {
  return out << each.arch;
}

class AmdMainLoop : public testing::TestWithParam<LoopCase> {};

TEST_P(AmdMainLoop, HasFewOtherInstructionsAndNoConflicts) {
  std::string settings = "workgroup=" + GetParam().tile;
  Lowering lowering = compile(gemmProgram("4096x4096x4096", "f16,f16,f32", "nt"),
                              setupOf(GetParam().arch, settings));
  EXPECT_EQ(lowering.plan.config.subgroups.count(), 4);
  LoopMix mix = lowering.resources.front().mainLoop.value_or(LoopMix{});
  EXPECT_GT(mix.matrix, 0);
  EXPECT_LE(mix.sharedReads + mix.sharedWrites + mix.globalLoads + mix.barriers + mix.waits +
                mix.other,
            GetParam().mostOthers);
  EXPECT_EQ(mix.accumulatorMoves + mix.spillAccesses, 0);

  gs::Setup same = setupOf(GetParam().arch);
  same.settings = Settings::pinning(lowering.plan.config);
  Lowering small = compile(gemmProgram("128x128x320", "f16,f16,f32", "nt"), same);
  EXPECT_TRUE(runsRight(small));
  EXPECT_EQ(run(small, {}).counters.bankConflicts(), 0);
}

TEST_P(AmdMainLoop, GivesItsLoadsHalfATripOrMoreToArrive) {
  Lowering lowering = compile(gemmProgram("4096x4096x4096", "f16,f16,f32", "nt"),
                              setupOf(GetParam().arch, "workgroup=" + GetParam().tile));
  const Listing& assembly = *lowering.listing(Stage::Isa);
  std::vector<std::string> lines;
  std::istringstream text(assembly.text);
  for (std::string line; std::getline(text, line);)
    lines.push_back(line);

  const std::regex waitForLoads(
      R"(vmcnt\((\d+)\)|s_wait_loadcnt 0x(\w+)|loadcnt_dscnt 0x(\w*)\w\w\b|loadcnt_dscnt)");
  std::vector<int> started;
  int time = 0, shortest = std::numeric_limits<int>::max();
  constexpr int trips = 4;
  for (int trip = 0; trip < trips; ++trip)
    for (int number = assembly.mainLoopFirst; number <= assembly.mainLoopLast; ++number) {
      const std::string& line = lines[number - 1];
      time += line.find("v_mfma") != line.npos || line.find("v_wmma") != line.npos;
      if (line.find("buffer_load") != line.npos)
        started.push_back(time);
      if (std::smatch match; std::regex_search(line, match, waitForLoads)) {
        size_t pending = match[1].matched
                             ? std::stoi(match[1])
                             : std::stoi("0" + match.str(2) + match.str(3), nullptr, 16);
        if (started.size() > pending)
          shortest = std::min(shortest, time - started[started.size() - pending - 1]);
      }
    }
  EXPECT_LT(shortest, time) << "no wait for a load was found";
  EXPECT_GE(shortest, time / trips / 2);
}

INSTANTIATE_TEST_SUITE_P(, AmdMainLoop,
                         testing::Values(LoopCase{"gfx90a", "128x128x64", 57},
                                         LoopCase{"gfx942", "128x128x64", 60},
                                         LoopCase{"gfx950", "128x128x64", 47},
                                         LoopCase{"gfx1100", "128x128x32", 61},
                                         LoopCase{"gfx1201", "128x128x64", 80}),
                         [](const auto& each) { return each.param.arch; });

/// The first reads and copies of a trip run in the one before, also where there is none.
TEST(AmdMainLoops, AreRightWithFewTripsAndEveryKindOfCopy) {
  for (auto [arch, copy] : {std::pair{"gfx942", "registers"},
                            {"gfx942", "direct"},
                            {"gfx950", "direct"},
                            {"gfx1100", "registers"},
                            {"gfx1250", "direct"}})
    for (int stages : {2, 3})
      for (auto [sizes, parts] : {std::pair{"64x64x32", 1}, {"70x64x104", 1}, {"64x64x64", 3}}) {
        std::string settings =
            fmt::format("workgroup=64x64x32 copy={} stages={} split_k={}", copy, stages, parts);
        EXPECT_TRUE(runsRight(gemmProgram(sizes, "f16,f16,f32", "nt"), setupOf(arch, settings)))
            << arch << " " << sizes << " " << settings;
      }
}

amd::TripShape anyTrip() {
  int steps = *rc::gen::inRange(1, 5), rows = *rc::gen::inRange(1, 6),
      cols = *rc::gen::inRange(1, 6);
  int registers = 1 << *rc::gen::inRange(0, 3);
  amd::TripShape trip{.multiplies = steps * rows * cols,
                      .writes = *rc::gen::inRange(0, 20),
                      .latency = *rc::gen::inRange(1, 9),
                      .perRegister = 0.1,
                      .hasOneSlot = *rc::gen::arbitrary<bool>()};
  for (int start = 0; start < trip.multiplies; start += rows * cols) {
    for (int col = 0; col < cols; ++col)
      trip.reads.push_back({registers, start + col, start + (rows - 1) * cols + col});
    for (int row = 0; row < rows; ++row)
      trip.reads.push_back({registers, start + row * cols, start + row * cols + cols - 1});
  }
  std::ranges::sort(trip.reads, {}, &amd::TripShape::Read::firstUse);
  return trip;
}

RC_GTEST_PROP(AmdTimetable, KeepsReadsAndWritesBetweenTheirBarriersAndWithinTheRegisters, ()) {
  amd::TripShape trip = anyTrip();
  int registers = *rc::gen::inRange(0, 120);
  amd::Timetable table = amd::planTrip(trip, registers);
  RC_ASSERT(table.registers <= std::max(registers, amd::planTrip(trip, 0).registers));
  RC_ASSERT(std::ranges::is_sorted(table.reads));
  int nextOpening = trip.multiplies + table.opening;
  RC_ASSERT(table.closing <= nextOpening);
  std::vector<int> held(trip.multiplies);
  for (size_t i = 0; i < trip.reads.size(); ++i) {
    RC_ASSERT(table.reads[i] >= table.opening);
    RC_ASSERT(table.reads[i] <= std::min(trip.reads[i].firstUse, table.closing));
    for (int time = table.reads[i]; time <= trip.reads[i].lastUse; ++time)
      held[(time + trip.multiplies) % trip.multiplies] += trip.reads[i].registers;
  }
  RC_ASSERT(std::ranges::max(held) <= table.registers);
  for (int time : table.writes)
    RC_ASSERT(time >= (trip.hasOneSlot ? table.closing : 0) && time <= nextOpening);
}

} // namespace
} // namespace gs::test
