#pragma once

#include "sim/isa/call.h"

#include <llvm/ADT/DenseMap.h>

namespace llvm {
class CallInst;
class Constant;
class DataLayout;
class Function;
class GEPOperator;
class Instruction;
class MemIntrinsic;
class Type;
class User;
class Value;
} // namespace llvm

namespace gs::sim {

/// The line of the text that an instruction came from.
int lineOf(const llvm::Instruction& instruction);

/// Turns the values and straight-line instructions of a kernel into ops.
class Translator {
public:
  Translator(Builder& b, const InstructionSet& instructions, const llvm::Function& kernel);

  Type typeOf(llvm::Type* type) const;
  Value valueOf(const llvm::Value* value);
  void define(const llvm::Value* value, Value meaning) { values[value] = std::move(meaning); }
  /// Anything but a phi or terminator.
  void translate(const llvm::Instruction& instruction);

private:
  void placeSharedVariables(const llvm::Function& kernel);
  Value constantValue(const llvm::Constant& constant);
  Value operation(const llvm::User& user);
  Value cast(unsigned opcode, const Value& value, Type to);
  Value address(const llvm::GEPOperator& gep);
  Value rearrangement(const llvm::Instruction& instruction);
  Value memoryAccess(const llvm::Instruction& instruction);
  Value copyOrFill(const llvm::MemIntrinsic& instruction);
  Value call(const llvm::CallInst& instruction);
  Value inlineAssembly(const llvm::CallInst& instruction);

  Builder& b;
  const InstructionSet& instructions;
  const llvm::DataLayout& layout;
  llvm::DenseMap<const llvm::Value*, Value> values;
};

/// Emits the whole of a kernel that calls nothing but declarations.
void translateKernel(Builder& b, const InstructionSet& instructions, llvm::Function& kernel);

} // namespace gs::sim
