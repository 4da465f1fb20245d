#pragma once

#include "sim/engine/arguments.h"
#include "sim/engine/shadow.h"
#include "sim/engine/subgroup.h"

#include <set>

namespace gs::sim {

struct Cluster;

/// Where subgroups meet.
struct Barrier {
  std::vector<int> arrived, waiting; ///< by Subgroup::place
  Clock clock;
};

/// A barrier object in shared memory, whose phase ends when all arrivals and bytes are in.
struct PhaseBarrier {
  Agent agent = 0;
  int64_t expected = 0;
  int64_t missingArrivals = 0;
  int64_t missingBytes = 0;
  uint32_t phase = 0;
  uint32_t time = 0; ///< phases, counted on through a new initialisation
  Clock gathering, completed;
};

using Findings = std::map<std::pair<int, FindingKind>, Finding>; ///< by line and kind

/// One place in a cluster, and the workgroup that is running there.
struct Workgroup {
  Workgroup(Cluster& cluster, int rank, const Program& program, const Architecture& arch,
            const Launch& launch, const Arguments& arguments);
  Workgroup(const Workgroup&) = delete;

  /// Clears `findings`; `counters` count on.
  void restart(const Dim3& place);
  void reportStalled();
  /// Those of `visits` that may come after its shared memory is gone.
  void reportLateVisits();

  Cluster& cluster;
  const int rank;
  const Program& program;
  const Architecture& arch;
  const Launch& launch;
  const Arguments& arguments;
  const int threads;
  Dim3 id{};

  std::vector<Subgroup> subgroups;
  const uint32_t sharedBytes;
  std::vector<std::byte> shared; ///< with room to read `maxAccessBytes` at any address
  std::vector<std::byte> privateMemory;
  Shadow shadow;
  std::map<int, Barrier> barriers;
  std::map<uint32_t, PhaseBarrier> phaseBarriers; ///< by address
  std::map<Agent, Event> visits; ///< each agent's last access from another workgroup

  std::vector<Counters> counters; ///< by op
  Findings findings;
  std::set<int> earlyReads; ///< lines that found nothing written only because they won a race
  bool reliesOnBareBarriers = false; ///< in any workgroup so far
};

} // namespace gs::sim
