#pragma once

#include "sim/engine/program.h"

#include <optional>
#include <span>

namespace gs::sim {

/// A scalar or vector type of the IR. Each element takes whole bytes, and is zero above `bits`.
struct Type {
  enum class Kind : uint8_t { Integer, Float, BFloat, Pointer };

  Kind kind = Kind::Integer;
  int bits = 0;
  int count = 1;
  int addressSpace = 0;

  int elementBytes() const { return (bits + 7) / 8; }
  int bytes() const { return elementBytes() * count; }
  bool isFloat() const { return kind == Kind::Float || kind == Kind::BFloat; }
  Type times(int elements) const { return {kind, bits, elements, addressSpace}; }
  Type element() const { return times(1); }
  bool operator==(const Type&) const = default;
};

constexpr Type integerType(int bits, int count = 1) {
  return {Type::Kind::Integer, bits, count};
}
constexpr Type i1 = integerType(1), i8 = integerType(8), i16 = integerType(16),
               i32 = integerType(32), i64 = integerType(64);
constexpr Type f16{Type::Kind::Float, 16}, bf16{Type::Kind::BFloat, 16}, f32{Type::Kind::Float, 32},
    f64{Type::Kind::Float, 64};

/// Byte `index` of a row or, without a row, the constant `index`.
struct Byte {
  Row row = noRow;
  uint32_t index = 0;
  auto operator<=>(const Byte&) const = default;
};

/// Where each byte of a value lies. Shuffles, bit casts and the like only rearrange this list, and
/// so cost nothing when the kernel runs. A struct is its fields' bytes in a row.
struct Value {
  Type type;
  std::vector<Byte> bytes;

  /// The value of type `part` that begins at a byte; bytes past the end are zero.
  Value slice(size_t offset, Type part) const {
    Value result{part, std::vector<Byte>(part.bytes())};
    for (size_t i = 0; i < result.bytes.size() && offset + i < bytes.size(); ++i)
      result.bytes[i] = bytes[offset + i];
    return result;
  }
  /// The same bytes, truncated or zero-extended.
  Value as(Type other) const { return slice(0, other); }
  Value element(int index) const { return slice(index * type.elementBytes(), type.element()); }
  void append(const Value& more) {
    bytes.insert(bytes.end(), more.bytes.begin(), more.bytes.end());
  }

  /// A constant of up to 64 bits.
  std::optional<uint64_t> known() const {
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size(); ++i) {
      if (bytes[i].row != noRow || i >= sizeof value)
        return std::nullopt;
      value |= uint64_t{bytes[i].index} << 8 * i;
    }
    return value;
  }
};

/// `bits` in every element.
inline Value constant(Type type, uint64_t bits) {
  if (type.bits < 64)
    bits &= (uint64_t{1} << type.bits) - 1;
  Value value{type, {}};
  for (int element = 0; element < type.count; ++element)
    for (int i = 0; i < type.elementBytes(); ++i)
      value.bytes.push_back({noRow, i < 8 ? static_cast<uint8_t>(bits >> 8 * i) : 0U});
  return value;
}

/// All the values' bytes, as a vector of i8.
inline Value concatenate(std::span<const Value> values) {
  Value all;
  for (const Value& value : values)
    all.append(value);
  all.type = i8.times(all.bytes.size());
  return all;
}
inline Value concatenate(std::initializer_list<Value> values) {
  return concatenate(std::span(values.begin(), values.size()));
}

/// A vector whose elements `make` returns, given their number.
template <typename Make>
Value vectorOf(Type type, Make make) {
  Value value{type, {}};
  for (int i = 0; i < type.count; ++i)
    value.append(make(i).as(type.element()));
  return value;
}

} // namespace gs::sim
