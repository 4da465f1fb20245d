// loop { barrier; reads; multiplies; refill }
//   =>   barrier; first reads
//        loop { multiplies among the other reads, the refill, the barrier and the next reads }
//
// LLVM's scheduler saves registers by putting each read just before its use, and then waits for
// each alone. Here the reads run ahead, also from one trip into the next, and one wait covers all
// that have had the time to arrive. LLVM still adds any wait for a register that is missing.

#include "backend/amd/main_loop.h"

#include "backend/amd/counters.h"
#include "backend/amd/loop_writer.h"
#include "backend/amd/timetable.h"
#include "backend/backend.h"
#include "plan/resources.h"

#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/TargetParser/TargetParser.h>

using namespace llvm;

namespace gs::amd {
namespace {

/// From a shared read and a global load to their data, in round figures.
constexpr double readCycles = 64, loadCycles = 700;

/// Those with equal keys keep their order in the block.
template <typename Key>
void sortBy(Instructions& instructions, Key key) {
  sort(instructions, [&](Instruction* left, Instruction* right) {
    return key(left) != key(right) ? key(left) < key(right) : left->comesBefore(right);
  });
}

/// Loads at constant distances share one offset register, and the distances become scalars.
void shareOffsets(const LoopBody& loop) {
  using namespace PatternMatch;
  constexpr int laneOffset = 1, scalarOffset = 2, fewestWorthAnAddition = 3;
  MapVector<std::pair<Value*, Value*>, SmallVector<std::pair<Instruction*, uint64_t>>> groups;
  for (Instruction* load : loop.loads) {
    if (!isa<CallInst>(load))
      continue;
    Value *offset = load->getOperand(laneOffset), *first = nullptr;
    uint64_t distance = 0;
    if (!match(offset, m_Add(m_Value(first), m_ConstantInt(distance))) || !isUInt<31>(distance))
      first = offset, distance = 0;
    groups[{first, load->getOperand(scalarOffset)}].emplace_back(load, distance);
  }
  for (auto& [offsets, members] : groups) {
    // Without a load at the first offset itself, that might be negative.
    if (members.size() < fewestWorthAnAddition || members.front().second != 0)
      continue;
    IRBuilder<> builder(members.front().first);
    Value* moving = builder.CreateAdd(offsets.first, offsets.second);
    for (auto [load, distance] : members) {
      load->setOperand(laneOffset, moving);
      load->setOperand(scalarOffset, builder.getInt32(distance));
    }
  }
}

/// Goes through each step along K in blocks of 2x2, which start and end with the fewest fragments.
void orderInBlocks(LoopBody& loop) {
  DenseMap<Instruction*, std::array<size_t, 3>> keys;
  std::map<size_t, std::array<SmallVector<Value*>, 2>> fragments;
  for (Instruction* multiply : loop.multiplies) {
    std::array<size_t, 3> key{};
    for (Instruction* source : loop.sourcesOf(multiply))
      if (keys.contains(source))
        key[0] = keys[source][0] + 1;
    auto operands = to_vector(make_filter_range(
        multiply->operand_values(), [](Value* each) { return !each->getType()->isIntegerTy(1); }));
    for (auto [side, seen] : enumerate(fragments[key[0]])) {
      Value* fragment = operands[side];
      if (auto* cast = dyn_cast<BitCastInst>(fragment))
        fragment = cast->getOperand(0);
      if (!is_contained(seen, fragment))
        seen.push_back(fragment);
      key[1 + side] = (find(seen, fragment) - seen.begin()) / 2;
    }
    keys[multiply] = key;
  }
  // The side with more fragments goes outside, as only the other has to stay in registers.
  bool secondOutside = fragments[0][1].size() >= fragments[0][0].size();
  sortBy(loop.multiplies, [&](Instruction* multiply) {
    auto [step, first, second] = keys[multiply];
    return secondOutside ? std::array{step, second, first} : std::array{step, first, second};
  });
}

/// The most registers with which as many workgroups are resident as with `least`.
int affordableRegisters(const Function& kernel, const Architecture& arch, const Config& config,
                        int least) {
  int64_t sharedBytes = 0;
  for (const GlobalVariable& global : kernel.getParent()->globals())
    if (global.getAddressSpace() == sharedAddressSpace)
      sharedBytes = static_cast<int64_t>(global.getValueType()->getArrayNumElements());
  auto resident = [&](int registers) {
    return occupancyOf(arch, config, registers, sharedBytes).workgroupsPerUnit;
  };
  int most = registerLimit(arch, config);
  while (most > least && resident(most) < resident(least))
    --most;
  return most;
}

class LoopPlanner {
public:
  LoopPlanner(LoopBody& loop, const Architecture& arch, const Config& config)
      : loop(loop), arch(arch), config(config),
        generation(AMDGPU::getIsaVersion(arch.processor).Major) {}

