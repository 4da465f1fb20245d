#include "backend/amd/timetable.h"

#include <algorithm>

namespace gs::amd {
namespace {

/// The last `early` multiplies of a trip hide the first reads of the next, and those before them
/// the refill of a single slot.
Timetable placeBarriers(const TripShape& trip, int early) {
  int length = trip.multiplies, end = length - early;
  int writing = std::min(length / 4, std::max(2 * trip.latency, trip.writes / 2));
  Timetable table{.opening = -early, .closing = trip.hasOneSlot ? end - writing : end};
  for (int write = 0; write < trip.writes; ++write)
    table.writes.push_back(trip.hasOneSlot ? spread(write, trip.writes, table.closing, end)
                                           : spread(write, trip.writes, 0, end * 3 / 4));
  return table;
}

/// Starts each read as early as `registers` allow.
void placeReads(const TripShape& trip, int registers, Timetable& table) {
  const int length = trip.multiplies, count = static_cast<int>(trip.reads.size());
  std::vector<int> held(length);
  for (const TripShape::Read& read : trip.reads) {
    table.reads.push_back(std::min(read.firstUse, table.closing));
    for (int time = table.reads.back(); time <= read.lastUse; ++time)
      held[time] += read.registers;
  }
  // Step by step and in turns, so that a free register goes to the read that is needed first.
  for (bool moved = true; moved;) {
    moved = false;
    for (int i = 0; i < count; ++i) {
      const TripShape::Read& read = trip.reads[i];
      int& time = table.reads[i];
      int& before = held[(time - 1 + length) % length];
      // A read that met its own successor would have to be moved out of its way.
      int earliest =
          std::max(i > 0 ? table.reads[i - 1] : table.opening, read.lastUse + 1 - length);
      if (time <= earliest || before + read.registers > registers)
        continue;
      before += read.registers;
      --time;
      moved = true;
    }
  }
  table.registers = std::ranges::max(held);
  // LLVM's allocator needs room to bring what crosses into the next trip back to its place.
  if (table.reads.front() < 0)
    table.registers += table.registers / 2;

  // The reads that only the barrier holds back would fill the queue all at once.
  int burst = static_cast<int>(std::ranges::count(table.reads, table.opening));
  int end = std::min(1 - trip.latency, burst < count ? table.reads[burst] + 1 : 0);
  for (int i = 0; i < burst && end > table.opening; ++i)
    table.reads[i] = spread(i, burst, table.opening, end);
}

/// Shared accesses finish in order. A wait also covers the reads that have had the time to arrive,
/// and one that stalls anyway covers those just behind.
void placeWaits(const TripShape& trip, Timetable& table) {
  std::vector<double> arrivals;
  double issued = table.opening;
  for (size_t i = 0; i < trip.reads.size(); ++i) {
    issued = std::max<double>(issued, table.reads[i]) + trip.reads[i].registers * trip.perRegister;
    arrivals.push_back(issued + trip.latency - 1);
  }
  auto countUpTo = [](const auto& times, double time) {
    return static_cast<int>(std::ranges::upper_bound(times, time) - times.begin());
  };
  for (int covered = 0; covered < trip.reads.size();) {
    int time = trip.reads[covered].firstUse, started = countUpTo(table.reads, time);
    if (time >= table.closing) // the next barrier waits for the rest
      break;
    double until = arrivals[covered] > time ? arrivals[covered] + trip.latency / 2.0 : time;
    covered = std::min(started, countUpTo(arrivals, until));
    while (covered < started && trip.reads[covered].firstUse == time)
      ++covered;
    table.stall += std::max(0.0, arrivals[covered - 1] - time);
    int writes =
        countUpTo(table.writes, time) - countUpTo(table.writes, table.reads[covered - 1] - 1);
    table.waits.push_back({time, started - covered + writes});
  }
  table.stall += std::max(0.0, arrivals.back() - table.closing);
}

Timetable timetableWith(const TripShape& trip, int early, int registers) {
  Timetable table = placeBarriers(trip, early);
  placeReads(trip, registers, table);
  placeWaits(trip, table);
  return table;
}

} // namespace

Timetable planTrip(const TripShape& trip, int registers) {
  constexpr int steps = 8;
  int early = trip.hasOneSlot ? std::min(trip.multiplies / 4, 2 * trip.latency)
                              : std::min(trip.multiplies / 2, 4 * trip.latency);
  // Latencies vary, so any wait may stall.
  auto rank = [](const Timetable& table) {
    return std::pair(table.stall + static_cast<double>(table.waits.size()), table.registers);
  };
  Timetable best = timetableWith(trip, 0, 0);
  // Twice the least is a whole round of reads ahead, and more would hide nothing.
  int least = best.registers;
  for (int step = 0; step <= steps; ++step)
    for (int opening : {0, early})
      if (Timetable table = timetableWith(trip, opening, least + least * step / steps);
          table.registers <= registers && rank(table) < rank(best))
        best = std::move(table);
  return best;
}

} // namespace gs::amd
