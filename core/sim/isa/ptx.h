#pragma once

#include "sim/isa/call.h"

// NVIDIA's instructions have one meaning each, as PTX. Intrinsics are rewritten to that.
namespace gs::sim::ptx {

/// A register or number, or those inside `{}`, `[]` or `a|b`. An address has its offset added.
using Operand = std::vector<Value>;

struct Instruction {
  std::string opcode;            ///< with its modifiers: ld.global.v4.b32
  std::vector<Operand> operands; ///< a destination holds the old values

  std::string_view name() const;
  /// Whether the opcode is `words`, or these and more modifiers.
  bool is(std::string_view words) const;
  bool has(std::string_view modifier) const;
  /// A modifier that names a type, counted from the last such. Throws if there are fewer.
  std::string_view typeName(size_t fromEnd = 0) const;

  /// These throw if there is no such operand.
  const Operand& operator[](size_t index) const;
  Value value(size_t index, Type type) const;
  uint64_t immediate(size_t index) const;
};

/// Of `f16x2`, `b32`, `pred`, ...; 8-bit floats count as integers.
Type typeOf(std::string_view name);
ElementType elementTypeOf(std::string_view name);

/// The new values of the first operand; empty for an instruction that writes no register.
using Results = std::vector<Value>;
/// `value` in equal parts.
Results splitEvenly(const Value& value, size_t parts);

/// Nothing for an instruction that the simulator does not know.
std::optional<Results> execute(Builder& b, const Instruction& instruction);
/// A special register, such as `tid.x`.
std::optional<Value> specialRegister(Builder& b, std::string_view name);
void runAssembly(Builder& b, InlineAssembly& code);

/// Throws unless the chip's compute capability is at least this, as in sm_90.
void requireCapability(const Builder& b, int capability, std::string_view what);

// The parts of execute().
std::optional<Results> compute(Builder& b, const Instruction& instruction);
std::optional<Results> warpgroupMatrix(Builder& b, const Instruction& instruction);
std::optional<Results> bulkCopy(Builder& b, const Instruction& instruction);

/// Where the 16-byte pieces of rows of `spanBytes` lie in shared memory.
constexpr uint32_t swizzled(uint32_t address, uint32_t spanBytes) {
  return spanBytes ? address ^ (address >> 3 & (spanBytes - 16)) : address;
}

} // namespace gs::sim::ptx
