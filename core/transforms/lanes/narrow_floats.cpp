#include "transforms/lanes/narrow_floats.h"

#include "transforms/lanes/bytes.h"

#include <cmath>

using namespace mlir;

namespace gs {
namespace {

using arith::CmpIPredicate;

/// Bit arithmetic on integers of one type.
class Bits {
public:
  Bits(Emitter& emit, Value like, int width)
      : type(vectorOf(emit.getIntegerType(width), elementCount(like.getType()))), emit(emit) {}

  Value of(int64_t number) { return emit.integer(type, number); }
  Value masked(Value value, int64_t mask) { return emit.make<arith::AndIOp>(value, of(mask)); }
  Value left(Value value, int count) { return emit.make<arith::ShLIOp>(value, of(count)); }
  Value right(Value value, int count) { return emit.make<arith::ShRUIOp>(value, of(count)); }
  Value plus(Value value, int64_t number) { return emit.make<arith::AddIOp>(value, of(number)); }
  Value join(Value a, Value b) { return emit.make<arith::OrIOp>(a, b); }
  Value is(Value value, CmpIPredicate predicate, int64_t number) {
    return emit.make<arith::CmpIOp>(predicate, value, of(number));
  }
  Value pick(Value condition, Value a, Value b) {
    return emit.make<arith::SelectOp>(condition, a, b);
  }

