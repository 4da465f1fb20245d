#pragma once

#include "sim/engine/clock.h"
#include "sim/engine/program.h"
#include "sim/simulator.h"

#include <bit>

namespace gs::sim {

struct Workgroup;

template <typename Visit>
void forEachLane(Mask lanes, Visit visit) {
  for (; lanes; lanes &= lanes - 1)
    visit(std::countr_zero(lanes));
}

constexpr Mask firstLanes(int count) {
  return count >= maxLanes ? ~Mask{0} : (Mask{1} << count) - 1;
}

/// "lane 3", "lanes 0-7, 16-23".
std::string describeLanes(Mask lanes);

/// The registers and control state of one wave, warp or Xe thread. Ops see the machine through it.
struct Subgroup {
  enum class State { Running, Stalled, Paused, Ended };

  Subgroup(Workgroup& workgroup, int number, int place);
  /// Back to the kernel's entry, in the workgroup's current place.
  void restart();
  /// Until it ends, stalls or has had its turn. False if it could not take a step.
  bool run();

  // For the current op.
  uint32_t* out(int index) { return row(rows[index]); }
  const uint32_t* in(int index) { return row(rows[op->outputs + index]); }
  /// The active lanes in which a row is not 0.
  Mask lanesWhere(const uint32_t* values) const;
  int firstLane() const { return std::countr_zero(active); }
  /// An input as a scalar register would hold it.
  uint32_t uniform(int index) { return in(index)[firstLane()]; }
  Counters& counters();
  /// `describe` continues a sentence about some lanes; it is called only for a new finding.
  void report(FindingKind kind, Mask faulty, const std::function<std::string()>& describe);
  /// Reports a deadlock unless every lane takes part in `what`.
  void requireAllLanes(std::string_view what);

  /// Reports a deadlock and ends the launch.
  void hang(Mask stuck, const std::string& why);

  /// The op will run again once others have had their turn.
  void stall(const char* awaited);
  void branch(Mask taken, uint32_t takenLabel, uint32_t otherLabel);
  /// Takes the active lanes back to the head of a loop.
  void repeat(uint32_t label);
  void endLanes();

  Agent agent(Track track) const { return agentOf(place, track); }
  uint32_t& groups(Track track) { return closedGroups[static_cast<int>(track)]; }
  /// Learns that all but the latest `pending` groups of a track have completed.
  void await(Track track, uint32_t pending);
  /// Puts its ordinary stores so far on Track::Published.
  void publishStores();
  /// Lets whoever acquires `into` know what this subgroup has done and knows.
  void release(Clock& into);

  Workgroup& workgroup;
  const int number;
  const int place; ///< its number within the cluster
  const int lanes;
  const Mask launched;
  Mask active = 0;
  State state = State::Running;
  const Op* op = nullptr;
  const char* awaited = "";

  Clock clock;
  Clock barrierClock;        ///< left by the barrier that it last arrived at
  Clock teamClock;           ///< the groups that it and its team have waited for together
  bool barrierOpen = true;   ///< whether all have arrived there
  bool matrixFenced = false; ///< its registers have been handed to the asynchronous matrix unit
  bool hasNewStores = false; ///< since publishStores()
  bool strayed = false;      ///< in this iteration, an access lay wholly outside its buffer
  /// Per row, the group of Track::Matrix that delivers it; 0 for ordinary values.
  std::vector<uint32_t> deliveredBy;

private:
  struct Path {
    uint32_t next;
    Mask lanes;
  };

  uint32_t* row(Row index) { return registers.data() + size_t{index} * lanes; }
  void fill(const Preset& preset);
  void runWithCare();
  void followAsyncRegisters();
  void park(uint32_t label, Mask parkedLanes);
  void resumeEarliest();

  const Program& program;
  const Row* rows = nullptr;
  uint32_t next = 0;
  std::vector<uint32_t> registers;
  std::vector<uint32_t> saved;
  std::vector<Path> parked; ///< the earliest last
  std::array<uint32_t, trackCount> closedGroups{};
  int64_t iterations = 0;
  int64_t strayIterations = 0;
};

} // namespace gs::sim
