#include "sim/ops/arithmetic.h"
#include "sim/ops/fragment.h"
#include "support/error.h"

namespace gs::sim {
namespace {

/// The whole of a kernel without matrix instructions, so it gets the host's own FMA.
GS_HOST_SIMD void fusedMultiplyAdd(Subgroup& s) {
  const uint32_t *x = s.in(0), *y = s.in(1), *z = s.in(2);
  uint32_t* __restrict out = s.out(0);
#pragma clang loop interleave(disable) unroll(disable)
  for (int lane = 0, lanes = s.lanes; lane < lanes; ++lane)
    out[lane] = std::bit_cast<uint32_t>(std::fma(std::bit_cast<float>(x[lane]),
                                                 std::bit_cast<float>(y[lane]),
                                                 std::bit_cast<float>(z[lane])));
}

using Unary = double (*)(double);
using Binary = double (*)(double, double);

template <typename Function>
Function lookUp(std::span<const std::pair<std::string_view, Function>> table,
                std::string_view name) {
  auto entry = std::ranges::find(table, name, &std::pair<std::string_view, Function>::first);
  return entry == table.end() ? nullptr : entry->second;
}

/// Functions that are rare in a main loop go through f64, lane by lane.
std::optional<Value> libraryFunction(Builder& b, std::string_view name,
                                     std::span<const Value> operands) {
  static constexpr std::pair<std::string_view, Unary> unary[] = {
      {"sqrt", sqrt},
      {"floor", floor},
      {"ceil", ceil},
      {"trunc", trunc},
      {"round", round},
      {"rint", rint},
      {"nearbyint", rint},
      {"roundeven", rint},
      {"exp", exp},
      {"exp2", exp2},
      {"log", log},
      {"log2", log2},
      {"log10", log10},
      {"sin", sin},
      {"cos", cos},
      {"tan", tan},
      {"tanh", tanh},
      {"erf", erf},
      {"exp10", [](double x) { return std::pow(10.0, x); }},
      {"rcp", [](double x) { return 1 / x; }},
      {"rsqrt", [](double x) { return 1 / std::sqrt(x); }},
      {"canonicalize", [](double x) { return x; }}};
  static constexpr std::pair<std::string_view, Binary> binary[] = {{"frem", fmod}, {"pow", pow}};

  Type type = operands[0].type, wide = f64.times(type.count);
  auto operand = [&](int i) { return convert(b, operands[i], f64); };
  if (Unary function = lookUp<Unary>(unary, name))
    return convert(b, b.map(wide, [function](double x) { return function(x); }, operand(0)), type);
  if (operands.size() != 2)
    return std::nullopt;
  Binary function = lookUp<Binary>(binary, name);
  if (name == "powi")
    function = pow;
  if (name == "ldexp")
    function = [](double x, double n) { return std::ldexp(x, std::clamp(n, -1e4, 1e4)); };
  if (!function)
    return std::nullopt;
  auto call = [function](double x, double y) { return function(x, y); };
  return convert(b, b.map(wide, call, operand(0), operand(1)), type);
}

template <typename F>
std::optional<Value> binaryOperation(Builder& b, std::string_view name, const Value& x,
                                     const Value& y) {
  auto with = [&](auto function) {
    Type wide = (sizeof(F) == 8 ? f64 : f32).times(x.type.count);
    return convert(b, b.map(wide, function, convert(b, x, wide), convert(b, y, wide)), x.type);
  };
  static constexpr auto smaller = [](F p, F q) {
    return p < q || (p == q && std::signbit(p)) ? p : q;
  };
  static constexpr auto larger = [](F p, F q) {
    return p > q || (p == q && std::signbit(q)) ? p : q;
  };
  if (name == "fadd")
    return with([](F p, F q) { return p + q; });
  if (name == "fsub")
    return with([](F p, F q) { return p - q; });
  if (name == "fmul")
    return with([](F p, F q) { return p * q; });
  if (name == "fdiv")
    return with([](F p, F q) { return p / q; });
  if (name == "minnum" || name == "minimumnum")
    return with([](F p, F q) { return std::isnan(q) ? p : smaller(p, q); });
  if (name == "maxnum" || name == "maximumnum")
    return with([](F p, F q) { return std::isnan(q) ? p : larger(p, q); });
  if (name == "minimum")
    return with([](F p, F q) { return std::isnan(p) ? p : smaller(p, q); });
  if (name == "maximum")
    return with([](F p, F q) { return std::isnan(p) ? p : larger(p, q); });
  return std::nullopt;
}

Value multiplyAdd(Builder& b, std::span<const Value> operands) {
  Type type = operands[0].type;
  if (type.bits == 32)
    return b.mapElements(
        type, [](Subgroup& s, const void*) { fusedMultiplyAdd(s); }, nullptr,
        {operands[0], operands[1], operands[2]}, std::array{4, 4, 4}, 4);
  auto fused = [](double x, double y, double z) { return std::fma(x, y, z); };
  return convert(b,
                 b.map(f64.times(type.count), fused, convert(b, operands[0], f64),
                       convert(b, operands[1], f64), convert(b, operands[2], f64)),
                 type);
}

std::optional<Value> floatArithmetic(Builder& b, std::string_view name,
                                     std::span<const Value> operands) {
  const Value& x = operands[0];
  uint64_t sign = uint64_t{1} << (x.type.bits - 1);
  auto onBits = [&](std::string_view operation, const Value& p, const Value& q) {
    return *integerArithmetic(b, operation, std::array{p, q});
  };
  if (name == "fneg")
    return onBits("xor", x, constant(x.type, sign));
  if (name == "fabs")
    return onBits("and", x, constant(x.type, ~sign));
  if (name == "copysign" && operands.size() == 2)
    return onBits("or", arithmetic(b, "fabs", {x}),
                  onBits("and", operands[1], constant(x.type, sign)));
  if ((name == "fma" || name == "fmuladd") && operands.size() == 3)
    return multiplyAdd(b, operands);
  if (operands.size() == 2)
    if (auto result = x.type.bits == 64 ? binaryOperation<double>(b, name, x, operands[1])
                                        : binaryOperation<float>(b, name, x, operands[1]))
      return result;
  return libraryFunction(b, name, operands);
}

/// Truncates, and sets the last bit if that lost anything, so that a second rounding to a narrower
/// type gives what a single one would.
float roundToOdd(double value) {
  auto nearest = static_cast<float>(value);
  auto bits = std::bit_cast<uint32_t>(nearest);
  if (nearest != value && !std::isnan(value))
    bits = (bits - (std::abs(nearest) > std::abs(value))) | 1;
  return std::bit_cast<float>(bits);
}

Value integerToFloat(Builder& b, const Value& value, Type to, bool isSigned) {
  auto from = [&]<typename T>(T, Type wide) {
    Value integer = resize(b, value, integerType(8 * sizeof(T)), isSigned);
    if (wide.bits == 32)
      return b.map(wide, [](T p) { return static_cast<float>(p); }, integer);
    return b.map(wide, [](T p) { return static_cast<double>(p); }, integer);
  };
  bool single = to.bits == 32 || (to.bits == 16 && value.type.bits <= 16);
  Type wide = (single ? f32 : f64).times(to.count);
  Value result = value.type.bits + !isSigned <= 32 ? from(int32_t{}, wide)
                 : isSigned                        ? from(int64_t{}, wide)
                                                   : from(uint64_t{}, wide);
  return convert(b, result, to);
}

Value floatToInteger(Builder& b, const Value& value, Type to, bool isSigned) {
  uint64_t highest = ~uint64_t{0} >> (64 - to.bits) >> isSigned;
  double limit = std::ldexp(1.0, to.bits - isSigned);
  auto saturate = [=](double x) -> uint64_t {
    if (std::isnan(x) || (x < 0 && !isSigned))
      return 0;
    if (x >= limit || x <= -limit)
      return x > 0 ? highest : ~highest;
    return x < 0 ? static_cast<int64_t>(x) : static_cast<uint64_t>(x);
  };
  return resize(b, b.map(i64.times(to.count), saturate, convert(b, value, f64)), to);
}

} // namespace

std::optional<Value> tryArithmetic(Builder& b, std::string_view name,
                                   std::span<const Value> operands) {
  if (operands.empty())
    return std::nullopt;
  return operands[0].type.isFloat() ? floatArithmetic(b, name, operands)
                                    : integerArithmetic(b, name, operands);
}

Value compare(Builder& b, std::string_view predicate, const Value& left, const Value& right) {
  if (!left.type.isFloat())
    return compareIntegers(b, predicate, left, right);
  // The position in this list has a bit for each outcome that satisfies the predicate.
  static constexpr std::string_view predicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole",
                                                    "one",   "ord", "uno", "ueq", "ugt", "uge",
                                                    "ult",   "ule", "une", "true"};
  uint32_t accepted = std::ranges::find(predicates, predicate) - predicates;
  if (accepted == std::size(predicates))
    badInput("the simulator does not know the comparison {}", predicate);
  auto in = [&]<typename F>(F, Type wide) {
    auto test = [accepted](F x, F y) {
      return (accepted & (x == y ? 1 : x > y ? 2 : x < y ? 4 : 8)) != 0;
    };
    return b.map(i1.times(left.type.count), test, convert(b, left, wide), convert(b, right, wide));
  };
  return left.type.bits == 64 ? in(0.0, f64) : in(0.0F, f32);
}

