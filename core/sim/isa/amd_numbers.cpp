#include "sim/isa/amd.h"
#include "sim/ops/arithmetic.h"

namespace gs::sim::amd {
namespace {

/// v_perm_b32: each byte of `picks` chooses a byte of both words, a sign or a constant.
uint32_t permuteBytes(uint32_t high, uint32_t low, uint32_t picks) {
  uint64_t both = uint64_t{high} << 32 | low;
  uint32_t result = 0;
  for (int i = 0; i < 32; i += 8) {
    uint32_t pick = picks >> i & 0xff;
    uint32_t byte = pick < 8    ? both >> 8 * pick
                    : pick < 12 ? -(both >> (16 * (pick - 8) + 15) & 1)
                                : -uint32_t{pick > 12};
    result |= (byte & 0xff) << i;
  }
  return result;
}

Value floatDot(Builder& b, const Call& call, Type element) {
  Value sum = convert(b, call[2], f32);
  for (int i = 0; i < 2; ++i)
    sum = arithmetic(b, "fma",
                     {convert(b, call[0].slice(2 * i, element), f32),
                      convert(b, call[1].slice(2 * i, element), f32), sum});
  return sum;
}

struct IntegerDot {
  int bits;
  bool leftSigned, rightSigned, sumSigned, clamps;

  uint32_t operator()(uint32_t left, uint32_t right, uint32_t start) const {
    auto element = [&](uint32_t word, int at, bool isSigned) -> int64_t {
      uint32_t top = word << (32 - bits - at);
      return isSigned ? int64_t{static_cast<int32_t>(top) >> (32 - bits)} : top >> (32 - bits);
    };
    int64_t sum = sumSigned ? int64_t{static_cast<int32_t>(start)} : start;
    for (int at = 0; at < 32; at += bits)
      sum += element(left, at, leftSigned) * element(right, at, rightSigned);
    int64_t least = sumSigned ? INT32_MIN : 0;
    return clamps ? std::clamp(sum, least, least + UINT32_MAX) : sum;
  }
};

std::optional<Value> dotCall(Builder& b, std::string_view name, const Call& call) {
  if (name == "fdot2")
    return floatDot(b, call, f16);
  if (name == "fdot2.f32.bf16" || name == "fdot2c.f32.bf16")
    return floatDot(b, call, bf16);
  int bits = name.ends_with('2') ? 16 : name.ends_with('4') ? 8 : 4;
  if (isAnyOf(name, {"sdot2", "sdot4", "sdot8", "udot2", "udot4", "udot8"})) {
    bool isSigned = name[0] == 's';
    return b.map(i32, IntegerDot{bits, isSigned, isSigned, isSigned, call.immediate(3) != 0},
                 call[0].as(i32), call[1].as(i32), call[2]);
  }
  if (name == "sudot4" || name == "sudot8")
    return b.map(i32,
                 IntegerDot{bits, call.immediate(0) != 0, call.immediate(2) != 0, true,
                            call.immediate(5) != 0},
                 call[1], call[3], call[4]);
  return std::nullopt;
}

/// What `fp8` or `bf8` means on this chip.
std::optional<ElementType> eightBitFloat(const Architecture& arch, std::string_view word) {
  if (word != "fp8" && word != "bf8")
    return std::nullopt;
  for (const Intrinsic& row : arch.intrinsics)
    if (isFloat(row.a) && bitsOf(row.a) == 8 && info(row.a).exponentBits == (word == "fp8" ? 4 : 5))
      return row.a;
  return std::nullopt;
}

/// cvt[.scalef32][.pk].TO.FROM, where one of the types has 8 bits.
std::optional<Value> convertCall(Builder& b, std::string_view name, const Call& call) {
  bool scaled = consume(name, "scalef32."), pair = consume(name, "pk.");
  if (scaled && b.arch.name != "gfx950")
    chipLacks(b, call.name);
  std::string_view to = name.substr(0, name.find('.')), from = name.substr(name.rfind('.') + 1);
  if (name.size() != to.size() + 1 + from.size())
    return std::nullopt;
  auto scaleBy = [&](std::string_view operation, const Value& value, size_t index) {
    if (!scaled)
      return value;
    Value power = arithmetic(b, "and", call[index].as(i32), 0x7f800000).as(f32);
    return arithmetic(b, operation, {value, power});
  };
  size_t last = call.arguments.size() - 1;
  if (auto type = eightBitFloat(b.arch, from); type && call.result.count == 1 + pair) {
    int first = last ? call.immediate(last) << pair : 0;
    Value value = decodeFloat(b, call[0].slice(first, i8.times(1 + pair)), *type);
    return convert(b, scaleBy("fmul", value, 1), call.result);
  }
  auto type = eightBitFloat(b.arch, to);
  if (!type || !pair || call.result.bytes() != 4)
    return std::nullopt;
  Value values = from == "f32" ? concatenate({call[scaled], call[scaled + 1]}).as(f32.times(2))
                               : convert(b, call[1], f32);
  Value bytes = encodeFloat(b, scaleBy("fdiv", values, last - 1), *type);
  const Value& old = call[scaled ? 0 : 2];
  return call.immediate(last) ? concatenate({old.as(i16), bytes})
                              : concatenate({bytes, old.slice(2, i16)});
}

} // namespace

std::optional<Value> numberCall(Builder& b, std::string_view name, const Call& call) {
  if (isAnyOf(name, {"exp2", "rcp", "sqrt", "tanh"}))
    return arithmetic(b, name, {call[0]});
  if (name == "rsq" || name == "log")
    return arithmetic(b, name == "rsq" ? "rsqrt" : "log2", {call[0]});
  if (name == "fmed3")
    return arithmetic(
        b, "maxnum",
        {arithmetic(b, "minnum", {call[0], call[1]}),
         arithmetic(b, "minnum", {arithmetic(b, "maxnum", {call[0], call[1]}), call[2]})});
  if (name == "perm")
    return b.map(
        i32, [](uint32_t x, uint32_t y, uint32_t picks) { return permuteBytes(x, y, picks); },
        call[0], call[1], call[2]);
  if (name == "cvt.pkrtz")
    return convertTowardZero(b, concatenate({call[0], call[1]}).as(f32.times(2)), f16);
  if (consume(name, "cvt."))
    return convertCall(b, name, call);
  return dotCall(b, name, call);
}

} // namespace gs::sim::amd
