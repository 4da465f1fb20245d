#pragma once

#include "sim/ops/builder.h"

namespace gs::sim {

/// An operation by its name in LLVM, as an instruction (`add`, `fneg`) or a generic intrinsic
/// (`umin`, `fma`), on operands of one type. Nothing if there is none of that name.
std::optional<Value> tryArithmetic(Builder& b, std::string_view name,
                                   std::span<const Value> operands);
/// The same for a name that must exist.
Value arithmetic(Builder& b, std::string_view name, std::initializer_list<Value> operands);
Value arithmetic(Builder& b, std::string_view name, const Value& left, uint64_t right);

/// By the predicate of icmp or fcmp, whichever suits the operands.
Value compare(Builder& b, std::string_view predicate, const Value& left, const Value& right);
Value select(Builder& b, const Value& condition, const Value& ifTrue, const Value& ifFalse);

/// Truncates or extends integers and pointers. The results of these have the operand's count.
Value resize(Builder& b, const Value& value, Type to, bool isSigned = false);
/// Between floats, or between a float and an integer, which saturates.
Value convert(Builder& b, const Value& value, Type to, bool isSigned = true);
/// From f32 to a 16-bit float.
Value convertTowardZero(Builder& b, const Value& value, Type to);
Value bitCast(Builder& b, const Value& value, Type to);

/// From the bits of a float narrower than f32, and back.
Value decodeFloat(Builder& b, const Value& bits, ElementType type);
Value encodeFloat(Builder& b, const Value& value, ElementType type, bool saturates = false);

// Shared by the files behind this header.
std::optional<Value> integerArithmetic(Builder& b, std::string_view name,
                                       std::span<const Value> operands);
Value compareIntegers(Builder& b, std::string_view predicate, const Value& left,
                      const Value& right);

} // namespace gs::sim
