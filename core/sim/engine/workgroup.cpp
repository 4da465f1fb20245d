#include "sim/engine/workgroup.h"

#include "support/error.h"
#include "support/size.h"

#include <fmt/ranges.h>

namespace gs::sim {

Workgroup::Workgroup(const Program& program, const Architecture& arch, const Launch& launch,
                     const Arguments& arguments)
    : program(program), arch(arch), launch(launch), arguments(arguments),
      threads(launch.block[0] * launch.block[1] * launch.block[2]),
      sharedBytes(program.staticSharedBytes + launch.dynamicSharedBytes),
      shared(sharedBytes + maxAccessBytes), privateMemory(program.privateBytes * threads),
      counters(program.ops.size()) {
  int count = ceilDiv(threads, program.lanes);
  subgroups.reserve(count);
  for (int number = 0; number < count; ++number)
    subgroups.emplace_back(*this, number);
}

void Workgroup::run(const Dim3& place) {
  id = place;
  std::ranges::fill(shared, std::byte{0xff}); // a NaN in most types
  shadow.reset(sharedBytes);
  barriers.clear();
  phaseBarriers.clear();
  findings.clear();
  earlyReads.clear();
  hung = false;
  for (Subgroup& subgroup : subgroups)
    subgroup.restart();

  for (bool moved = true; moved && !hung;) {
    moved = false;
    for (Subgroup& subgroup : subgroups)
      if (subgroup.state != Subgroup::State::Ended && !hung) {
        throwIfStopped(launch.stop);
        moved |= subgroup.run();
      }
  }
  if (!hung)
    reportStalled();
  for (int line : earlyReads)
    findings.erase({line, FindingKind::Uninitialized});
}

void Workgroup::reportStalled() {
  for (Subgroup& stalled : subgroups) {
    if (stalled.state != Subgroup::State::Stalled)
      continue;
    hung = true;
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