  Type type;

private:
  Emitter& emit;
};

constexpr int halfMantissaBits = 10, halfBias = 15, halfInfinity = 0x7C00;
constexpr int floatMantissaBits = 23, floatBias = 127, floatInfinity = 0x7F800000;

/// Each 16 bits of `high` hold a byte in their upper half. No step carries from one half into the
/// next, so a 32-bit instruction does two at once, and none compares.
Value decodeHighBytes(Emitter& emit, Value high, Type halves, const ElementInfo& type) {
  int width = static_cast<int>(getElementTypeOrSelf(high).getIntOrFloatBitWidth());
  Bits bits(emit, high, width);
  auto each = [&](int64_t half) { return width == 32 ? half << 16 | half : half; };
  constexpr int sign = 0x8000, magnitudes = 0x7F00, smallestByte = 0x100;
  Value magnitude = bits.masked(high, each(magnitudes));
  auto atLeast = [&](int least) { // as the sign bit
    return bits.masked(bits.plus(magnitude, each(sign - least)), each(sign));
  };
  // Laid into a half as they are, the bits give the value times a power of two, subnormals too.
  int shift = 8 + type.mantissaBits - halfMantissaBits;
  Value laid =
      bits.join(shift ? bits.right(magnitude, shift) : magnitude, bits.masked(high, each(sign)));
  // All ones but for the top bit of the exponent, which makes it a half's NaN.
  if (type.specials == Specials::NanAtTop)
    laid = bits.join(laid, bits.right(atLeast(magnitudes), 1));
  Value scale = emit.real(halves, std::ldexp(1.0, halfBias - type.exponentBias));
  if (type.exponentBias > halfBias) {
    // A half would read the top exponent as infinity, so that one is lowered and not scaled.
    Value step = bits.right(atLeast(halfInfinity), 15 - halfMantissaBits);
    laid = emit.make<arith::SubIOp>(laid, step);
    scale = emit.bitcast(emit.make<arith::AddIOp>(emit.bitcast(scale, bits.type), step), halves);
  }
  if (type.specials == Specials::NanAtMinusZero) {
    Value isNan = emit.make<arith::AndIOp>(
        high, emit.make<arith::XOrIOp>(atLeast(smallestByte), bits.of(each(sign))));
    laid = bits.join(
        laid, emit.make<arith::SubIOp>(isNan, bits.right(isNan, 15 - (halfMantissaBits - 1))));
  }
  return emit.make<arith::MulFOp>(emit.bitcast(laid, halves), scale);
}

Value decodeBytes(Emitter& emit, const Backend& backend, Value bytes, const ElementInfo& type,
                  Type wanted) {
  Type halves = vectorOf(emit.getF16Type(), elementCount(bytes.getType()));
  if (areWidenedAsWords(backend, bytes) && backend.convertsPairsOf(type.type)) {
    Type element;
    Value words = widenPairs(emit, bytes, [&](Value word, int pair) {
      Value converted = backend.convertPair(emit, word, pair, type.type, wanted.isF16());
      element = getElementTypeOrSelf(converted);
      return converted;
    });
    return emit.bitcast(words, vectorOf(element, elementCount(halves)));
  }
  Value high = raiseBytes(emit, backend, bytes);
  return type.specials == Specials::Ieee ? emit.bitcast(high, halves)
                                         : decodeHighBytes(emit, high, halves, type);
}

} // namespace

Value decodeFloat(Emitter& emit, const Backend& backend, Value value, ElementType type,
                  Type wanted) {
  if (type != ElementType::BF16)
    return decodeBytes(emit, backend, value, info(type), wanted);
  Bits bits(emit, value, 32);
  return emit.bitcast(bits.left(emit.make<arith::ExtUIOp>(bits.type, value), 16),
                      vectorOf(emit.getF32Type(), elementCount(value.getType())));
}

Value upperHalves(Emitter& emit, Value f32) {
  Bits bits(emit, f32, 32);
  return emit.make<arith::TruncIOp>(vectorOf(emit.getI16Type(), elementCount(f32.getType())),
                                    bits.right(emit.bitcast(f32, bits.type), 16));
}

Value encodeFloat(Emitter& emit, const Backend& backend, Value f32, ElementType element) {
  const ElementInfo& type = info(element);
  int64_t count = elementCount(f32.getType());
  Type carrier = vectorOf(emit.getIntegerType(type.bits), count);
  if (element == ElementType::BF16 && backend.hasBfloat())
    return emit.bitcast(emit.make<LLVM::FPTruncOp>(vectorOf(emit.getBF16Type(), count), f32),
                        carrier);

  Bits bits(emit, f32, 32);
  int dropped = floatMantissaBits - type.mantissaBits, signBit = 1 << (type.bits - 1);
  Value all = emit.bitcast(f32, bits.type), magnitude = bits.masked(all, 0x7FFFFFFF);
  int64_t rebias = int64_t{floatBias - type.exponentBias} << floatMantissaBits;
  Value odd = bits.masked(bits.right(magnitude, dropped), 1);
  Value code = bits.right(
      emit.make<arith::AddIOp>(bits.plus(magnitude, (1 << (dropped - 1)) - 1 - rebias), odd),
      dropped);
  if (rebias != 0) {
    // Adding a number whose last place is the smallest subnormal makes the FPU round.
    int exponent = 1 - type.exponentBias + dropped;
    Value sum = emit.make<arith::AddFOp>(emit.bitcast(magnitude, f32.getType()),
                                         emit.real(f32.getType(), std::ldexp(1.0, exponent)));
    Value subnormal = bits.plus(emit.bitcast(sum, bits.type),
                                -(int64_t{floatBias + exponent} << floatMantissaBits));
    code = bits.pick(bits.is(magnitude, CmpIPredicate::ult, rebias + (1 << floatMantissaBits)),
                     subnormal, code);
  }

  int infinity = ((1 << type.exponentBits) - 1) << type.mantissaBits;
  int firstSpecial = type.specials == Specials::Ieee       ? infinity
                     : type.specials == Specials::NanAtTop ? signBit - 1
                                                           : signBit;
  code = emit.make<arith::MinUIOp>(code, bits.of(firstSpecial));
  if (type.specials == Specials::Ieee)
    code = bits.pick(bits.is(magnitude, CmpIPredicate::ugt, floatInfinity), bits.of(signBit - 1),
                     code);
  Value withSign = bits.join(code, bits.masked(bits.right(all, 32 - type.bits), signBit));
  if (type.specials == Specials::NanAtMinusZero)
    withSign = bits.pick(bits.is(code, CmpIPredicate::eq, 0), code, withSign);
  return emit.make<arith::TruncIOp>(carrier, withSign);
}

} // namespace gs
