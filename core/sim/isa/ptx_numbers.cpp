#include "sim/isa/ptx.h"
#include "sim/ops/arithmetic.h"
#include "sim/ops/memory.h"
#include "support/error.h"
#include "support/text.h"

namespace gs::sim::ptx {
namespace {

bool hasAny(const Instruction& instruction, std::initializer_list<std::string_view> modifiers) {
  return std::ranges::any_of(modifiers, [&](std::string_view m) { return instruction.has(m); });
}

bool isEightBitFloat(std::string_view name) {
  return name.starts_with('e');
}

/// Rounds an f32 to tf32's precision: ties away from zero, ties to even, or toward zero.
Value roundToTf32(Builder& b, const Instruction& instruction, const Value& value) {
  auto round = [away = instruction.has("rna"), even = instruction.has("rn")](uint32_t bits) {
    bool isFinite = (~bits & 0x7f800000) != 0;
    uint32_t step = away ? 0x1000 : even ? 0xfff + (bits >> 13 & 1) : 0;
    return isFinite ? (bits + step) & 0xffffe000 : bits;
  };
  return b.map(f32, round, value);
}

std::optional<Value> convertNumber(Builder& b, const Instruction& instruction) {
  std::string_view toName = instruction.typeName(1), fromName = instruction.typeName(0);
  Type to = typeOf(toName), from = typeOf(fromName);
  Value value = instruction.value(1, from);
  if (to.count > from.count) // the first source goes to the upper half
    value = concatenate({instruction.value(2, from), value}).as(from.times(2));
  if (isEightBitFloat(fromName))
    value = decodeFloat(b, value, elementTypeOf(fromName.substr(0, 4)));
  if (hasAny(instruction, {"rm", "rp", "rs", "sat"}))
    return std::nullopt;
  if (!value.type.isFloat())
    return to.isFloat() ? convert(b, value, to, fromName[0] == 's')
                        : resize(b, value, to, fromName[0] == 's');

  static constexpr std::pair<std::string_view, std::string_view> toWhole[] = {
      {"rni", "rint"}, {"rzi", "trunc"}, {"rmi", "floor"}, {"rpi", "ceil"}};
  for (auto [modifier, function] : toWhole)
    if (instruction.has(modifier))
      value = arithmetic(b, function, {value});
  if (instruction.has("relu"))
    value = arithmetic(b, "maximum", value, 0);
  if (toName == "tf32")
    return roundToTf32(b, instruction, value);
  if (isEightBitFloat(toName))
    return encodeFloat(b, convert(b, value, f32), elementTypeOf(toName.substr(0, 4)), true);
  if (instruction.has("rz"))
    return to.bits == 16 ? std::optional(convertTowardZero(b, convert(b, value, f32), to))
                         : std::nullopt;
  if (instruction.has("satfinite"))
    return encodeFloat(b, convert(b, value, f32),
                       to.element() == f16 ? ElementType::F16 : ElementType::BF16, true);
  return convert(b, value, to, toName[0] == 's');
}

std::optional<Value> setPredicate(Builder& b, const Instruction& instruction) {
  if (instruction.operands.size() != 3 || instruction[0].size() != 1)
    return std::nullopt;
  Type type = typeOf(instruction.typeName());
  std::string_view word = split(instruction.opcode, ".")[1];
  static const std::map<std::string_view, std::string_view> named = {
      {"lo", "ult"},  {"ls", "ule"},  {"hi", "ugt"},  {"hs", "uge"},
      {"num", "ord"}, {"nan", "uno"}, {"equ", "ueq"}, {"neu", "une"},
      {"ltu", "ult"}, {"leu", "ule"}, {"gtu", "ugt"}, {"geu", "uge"}};
  std::string predicate(word);
  if (auto entry = named.find(word); entry != named.end())
    predicate = entry->second;
  else if (type.isFloat())
    predicate.insert(0, "o");
  else if (word != "eq" && word != "ne")
    predicate.insert(0, 1, instruction.typeName()[0]);
  return compare(b, predicate, instruction.value(1, type), instruction.value(2, type));
}

std::optional<Value> onBits(Builder& b, const Instruction& instruction) {
  auto word = [&](size_t index) { return instruction.value(index, i32); };
  if (instruction.opcode == "prmt.b32") {
    auto permute = [](uint64_t both, uint32_t picks) {
      uint32_t result = 0;
      for (int i = 0; i < 4; ++i, picks >>= 4) {
        uint32_t byte = both >> 8 * (picks & 7) & 0xff;
        result |= (picks & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
      }
      return result;
    };
    return b.map(i32, permute, concatenate({word(1), word(2)}).as(i64), word(3));
  }
  if (instruction.opcode == "lop3.b32") {
    auto lookUp = [table = instruction.immediate(4)](uint32_t x, uint32_t y, uint32_t z) {
      uint32_t result = 0;
      for (int row = 0; row < 8; ++row)
        if (table >> row & 1)
          result |= (row & 4 ? x : ~x) & (row & 2 ? y : ~y) & (row & 1 ? z : ~z);
      return result;
    };
    return b.map(i32, lookUp, word(1), word(2), word(3));
  }
  if (instruction.opcode == "bfe.u32") {
    auto extract = [](uint32_t x, uint32_t start, uint32_t length) -> uint32_t {
      return uint64_t{x} >> std::min(start & 0xff, 32U) & firstLanes(length & 0xff);
    };
    return b.map(i32, extract, word(1), word(2), word(3));
  }
  return std::nullopt;
}

std::optional<Value> onFloats(Builder& b, const Instruction& instruction, std::vector<Value> in) {
  static const std::map<std::string_view, std::string_view> names = {
      {"add", "fadd"},   {"sub", "fsub"},   {"mul", "fmul"}, {"div", "fdiv"},
      {"mad", "fma"},    {"neg", "fneg"},   {"abs", "fabs"}, {"ex2", "exp2"},
      {"min", "minnum"}, {"max", "maxnum"}, {"lg2", "log2"}};
  if (hasAny(instruction, {"rz", "rm", "rp", "sat", "relu", "xorsign"}))
    return std::nullopt;
  std::string_view name = instruction.name();
  if (instruction.has("NaN"))
    name = name == "min" ? "minimum" : "maximum";
  else if (auto entry = names.find(name); entry != names.end())
    name = entry->second;
  auto flushed = [&](const Value& value) {
    if (!instruction.has("ftz") || value.type != f32)
      return value;
    return b.map(f32, [](uint32_t x) { return x & 0x7f800000 ? x : x & 0x80000000; }, value);
  };
  std::ranges::transform(in, in.begin(), flushed);
  std::optional<Value> result = tryArithmetic(b, name, in);
  return result ? std::optional(flushed(*result)) : std::nullopt;
}

std::optional<Value> onIntegers(Builder& b, const Instruction& instruction,
                                const std::vector<Value>& in) {
  std::string_view name = instruction.name();
  bool isSigned = instruction.typeName()[0] == 's';
  Type type = in[0].type, wide = integerType(2 * type.bits);
  if (hasAny(instruction, {"sat", "cc", "relu"}))
    return std::nullopt;
  if (name == "not")
    return arithmetic(b, "xor", in[0], ~uint64_t{0});
  if (name == "neg")
    return arithmetic(b, "sub", {constant(type, 0), in[0]});
  if (in.size() < 2)
    return name == "abs" ? tryArithmetic(b, name, in) : std::nullopt;
  if (name == "mul" || name == "mad") {
    Type exact = instruction.has("lo") ? type : wide;
    Value product = arithmetic(
        b, "mul", {resize(b, in[0], exact, isSigned), resize(b, in[1], exact, isSigned)});
    if (instruction.has("hi"))
      product = product.slice(type.bytes(), type);
    return name == "mul" ? product
                         : arithmetic(b, "add", {product, instruction.value(3, product.type)});
  }
  if (name == "shl" || name == "shr") { // by more than the width, all bits leave
    Value distance = instruction.value(2, i32), most = constant(i32, type.bits - 1);
    if (name == "shr" && isSigned)
      return arithmetic(b, "ashr", {in[0], arithmetic(b, "umin", {distance, most}).as(type)});
    return select(b, compare(b, "ule", distance, most),
                  arithmetic(b, name == "shl" ? name : "lshr", {in[0], in[1]}), constant(type, 0));
  }
  if (isAnyOf(name, {"min", "max", "div", "rem"}))
    return tryArithmetic(b, fmt::format("{}{}", isSigned ? 's' : 'u', name), in);
  return isAnyOf(name, {"add", "sub", "and", "or", "xor"}) ? tryArithmetic(b, name, in)
                                                           : std::nullopt;
}

std::optional<Value> computeOne(Builder& b, const Instruction& instruction) {
  std::string_view name = instruction.name();
  if (name == "cvt")
    return convertNumber(b, instruction);
  if (name == "setp")
    return setPredicate(b, instruction);
  if (std::optional<Value> result = onBits(b, instruction))
    return result;
  Type type = typeOf(instruction.typeName());
  if (name == "cvta") {
    if (instruction.has("global") || instruction.has("param"))
      return instruction.value(1, type);
    Type shared{Type::Kind::Pointer, 32, 1, 3};
    Value address = instruction.value(1, shared);
    return instruction.has("to") ? address : castAddressSpace(b, address, i64);
  }
  if (name == "selp")
    return select(b, instruction.value(3, i1), instruction.value(1, type),
                  instruction.value(2, type));
  std::vector<Value> in;
  for (size_t i = 1; i < instruction.operands.size(); ++i)
    in.push_back(instruction.value(i, type));
  return type.isFloat() ? onFloats(b, instruction, in) : onIntegers(b, instruction, in);
}

} // namespace

std::optional<Results> compute(Builder& b, const Instruction& instruction) {
  if (instruction.operands.size() < 2)
    return std::nullopt;
  if (instruction.name() == "mov") { // also packs and unpacks
    Type type = typeOf(instruction.typeName());
    const Operand& parts = instruction[1];
    Value whole = vectorOf(integerType(8 * type.bytes() / parts.size(), parts.size()),
                           [&](int i) { return parts[i]; });
    return splitEvenly(whole, instruction[0].size());
  }
  std::optional<Value> result = computeOne(b, instruction);
  return result ? std::optional(Results{*result}) : std::nullopt;
}

} // namespace gs::sim::ptx
