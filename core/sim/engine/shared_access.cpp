#include "sim/engine/access.h"
#include "sim/engine/simd.h"
#include "support/error.h"

namespace gs::sim {
namespace {

std::string nameOf(const Event& event) {
  static constexpr const char* names[] = {"read", "write", "atomic update"};
  return fmt::format("{}{}", event.isAsynchronous() ? "asynchronous " : "",
                     names[static_cast<int>(event.kind)]);
}

std::string describe(const SharedAccess& access, uint32_t address) {
  return fmt::format("{} of {} bytes at shared address {}", nameOf(access.event), access.bytes,
                     static_cast<int32_t>(address));
}

/// Whether the fault is a wait that is absent, rather than a barrier. The answer must not depend on
/// how far the other subgroup happens to have run, so this one's own waits stand in where they can.
bool lacksWait(Subgroup& s, const Event& earlier) {
  if (!earlier.isAsynchronous())
    return false;
  if (earlier.agent / trackCount != earlier.subgroup)
    return true; // it completes a phase barrier
  Subgroup& issuer = s.workgroup.cluster.subgroup(earlier.subgroup);
  if (s.clock[issuer.agent(Track::Program)] < earlier.issued)
    return false;
  auto track = static_cast<Track>(earlier.agent % trackCount);
  Subgroup& witness = s.groups(track) ? s : issuer;
  return witness.clock[witness.agent(track)] < earlier.time;
}

void reportHazard(Subgroup& s, const SharedAccess& access, const Hazard& hazard) {
  const Event& earlier = hazard.earlier;
  Mask lanes = access.usesLanes ? hazard.lanes : s.active;
  auto against = [&](FindingKind kind, std::string_view lacking) {
    s.report(kind, lanes, [&] {
      const Subgroup& other = s.workgroup.cluster.subgroup(earlier.subgroup);
      return fmt::format("{} meets the {} by subgroup {}{} at line {} with no {} between them",
                         describe(access, hazard.address), nameOf(earlier), other.number,
                         &other.workgroup == &s.workgroup ? "" : " of a neighbour", earlier.line,
                         lacking);
    });
  };
  if (hazard.kind == Hazard::Kind::Unwritten)
    s.report(FindingKind::Uninitialized, lanes,
             [&] { return describe(access, hazard.address) + ", which nothing has written"; });
  else if (hazard.kind == Hazard::Kind::Unfenced && access.event.isAsynchronous())
    against(FindingKind::Race, "proxy fence");
  else if (hazard.kind == Hazard::Kind::Unfenced && s.workgroup.program.waitsForStores)
    against(FindingKind::MissingWait, "wait or release fence before the barrier");
  else if (hazard.kind == Hazard::Kind::Unfenced)
    s.workgroup.reliesOnBareBarriers = true;
  else if (lacksWait(s, earlier))
    against(FindingKind::MissingWait, "wait");
  else
    against(FindingKind::Race, earlier.isAsynchronous() ? "wait and then barrier" : "barrier");
  if (hazard.kind == Hazard::Kind::Unordered && hazard.earlierFoundNothing)
    s.workgroup.earlyReads.insert(earlier.line);
}

GS_HOST_SIMD bool allInOrder(const uint32_t* addresses, int count, uint32_t last,
                             uint32_t alignment) {
  uint32_t highest = 0, bits = 0;
  for (int lane = 0; lane < count; ++lane) {
    highest = std::max(highest, addresses[lane]);
    bits |= addresses[lane];
  }
  return highest <= last && !(bits & (alignment - 1));
}

Mask checkAddresses(Subgroup& s, const SharedAccess& access) {
  const uint64_t size = s.workgroup.sharedBytes;
  if (size >= access.bytes && allInOrder(access.addresses, std::bit_width(access.lanes),
                                         size - access.bytes, access.alignment))
    return access.lanes;
  Mask outside = 0, misaligned = 0;
  forEachLane(access.lanes, [&](int lane) {
    uint64_t address = access.addresses[lane];
    if (address + access.bytes > size)
      outside |= Mask{1} << lane;
    else if (address % access.alignment)
      misaligned |= Mask{1} << lane;
  });
  auto report = [&](FindingKind kind, Mask faulty, std::string_view rule, uint64_t number) {
    if (faulty)
      s.report(kind, access.usesLanes ? faulty : s.active, [&] {
        return fmt::format("{} {} {} bytes",
                           describe(access, access.addresses[std::countr_zero(faulty)]), rule,
                           number);
      });
  };
  report(FindingKind::OutOfBounds, outside, "lies outside the workgroup's", size);
  report(FindingKind::Misaligned, misaligned, "is not aligned to", access.alignment);
  return access.lanes & ~outside;
}

void count(Subgroup& s, const SharedAccess& access, Mask lanes) {
  std::array<int64_t, maxLanes> addresses;
  for (int lane = 0; lane < s.lanes; ++lane)
    addresses[lane] = lanes >> lane & 1 ? access.addresses[lane] : inactiveLane;
  bool reads = access.event.kind == Event::Kind::Read;
  const BankModel::Rule& rule =
      s.workgroup.arch.banks.rule(access.bytes, reads ? Direction::Read : Direction::Write);
  Counters& counters = s.counters();
  ++counters.sharedAccesses;
  (reads ? counters.readConflictCycles : counters.writeConflictCycles) +=
      conflictCycles(rule, std::span(addresses).first(s.lanes));
}

} // namespace

Event eventOf(Subgroup& s, Event::Kind kind, Track track) {
  const bool needsPublished = s.workgroup.program.storesOutliveBarriers;
  // Shared memory serves a subgroup in order, so the compiler's wait for a load covers its stores.
  if (needsPublished && kind != Event::Kind::Write)
    s.publishStores();
  s.hasNewStores |= kind == Event::Kind::Write;
  uint32_t now = s.clock[s.agent(Track::Program)];
  return {.line = s.op->line,
          .time = track == Track::Program ? now : s.groups(track) + 1,
          .issued = now,
          .agent = s.agent(track),
          .subgroup = static_cast<uint8_t>(s.place),
          .kind = kind,
          .needsPublished = needsPublished};
}

Mask perform(Subgroup& s, const SharedAccess& access) {
  Workgroup& workgroup = access.owner ? *access.owner : s.workgroup;
  std::byte* memory = workgroup.shared.data();
  const Mask lanes = checkAddresses(s, access);
  const uint32_t bytes = access.bytes;
  for (const Hazard& hazard : workgroup.shadow.record(
           {access.event, s.clock, access.addresses, lanes, bytes, memory, access.data}))
    reportHazard(s, access, hazard);
  if (access.data)
    forEachLane(lanes, [&, addresses = access.addresses, data = access.data](int lane) {
      copyBytes(memory + addresses[lane], data + lane * maxAccessBytes, bytes);
    });
  if (access.usesLanes)
    count(s, access, lanes);
  return lanes;
}

} // namespace gs::sim
