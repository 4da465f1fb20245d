#include "backend/amd/loop_writer.h"

#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace gs::amd {
namespace {

using Copies = DenseMap<Value*, Value*>;

class LoopWriter {
public:
  LoopWriter(const LoopBody& loop, const Events& events)
      : loop(loop), events(events), length(static_cast<int>(loop.multiplies.size())) {}

  void run() {
    for (Instruction* hint : loop.hints)
      hint->eraseFromParent();
    Instructions original, scalars = loop.scalars();
    for (Instruction& instruction : drop_end(*loop.block))
      original.push_back(&instruction);
    unplaced.insert_range(original);

    // Each early event runs once before the loop, and then at the end of each trip for the next.
    Instructions early(make_second_range(make_range(events.begin(), events.lower_bound(0))));
    Copies first, following;
    for (Instruction* instruction : early) {
      copyFor(instruction, loop.entry, first);
      fence(loop.entry);
      unplaced.erase(instruction);
    }
    for (int time = 0; time <= length; ++time) {
      // Scalar results take a few cycles to reach the instructions that need them.
      if (time == 1)
        for (Instruction* scalar : scalars)
          place(scalar);
      for (auto [due, instruction] : make_range(events.equal_range(time))) {
        begin(instruction);
        place(instruction);
      }
      if (time == length)
        break;
      for (auto [due, instruction] : make_range(events.equal_range(time - length))) {
        begin(instruction);
        copyFor(instruction, loop.block, following);
      }
      begin(loop.multiplies[time]);
      place(loop.multiplies[time]);
    }
    for (Instruction* rest : original)
      place(rest);

    carryOver(original, scalars, first, following);
    for (Instruction* instruction : early)
      instruction->eraseFromParent();
  }

private:
  /// The trip takes over the early reads, and their addresses for the reads that follow.
  void carryOver(const Instructions& original, const Instructions& scalars, const Copies& first,
                 const Copies& following) {
    for (Instruction* instruction : original) {
      bool isAddress =
          instruction->getType()->isIntegerTy(32) && !is_contained(scalars, instruction);
      if (!first.contains(instruction) || !(isAddress || is_contained(loop.reads, instruction)))
        continue;
      PHINode* carried = PHINode::Create(instruction->getType(), 2, "", loop.header->begin());
      carried->addIncoming(first.at(instruction), loop.entry);
      carried->addIncoming(following.at(instruction), loop.block);
      instruction->replaceAllUsesWith(carried);
    }
  }

  /// Moves it to the end of the loop, after those of its operands that are not there yet.
  void place(Value* value) {
    auto* instruction = dyn_cast<Instruction>(value);
    if (!unplaced.erase(instruction))
      return;
    for (Value* operand : instruction->operands())
      place(operand);
    instruction->moveBefore(loop.block->getTerminator()->getIterator());
  }

  /// Computes, at the end of a block, what the value will be in the trip that follows the block.
  Value* copyFor(Value* value, BasicBlock* block, Copies& copies) {
    auto* instruction = dyn_cast<Instruction>(value);
    if (auto* carried = dyn_cast<PHINode>(value); carried && carried->getParent() == loop.header) {
      Value* incoming = carried->getIncomingValueForBlock(block);
      place(incoming);
      return incoming;
    }
    if (!instruction || instruction->getParent() != loop.block)
      return value;
    if (!copies.contains(value)) {
      Instruction* copy = instruction->clone();
      for (Use& operand : copy->operands())
        operand = copyFor(operand, block, copies);
      copy->insertBefore(block->getTerminator()->getIterator());
      copies[value] = copy;
    }
    return copies[value];
  }

  /// Fences it off from what came before, unless LLVM may merge the two, as waits or as writes.
  void begin(Instruction* event) {
    bool continues = previous && ((synchronises(*event) && synchronises(*previous)) ||
                                  (isa<StoreInst>(event) && isa<StoreInst>(previous)) ||
                                  (isMultiply(*event) && isMultiply(*previous)));
    if (!continues)
      fence(loop.block);
    previous = event;
  }

  static void fence(BasicBlock* block) {
    constexpr auto id = llvm::Intrinsic::amdgcn_sched_barrier;
    Instruction* last = block->getTerminator()->getPrevNode();
    IRBuilder<> builder(block->getTerminator());
    if (!last || !PatternMatch::match(last, PatternMatch::m_Intrinsic<id>()))
      builder.CreateIntrinsic(id, {builder.getInt32(0)});
  }

  const LoopBody& loop;
  const Events& events;
  int length;
  DenseSet<Instruction*> unplaced;
  Instruction* previous = nullptr; ///< the last event or multiply to be placed
};

} // namespace

void writeLoop(const LoopBody& loop, const Events& events) {
  LoopWriter(loop, events).run();
}

} // namespace gs::amd
