#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gs {

enum class Direction { Read, Write };

/// How a chip's shared memory serves one access of a subgroup.
struct BankModel {
  static constexpr int bankBytes = 4;

  /// For accesses of `bytes` per lane.
  struct Rule {
    int bytes = 4; ///< 4 (which serves narrower accesses too), 8 or 16
    Direction direction = Direction::Read;
    int banks = 32;
    /// Two lanes are served in the same cycle when their numbers differ by an XOR of these.
    /// {1, 2, 4} groups lanes 0-7; {1, 2, 20} groups 0-3 with 20-23.
    std::vector<unsigned> laneGroup;

    /// The lanes of a subgroup, cycle by cycle.
    std::vector<std::vector<int>> groupsOf(int lanes) const;
  };
  std::vector<Rule> rules;

  const Rule& rule(int bytes, Direction direction) const;
};

constexpr int64_t inactiveLane = -1;

/// The extra cycles of one access, given each lane's byte address. Lanes that touch the same word
/// share a cycle.
int conflictCycles(const BankModel::Rule& rule, std::span<const int64_t> laneAddresses);

/// The same count without enumeration, for addresses that are the XOR of one basis per lane bit.
int linearConflictCycles(const BankModel::Rule& rule, std::span<const unsigned> laneAddressBases);

} // namespace gs
