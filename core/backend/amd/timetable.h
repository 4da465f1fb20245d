#pragma once

#include <vector>

namespace gs::amd {

/// A trip of the main loop. Times count its matrix instructions: what has time t comes just before
/// the t-th of them, and a negative time lies in the trip before.
struct TripShape {
  struct Read {
    int registers = 0, firstUse = 0, lastUse = 0;
  };
  std::vector<Read> reads; ///< of shared memory, by first use
  int multiplies = 0, writes = 0;
  int latency = 1;         ///< of a read
  double perRegister = 0;  ///< for how long each register of a read keeps shared memory busy
  bool hasOneSlot = false; ///< so the writes follow the reads, after a barrier
};

struct Timetable {
  /// It comes after the reads and writes of its time, and leaves the newest `pending` in flight.
  struct Wait {
    int time = 0, pending = 0;
  };
  int opening = 0; ///< the barrier after which the trip's tile may be read
  int closing = 0; ///< all reads have started; with one slot, the barrier before the writes
  std::vector<int> reads, writes;
  std::vector<Wait> waits;
  double stall = 0;  ///< for how long the multiplies wait for reads
  int registers = 0; ///< what the reads need of them
};

/// The order that waits least, of those whose reads fit in `registers`. If
/// none fits, the one that needs the fewest.
Timetable planTrip(const TripShape& trip, int registers);

/// The time of the `index`-th of `count` things that are spread from `begin` to `end`.
inline int spread(int index, int count, int begin, int end) {
  return begin + index * (end - begin) / count;
}

} // namespace gs::amd
