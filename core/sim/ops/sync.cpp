#include "sim/ops/sync.h"

#include "sim/engine/access.h"
#include "support/error.h"
#include "support/size.h"

namespace gs::sim {
namespace {

constexpr int phaseBarrierBytes = 8;

void arrive(Subgroup& s, Barrier& barrier, int expected, bool willWait) {
  barrier.arrived.push_back(s.place);
  if (willWait) {
    barrier.waiting.push_back(s.place);
    s.barrierOpen = false;
  }
  if (std::ssize(barrier.arrived) < expected)
    return;
  for (int place : barrier.waiting) {
    Subgroup& waiter = s.workgroup.cluster.subgroup(place);
    waiter.barrierClock = barrier.clock;
    waiter.barrierOpen = true;
  }
  barrier.arrived.clear();
  barrier.waiting.clear();
  barrier.clock.clear();
}

/// The barrier's own bytes are checked like any others, which finds a use that races with its
/// initialisation.
bool touchPhaseBarrier(Subgroup& s, uint32_t address, Event::Kind kind,
                       Workgroup* owner = nullptr) {
  return perform(s, {.addresses = &address,
                     .lanes = 1,
                     .bytes = phaseBarrierBytes,
                     .alignment = phaseBarrierBytes,
                     .event = eventOf(s, kind),
                     .usesLanes = false,
                     .owner = owner}) != 0;
}

void arriveWithAllLanes(Subgroup& s, Barrier& barrier, int expected, bool willWait) {
  if (std::ranges::count(barrier.arrived, s.place))
    return s.stall("a barrier that it has already arrived at");
  s.requireAllLanes("a barrier");
  ++s.counters().barriers;
  s.release(barrier.clock);
  arrive(s, barrier, expected, willWait);
}

/// Takes the rank off an address from addressIn(), if it is one of the cluster's.
Workgroup& ownerOf(Subgroup& s, uint32_t& address) {
  std::deque<Workgroup>& all = s.workgroup.cluster.workgroups;
  uint32_t rank = (address >> rankShift) - 1;
  if (rank >= all.size())
    return s.workgroup;
  address %= 1 << rankShift;
  return all[rank];
}

} // namespace

void arriveAtBarrier(Builder& b, const Value& id, const Value& threads, bool willWait) {
  b.emit({id.as(i32), threads.as(i32)}, [willWait](Subgroup& s) {
    int64_t count = s.uniform(1) ? s.uniform(1) : s.workgroup.threads;
    arriveWithAllLanes(s, s.workgroup.barriers[s.uniform(0)], ceilDiv(count, s.lanes), willWait);
  });
}

void arriveAtClusterBarrier(Builder& b) {
  b.emit({}, [](Subgroup& s) {
    Cluster& cluster = s.workgroup.cluster;
    arriveWithAllLanes(s, cluster.barrier, cluster.workgroups.size() * s.workgroup.subgroups.size(),
                       true);
  });
}

Value addressIn(Builder& b, const Value& address, const Value& rank) {
  auto join = [](uint32_t at, uint32_t owner) -> uint32_t {
    return at % (1 << rankShift) | (owner + 1) << rankShift;
  };
  return b.map(i32, join, address.as(i32), rank.as(i32));
}

void waitAtBarrier(Builder& b) {
  b.emit({}, [](Subgroup& s) {
    if (s.barrierOpen)
      s.clock.join(s.barrierClock);
    else
      s.stall("a barrier that not all reach");
  });
}

void workgroupBarrier(Builder& b) {
  arriveAtBarrier(b, constant(i32, 0), constant(i32, 0), true);
  waitAtBarrier(b);
}

void commitGroup(Builder& b, Track track) {
  b.emit({}, [track](Subgroup& s) { ++s.groups(track); });
}

void waitForGroups(Builder& b, Track track, int pending) {
  b.emit({}, [=](Subgroup& s) { s.await(track, pending); });
}

void waitForTeamGroups(Builder& b, Track track, int pending, int team) {
  b.emit({}, [=](Subgroup& s) {
    s.await(track, pending);
    // The team learns of each other's groups, and of nothing else.
    Barrier& barrier = s.workgroup.barriers[-1 - s.number / team];
    barrier.clock.advance(s.agent(track), s.clock[s.agent(track)]);
    arrive(s, barrier, team, true);
  });
  b.emit({}, [](Subgroup& s) {
    if (s.barrierOpen)
      s.teamClock = s.barrierClock;
    else
      s.stall("a wait that not all of its warpgroup reach");
  });
}

void waitForStores(Builder& b) {
  b.program.waitsForStores = true;
  b.emit({}, [](Subgroup& s) { s.publishStores(); });
}

void proxyFence(Builder& b) {
  b.emit({}, [](Subgroup& s) {
    for (const Subgroup& writer : s.workgroup.subgroups)
      s.clock.advance(writer.agent(Track::Published), s.clock[writer.agent(Track::Program)]);
    s.release(s.clock);
  });
}

PhaseBarrier* findPhaseBarrier(Subgroup& s, Workgroup& owner, uint32_t address) {
  touchPhaseBarrier(s, address, Event::Kind::Read, &owner);
  auto entry = owner.phaseBarriers.find(address);
  if (entry != owner.phaseBarriers.end())
    return &entry->second;
  s.report(FindingKind::Uninitialized, s.active, [&] {
    return fmt::format("nothing has set up a barrier at shared address {}", address);
  });
  return nullptr;
}

void settle(PhaseBarrier& barrier) {
  if (barrier.missingArrivals != 0 || barrier.missingBytes != 0)
    return;
  ++barrier.phase;
  barrier.gathering.advance(barrier.agent, ++barrier.time);
  barrier.completed = barrier.gathering;
  barrier.missingArrivals = barrier.expected;
}

void initPhaseBarrier(Builder& b, const Value& address, const Value& arrivals) {
  b.emit({address.as(i32), arrivals.as(i32)}, [](Subgroup& s) {
    forEachLane(s.active, [&](int lane) {
      if (!touchPhaseBarrier(s, s.in(0)[lane], Event::Kind::Write))
        return;
      auto [entry, isNew] = s.workgroup.phaseBarriers.try_emplace(s.in(0)[lane]);
      PhaseBarrier& barrier = entry->second;
      barrier = {.agent = isNew ? s.workgroup.cluster.newAgent() : barrier.agent,
                 .expected = s.in(1)[lane],
                 .missingArrivals = s.in(1)[lane],
                 .time = barrier.time};
    });
  });
}

Value arriveAtPhaseBarrier(Builder& b, const Value& address, const Value& count,
                           const Value& bytes) {
  auto arriveAll = [](Subgroup& s) {
    forEachLane(s.active, [&](int lane) {
      uint32_t at = s.in(0)[lane];
      Workgroup& owner = ownerOf(s, at);
      PhaseBarrier* barrier = findPhaseBarrier(s, owner, at);
      if (!barrier)
        return;
      if (&owner != &s.workgroup)
        owner.visits[s.agent(Track::Program)] = eventOf(s, Event::Kind::Atomic);
      s.out(0)[lane] = barrier->phase;
      if (s.in(1)[lane]) {
        s.release(barrier->gathering);
        barrier->gathering.join(s.teamClock);
      }
      barrier->missingArrivals -= s.in(1)[lane];
      barrier->missingBytes += s.in(2)[lane];
      settle(*barrier);
    });
  };
  return b.emit(i32, {address.as(i32), count.as(i32), bytes.as(i32)}, arriveAll).as(i64);
}

Value testPhase(Builder& b, const Value& address, const Value& parity, bool blocks) {
  Value ended = b.emit(i1, {address.as(i32), parity.as(i32)}, [blocks](Subgroup& s) {
    std::optional<uint32_t> acquired;
    for (Mask rest = s.active; rest; rest &= rest - 1) {
      int lane = std::countr_zero(rest);
      uint32_t at = s.in(0)[lane];
      auto entry = s.workgroup.phaseBarriers.find(at);
      bool exists = entry != s.workgroup.phaseBarriers.end();
      s.out(0)[lane] = exists && (entry->second.phase ^ s.in(1)[lane]) & 1;
      if (!s.out(0)[lane] && blocks)
        return s.stall(exists ? "an mbarrier whose arrivals or bytes never come"
                              : "an mbarrier that nothing has set up");
      if (s.out(0)[lane] && std::exchange(acquired, at) != at) {
        touchPhaseBarrier(s, at, Event::Kind::Read); // as the first poll would, knowing nothing yet
        s.clock.join(entry->second.completed);
      }
    }
  });
  return blocks ? constant(i1, 1) : ended;
}

} // namespace gs::sim
