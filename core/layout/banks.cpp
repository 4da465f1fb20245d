#include "layout/banks.h"

#include "layout/linear_layout.h"
#include "support/error.h"

#include <algorithm>
#include <array>
#include <bit>

namespace gs {
namespace {

constexpr int maxLanes = 64;
constexpr int maxBanks = 64;

unsigned combination(std::span<const unsigned> bases, unsigned index) {
  unsigned value = 0;
  for (size_t bit = 0; bit < bases.size(); ++bit)
    if (index >> bit & 1)
      value ^= bases[bit];
  return value;
}

/// Calls `visit` with each set of lanes that are served together.
void forEachGroup(const BankModel::Rule& rule, int lanes, const auto& visit) {
  unsigned groupSize = 1U << rule.laneGroup.size();
  std::array<int, maxLanes> partners{}, group;
  for (unsigned i = 1; i < groupSize; ++i)
    partners[i] = partners[i & (i - 1)] ^ rule.laneGroup[std::countr_zero(i)];
  uint64_t served = 0;
  for (int first = 0; first < lanes; ++first) {
    if (served >> first & 1)
      continue;
    size_t count = 0;
    for (unsigned i = 0; i < groupSize; ++i)
      if (int lane = first ^ partners[i]; lane < lanes) {
        served |= uint64_t{1} << lane;
        group[count++] = lane;
      }
    visit(std::span(group.data(), count));
  }
}

} // namespace

const BankModel::Rule& BankModel::rule(int bytes, Direction direction) const {
  int width = std::clamp<int>(std::bit_ceil<unsigned>(bytes), bankBytes, 16);
  for (const Rule& candidate : rules)
    if (candidate.bytes == width && candidate.direction == direction)
      return candidate;
  internalError("the target has no bank rule for accesses of {} bytes", bytes);
}

std::vector<std::vector<int>> BankModel::Rule::groupsOf(int lanes) const {
  std::vector<std::vector<int>> groups;
  forEachGroup(*this, lanes, [&](std::span<const int> group) {
    groups.emplace_back(group.begin(), group.end());
  });
  return groups;
}

int conflictCycles(const BankModel::Rule& rule, std::span<const int64_t> laneAddresses) {
  // An aligned access covers a run of banks, so two of them collide in all of it or in none.
  unsigned slots = rule.banks * BankModel::bankBytes / rule.bytes;
  int unitShift = std::countr_zero<unsigned>(rule.bytes);
  int extra = 0;
  forEachGroup(rule, laneAddresses.size(), [&](std::span<const int> group) {
    std::array<int64_t, maxLanes> units;
    std::array<uint8_t, maxBanks> load{};
    int count = 0, cycles = 1;
    for (int lane : group) {
      if (laneAddresses[lane] == inactiveLane)
        continue;
      int64_t unit = laneAddresses[lane] >> unitShift;
      uint8_t& slotLoad = load[unit & (slots - 1)];
      if (slotLoad &&
          std::find(units.begin(), units.begin() + count, unit) != units.begin() + count)
        continue;
      units[count++] = unit;
      cycles = std::max<int>(cycles, ++slotLoad);
    }
    extra += cycles - 1;
  });
  return extra;
}

int linearConflictCycles(const BankModel::Rule& rule, std::span<const unsigned> laneAddressBases) {
  unsigned slots = rule.banks * BankModel::bankBytes / rule.bytes;
  std::array<unsigned, 6> lanes{}, units{}, banks{};
  size_t count = 0;
  for (unsigned partner : rule.laneGroup) {
    if (partner >> laneAddressBases.size())
      continue;
    lanes[count] = partner;
    units[count] = combination(laneAddressBases, partner) / rule.bytes;
    banks[count] = units[count] % slots;
    ++count;
  }
  int groups = 1 << (laneAddressBases.size() - rankOf(lanes));
  int ways = 1 << (rankOf(units) - rankOf(banks));
  return groups * (ways - 1);
}

} // namespace gs
