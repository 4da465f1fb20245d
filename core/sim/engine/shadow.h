#pragma once

#include "sim/engine/clock.h"
#include "sim/engine/program.h"

#include <array>
#include <cstddef>
#include <span>

namespace gs::sim {

/// The most that one lane reads or writes with one instruction.
constexpr int maxAccessBytes = 16;

/// One instruction's access to shared memory.
struct Event {
  enum class Kind : uint8_t { Read, Write, Atomic };

  int line = 0;
  uint32_t time = 0;   ///< it has completed for whoever's clock has this for `agent`
  uint32_t issued = 0; ///< the subgroup's time on Track::Program
  Agent agent = 0;
  uint8_t subgroup = 0;
  Kind kind = Kind::Read;
  bool needsPublished = false; ///< sees ordinary stores only on Track::Published

  bool isAsynchronous() const { return agent != agentOf(subgroup, Track::Program); }
  bool operator==(const Event&) const = default;
};

/// What is wrong with an access.
struct Hazard {
  enum class Kind { Unwritten, Unordered, Unfenced };

  Kind kind{};
  Event earlier;
  bool earlierFoundNothing = false; ///< it read what nothing had written yet
  Mask lanes = 0;
  uint32_t address = 0; ///< of the first such lane
};

/// Remembers who last wrote and has since read each byte of shared memory, and tells whether a new
/// access is ordered after those.
///
/// A cell holds the number of an immutable history, so the lanes of one instruction that find the
/// same history share one check. Cells span 16 bytes until an access needs finer ones in their
/// page.
class Shadow {
public:
  void reset(uint32_t bytes);

  struct Access {
    Event event;
    const Clock& clock;
    const uint32_t* addresses; ///< per lane, in bounds
    Mask lanes;
    uint32_t bytes;
    const std::byte* memory; ///< as it is before the access
    const std::byte* data;   ///< of a write: each lane's bytes, `maxAccessBytes` apart
  };
  /// The result lasts until the next call.
  std::span<const Hazard> record(const Access& access);

private:
  static constexpr int coarsest = 4, pageShift = 9;

  /// A write, or an access after it.
  struct History {
    Event event;
    uint32_t previous = 0; ///< 0 for the write itself; history 0 is that of unwritten memory
    uint32_t write = 0;
    bool onlyReads = true;   ///< since the write
    uint32_t checkedFor = 0; ///< the last access that found this history in order,
    uint32_t successor = 0;  ///< and what that made of it
  };

  uint32_t advance(uint32_t history, const Access& access, int lane);
  bool check(uint32_t history, const Access& access, int lane);
  uint32_t append(uint32_t history, const Event& event);
  void note(Hazard hazard, const Access& access, int lane);
  void refine(uint32_t page, int level);
  void compact();

  std::array<std::vector<uint32_t>, coarsest + 1> cells; ///< by the log2 of their size
  std::vector<uint8_t> pageLevels;
  std::vector<History> histories;
  std::vector<Hazard> hazards;
  size_t compactAt = 0;
  uint32_t accessNumber = 0;
  uint32_t newWrite = 0; ///< the history of the current access, if it is a write
};

} // namespace gs::sim
