#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace gs::sim {

/// The sequences of a subgroup's work that complete independently of each other.
enum class Track : uint8_t {
  Program,    ///< ordinary accesses, counted in intervals between synchronisations
  Copies,     ///< groups of asynchronous copies
  BulkCopies, ///< the same, on a second counter
  Matrix,     ///< groups of asynchronous matrix instructions
  Published,  ///< the intervals of Program whose stores a fence or wait has made visible
};
constexpr int trackCount = 5;

/// A subgroup's track or, after those, a barrier in shared memory, which counts its phases.
using Agent = uint16_t;

constexpr Agent agentOf(int subgroup, Track track) {
  return subgroup * trackCount + static_cast<int>(track);
}

/// A vector clock: how much of each agent's work is certain to have completed.
class Clock {
public:
  uint32_t operator[](Agent agent) const { return agent < times.size() ? times[agent] : 0; }

  void advance(Agent agent, uint32_t time) {
    if (agent >= times.size())
      times.resize(agent + 1);
    times[agent] = std::max(times[agent], time);
  }
  void join(const Clock& other) {
    if (times.size() < other.times.size())
      times.resize(other.times.size());
    for (size_t i = 0; i < other.times.size(); ++i)
      times[i] = std::max(times[i], other.times[i]);
  }
  void clear() { times.clear(); }

private:
  std::vector<uint32_t> times;
};

} // namespace gs::sim
