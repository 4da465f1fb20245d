#pragma once

#include "sim/engine/workgroup.h"

#include <deque>

namespace gs::sim {

/// The machine that one host thread runs on: the workgroups of one cluster at a time. Most kernels'
/// clusters have one.
struct Cluster {
  Cluster(const Program& program, const Architecture& arch, const Launch& launch,
          const Arguments& arguments);

  /// `first` is the first workgroup's place; the others follow along x.
  void run(const Dim3& first);
  /// By Subgroup::place.
  Subgroup& subgroup(int place);
  /// For a barrier in shared memory.
  Agent newAgent();

  std::deque<Workgroup> workgroups;
  Barrier barrier;
  bool hung = false;

private:
  int extraAgents = 0;
};

/// A shared address in another workgroup of the cluster has that one's rank, plus one, up here.
constexpr int rankShift = 24;

} // namespace gs::sim
