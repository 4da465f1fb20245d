#include "sim/ops/arithmetic.h"
#include "support/error.h"

namespace gs::sim {
namespace {

Type wordFor(Type type) {
  if (type.bits > 64)
    badInput("the simulator has no such arithmetic on integers of {} bits", type.bits);
  return integerType(type.bits > 32 ? 64 : 32, type.count);
}

/// On whole words. Division by zero and overlong shifts give some value, as on a GPU.
template <typename U>
std::optional<Value> onWords(Builder& b, std::string_view name, const Value& x, const Value& y) {
  using S = std::make_signed_t<U>;
  constexpr U bits = 8 * sizeof(U);
  auto with = [&](auto function) { return b.map(x.type, function, x, y); };
  if (name == "add")
    return with([](U p, U q) { return p + q; });
  if (name == "sub")
    return with([](U p, U q) { return p - q; });
  if (name == "mul")
    return with([](U p, U q) { return p * q; });
  if (name == "shl")
    return with([](U p, U q) { return p << q % bits; });
  if (name == "lshr")
    return with([](U p, U q) { return p >> q % bits; });
  if (name == "ashr")
    return with([](S p, U q) { return p >> q % bits; });
  if (name == "udiv")
    return with([](U p, U q) { return q ? p / q : ~U{0}; });
  if (name == "urem")
    return with([](U p, U q) { return q ? p % q : p; });
  if (name == "sdiv")
    return with([](S p, S q) -> U { return q == 0 || q == -1 ? -static_cast<U>(p) : p / q; });
  if (name == "srem")
    return with([](S p, S q) -> S { return q == 0 || q == -1 ? 0 : p % q; });
  if (name == "umin")
    return with([](U p, U q) -> U { return std::min(p, q); });
  if (name == "umax")
    return with([](U p, U q) -> U { return std::max(p, q); });
  if (name == "smin")
    return with([](S p, S q) -> S { return std::min(p, q); });
  if (name == "smax")
    return with([](S p, S q) -> S { return std::max(p, q); });
  return std::nullopt;
}

/// Bitwise operations take a vector word by word, whatever its elements.
Value bitwise(Builder& b, std::string_view name, const Value& x, const Value& y) {
  if (x.type.bits == 1 && x.type.count == 1) {
    if (x.known() && y.known())
      return constant(i1, name == "and"  ? *x.known() & *y.known()
                          : name == "or" ? *x.known() | *y.known()
                                         : *x.known() ^ *y.known());
    if (x.known())
      return bitwise(b, name, y, x);
    if (y.known() && name != "xor")
      return (name == "and") == (y.known() == 1) ? x : y;
  }
  Type words = i32.times((x.bytes.size() + 3) / 4);
  auto with = [&](auto function) {
    return b.map(words, function, x.as(words), y.as(words)).as(x.type);
  };
  if (name == "and")
    return with([](uint32_t p, uint32_t q) { return p & q; });
  if (name == "or")
    return with([](uint32_t p, uint32_t q) { return p | q; });
  return with([](uint32_t p, uint32_t q) { return p ^ q; });
}

/// A shift by whole bytes only renames them, at any width.
std::optional<Value> shiftBytes(std::string_view name, const Value& x, const Value& y) {
  if ((name != "shl" && name != "lshr") || x.type.count != 1 || x.type.bits <= 64 ||
      x.type.bits % 8)
    return std::nullopt;
  std::optional<uint64_t> distance = y.as(i32).known();
  if (!distance || *distance % 8 || *distance >= x.type.bits)
    return std::nullopt;
  if (name == "lshr")
    return x.slice(*distance / 8, x.type);
  return concatenate({constant(i8.times(*distance / 8), 0), x}).as(x.type);
}

std::optional<Value> countOrReverseBits(Builder& b, std::string_view name, const Value& x) {
  auto with = [&](auto function) {
    wordFor(x.type);
    return b.map(x.type, function, x, constant(i32, x.type.bits));
  };
  if (name == "ctpop")
    return with([](uint64_t p, uint32_t) -> uint64_t { return std::popcount(p); });
  if (name == "ctlz")
    return with([](uint64_t p, uint32_t bits) -> uint64_t { return bits - std::bit_width(p); });
  if (name == "cttz")
    return with(
        [](uint64_t p, uint32_t bits) -> uint64_t { return p ? std::countr_zero(p) : bits; });
  if (name == "bitreverse")
    return with([](uint64_t p, uint32_t bits) -> uint64_t {
      return __builtin_bitreverse64(p) >> (64 - bits);
    });
  if (name == "bswap")
    return with(
        [](uint64_t p, uint32_t bits) -> uint64_t { return __builtin_bswap64(p) >> (64 - bits); });
  return std::nullopt;
}

Value funnelShift(Builder& b, bool left, std::span<const Value> operands) {
  Type type = operands[0].type;
  auto shift = [left, bits = type.bits](uint64_t high, uint64_t low, uint64_t amount) -> uint64_t {
    int distance = amount % bits;
    if (distance == 0)
      return left ? high : low;
    int up = left ? distance : bits - distance;
    return high << up | low >> (bits - up);
  };
  wordFor(type);
  return resize(b, b.map(i64.times(type.count), shift, operands[0], operands[1], operands[2]),
                type);
}

/// `name` is one of [su]{add,sub}.sat.
Value saturating(Builder& b, std::string_view name, const Value& x, const Value& y) {
  bool isSigned = name[0] == 's', adds = name[1] == 'a';
  Type wide = i64.times(x.type.count);
  auto clamped = [=, bits = x.type.bits](uint64_t p, uint64_t q) -> uint64_t {
    auto widen = [&](uint64_t v) { return isSigned ? __int128{static_cast<int64_t>(v)} : v; };
    __int128 limit = __int128{1} << (bits - isSigned);
    return std::clamp(adds ? widen(p) + widen(q) : widen(p) - widen(q), isSigned ? -limit : 0,
                      limit - 1);
  };
  return resize(b, b.map(wide, clamped, resize(b, x, wide, isSigned), resize(b, y, wide, isSigned)),
                x.type);
}

template <typename U>
Value compareWords(Builder& b, std::string_view predicate, const Value& x, const Value& y) {
  if (predicate.ends_with("gt") || predicate.ends_with("ge"))
    return compareWords<U>(b, std::string{predicate[0], 'l', predicate[2]}, y, x);
  using S = std::make_signed_t<U>;
  auto with = [&](auto function) { return b.map(i1.times(x.type.count), function, x, y); };
  if (predicate == "eq")
    return with([](U p, U q) { return p == q; });
  if (predicate == "ne")
    return with([](U p, U q) { return p != q; });
  if (predicate == "ult")
    return with([](U p, U q) { return p < q; });
  if (predicate == "ule")
    return with([](U p, U q) { return p <= q; });
  if (predicate == "slt")
    return with([](S p, S q) { return p < q; });
  if (predicate == "sle")
    return with([](S p, S q) { return p <= q; });
  badInput("the simulator does not know the comparison {}", predicate);
}

} // namespace

std::optional<Value> integerArithmetic(Builder& b, std::string_view name,
                                       std::span<const Value> operands) {
  const Value& x = operands[0];
  if (name == "abs")
    return arithmetic(b, "smax", {x, arithmetic(b, "sub", {constant(x.type, 0), x})});
  if (std::optional<Value> result = countOrReverseBits(b, name, x); result || operands.size() < 2)
    return result;

  const Value& y = operands[1];
  if (name == "and" || name == "or" || name == "xor")
    return bitwise(b, name, x, y);
  if (name == "fshl" || name == "fshr")
    return funnelShift(b, name == "fshl", operands);
  if (name == "uadd.sat" || name == "usub.sat" || name == "sadd.sat" || name == "ssub.sat")
    return saturating(b, name, x, y);
  if (std::optional<Value> shifted = shiftBytes(name, x, y))
    return shifted;

  bool isSigned =
      name == "ashr" || name == "sdiv" || name == "srem" || name == "smin" || name == "smax";
  Type word = wordFor(x.type);
  Value p = resize(b, x, word, isSigned), q = resize(b, y, word, isSigned);
  std::optional<Value> result =
      word.bits == 64 ? onWords<uint64_t>(b, name, p, q) : onWords<uint32_t>(b, name, p, q);
  return result ? std::optional(resize(b, *result, x.type)) : std::nullopt;
}

Value compareIntegers(Builder& b, std::string_view predicate, const Value& left,
                      const Value& right) {
  Type word = wordFor(left.type);
  bool isSigned = predicate[0] == 's';
  Value x = resize(b, left, word, isSigned), y = resize(b, right, word, isSigned);
  return word.bits == 64 ? compareWords<uint64_t>(b, predicate, x, y)
                         : compareWords<uint32_t>(b, predicate, x, y);
}

Value arithmetic(Builder& b, std::string_view name, std::initializer_list<Value> operands) {
  std::optional<Value> result = tryArithmetic(b, name, {operands.begin(), operands.size()});
  if (!result)
    badInput("the simulator does not know {} on this type", name);
  return *result;
}

Value arithmetic(Builder& b, std::string_view name, const Value& left, uint64_t right) {
  return arithmetic(b, name, {left, constant(left.type, right)});
}

Value select(Builder& b, const Value& condition, const Value& ifTrue, const Value& ifFalse) {
  if (condition.type.count > 1)
    return vectorOf(ifTrue.type, [&](int i) {
      return select(b, condition.element(i), ifTrue.element(i), ifFalse.element(i));
    });
  if (std::optional<uint64_t> known = condition.known())
    return *known ? ifTrue : ifFalse;
  Type words = i32.times((ifTrue.bytes.size() + 3) / 4);
  auto pick = [](uint32_t which, uint32_t p, uint32_t q) { return which ? p : q; };
  return b.map(words, pick, condition, ifTrue.as(words), ifFalse.as(words)).as(ifTrue.type);
}

Value resize(Builder& b, const Value& value, Type to, bool isSigned) {
  int from = value.type.bits;
  to = to.times(value.type.count);
  if (isSigned && to.bits > from) {
    if (std::optional<uint64_t> known = value.known(); known && to.count == 1 && to.bits <= 64)
      return constant(to, static_cast<int64_t>(*known << (64 - from)) >> (64 - from));
    Type word = wordFor(to);
    auto extend32 = [up = 32 - from](uint32_t p) { return static_cast<int32_t>(p << up) >> up; };
    auto extend64 = [up = 64 - from](uint64_t p) { return static_cast<int64_t>(p << up) >> up; };
    return resize(b, word.bits == 32 ? b.map(word, extend32, value) : b.map(word, extend64, value),
                  to);
  }
  Value result = vectorOf(to, [&](int i) { return value.element(i); });
  if (to.bits < from && to.bits % 8)
    return bitwise(b, "and", result.as(i8.times(to.bytes())), constant(to, ~uint64_t{0})).as(to);
  return result;
}

Value bitCast(Builder& b, const Value& value, Type to) {
  int from = value.type.bits;
  if ((from % 8 == 0 && to.bits % 8 == 0) || from == to.bits)
    return value.as(to);
  Type source = wordFor(value.type).element(), target = wordFor(to).element();
  Type word = source.bits > target.bits ? source : target;
  return vectorOf(to, [&](int i) {
    Value bits = constant(word, 0);
    for (int j = i * to.bits / from; j * from < (i + 1) * to.bits; ++j) {
      int up = j * from - i * to.bits;
      Value part = arithmetic(b, up < 0 ? "lshr" : "shl", value.element(j).as(word), std::abs(up));
      bits = bitwise(b, "or", bits, part);
    }
    return resize(b, bits, to);
  });
}

} // namespace gs::sim