Value decodeFloat(Builder& b, const Value& bits, ElementType type) {
  Type result = f32.times(bits.type.count);
  if (type == ElementType::BF16)
    return vectorOf(result,
                    [&](int i) { return concatenate({constant(i16, 0), bits.element(i)}); });
  auto decode = [](Subgroup& s, const void* decoder) {
    static_cast<const ElementDecoder*>(decoder)->decode(s.in(0), 0, s.lanes, s.out(0));
  };
  const ElementDecoder* decoder =
      b.keepOnce(fmt::format("decode {}", nameOf(type)), [&] { return ElementDecoder(type); });
  return b.mapElements(result, decode, decoder, {bits}, std::array{4}, 4);
}

Value encodeFloat(Builder& b, const Value& value, ElementType type, bool saturates) {
  auto encode = [&](bool clamped) {
    auto one = [format = NarrowFloat(type, clamped)](float x) { return format.encode(x); };
    return b.map(integerType(bitsOf(type), value.type.count), one, value);
  };
  if (saturates || !b.clampsOverflow || type == ElementType::BF16)
    return encode(saturates);
  Value isFinite =
      b.map(i1.times(value.type.count), [](float x) { return std::isfinite(x); }, value);
  return select(b, isFinite, encode(true), encode(false));
}

Value convertTowardZero(Builder& b, const Value& value, Type to) {
  Value nearest = convert(b, value, to);
  auto stepBack = [](uint32_t bits, float rounded, float exact) -> uint32_t {
    return bits - (std::abs(rounded) > std::abs(exact));
  };
  return b.map(nearest.type, stepBack, nearest, convert(b, nearest, f32), value);
}

Value convert(Builder& b, const Value& value, Type to, bool isSigned) {
  Type from = value.type;
  to = to.times(from.count);
  if (from == to)
    return value;
  if (from.bits > 64 || to.bits > 64)
    badInput("the simulator converts numbers of at most 64 bits");
  if (!from.isFloat())
    return integerToFloat(b, value, to, isSigned);
  if (!to.isFloat())
    return floatToInteger(b, value, to, isSigned);

  auto narrow = [](Type type) {
    return type.kind == Type::Kind::BFloat ? ElementType::BF16 : ElementType::F16;
  };
  Type single = f32.times(from.count);
  if (from.bits == 16)
    return convert(b, decodeFloat(b, value, narrow(from)), to);
  if (to.bits == 64)
    return b.map(to, [](float x) -> double { return x; }, value);
  if (to.bits == 32)
    return b.map(to, [](double x) { return static_cast<float>(x); }, value);
  Value source =
      from.bits == 64 ? b.map(single, [](double x) { return roundToOdd(x); }, value) : value;
  return encodeFloat(b, source, narrow(to)).as(to);
}

} // namespace gs::sim
