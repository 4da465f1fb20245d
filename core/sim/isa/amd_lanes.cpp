#include "sim/isa/amd.h"
#include "sim/ops/arithmetic.h"
#include "sim/ops/lanes.h"
#include "support/error.h"

namespace gs::sim::amd {
namespace {

constexpr int noLane = -1;

/// The lane that a DPP control reads, in rows of 16 lanes.
int dppSource(int control, int lane, int lanes) {
  int row = lane & ~15, column = lane & 15, amount = control & 15;
  if (control < 0x100)
    return (lane & ~3) | (control >> 2 * (lane & 3) & 3);
  switch (control & ~15) {
  case 0x100:
    return column + amount < 16 ? lane + amount : noLane;
  case 0x110:
    return column >= amount ? lane - amount : noLane;
  case 0x120:
    return row | ((column - amount) & 15);
  case 0x150:
    return row | amount;
  case 0x160:
    return lane ^ amount;
  default:
    break;
  }
  switch (control) {
  case 0x130:
    return lane + 1 < lanes ? lane + 1 : noLane;
  case 0x134:
    return (lane + 1) % lanes;
  case 0x138:
    return lane - 1;
  case 0x13c:
    return (lane + lanes - 1) % lanes;
  case 0x140:
    return lane ^ 15;
  case 0x141:
    return lane ^ 7;
  case 0x142:
    return row - 1;
  case 0x143:
    return lane >= 32 ? 31 : noLane;
  default:
    badInput("the simulator does not know the DPP control {:#x}", control);
  }
}

/// `call[source]` is followed by the control, the row and bank masks and the bound control.
Value dpp(Builder& b, const Call& call, const Value& old, size_t source) {
  int control = call.immediate(source + 1), lanes = b.program.lanes;
  uint64_t rows = call.immediate(source + 2), banks = call.immediate(source + 3);
  Value missing = call.immediate(source + 4) ? constant(old.type, 0) : old;
  auto from = [&](int lane) { return dppSource(control, lane, lanes); };
  auto where = [&](auto test) { return perLane(b, test).as(i1); };
  Value moved = select(b, where([&](int lane) { return from(lane) != noLane; }),
                       readLane(b, call[source], perLane(b, from), missing), missing);
  return select(b, where([&](int lane) { return rows >> lane / 16 & banks >> lane / 4 % 4 & 1; }),
                moved, old);
}

Value swizzle(Builder& b, const Call& call) {
  int pattern = call.immediate(1);
  if (pattern >= 0xc000)
    badInput("the simulator does not know ds_swizzle's rotate and FFT modes");
  return readLane(b, call[0], perLane(b, [&](int lane) {
                    if (pattern & 0x8000)
                      return dppSource(pattern & 0xff, lane, 0);
                    return (lane & 32) | (((lane & pattern) | pattern >> 5) ^ pattern >> 10) % 32;
                  }));
}

/// Exchanges the odd runs of `distance` lanes in the first operand with the even ones in the
/// second.
Value swapRuns(Builder& b, const Call& call, int distance) {
  Value partner = perLane(b, [&](int lane) { return lane ^ distance; });
  Value odd = perLane(b, [&](int lane) { return (lane & distance) != 0; }).as(i1);
  return concatenate({select(b, odd, readLane(b, call[1], partner), call[0]),
                      select(b, odd, call[1], readLane(b, call[0], partner))});
}

/// RDNA's crossbar for ds_bpermute spans 32 lanes, also in a wave of 64.
Value permuteSource(Builder& b, const Value& byteAddress) {
  uint32_t span = b.arch.name.starts_with("gfx10") || b.arch.name.starts_with("gfx11") ? 31 : 63;
  auto source = [span](uint32_t address, uint32_t lane) {
    return (address >> 2 & span) | (lane & ~span);
  };
  return b.map(i32, source, byteAddress, b.laneId());
}

} // namespace

std::optional<Value> laneCall(Builder& b, std::string_view name, const Call& call) {
  if (name == "readfirstlane")
    return readLane(b, call[0], firstActiveLane(b));
  if (name == "readlane")
    return readLane(b, call[0], call[1]);
  if (name == "writelane")
    return select(b, compare(b, "eq", b.laneId(), call[1]), call[0], call[2]);
  if (name == "ballot")
    return ballot(b, call[0]).as(call.result);
  if (name == "mbcnt.lo" || name == "mbcnt.hi") {
    int half = name == "mbcnt.hi" ? 32 : 0;
    Value below = perLane(b, [&](int lane) { return firstLanes(lane) >> half; });
    Value count = arithmetic(b, "ctpop", {arithmetic(b, "and", {call[0], below})});
    return arithmetic(b, "add", {count, call[1]});
  }
  if (name == "ds.bpermute")
    return readLane(b, call[1], permuteSource(b, call[0]));
  if (name == "ds.swizzle")
    return swizzle(b, call);
  if (name == "update.dpp")
    return dpp(b, call, call[0], 1);
  if (name == "mov.dpp")
    return dpp(b, call, constant(call.result, 0), 0);
  if (name == "permlane16" || name == "permlanex16") {
    auto source = [across = name == "permlane16" ? 0U : 16U](uint64_t picks,
                                                             uint32_t lane) -> uint32_t {
      return ((lane & ~15U) ^ across) | (picks >> 4 * (lane & 15) & 15);
    };
    Value picks = concatenate({call[2], call[3]}).as(i64);
    return readLane(b, call[1], b.map(i32, source, picks, b.laneId()), call[0]);
  }
  if (name == "permlane64")
    return readLane(b, call[0], perLane(b, [](int lane) { return lane ^ 32; }));
  if (name == "permlane16.swap" || name == "permlane32.swap")
    return swapRuns(b, call, name == "permlane16.swap" ? 16 : 32);
  return std::nullopt;
}

} // namespace gs::sim::amd