  void run() {
    describeTrip();
    table = planTrip(trip, registersForReads());
    listEvents();
    writeLoop(loop, events);
  }

private:
  double timeOf(double cycles) const {
    const Intrinsic& multiply = *config.intrinsic;
    double flops = 2.0 * multiply.m * multiply.n * multiply.k;
    return cycles * multiply.flopsPerClock / arch.simdsPerUnit / flops;
  }

  void describeTrip() {
    trip = {.multiplies = static_cast<int>(loop.multiplies.size()),
            .writes = static_cast<int>(loop.writes.size()),
            .latency = static_cast<int>(std::ceil(timeOf(readCycles))),
            .perRegister = timeOf(4.0 * config.subgroupSize / arch.sharedBytesPerClock),
            .hasOneSlot = !loop.closing.empty()};
    DenseSet<Instruction*> reads(from_range, loop.reads);
    MapVector<Instruction*, TripShape::Read> uses;
    for (int time = 0; time < trip.multiplies; ++time)
      for (Instruction* source : loop.sourcesOf(loop.multiplies[time]))
        if (reads.contains(source))
          uses.insert({source, {registersOf(source), time}}).first->second.lastUse = time;
    loop.reads = to_vector(make_first_range(uses));
    append_range(trip.reads, make_second_range(uses));
  }

  int registersForReads() const {
    int others = loop.otherRegisters(), sums = 0;
    const Function& kernel = *loop.block->getParent();
    if (!kernel.hasFnAttribute("amdgpu-agpr-alloc")) // they are in accumulator registers
      sums = sumRegisters(config);
    int epilogue = sums + 1;
    if (arch.registers.separateAccumulators)
      others -= std::exchange(sums, 0);
    int most = affordableRegisters(kernel, arch, config,
                                   std::max(epilogue, others + planTrip(trip, 0).registers));
    // Near the limit, an allocator that cannot fit wide or aligned tuples into the gaps spills.
    constexpr int roomForTuples = 16;
    bool alignsTuples = arch.registers.perLane > 256; // as all chips with so many registers do
    bool leavesGaps = registersOf(loop.reads.front()) * 32 <
                          config.intrinsic->aLayout.registerCount() * bitsOf(config.intrinsic->a) ||
                      alignsTuples;
    int limit = std::min(registerLimit(arch, config), arch.registers.general + sums);
    return std::min(most, limit - (leavesGaps ? roomForTuples : 0)) - others;
  }

  /// In the order of one trip, from its opening barrier on.
  void listEvents() {
    auto add = [&](int time, ArrayRef<Instruction*> instructions) {
      for (Instruction* instruction : instructions)
        events.emplace(time, instruction);
    };
    add(table.opening, loop.opening);
    for (auto [time, read] : zip(table.reads, loop.reads))
      add(time, read);
    // Loads that have had all the time that they need are waited for together with the reads.
    bool loadsHaveArrived =
        trip.writes > 0 &&
        trip.multiplies - (table.writes.back() - table.writes.front()) >= timeOf(loadCycles);
    if (loadsHaveArrived)
      add(table.writes.front(), makeWait(true, 0));
    add(table.closing, loop.closing);
    // With two slots a copy has only this trip to land in, so it starts right after the barrier.
    // Otherwise it waits for its own trip, so that the last one starts no further copies.
    int first = sharedStages(config) == 2 ? table.opening : 0;
    int count = static_cast<int>(loop.copies.size());
    int last = std::min(first + count, first < 0 ? 0 : table.closing / 2);
    for (int i = 0; i < count; ++i)
      add(spread(i, count, first, last), loop.copies[i]);
    listRefill(loadsHaveArrived);
    for (auto [time, pending] : table.waits)
      add(time, makeWait(false, pending));
  }

