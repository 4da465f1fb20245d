#include "sim/engine/workgroup.h"

#include "sim/engine/cluster.h"
#include "support/size.h"

#include <fmt/ranges.h>

namespace gs::sim {

Workgroup::Workgroup(Cluster& cluster, int rank, const Program& program, const Architecture& arch,
                     const Launch& launch, const Arguments& arguments)
    : cluster(cluster), rank(rank), program(program), arch(arch), launch(launch),
      arguments(arguments), threads(launch.block[0] * launch.block[1] * launch.block[2]),
      sharedBytes(program.staticSharedBytes + launch.dynamicSharedBytes),
      shared(sharedBytes + maxAccessBytes), privateMemory(program.privateBytes * threads),
      counters(program.ops.size()) {
  int count = ceilDiv(threads, program.lanes);
  subgroups.reserve(count);
  for (int number = 0; number < count; ++number)
    subgroups.emplace_back(*this, number, rank * count + number);
}

void Workgroup::restart(const Dim3& place) {
  id = place;
  std::ranges::fill(shared, std::byte{0xff}); // a NaN in most types
  shadow.reset(sharedBytes);
  barriers.clear();
  phaseBarriers.clear();
  findings.clear();
  earlyReads.clear();
  visits.clear();
  for (Subgroup& subgroup : subgroups)
    subgroup.restart();
}

void Workgroup::reportLateVisits() {
  for (const auto& [agent, visit] : visits)
    if (std::ranges::none_of(subgroups,
                             [&](const Subgroup& own) { return own.clock[agent] >= visit.time; }))
      findings.try_emplace({visit.line, FindingKind::Race}, FindingKind::Race,
                           fmt::format("line {}: workgroup ({}) may have ended when a neighbour "
                                       "reaches into its shared memory",
                                       visit.line, fmt::join(id, ", ")),
                           visit.line);
}

void Workgroup::reportStalled() {
  for (Subgroup& stalled : subgroups) {
    if (stalled.state != Subgroup::State::Stalled)
      continue;
    cluster.hung = true;
    stalled.report(FindingKind::Deadlock, stalled.active, [&] {
      std::map<int, std::vector<int>> elsewhere; // by line, 0 for those that have ended
      for (const Subgroup& other : subgroups)
        if (int line = other.state == Subgroup::State::Ended ? 0 : other.op->line;
            line != stalled.op->line)
          elsewhere[line].push_back(other.number);
      std::string text = fmt::format("waiting for ever at {}", stalled.awaited);
      for (const auto& [line, numbers] : elsewhere)
        text += fmt::format("; subgroup{} {} {}", numbers.size() > 1 ? "s" : "",
                            fmt::join(numbers, ", "),
                            line ? fmt::format("stopped at line {}", line) : "ended");
      return text;
    });
  }
}

} // namespace gs::sim
