#include "support/number.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace gs {
namespace {

constexpr int doubleMantissaBits = 52, doubleBias = 1023;
constexpr uint64_t doubleExponentMask = uint64_t{0x7ff} << doubleMantissaBits;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

constexpr uint64_t ones(int count) {
  return (uint64_t{1} << count) - 1;
}

/// The largest power of two that is not above a non-negative value.
double binade(double magnitude) {
  return std::bit_cast<double>(std::bit_cast<uint64_t>(magnitude) & doubleExponentMask);
}

} // namespace

FloatFormat::FloatFormat(ElementType elementType)
    : type(info(elementType)), leastNormal(std::ldexp(1.0, 1 - type.exponentBias)),
      roundoff(std::ldexp(1.0, -type.mantissaBits - 1)) {
  int topExponent = static_cast<int>(ones(type.exponentBits)) - (type.specials == Specials::Ieee);
  double steps = type.specials == Specials::NanAtTop ? 2 : 1;
  largestFinite = std::ldexp(2 - steps * 2 * roundoff, topExponent - type.exponentBias);
}

double FloatFormat::round(double value) const {
  if (type.type == ElementType::F64)
    return value;
  // Adding a number whose last place is the type's makes the FPU do the rounding.
  double magnitude = std::min(std::abs(value), 2 * largestFinite);
  double shifter = binade(std::max(magnitude, leastNormal)) * roundoff * 0x1p53;
  double rounded = (magnitude + shifter) - shifter;
  if (rounded > largestFinite)
    rounded = type.specials == Specials::Ieee ? infinity : notANumber;
  if (rounded == 0 && type.specials == Specials::NanAtMinusZero)
    return 0;
  return std::copysign(rounded, value);
}

uint64_t FloatFormat::encode(double value) const {
  if (type.bits == 64)
    return std::bit_cast<uint64_t>(value);
  double rounded = round(value), magnitude = std::abs(rounded);
  if (type.bits == 32)
    return std::bit_cast<uint32_t>(static_cast<float>(rounded));

  uint64_t signBit = uint64_t{1} << (type.bits - 1), sign = std::signbit(rounded) ? signBit : 0;
  if (std::isnan(rounded))
    return type.specials == Specials::NanAtMinusZero ? signBit : sign | ones(type.bits - 1);
  if (std::isinf(rounded))
    return sign | ones(type.exponentBits) << type.mantissaBits;
  if (magnitude < leastNormal)
    return sign | static_cast<uint64_t>(magnitude / (leastNormal * 2 * roundoff));
  uint64_t fields = std::bit_cast<uint64_t>(magnitude) >> (doubleMantissaBits - type.mantissaBits);
  return sign | (fields - (uint64_t(doubleBias - type.exponentBias) << type.mantissaBits));
}

double FloatFormat::decode(uint64_t bits) const {
  if (type.bits == 64)
    return std::bit_cast<double>(bits);
  if (type.bits == 32)
    return std::bit_cast<float>(static_cast<uint32_t>(bits));

  uint64_t fields = bits & ones(type.bits - 1), mantissa = bits & ones(type.mantissaBits);
  bool negative = bits >> (type.bits - 1) & 1;
  if (negative && fields == 0 && type.specials == Specials::NanAtMinusZero)
    return notANumber;
  fields += uint64_t(doubleBias - type.exponentBias) << type.mantissaBits;
  double magnitude = std::bit_cast<double>(fields << (doubleMantissaBits - type.mantissaBits));
  if (magnitude < leastNormal)
    magnitude = static_cast<double>(mantissa) * leastNormal * 2 * roundoff;
  else if (magnitude > largestFinite)
    magnitude = mantissa == 0 ? infinity : notANumber;
  return negative ? -magnitude : magnitude;
}

IntegerRange rangeOf(ElementType integerType) {
  if (integerType == ElementType::I1)
    return {0, 1};
  if (integerType == ElementType::U8)
    return {0, 255};
  auto most = static_cast<int64_t>(ones(bitsOf(integerType) - 1));
  return {-most - 1, most};
}

} // namespace gs
