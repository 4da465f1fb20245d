#include "support/number.h"

#include <llvm/ADT/APFloat.h>

#include <bit>
#include <cmath>
#include <random>

namespace gs {
namespace {

using llvm::APFloat;

struct Format {
  ElementType type;
  const llvm::fltSemantics* semantics;
};

class Conversions : public testing::TestWithParam<Format> {
protected:
  static double widen(APFloat value) {
    bool inexact = false;
    value.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &inexact);
    return value.convertToDouble();
  }

  void expectLikeLlvm(double value) {
    APFloat narrow(value);
    bool inexact = false;
    narrow.convert(*GetParam().semantics, APFloat::rmNearestTiesToEven, &inexact);
    if (narrow.isNaN()) {
      ASSERT_TRUE(std::isnan(format.round(value))) << value;
      ASSERT_TRUE(std::isnan(format.decode(format.encode(value)))) << value;
      return;
    }
    ASSERT_EQ(std::bit_cast<uint64_t>(format.round(value)), std::bit_cast<uint64_t>(widen(narrow)))
        << value;
    if (GetParam().type != ElementType::TF32)
      ASSERT_EQ(format.encode(value), narrow.bitcastToAPInt().getZExtValue()) << value;
  }

  FloatFormat format{GetParam().type};
};

TEST_P(Conversions, HaveLlvmsLimits) {
  EXPECT_EQ(format.largest(), widen(APFloat::getLargest(*GetParam().semantics)));
  EXPECT_EQ(format.smallestNormal(), widen(APFloat::getSmallestNormalized(*GetParam().semantics)));
}

TEST_P(Conversions, AgreeWithLlvmOnValuesTiesAndTheirNeighbours) {
  const llvm::fltSemantics& semantics = *GetParam().semantics;
  unsigned bits = APFloat::getSizeInBits(semantics);
  std::mt19937_64 random(bits);
  for (uint64_t i = 0; i < (bits <= 16 ? 1U << bits : 20'000); ++i) {
    uint64_t encoding = bits <= 16 ? i : random() >> (64 - bits);
    APFloat exact(semantics, llvm::APInt(bits, encoding)), next = exact;
    double value = widen(exact);
    if (GetParam().type != ElementType::TF32)
      ASSERT_THAT(format.decode(encoding), testing::NanSensitiveDoubleEq(value));
    next.next(false);
    double tie = value / 2 + widen(next) / 2;
    for (double probe : {value, tie, std::nextafter(tie, 0), std::nextafter(tie, 2 * tie)})
      ASSERT_NO_FATAL_FAILURE(expectLikeLlvm(probe));
  }
}

TEST_P(Conversions, AgreeWithLlvmBeyondTheirRange) {
  for (double sign : {1.0, -1.0}) {
    for (double value : {0.0, 1e-320, 1e-50, 1e300, HUGE_VAL, std::nan("")})
      expectLikeLlvm(sign * value);
    for (int step = 0; step < 40; ++step)
      expectLikeLlvm(sign * (format.largest() + step * format.unitRoundoff() / 8 *
                                                    std::ldexp(1.0, std::ilogb(format.largest()))));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Floats, Conversions,
    testing::Values(Format{ElementType::F64, &APFloat::IEEEdouble()},
                    Format{ElementType::F32, &APFloat::IEEEsingle()},
                    Format{ElementType::TF32, &APFloat::FloatTF32()},
                    Format{ElementType::F16, &APFloat::IEEEhalf()},
                    Format{ElementType::BF16, &APFloat::BFloat()},
                    Format{ElementType::F8E4M3FN, &APFloat::Float8E4M3FN()},
                    Format{ElementType::F8E5M2, &APFloat::Float8E5M2()},
                    Format{ElementType::F8E4M3FNUZ, &APFloat::Float8E4M3FNUZ()},
                    Format{ElementType::F8E5M2FNUZ, &APFloat::Float8E5M2FNUZ()}),
    [](const auto& format) { return std::string(nameOf(format.param.type)); });

} // namespace
} // namespace gs
