#include "sim/ops/access_parts.h"
#include "sim/ops/narrow_float.h"
#include "support/error.h"

namespace gs::sim {
namespace {

using Combine = std::function<uint64_t(uint64_t old, uint64_t operand)>;

Combine floatUpdate(std::string_view operation, Type type) {
  double (*function)(double, double) = nullptr;
  if (operation == "fadd")
    function = [](double x, double y) { return x + y; };
  else if (operation == "fsub")
    function = [](double x, double y) { return x - y; };
  else if (operation == "fmax")
    function = fmax;
  else if (operation == "fmin")
    function = fmin;
  else
    return {};
  NarrowFloat narrow(type.kind == Type::Kind::BFloat ? ElementType::BF16 : ElementType::F16);
  return [=](uint64_t x, uint64_t y) -> uint64_t {
    if (type.bits == 64)
      return std::bit_cast<uint64_t>(function(std::bit_cast<double>(x), std::bit_cast<double>(y)));
    if (type.bits == 16)
      return narrow.encode(function(narrow.decode(x), narrow.decode(y)));
    return std::bit_cast<uint32_t, float>(
        function(std::bit_cast<float, uint32_t>(x), std::bit_cast<float, uint32_t>(y)));
  };
}

Combine updateOf(std::string_view operation, Type type) {
  if (operation == "xchg" || operation == "cmpxchg")
    return [](uint64_t, uint64_t y) { return y; };
  if (type.isFloat())
    return floatUpdate(operation, type);
  if (operation == "add")
    return std::plus();
  if (operation == "sub")
    return std::minus();
  if (operation == "and")
    return std::bit_and();
  if (operation == "or")
    return std::bit_or();
  if (operation == "xor")
    return std::bit_xor();
  if (operation != "max" && operation != "min" && operation != "umax" && operation != "umin")
    return {};
  uint64_t sign = operation[0] == 'u' ? 0 : uint64_t{1} << (type.bits - 1);
  return [sign, larger = operation.ends_with("max")](uint64_t x, uint64_t y) {
    return ((x ^ sign) > (y ^ sign)) == larger ? x : y;
  };
}

struct Atomic {
  Piece piece;
  bool isShared = false;
  bool compares = false;
  int elementBytes = 0;
  Combine combine;

  void operator()(Subgroup& s) const {
    LaneData operands, expected, old{};
    int first = isShared ? 1 : Piece::globalInputs;
    fromRows(s, first, piece.bytes, operands);
    if (compares)
      fromRows(s, first + s.op->outputs, piece.bytes, expected);
    auto update = [&](int lane, std::byte* memory, int bytes) {
      copyBytes(old.of(lane), memory, bytes);
      if (compares && std::memcmp(memory, expected.of(lane), bytes) != 0)
        return;
      for (int at = 0; at + elementBytes <= bytes; at += elementBytes) {
        uint64_t x = 0, y = 0;
        copyBytes(reinterpret_cast<std::byte*>(&x), memory + at, elementBytes);
        copyBytes(reinterpret_cast<std::byte*>(&y), operands.of(lane) + at, elementBytes);
        x = combine(x, y);
        copyBytes(memory + at, reinterpret_cast<std::byte*>(&x), elementBytes);
      }
    };
    if (isShared) {
      forEachLane(perform(s, piece.shared(s, Event::Kind::Atomic)),
                  [&](int lane) { update(lane, &s.workgroup.shared[s.in(0)[lane]], piece.bytes); });
    } else {
      GlobalAccess access = piece.global(s, Direction::Write);
      std::scoped_lock lock(s.workgroup.arguments.atomics);
      forEachLane(access.lanes,
                  [&](int lane) { update(lane, access.host[lane], access.sizes[lane]); });
    }
    toRows(s, piece.bytes, [&](int lane) { return old.of(lane); });
  }
};

} // namespace

Value atomic(Builder& b, std::string_view operation, const Pointer& at, const Value& operand,
             const std::optional<Value>& expected) {
  if (at.space == Pointer::Space::Generic)
    return inEitherSpace(
        b, at, [&](const Pointer& p) { return atomic(b, operation, p, operand, expected); });
  Type type = operand.type;
  int bytes = type.bytes();
  Combine combine = type.bits <= 64 ? updateOf(operation, type) : nullptr;
  if (!combine || bytes > maxAccessBytes || !std::has_single_bit<unsigned>(bytes))
    badInput("the simulator does not know the atomic operation {} on this type", operation);
  Piece piece{0, bytes, bytes, bytes};
  return b.emit(type, inputsOf(b, at, piece, {operand, expected.value_or(operand).as(type)}),
                Atomic{piece, at.space == Pointer::Space::Shared, expected.has_value(),
                       type.elementBytes(), combine});
}

} // namespace gs::sim
