#include "sim/engine/workgroup.h"
#include "sim/ir/translator.h"
#include "sim/ops/arithmetic.h"
#include "support/error.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

namespace gs::sim {
namespace {

using llvm::BasicBlock;
using llvm::dyn_cast;
using llvm::Loop;
using llvm::PHINode;

/// The phis of a loop's header that decide its branches, unless memory or other lanes have a say.
std::optional<std::vector<const PHINode*>> controllingPhis(const Loop& loop) {
  std::vector<const PHINode*> phis;
  std::vector<const llvm::Instruction*> pending;
  llvm::SmallPtrSet<const llvm::Instruction*, 32> seen;
  for (const BasicBlock* block : loop.blocks())
    pending.push_back(block->getTerminator());
  while (!pending.empty()) {
    const llvm::Instruction* instruction = pending.back();
    pending.pop_back();
    const auto* call = dyn_cast<llvm::CallBase>(instruction);
    if (instruction->mayReadOrWriteMemory() ||
        (call && (call->isConvergent() || call->isInlineAsm())))
      return std::nullopt;
    if (llvm::isa<PHINode>(instruction) && instruction->getParent() == loop.getHeader())
      phis.push_back(llvm::cast<PHINode>(instruction));
    for (const llvm::Value* operand : instruction->operand_values())
      if (const auto* source = dyn_cast<llvm::Instruction>(operand);
          source && loop.contains(source) && seen.insert(source).second)
        pending.push_back(source);
  }
  return phis;
}

/// Lays a kernel's blocks out so that branches go forward and each loop is in one piece, with a
/// single way back at its end.
class Flow {
public:
  Flow(Builder& b, const InstructionSet& instructions, llvm::Function& kernel)
      : b(b), translator(b, instructions, kernel), order(&kernel),
        loops(llvm::DominatorTree(kernel)) {}

  /// Of a loop or, without one, of the kernel.
  void emitBlocks(const Loop* loop) {
    for (const BasicBlock* block : order) {
      const Loop* owner = loops.getLoopFor(block);
      if (owner == loop)
        emitBlock(*block);
      else if (owner && owner->getParentLoop() == loop && owner->getHeader() == block)
        emitBlocks(owner);
    }
    if (loop) {
      b.line = lineOf(*loop->getHeader()->getTerminator());
      b.place(labelOf(loop));
      b.repeat(labelOf(loop->getHeader()));
    }
  }

private:
  Label labelOf(const void* blockOrLoop) {
    auto [entry, isNew] = labels.try_emplace(blockOrLoop);
    if (isNew)
      entry->second = b.newLabel();
    return entry->second;
  }

  void emitBlock(const BasicBlock& block) {
    emitted.insert(&block);
    b.place(labelOf(&block));
    for (const llvm::Instruction& instruction : block) {
      b.line = lineOf(instruction);
      if (instruction.isTerminator())
        emitTerminator(instruction);
      else if (!llvm::isa<PHINode>(instruction))
        translator.translate(instruction);
    }
  }

  void emitTerminator(const llvm::Instruction& terminator) {
    const BasicBlock& from = *terminator.getParent();
    auto leaveIf = [&](const Value& condition, const BasicBlock* to) {
      Label taken = b.newLabel(), otherwise = b.newLabel();
      b.branch(condition, taken, otherwise);
      b.place(taken);
      emitEdge(from, *to);
      b.place(otherwise);
    };
    if (const auto* branch = dyn_cast<llvm::BranchInst>(&terminator)) {
      if (branch->isConditional())
        leaveIf(translator.valueOf(branch->getCondition()), branch->getSuccessor(0));
      emitEdge(from, *branch->getSuccessor(branch->getNumSuccessors() - 1));
    } else if (const auto* choice = dyn_cast<llvm::SwitchInst>(&terminator)) {
      for (const auto& option : choice->cases())
        leaveIf(compare(b, "eq", translator.valueOf(choice->getCondition()),
                        translator.valueOf(option.getCaseValue())),
                option.getCaseSuccessor());
      emitEdge(from, *choice->getDefaultDest());
    } else if (llvm::isa<llvm::ReturnInst>(terminator)) {
      b.emit({}, [](Subgroup& s) { s.endLanes(); });
    } else if (llvm::isa<llvm::UnreachableInst>(terminator)) {
      b.emit({}, [](Subgroup& s) {
        throw Error(Error::Kind::BadInput, "the kernel reaches `unreachable`", {s.op->line});
      });
    } else {
      badInput("the simulator does not know the instruction {}", terminator.getOpcodeName());
    }
  }

  void emitEdge(const BasicBlock& from, const BasicBlock& to) {
    const Loop* loop = nullptr;
    if (emitted.contains(&to)) {
      loop = loops.getLoopFor(&to);
      if (!loop || loop->getHeader() != &to || !loop->contains(&from))
        badInput("the simulator cannot run a loop with several entries");
      emitProgressCheck(*loop, from);
    }
    std::vector<Value> targets, sources;
    for (const PHINode& phi : to.phis()) {
      if (phis.insert(&phi).second)
        translator.define(&phi, b.fresh(translator.typeOf(phi.getType())));
      targets.push_back(translator.valueOf(&phi));
      sources.push_back(translator.valueOf(phi.getIncomingValueForBlock(&from)));
    }
    b.move(targets, sources);
    b.jump(loop ? labelOf(loop) : labelOf(&to));
  }

  /// An iteration that changes nothing that the branches depend on will be repeated for ever.
  void emitProgressCheck(const Loop& loop, const BasicBlock& latch) {
    std::optional<std::vector<const PHINode*>> controlling = controllingPhis(loop);
    if (!controlling)
      return;
    Value before = constant(i32, 0), after = before;
    for (const PHINode* phi : *controlling) {
      before.append(translator.valueOf(phi));
      after.append(translator.valueOf(phi->getIncomingValueForBlock(&latch)));
    }
    b.emit({before, after}, [](Subgroup& s) {
      Mask stuck = s.active;
      for (uint32_t word = 1, words = s.op->inputs / 2; word < words && stuck; ++word) {
        const uint32_t *old = s.in(word), *now = s.in(words + word);
        uint32_t same[maxLanes];
        std::transform(old, old + s.lanes, now, same, std::equal_to());
        stuck &= s.lanesWhere(same);
      }
      if (stuck)
        s.hang(stuck, "the loop never ends, since nothing that decides its exit changes");
    });
  }

  Builder& b;
  Translator translator;
  llvm::ReversePostOrderTraversal<const llvm::Function*> order;
  llvm::LoopInfo loops;
  llvm::DenseMap<const void*, Label> labels;
  llvm::DenseSet<const BasicBlock*> emitted;
  llvm::DenseSet<const PHINode*> phis; ///< that have rows
};

} // namespace

void translateKernel(Builder& b, const InstructionSet& instructions, llvm::Function& kernel) {
  Flow(b, instructions, kernel).emitBlocks(nullptr);
  b.finish();
}

} // namespace gs::sim
