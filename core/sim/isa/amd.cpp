#include "sim/isa/amd.h"

#include "sim/ops/arithmetic.h"
#include "sim/ops/lanes.h"
#include "sim/ops/memory.h"
#include "sim/ops/sync.h"
#include "support/error.h"
#include "support/text.h"

namespace gs::sim {
namespace amd {
namespace {

int bufferAlignment(int bytes) {
  return std::min<int>(std::bit_floor<unsigned>(bytes), 4);
}

void requireDirectLoad(const Builder& b, const Call& call, int bytes, bool asynchronous) {
  const DirectLoads& loads = b.arch.directLoads;
  // GCN's loads of up to a word go to shared memory on every chip before RDNA 3, useful or not.
  bool legacy = b.arch.name.starts_with("gfx9") || b.arch.name.starts_with("gfx10");
  bool exists = asynchronous ? loads.asynchronous
                             : legacy && (bytes <= 4 || std::ranges::count(loads.bits, 128));
  if (!exists)
    chipLacks(b, fmt::format("{} of {} bytes", call.name, bytes));
}

/// The first lane's pointer is the base, and each lane writes at its own multiple of the width.
Value loadDirectly(Builder& b, const Call& call, const Pointer& from, const Value& offset) {
  int bytes = call.immediate(2);
  if (!isAnyOf(std::to_string(bytes), {"1", "2", "4", "12", "16"}))
    badInput("{} cannot load {} bytes", call.name, bytes);
  requireDirectLoad(b, call, bytes, false);
  b.program.accessesCountAsCopies = true;
  int stride = bytes <= 4 ? 4 : 16;
  Value base = arithmetic(b, "add", {readLane(b, call[1].as(i32), firstActiveLane(b)), offset});
  Value address = arithmetic(b, "add", {base, perLane(b, [&](int lane) { return lane * stride; })});
  copyToShared(b, address, from,
               {.bytes = bytes,
                .sharedBytes = std::max(bytes, 4),
                .sourceAlignment = bufferAlignment(bytes),
                .maskGranule = 4,
                .track = Track::Copies});
  return {};
}

std::optional<Value> bufferCall(Builder& b, std::string_view name, const Call& call) {
  auto pointerAt = [&](size_t i) { return bufferPointer(b, call[i], call[i + 1], call[i + 2]); };
  if (name == "load")
    return load(b, pointerAt(0), call.result, bufferAlignment(call.result.bytes()));
  if (name == "store") {
    store(b, pointerAt(1), call[0], bufferAlignment(call[0].type.bytes()));
    return Value{};
  }
  if (name == "load.lds") {
    Value offset = arithmetic(b, "add", {call[3], call[5]});
    return loadDirectly(b, call, bufferPointer(b, call[0], offset, call[4]), call[5]);
  }
  if (!consume(name, "atomic."))
    return std::nullopt;
  if (name == "cmpswap")
    return atomic(b, "cmpxchg", pointerAt(2), call[0], call[1]);
  if (name == "smax" || name == "smin")
    name.remove_prefix(1);
  return atomic(b, name == "swap" ? "xchg" : name, pointerAt(1), call[0]);
}

Value makeResource(Builder& b, const Call& call) {
  if (call[1].known() != 0)
    badInput("the simulator has no buffer resources with a stride");
  // Only gfx1250's size has more than 32 bits, which no offset can tell from the largest.
  Value size =
      b.arch.name.starts_with("gfx125") ? arithmetic(b, "umin", call[2].as(i64), ~0U) : call[2];
  return concatenate({call[0].as(i64), size.as(i32), call[3]}).as(call.result);
}

std::optional<Value> memoryCall(Builder& b, std::string_view name, const Call& call) {
  if (name == "make.buffer.rsrc")
    return makeResource(b, call);
  if (consume(name, "raw.ptr.buffer.") || consume(name, "raw.buffer."))
    return bufferCall(b, name, call);
  if (name == "global.load.lds" || name == "load.to.lds")
    return loadDirectly(b, call, pointerOf(b, offsetPointer(b, call[0], call[3])), call[3]);
  if (!consume(name, "global.load.async.to.lds.b"))
    return std::nullopt;
  int bytes = *parseInteger(name) / 8;
  requireDirectLoad(b, call, bytes, true);
  copyToShared(b, offsetPointer(b, call[1], call[2]),
               pointerOf(b, offsetPointer(b, call[0], call[2])),
               {bytes, bytes, bufferAlignment(bytes), 1, Track::BulkCopies});
  commitGroup(b, Track::BulkCopies);
  return Value{};
}

/// s_waitcnt. The highest value of a count waits for nothing.
void waitForCounts(Builder& b, uint32_t operand) {
  bool isRdna3 = b.arch.name.starts_with("gfx11");
  uint32_t vectorMemory = isRdna3 ? operand >> 10 & 63 : (operand & 15) | (operand >> 14 & 3) << 4;
  if (vectorMemory != 63)
    waitForGroups(b, Track::Copies, vectorMemory);
  if ((operand >> (isRdna3 ? 4 : 8) & 15) != 15)
    waitForStores(b);
}

/// LLVM waits for memory before a barrier only on gfx908.
void signalBarrier(Builder& b) {
  b.program.storesOutliveBarriers = b.arch.name != "gfx908";
  arriveAtBarrier(b, constant(i32, 0), constant(i32, 0), true);
}

bool synchronise(Builder& b, std::string_view name, const Call& call) {
  constexpr uint64_t workgroupsOwn = 0xffff;
  if (name == "s.barrier") {
    signalBarrier(b);
    waitAtBarrier(b);
    return true;
  }
  if (name == "s.barrier.signal" && call[0].as(i16).known() == workgroupsOwn)
    signalBarrier(b);
  else if (name == "s.barrier.wait" && call[0].known() == workgroupsOwn)
    waitAtBarrier(b);
  else if (name == "s.waitcnt")
    waitForCounts(b, call.immediate(0));
  else if (name == "s.wait.dscnt")
    waitForStores(b);
  else if (name == "s.wait.asynccnt")
    waitForGroups(b, Track::BulkCopies, call.immediate(0));
  else // The compiler adds the waits for registers, and the rest are hints.
    return isAnyOf(name, {"s.wait.loadcnt", "s.wait.storecnt", "s.wait.kmcnt", "s.wait.expcnt",
                          "sched.barrier", "sched.group.barrier", "iglp.opt", "s.setprio", "s.nop",
                          "s.sleep", "wave.barrier", "global.prefetch"});
  return true;
}

/// The sizes of the launch, where the dispatch packet or the hidden arguments have them. The rest
/// of either reads as zero.
Value launchRecord(Builder& b, bool isPacket) {
  Value counts, sizes, threads;
  for (uint32_t d = 0; d < 3; ++d) {
    Value count = b.preset(Preset::Kind::GridSize, d), size = b.preset(Preset::Kind::BlockSize, d);
    counts.append(count);
    sizes.append(size.as(i16));
    threads.append(arithmetic(b, "mul", {count, size}));
  }
  Type record = i8.times(64);
  Value memory = allocatePrivate(b, record.bytes(), 16, i64);
  Value fields = isPacket ? concatenate({constant(i32, 0), sizes, constant(i16, 0), threads})
                          : concatenate({counts, sizes});
  store(b, {Pointer::Space::Global, memory}, fields.as(record), 16);
  return memory;
}

std::optional<Value> anyCall(Builder& b, const Call& call) {
  std::string_view name = call.name;
  if (consume(name, "__ocml_"))
    return mathFunction(b, name.substr(0, name.rfind('_')), call);
  if (!consume(name, "llvm.amdgcn."))
    return std::nullopt;
  if (auto dimension = dimensionAfter(name, "workitem.id."))
    return b.preset(Preset::Kind::ThreadId, *dimension);
  if (auto dimension = dimensionAfter(name, "workgroup.id."))
    return b.preset(Preset::Kind::WorkgroupId, *dimension);
  if (name == "dispatch.ptr" || name == "implicitarg.ptr")
    return launchRecord(b, name == "dispatch.ptr");
  if (name == "wavefrontsize")
    return constant(i32, b.program.lanes);
  if (name == "wave.id")
    return arithmetic(b, "udiv", b.preset(Preset::Kind::FlatId), b.program.lanes);
  constexpr uint64_t overflowModeBit = 1 | 23 << 6; // MODE.FP16_OVFL
  if (name == "s.setreg" && call.immediate(0) == overflowModeBit) {
    if (b.program.labels.size() > 1)
      badInput("the simulator lets a kernel set its overflow mode only in its first block");
    b.clampsOverflow = call.immediate(1) & 1;
    return Value{};
  }
  if (synchronise(b, name, call))
    return Value{};
  for (auto part : {matrixCall, memoryCall, laneCall, numberCall})
    if (std::optional<Value> result = part(b, name, call))
      return result;
  return std::nullopt;
}

/// Compilers write barriers and waits as assembly to keep LLVM from adding waits of its own.
void assembly(Builder& b, InlineAssembly& code) {
  for (std::string_view statement : split(code.text, "\n")) {
    statement = trimmed(statement.substr(0, statement.find(';')));
    if (statement == "s_barrier") {
      signalBarrier(b);
      waitAtBarrier(b);
    } else if (statement == "s_barrier_signal -1") {
      signalBarrier(b);
    } else if (statement == "s_barrier_wait -1") {
      waitAtBarrier(b);
    } else if (statement.starts_with("s_waitcnt ") && statement.ends_with(')')) {
      std::vector<std::string_view> words = split(statement, " ()&");
      if (auto counter = std::ranges::find(words, "vmcnt"); counter != words.end()) {
        std::optional<int64_t> count = parseInteger(counter[1]);
        if (!count)
          badInput("the simulator needs a number in `{}`", statement);
        waitForGroups(b, Track::Copies, *count);
      }
      if (std::ranges::count(words, "lgkmcnt"))
        waitForStores(b);
    } else if (statement.starts_with("s_wait_dscnt ")) {
      waitForStores(b);
    } else if (!isAnyOf(statement.substr(0, statement.find(' ')), {"", "s_nop", "s_setprio"})) {
      badInput("the simulator does not know the assembly `{}`", statement);
    }
  }
}

/// LLVM lowers it to a wait that covers direct loads too.
void releaseFence(Builder& b) {
  waitForGroups(b, Track::Copies, 0);
  waitForStores(b);
}

} // namespace
} // namespace amd

const InstructionSet amdInstructions{"amd", amd::anyCall, amd::assembly, amd::releaseFence,
                                     "amdgcn-amd-amdhsa"};

} // namespace gs::sim
