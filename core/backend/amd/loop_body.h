#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

#include <optional>

namespace gs::amd {

using Instructions = llvm::SmallVector<llvm::Instruction*>;

/// A pipelined main loop without branches, before LLVM rotates it, sorted by what its instructions
/// do. The rest of them only compute operands of these.
struct LoopBody {
  llvm::BasicBlock *entry = nullptr, *header = nullptr, *block = nullptr;
  Instructions multiplies, reads, writes, loads, copies;
  Instructions opening, closing; ///< the barriers before and after the reads, with their waits
  Instructions hints;

  static std::optional<LoopBody> find(llvm::Function& kernel);

  /// The carried values and the listed instructions that its operands are computed from.
  llvm::SmallSetVector<llvm::Instruction*, 8> sourcesOf(llvm::Instruction* instruction) const;
  /// What the next trip has in place of a carried value.
  llvm::Value* nextOf(llvm::PHINode* carried) const {
    return carried->getIncomingValueForBlock(block);
  }
  /// What the trip computes alike in all lanes.
  Instructions scalars() const;
  /// An estimate of the vector registers that the loop takes besides those of its reads.
  int otherRegisters() const;
};

bool isMultiply(const llvm::Instruction& instruction);
/// Whether it is a barrier, or a wait for memory.
bool synchronises(const llvm::Instruction& instruction);

/// The 32-bit registers that a value takes in each lane.
int registersOf(const llvm::Instruction* value);

} // namespace gs::amd
