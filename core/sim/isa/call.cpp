#include "sim/isa/call.h"

#include "sim/ops/arithmetic.h"
#include "sim/ops/matrix.h"
#include "sim/ops/memory.h"
#include "support/error.h"

namespace gs::sim {
namespace {

/// The table lists a fragment once, however many arguments it takes.
std::optional<Value> multiplyAs(Builder& b, const Intrinsic& row, const Call& call,
                                bool saturates) {
  std::array<Value, 3> fragments;
  const std::array<int, 3> bytes = {row.aLayout.registerCount() * bytesOf(row.a),
                                    row.bLayout.registerCount() * bytesOf(row.b),
                                    row.cLayout.registerCount() * bytesOf(row.c)};
  size_t next = 0;
  for (const CallArgument& argument : row.arguments) {
    if (argument.kind == CallArgument::Kind::Constant) {
      const Value& given = call[next++];
      if (given.known() != constant(given.type, argument.value).known())
        return std::nullopt;
      continue;
    }
    auto operand = static_cast<size_t>(argument.kind);
    while (fragments[operand].bytes.size() < bytes[operand])
      fragments[operand].append(call[next++]);
  }
  auto& [left, right, sum] = fragments;
  Type accumulator = integerType(8 * bytesOf(row.c), row.cLayout.registerCount());
  if (sum.bytes.size() != 2 * bytes[2]) {
    sum.type = i8.times(sum.bytes.size());
    return multiplyFragments(b, row, left, right, sum, saturates);
  }
  sum.type = accumulator.times(2 * accumulator.count);
  Value even = vectorOf(accumulator, [&](int i) { return sum.element(2 * i); });
  even = multiplyFragments(b, row, left, right, even, saturates);
  return vectorOf(sum.type, [&](int i) { return i % 2 ? sum.element(i) : even.element(i / 2); });
}

Value reduce(Builder& b, std::string_view operation, const Call& call) {
  static const std::map<std::string_view, std::string_view> names = {
      {"fmax", "maxnum"}, {"fmin", "minnum"}, {"fmaximum", "maximum"}, {"fminimum", "minimum"}};
  if (auto entry = names.find(operation); entry != names.end())
    operation = entry->second;
  const Value& vector = call.arguments.back();
  bool hasStart = call.arguments.size() == 2;
  Value total = hasStart ? call[0] : vector.element(0);
  for (int i = hasStart ? 0 : 1; i < vector.type.count; ++i)
    total = arithmetic(b, operation, {total, vector.element(i)});
  return total;
}

Value isInClass(Builder& b, const Value& value, uint32_t classes) {
  double smallestNormal = value.type.element() == f16 ? 0x1p-14
                          : value.type.bits == 64     ? 0x1p-1022
                                                      : 0x1p-126;
  auto test = [=](double x) {
    // Two bits for NaNs, then from minus to plus infinity.
    int size = x == 0 ? 0 : std::abs(x) < smallestNormal ? 1 : std::isinf(x) ? 3 : 2;
    return (classes & (std::isnan(x) ? 3 : std::signbit(x) ? 32 >> size : 64 << size)) != 0;
  };
  return b.map(i1.times(value.type.count), test, convert(b, value, f64));
}

/// llvm.masked.load, store, gather and scatter, element by element.
Value maskedAccess(Builder& b, const Call& call, bool stores) {
  const Value &pointers = call[stores], &mask = call[stores + 1];
  const Value& data = call[stores ? 0 : 2];
  Type element = data.type.element();
  Value result = vectorOf(data.type, [&](int i) {
    Value address = pointers.element(pointers.type.count > 1 ? i : 0);
    if (pointers.type.count == 1)
      address = offsetPointer(b, address, constant(i64, i * element.bytes()));
    Pointer pointer = pointerOf(b, address);
    b.predicate = mask.element(i);
    Value loaded = data.element(i);
    if (stores)
      store(b, pointer, loaded, element.bytes());
    else
      loaded = select(b, mask.element(i), load(b, pointer, element, element.bytes()), loaded);
    b.predicate.reset();
    return loaded;
  });
  return stores ? Value{} : result;
}

} // namespace

const Value& Call::operator[](size_t index) const {
  if (index >= arguments.size())
    badInput("{} is called with too few arguments", name);
  return arguments[index];
}

uint64_t Call::immediate(size_t index) const {
  std::optional<uint64_t> value = (*this)[index].known();
  if (!value)
    badInput("argument {} of {} must be a constant", index, name);
  return *value;
}

std::optional<Value> callFromTable(Builder& b, const Call& call, bool saturates,
                                   Intrinsic (*variantOf)(Intrinsic)) {
  for (const CollectiveRead& read : b.arch.collectiveReads)
    if (read.callee == call.name)
      return readCollectively(b, read, call[0]);
  bool named = false;
  for (const Intrinsic& row : b.arch.intrinsics)
    if (row.callee == call.name) {
      named = true;
      if (std::optional<Value> result = variantOf ? multiplyAs(b, variantOf(row), call, saturates)
                                                  : multiplyAs(b, row, call, saturates))
        return result;
    }
  if (named)
    badInput("the simulator does not know {} with these modifiers", call.name);
  for (const Architecture& other : allArchitectures())
    if (std::ranges::count(other.intrinsics, call.name, &Intrinsic::callee) ||
        std::ranges::count(other.collectiveReads, call.name, &CollectiveRead::callee))
      chipLacks(b, fmt::format("{}; {} does", call.name, other.name));
  return std::nullopt;
}

std::optional<Value> callGeneric(Builder& b, const Call& call) {
  std::string_view name = call.name;
  if (!consume(name, "llvm."))
    return std::nullopt;
  if (isAnyOf(name, {"expect", "ssa.copy", "launder.invariant.group"}))
    return call[0];
  if (name == "trap")
    return b.emit(Type{}, {}, [](Subgroup& s) {
      throw Error(Error::Kind::BadInput, "the kernel traps", {s.op->line});
    });
  if (consume(name, "vector.reduce."))
    return reduce(b, name, call);
  if (name == "fptosi.sat" || name == "fptoui.sat")
    return convert(b, call[0], call.result, name == "fptosi.sat");
  if (name == "is.fpclass")
    return isInClass(b, call[0], call.immediate(1));
  if (isAnyOf(name, {"masked.load", "masked.gather", "masked.store", "masked.scatter"}))
    return maskedAccess(b, call, name.starts_with("masked.s"));
  if (name == "scmp" || name == "ucmp") {
    auto holds = [&](std::string_view relation) {
      Value outcome = compare(b, fmt::format("{}{}", name[0], relation), call[0], call[1]);
      return resize(b, outcome, call.result);
    };
    return arithmetic(b, "sub", {holds("gt"), holds("lt")});
  }
  return tryArithmetic(b, name, call.arguments);
}

std::optional<Value> mathFunction(Builder& b, std::string_view name, const Call& call) {
  if (!call.result.isFloat() ||
      std::ranges::count(call.arguments, call.result, &Value::type) != call.arguments.size())
    return std::nullopt;
  return tryArithmetic(b,
                       name == "fmin"   ? "minnum"
                       : name == "fmax" ? "maxnum"
                                        : name,
                       call.arguments);
}

std::optional<uint32_t> dimensionAfter(std::string_view name, std::string_view prefix) {
  if (consume(name, prefix) && isAnyOf(name, {"x", "y", "z"}))
    return name[0] - 'x';
  return std::nullopt;
}

bool isAnyOf(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix))
    return false;
  text.remove_prefix(prefix.size());
  return true;
}

void chipLacks(const Builder& b, std::string_view what) {
  badInput("{} does not have {}", b.arch.name, what);
}

} // namespace gs::sim
