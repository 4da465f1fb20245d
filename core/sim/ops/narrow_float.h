#pragma once

#include "sim/engine/simd.h"
#include "support/element_type.h"

#include <bit>
#include <cmath>
#include <cstdint>

namespace gs::sim {

/// Converts between f32 and a narrower type, in a form that compiles to SIMD code.
class NarrowFloat {
public:
  /// `saturates`: what is too large becomes the largest number, not an infinity or NaN.
  explicit NarrowFloat(ElementType type, bool saturates = false) {
    const ElementInfo& format = info(type);
    int mantissa = format.mantissaBits;
    signShift = 31 - format.exponentBits - mantissa;
    sign = 1U << (format.exponentBits + mantissa);
    shift = 23 - mantissa;
    rebias = (127 - format.exponentBias) << 23;
    smallestNormal = 1 << mantissa;
    // Adding this rounds an f32 to the spacing of the subnormal numbers.
    subnormalMagic = std::ldexp(1.0F, 24 - format.exponentBias - mantissa);
    hasMinusZero = format.specials != Specials::NanAtMinusZero;
    largest = sign - 1;
    nan = hasMinusZero ? sign - 1 : sign;
    if (format.specials == Specials::Ieee) {
      infinity = sign - smallestNormal;
      largest = infinity - 1;
    } else if (format.specials == Specials::NanAtTop) {
      --largest;
    }
    overflow = saturates ? largest : format.specials == Specials::Ieee ? infinity : nan;
  }

  /// Bits above the type's are ignored.
  GS_INLINE float decode(uint32_t bits) const {
    int32_t magnitude = bits & (sign - 1);
    float subnormal =
        std::bit_cast<float>(std::bit_cast<uint32_t>(subnormalMagic) + magnitude) - subnormalMagic;
    uint32_t result = magnitude < smallestNormal ? std::bit_cast<uint32_t>(subnormal)
                                                 : (magnitude << shift) + rebias;
    bool isNan = (magnitude > largest) | ((bits & (2 * sign - 1)) == nan);
    result = magnitude == infinity ? f32Infinity : isNan ? f32Nan : result;
    return std::bit_cast<float>(result | (bits & sign) << signShift);
  }

  /// Rounds to nearest, ties to even.
  GS_INLINE uint32_t encode(float value) const {
    int32_t bits = std::bit_cast<uint32_t>(value) & 0x7fffffff;
    int32_t subnormal = std::bit_cast<uint32_t>(std::bit_cast<float>(bits) + subnormalMagic) -
                        std::bit_cast<uint32_t>(subnormalMagic);
    int32_t normal = (bits - rebias + (1U << (shift - 1)) - 1 + (bits >> shift & 1)) >> shift;
    int32_t magnitude = bits < rebias + (1 << 23) ? subnormal : normal;
    magnitude = bits > f32Infinity ? nan : magnitude > largest ? overflow : magnitude;
    bool keepsSign = hasMinusZero | (magnitude != 0);
    return magnitude | (keepsSign ? std::bit_cast<uint32_t>(value) >> signShift & sign : 0);
  }

private:
  static constexpr int32_t f32Infinity = 0x7f800000, f32Nan = 0x7fc00000;

  uint32_t sign, nan;
  int32_t signShift, shift, rebias, smallestNormal, largest, overflow, infinity = -1;
  float subnormalMagic;
  bool hasMinusZero;
};

} // namespace gs::sim
