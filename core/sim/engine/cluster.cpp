#include "sim/engine/cluster.h"

#include "support/error.h"

namespace gs::sim {

Cluster::Cluster(const Program& program, const Architecture& arch, const Launch& launch,
                 const Arguments& arguments) {
  for (int rank = 0; rank < program.clusterSize; ++rank)
    workgroups.emplace_back(*this, rank, program, arch, launch, arguments);
}

void Cluster::run(const Dim3& first) {
  barrier = {};
  hung = false;
  extraAgents = 0;
  for (Workgroup& workgroup : workgroups)
    workgroup.restart({first[0] + workgroup.rank, first[1], first[2]});
  for (bool moved = true; moved && !hung;) {
    moved = false;
    for (Workgroup& workgroup : workgroups)
      for (Subgroup& subgroup : workgroup.subgroups)
        if (subgroup.state != Subgroup::State::Ended && !hung) {
          throwIfStopped(workgroup.launch.stop);
          moved |= subgroup.run();
        }
  }
  const bool cameToRest = !hung;
  for (Workgroup& workgroup : workgroups)
    if (cameToRest)
      workgroup.reportStalled();
  for (Workgroup& workgroup : workgroups) {
    if (!hung)
      workgroup.reportLateVisits();
    for (int line : workgroup.earlyReads)
      workgroup.findings.erase({line, FindingKind::Uninitialized});
  }
}

Subgroup& Cluster::subgroup(int place) {
  const size_t each = workgroups.front().subgroups.size();
  return workgroups[place / each].subgroups[place % each];
}

Agent Cluster::newAgent() {
  return workgroups.size() * workgroups.front().subgroups.size() * trackCount + extraAgents++;
}

} // namespace gs::sim
