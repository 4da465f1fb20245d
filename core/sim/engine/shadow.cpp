#include "sim/engine/shadow.h"

#include <bit>
#include <cstring>

namespace gs::sim {
namespace {

constexpr size_t fewHistories = 1 << 14;

bool completed(const Event& event, const Clock& clock) {
  return clock[event.agent] >= event.time;
}

/// Compilers let every subgroup that holds a copy of a value store it.
bool repeats(const Event& event, const Event& write, const Clock& clock) {
  return event.kind == Event::Kind::Write && write.line == event.line &&
         write.subgroup != event.subgroup && !completed(write, clock);
}

} // namespace

void Shadow::reset(uint32_t bytes) {
  pageLevels.assign((bytes >> pageShift) + 1, coarsest);
  cells[coarsest].assign(pageLevels.size() << (pageShift - coarsest), 0);
  histories.assign(1, {});
  compactAt = fewHistories;
  accessNumber = 0;
}

std::span<const Hazard> Shadow::record(const Access& access) {
  if (histories.size() > compactAt)
    compact();
  hazards.clear();
  newWrite = 0;
  const uint32_t number = ++accessNumber, bytes = access.bytes;
  for (Mask rest = access.lanes; rest; rest &= rest - 1) {
    int lane = std::countr_zero(rest);
    uint32_t address = access.addresses[lane], end = address + bytes;
    do {
      uint32_t page = address >> pageShift;
      if ((address | end) & ((1U << pageLevels[page]) - 1)) [[unlikely]]
        refine(page, std::countr_zero(address | end));
      int level = pageLevels[page];
      uint32_t& cell = cells[level][address >> level];
      const History& history = histories[cell];
      cell = history.checkedFor == number ? history.successor : advance(cell, access, lane);
      address += 1U << level;
    } while (address < end);
  }
  return hazards;
}

uint32_t Shadow::advance(uint32_t history, const Access& access, int lane) {
  const Event& event = access.event;
  if (history == newWrite && newWrite)
    return history;
  // This outcome depends on the lane's data. It is never shared, since the other one is a hazard.
  if (access.data && repeats(event, histories[histories[history].write].event, access.clock) &&
      std::memcmp(access.memory + access.addresses[lane], access.data + lane * maxAccessBytes,
                  access.bytes) == 0)
    return append(history, event);

  bool inOrder = check(history, access, lane);
  if (event.kind == Event::Kind::Write && !newWrite) {
    newWrite = histories.size();
    histories.push_back({.event = event, .write = newWrite});
  }
  uint32_t successor = newWrite ? newWrite : append(history, event);
  if (inOrder) {
    histories[history].checkedFor = accessNumber;
    histories[history].successor = successor;
  }
  return successor;
}

bool Shadow::check(uint32_t history, const Access& access, int lane) {
  const Event& event = access.event;
  const uint32_t write = histories[history].write;
  const bool writes = event.kind == Event::Kind::Write;
  bool inOrder = true;
  auto fault = [&](Hazard::Kind kind, const Event& earlier) {
    note({kind, earlier, write == 0}, access, lane);
    inOrder = false;
  };

  const Event* source = &histories[write].event;
  if (event.kind != Event::Kind::Read || !histories[history].onlyReads)
    for (uint32_t at = history; at != write; at = histories[at].previous) {
      const Event& earlier = histories[at].event;
      bool done = completed(earlier, access.clock);
      if (!writes && earlier.kind == Event::Kind::Write) {
        if (done) // any of several equal writes will do
          source = &earlier;
      } else if (!done && (writes || earlier.kind != event.kind)) {
        fault(Hazard::Kind::Unordered, earlier);
      }
    }

  if (write == 0) {
    if (!writes)
      fault(Hazard::Kind::Unwritten, {});
  } else if (!completed(*source, access.clock)) {
    fault(Hazard::Kind::Unordered, *source);
  } else if (event.needsPublished && !writes && !source->isAsynchronous() &&
             access.clock[agentOf(source->subgroup, Track::Published)] < source->time) {
    fault(Hazard::Kind::Unfenced, *source);
  }
  return inOrder;
}

uint32_t Shadow::append(uint32_t history, const Event& event) {
  const History& top = histories[history];
  if (top.event == event)
    return history;
  // Whoever is ordered after an agent's later access is also ordered after its earlier one.
  bool supersedes =
      history != top.write && top.event.agent == event.agent && top.event.kind == event.kind;
  History next{.event = event,
               .previous = supersedes ? top.previous : history,
               .write = top.write,
               .onlyReads = top.onlyReads && event.kind == Event::Kind::Read};
  histories.push_back(next);
  return histories.size() - 1;
}

void Shadow::note(Hazard hazard, const Access& access, int lane) {
  auto known = std::ranges::find_if(hazards, [&](const Hazard& other) {
    return other.kind == hazard.kind && other.earlier == hazard.earlier &&
           other.earlierFoundNothing == hazard.earlierFoundNothing;
  });
  if (known == hazards.end()) {
    hazard.address = access.addresses[lane];
    known = hazards.insert(known, hazard);
  }
  known->lanes |= Mask{1} << lane;
}

void Shadow::refine(uint32_t page, int level) {
  int old = std::exchange(pageLevels[page], level);
  cells[level].resize(pageLevels.size() << (pageShift - level));
  uint32_t count = 1U << (pageShift - level);
  for (uint32_t cell = page * count; cell < (page + 1) * count; ++cell)
    cells[level][cell] = cells[old][cell >> (old - level)];
}

void Shadow::compact() {
  std::vector<History> old = std::exchange(histories, std::vector<History>(1));
  std::vector<uint32_t> renamed(old.size(), 0);
  std::vector<Event> latest;
  auto keep = [&](uint32_t history) {
    uint32_t write = old[history].write;
    if (write && !renamed[write]) {
      renamed[write] = histories.size();
      histories.push_back({.event = old[write].event, .write = renamed[write]});
    }
    latest.clear();
    for (uint32_t at = history; at != write; at = old[at].previous)
      if (std::ranges::none_of(latest, [&](const Event& later) {
            return later.agent == old[at].event.agent && later.kind == old[at].event.kind;
          }))
        latest.push_back(old[at].event);
    uint32_t kept = renamed[write];
    for (; !latest.empty(); latest.pop_back())
      kept = append(kept, latest.back());
    renamed[history] = kept;
  };
  for (uint32_t page = 0; page < pageLevels.size(); ++page) {
    uint32_t count = 1U << (pageShift - pageLevels[page]);
    for (uint32_t& cell : std::span(cells[pageLevels[page]]).subspan(page * count, count)) {
      if (cell && !renamed[cell])
        keep(cell);
      cell = renamed[cell];
    }
  }
  compactAt = std::max(fewHistories, 4 * histories.size());
  accessNumber = 0;
}

} // namespace gs::sim
