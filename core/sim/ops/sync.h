#pragma once

#include "sim/engine/cluster.h"
#include "sim/ops/builder.h"

namespace gs::sim {

/// Arrives at barrier `id`, which expects `threads` of them or, if that is 0, the workgroup.
/// `willWait` says that waitAtBarrier() follows sooner or later.
void arriveAtBarrier(Builder& b, const Value& id, const Value& threads, bool willWait);
void arriveAtClusterBarrier(Builder& b);
void waitAtBarrier(Builder& b);
void workgroupBarrier(Builder& b);

/// Closes the track's current group.
void commitGroup(Builder& b, Track track);
/// Waits until at most `pending` groups are left.
void waitForGroups(Builder& b, Track track, int pending);
/// The same for groups that `team` consecutive subgroups carry out together. Afterwards, one of
/// them can vouch for all at a phase barrier, as in CUTLASS; other reuse of a buffer needs a
/// barrier.
void waitForTeamGroups(Builder& b, Track track, int pending, int team);
/// Waits for the subgroup's ordinary stores to shared memory.
void waitForStores(Builder& b);
/// Shows the ordinary writes that a subgroup knows of to asynchronous readers.
void proxyFence(Builder& b);

/// The address by which a neighbour reaches a shared address of the cluster's workgroup `rank`.
Value addressIn(Builder& b, const Value& address, const Value& rank);

// Barriers in shared memory. Each active lane acts, and only arrivals can reach a neighbour's.
void initPhaseBarrier(Builder& b, const Value& address, const Value& arrivals);
/// Expects `bytes` more, then arrives `count` times. Returns the number of the phase, as an i64.
Value arriveAtPhaseBarrier(Builder& b, const Value& address, const Value& count,
                           const Value& bytes);
/// Whether the phase of this parity has ended. If it `blocks`, it returns only once that is so.
Value testPhase(Builder& b, const Value& address, const Value& parity, bool blocks);

/// For the current op; null, with a finding, if there is none at the address.
PhaseBarrier* findPhaseBarrier(Subgroup& s, Workgroup& owner, uint32_t address);
/// Ends the phase if nothing is missing.
void settle(PhaseBarrier& barrier);

} // namespace gs::sim
