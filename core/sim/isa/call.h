#pragma once

#include "sim/ops/builder.h"

namespace gs::sim {

/// A call of an intrinsic or built-in function.
struct Call {
  std::string name; ///< an intrinsic's without its overload suffix
  std::vector<Value> arguments;
  Type result; ///< a struct is a vector of its bytes

  /// Throws if there are fewer.
  const Value& operator[](size_t index) const;
  /// Throws unless the argument is a constant.
  uint64_t immediate(size_t index) const;
};

/// A piece of inline assembly. Operands are numbered through the outputs, then the inputs.
struct InlineAssembly {
  std::string text;
  std::vector<Value> operands; ///< an output holds the input tied to it, or zeros
  size_t outputs = 0;
  std::map<size_t, size_t> tiedTo; ///< inputs that are the same register as an output
};

/// What a vendor adds to LLVM IR.
struct InstructionSet {
  std::string_view vendor;
  /// Nothing for a call that it does not know. A call without a result gives an empty value.
  std::optional<Value> (*call)(Builder& b, const Call& call);
  /// Leaves the results in the output operands.
  void (*assembly)(Builder& b, InlineAssembly& assembly);
  /// For LLVM's fence of a workgroup or more that releases.
  void (*releaseFence)(Builder& b);
  /// Set if pointers differ in size: it gives a module that has no data layout the right one.
  const char* triple = nullptr;
};

extern const InstructionSet amdInstructions, nvidiaInstructions, intelInstructions;

/// A call that the architecture's table lists: a matrix instruction or a collective read.
/// `variantOf` derives the instruction that is meant from the listed one.
std::optional<Value> callFromTable(Builder& b, const Call& call, bool saturates = false,
                                   Intrinsic (*variantOf)(Intrinsic) = nullptr);

/// One of LLVM's own intrinsics.
std::optional<Value> callGeneric(Builder& b, const Call& call);

/// A function of a vendor's maths library, by its name in C.
std::optional<Value> mathFunction(Builder& b, std::string_view name, const Call& call);

/// The `x`, `y` or `z` after `prefix`, as a number.
std::optional<uint32_t> dimensionAfter(std::string_view name, std::string_view prefix);

bool isAnyOf(std::string_view name, std::initializer_list<std::string_view> names);

/// Takes `prefix` off the front of `text`, if it is there.
bool consume(std::string_view& text, std::string_view prefix);

/// Throws: the chip does not have `what`.
[[noreturn]] void chipLacks(const Builder& b, std::string_view what);

} // namespace gs::sim
