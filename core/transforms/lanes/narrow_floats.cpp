#include "transforms/lanes/narrow_floats.h"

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

constexpr int halfMantissaBits = 10, halfBias = 15, halfNan = 0x7E00;
constexpr int floatMantissaBits = 23, floatBias = 127, floatInfinity = 0x7F800000;

Value decodeByte(Emitter& emit, Value byte, const ElementInfo& type) {
  Bits bits(emit, byte, 16);
  Type half = vectorOf(emit.getF16Type(), elementCount(byte.getType()));
  Value wide = emit.make<arith::ExtUIOp>(bits.type, byte);
  if (type.specials == Specials::Ieee)
    return emit.bitcast(bits.left(wide, 8), half);

  // Laid into a half as they are, the bits give the value times a power of two, subnormals too.
  Value magnitude = bits.masked(wide, 0x7F), sign = bits.left(bits.masked(wide, 0x80), 8);
  int shift = halfMantissaBits - type.mantissaBits;
  Value laid = bits.join(bits.left(magnitude, shift), sign);
  Value scale = emit.real(half, std::ldexp(1.0, halfBias - type.exponentBias));
  Value value = emit.bitcast(emit.make<arith::MulFOp>(emit.bitcast(laid, half), scale), bits.type);
  // With a half's five exponent bits, the top exponent would have read as infinity.
  if (type.exponentBias > halfBias)
    value = bits.pick(bits.is(magnitude, CmpIPredicate::uge, 31 << type.mantissaBits),
                      bits.plus(laid, -(1 << halfMantissaBits)), value);
  Value isNan = type.specials == Specials::NanAtTop ? bits.is(magnitude, CmpIPredicate::eq, 0x7F)
                                                    : bits.is(wide, CmpIPredicate::eq, 0x80);
  return emit.bitcast(bits.pick(isNan, bits.of(halfNan), value), half);
}

} // namespace

Value decodeFloat(Emitter& emit, Value value, ElementType type) {
  if (type != ElementType::BF16)
    return decodeByte(emit, value, info(type));
  Bits bits(emit, value, 32);
  return emit.bitcast(bits.left(emit.make<arith::ExtUIOp>(bits.type, value), 16),
                      vectorOf(emit.getF32Type(), elementCount(value.getType())));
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