  /// A register is loaded again right after its last write. In a short trip, the loads of the one
  /// before are waited for in two halves.
  void listRefill(bool loadsHaveArrived) {
    DenseMap<Instruction*, SmallVector<Instruction*>> loadsOf;
    DenseMap<Instruction*, size_t> lastWrite;
    for (auto [i, write] : enumerate(loop.writes))
      for (Instruction* source : loop.sourcesOf(write))
        if (auto* carried = dyn_cast<PHINode>(source)) {
          Value* next = loop.nextOf(carried);
          while (auto* cast = dyn_cast<CastInst>(next))
            next = cast->getOperand(0);
          if (auto* load = dyn_cast<Instruction>(next); is_contained(loop.loads, load)) {
            loadsOf[write].push_back(load);
            lastWrite[load] = i;
          }
        }
    sortBy(loop.loads, [&](Instruction* load) { return lastWrite.lookup(load); });
    int total = static_cast<int>(loop.loads.size()), started = 0,
        arrived = loadsHaveArrived ? total : 0;
    for (size_t first = 0, next = 0; first < loop.writes.size(); first = next) {
      // LLVM makes one instruction of two writes of a word.
      bool pairs = getLoadStoreType(loop.writes[first])->isIntegerTy(32);
      next = std::min(first + (pairs ? 2 : 1), loop.writes.size());
      ArrayRef<Instruction*> writes = ArrayRef(loop.writes).slice(first, next - first);
      int time = table.writes[first], needed = 0;
      for (Instruction* write : writes)
        for (Instruction* load : loadsOf[write])
          needed =
              std::max(needed, static_cast<int>(find(loop.loads, load) - loop.loads.begin()) + 1);
      if (needed > arrived) {
        arrived = needed <= total / 2 ? total / 2 : total;
        events.emplace(time, makeWait(true, total - arrived + started));
      }
      for (Instruction* write : writes)
        events.emplace(time, write);
      for (; started < total && lastWrite.lookup(loop.loads[started]) < next; ++started)
        events.emplace(time, loop.loads[started]);
    }
  }

  Instruction* makeWait(bool forLoads, int pending) {
    IRBuilder<> builder(loop.block->getTerminator());
    pending = std::min(pending, (forLoads ? anyVectorMemory : anyShared(generation)) - 1);
    if (generation >= 12)
      return builder.CreateIntrinsic(forLoads ? llvm::Intrinsic::amdgcn_s_wait_loadcnt
                                              : llvm::Intrinsic::amdgcn_s_wait_dscnt,
                                     {builder.getInt16(pending)});
    int counts = forLoads ? waitCounts(generation, pending, anyShared(generation))
                          : waitCounts(generation, anyVectorMemory, pending);
    return builder.CreateIntrinsic(llvm::Intrinsic::amdgcn_s_waitcnt, {builder.getInt32(counts)});
  }

  LoopBody& loop;
  const Architecture& arch;
  const Config& config;
  unsigned generation;
  TripShape trip;
  Timetable table;
  Events events;
};

} // namespace

int sumRegisters(const Config& config) {
  return config.workgroup.m * config.workgroup.n / config.threads() *
         (config.intrinsic ? std::max(1, bytesOf(config.intrinsic->c) / 4) : 1);
}

void orderMainLoop(Function& kernel, const Architecture& arch, const Config& config) {
  if (config.stages < 2 || !config.promote[0] || !config.promote[1])
    return;
  if (std::optional<LoopBody> loop = LoopBody::find(kernel)) {
    shareOffsets(*loop);
    orderInBlocks(*loop);
    LoopPlanner(*loop, arch, config).run();
  }
}

} // namespace gs::amd
