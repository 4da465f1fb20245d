#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace gs {

enum class ElementType {
  F64,
  F32,
  TF32, ///< stored as f32, multiplied with 10 mantissa bits
  F16,
  BF16,
  F8E4M3FN,
  F8E5M2,
  F8E4M3FNUZ,
  F8E5M2FNUZ,
  I1, ///< stored as one byte
  I8,
  U8,
  I16,
  I32,
  I64,
};

/// How a floating-point type spends the encodings that are not ordinary numbers.
enum class Specials {
  Ieee,           ///< the top exponent holds infinities and NaNs
  NanAtTop,       ///< no infinity; all ones is NaN
  NanAtMinusZero, ///< no infinity and no negative zero, whose encoding is NaN
};

struct ElementInfo {
  ElementType type;
  std::string_view name;
  int bits;
  int exponentBits = 0; ///< 0 for integers
  int mantissaBits = 0; ///< without the implicit one
  int exponentBias = 0;
  Specials specials = Specials::Ieee;
};

std::span<const ElementInfo> allElementTypes();
const ElementInfo& info(ElementType type);

inline std::string_view nameOf(ElementType type) {
  return info(type).name;
}
inline int bitsOf(ElementType type) {
  return info(type).bits;
}
inline int bytesOf(ElementType type) {
  return info(type).bits / 8;
}
inline bool isFloat(ElementType type) {
  return info(type).exponentBits != 0;
}

/// MLIR's names in any letter case, and the usual synonyms such as fp16, half and int8.
std::optional<ElementType> findElementType(std::string_view name);
/// Throws, listing the names that exist.
ElementType parseElementType(std::string_view name);

/// Whether every value of `from` is also a value of `to`.
bool convertsExactly(ElementType from, ElementType to);

} // namespace gs
