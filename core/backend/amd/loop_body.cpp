#include "backend/amd/loop_body.h"

#include "backend/backend.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace gs::amd {
namespace {

bool calls(const Instruction& instruction, std::initializer_list<StringRef> prefixes) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  StringRef name = call ? call->getCalledFunction()->getName() : "";
  return name.consume_front("llvm.amdgcn.") &&
         any_of(prefixes, [&](StringRef prefix) { return name.starts_with(prefix); });
}

bool isPlain(const Instruction& instruction) {
  return !instruction.mayReadOrWriteMemory() && !instruction.mayHaveSideEffects() &&
         !isa<PHINode>(instruction) && !isMultiply(instruction);
}

/// Null for an instruction that has no place in a pipelined loop.
Instructions* listFor(LoopBody& loop, Instruction& instruction) {
  bool isShared = isa<LoadInst, StoreInst>(instruction) &&
                  getLoadStoreAddressSpace(&instruction) == sharedAddressSpace;
  if (isMultiply(instruction))
    return &loop.multiplies;
  if (calls(instruction, {"sched."}))
    return &loop.hints;
  if (synchronises(instruction))
    return loop.reads.empty() ? &loop.opening : &loop.closing;
  if (calls(instruction, {"raw.ptr.buffer.load.lds", "global.load.async.to.lds"}))
    return &loop.copies;
  if ((isShared && isa<LoadInst>(instruction)) || calls(instruction, {"ds.read.tr"}))
    return &loop.reads;
  if (isa<LoadInst>(instruction) || calls(instruction, {"raw.ptr.buffer.load"}))
    return &loop.loads;
  return isShared ? &loop.writes : nullptr;
}

/// Which values differ between lanes, and so take vector registers.
class LaneValues {
public:
  explicit LaneValues(const LoopBody& loop) {
    for (BasicBlock* block : {loop.entry, loop.header, loop.block})
      for (Instruction& instruction : *block)
        if (varies(instruction))
          values.insert(&instruction);
  }
  bool contains(const Value* value) const { return values.contains(value); }

private:
  bool varies(const Instruction& instruction) const {
    if (calls(instruction, {"readfirstlane"}))
      return false;
    return calls(instruction, {"workitem.id"}) || instruction.mayReadFromMemory() ||
           instruction.getType()->isVectorTy() ||
           any_of(instruction.operands(), [&](const Value* operand) { return contains(operand); });
  }

  DenseSet<const Value*> values;
};

/// Whether it becomes no instruction, as it only renames registers or adds to an offset field.
bool isFree(const Instruction& instruction) {
  if (isa<GetElementPtrInst>(instruction))
    return instruction.getType()->getPointerAddressSpace() == sharedAddressSpace;
  return isa<BitCastInst>(instruction) ||
         (isa<ShuffleVectorInst, InsertElementInst, ExtractElementInst>(instruction) &&
          instruction.getType()->getScalarSizeInBits() >= 32);
}

} // namespace

std::optional<LoopBody> LoopBody::find(Function& kernel) {
  auto block = find_if(kernel, [](BasicBlock& each) { return any_of(each, isMultiply); });
  if (block == kernel.end())
    return std::nullopt;
  LoopBody loop{.header = block->getSinglePredecessor(), .block = &*block};
  if (!loop.header || block->getSingleSuccessor() != loop.header || pred_size(loop.header) != 2)
    return std::nullopt;
  loop.entry = *find_if(predecessors(loop.header), [&](auto* from) { return from != loop.block; });
  for (Instruction& instruction : *block) {
    if (isPlain(instruction))
      continue;
    Instructions* list = listFor(loop, instruction);
    if (!list)
      return std::nullopt;
    list->push_back(&instruction);
  }
  return loop.reads.empty() || loop.opening.empty() ? std::nullopt : std::optional(loop);
}

SmallSetVector<Instruction*, 8> LoopBody::sourcesOf(Instruction* instruction) const {
  SmallSetVector<Instruction*, 8> sources, seen;
  seen.insert(instruction);
  for (size_t i = 0; i < seen.size(); ++i)
    for (Value* value : seen[i]->operands())
      if (auto* operand = dyn_cast<Instruction>(value);
          operand && is_contained({header, block}, operand->getParent()))
        (isPlain(*operand) ? seen : sources).insert(operand);
  return sources;
}

Instructions LoopBody::scalars() const {
  LaneValues lanes(*this);
  return Instructions(
      make_pointer_range(make_filter_range(drop_end(*block), [&](Instruction& instruction) {
        return isPlain(instruction) && !lanes.contains(&instruction);
      })));
}

int LoopBody::otherRegisters() const {
  // The thread's number outlives the loop, and each few operations need a temporary.
  constexpr int spare = 3, mostTemporaries = 12;
  LaneValues lanes(*this);
  SmallPtrSet<const Instruction*, 32> held;
  int operations = 0;
  for (PHINode& carried : header->phis())
    if (lanes.contains(&carried) || lanes.contains(nextOf(&carried)))
      held.insert(&carried);
  for (Instruction& instruction : *block) {
    operations += lanes.contains(&instruction) && isPlain(instruction) && !isFree(instruction);
    for (Value* operand : instruction.operands()) {
      while (isa<GetElementPtrInst>(operand) && isFree(*cast<Instruction>(operand)) &&
             cast<GetElementPtrInst>(operand)->hasAllConstantIndices())
        operand = cast<Instruction>(operand)->getOperand(0);
      if (lanes.contains(operand) && cast<Instruction>(operand)->getParent() == entry)
        held.insert(cast<Instruction>(operand));
    }
  }
  int registers = spare + std::min(operations / 4, mostTemporaries);
  for (const Instruction* value : held)
    registers += registersOf(value);
  return registers;
}

bool isMultiply(const Instruction& instruction) {
  return calls(instruction, {"mfma", "wmma"});
}

bool synchronises(const Instruction& instruction) {
  return isa<FenceInst>(instruction) || calls(instruction, {"s.barrier", "s.wait"});
}

int registersOf(const Instruction* value) {
  uint64_t bits = value->getDataLayout().getTypeSizeInBits(value->getType());
  return bits == 1 ? 0 : static_cast<int>(divideCeil(bits, 32));
}

} // namespace gs::amd
