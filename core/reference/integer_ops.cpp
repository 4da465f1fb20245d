// The ops that take integers and give integers.

#include "reference/scalar_ops.h"
#include "reference/tolerance.h"
#include "support/error.h"

#include <llvm/ADT/APInt.h>
#include <mlir/Dialect/Arith/IR/Arith.h>

namespace gs::reference {
namespace {

/// An operand, read both ways.
struct Int {
  Int(int64_t value, int bits)
      : s(llvm::SignExtend64(value, bits)), u(value & llvm::maskTrailingOnes<uint64_t>(bits)) {}
  int64_t s;
  uint64_t u;
};

/// How an error of the operands reaches the result.
enum class Growth { Anywhere, Sum, Product };

struct IntegerFunction {
  std::string_view name;
  uint64_t (*apply)(Int a, Int b);
  Growth growth = Growth::Anywhere;
};

uint64_t divisor(Int b) {
  if (b.u == 0)
    badInput("the input divides an integer by zero");
  return b.u;
}

/// Wide enough that the least value divided by -1 does not trap.
__int128 signedDivisor(Int b) {
  divisor(b);
  return b.s;
}

uint64_t floorDivide(__int128 a, __int128 b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

// clang-format off
constexpr auto functions = std::to_array<IntegerFunction>({
    {"arith.extsi",        [](Int a, Int) -> uint64_t { return a.s; }, Growth::Sum},
    {"arith.index_cast",   [](Int a, Int) -> uint64_t { return a.s; }, Growth::Sum},
    {"arith.trunci",       [](Int a, Int) -> uint64_t { return a.s; }, Growth::Sum},
    {"arith.extui",        [](Int a, Int) { return a.u; }, Growth::Sum},
    {"arith.index_castui", [](Int a, Int) { return a.u; }, Growth::Sum},
    {"math.absi",          [](Int a, Int) { return a.s < 0 ? -a.u : a.u; }, Growth::Sum},
    {"math.ctpop",         [](Int a, Int) -> uint64_t { return std::popcount(a.u); }},
    {"arith.addi",         [](Int a, Int b) { return a.u + b.u; }, Growth::Sum},
    {"arith.subi",         [](Int a, Int b) { return a.u - b.u; }, Growth::Sum},
    {"arith.muli",         [](Int a, Int b) { return a.u * b.u; }, Growth::Product},
    {"arith.maxsi",        [](Int a, Int b) { return a.s > b.s ? a.u : b.u; }, Growth::Sum},
    {"arith.minsi",        [](Int a, Int b) { return a.s < b.s ? a.u : b.u; }, Growth::Sum},
    {"arith.maxui",        [](Int a, Int b) { return std::max(a.u, b.u); }, Growth::Sum},
    {"arith.minui",        [](Int a, Int b) { return std::min(a.u, b.u); }, Growth::Sum},
    {"arith.andi",         [](Int a, Int b) { return a.u & b.u; }},
    {"arith.ori",          [](Int a, Int b) { return a.u | b.u; }},
    {"arith.xori",         [](Int a, Int b) { return a.u ^ b.u; }},
    {"arith.shli",         [](Int a, Int b) { return a.u << (b.u & 63); }},
    {"arith.shrui",        [](Int a, Int b) { return a.u >> (b.u & 63); }},
    {"arith.shrsi",        [](Int a, Int b) -> uint64_t { return a.s >> (b.u & 63); }},
    {"arith.divui",        [](Int a, Int b) { return a.u / divisor(b); }},
    {"arith.remui",        [](Int a, Int b) { return a.u % divisor(b); }},
    {"arith.ceildivui",    [](Int a, Int b) { return llvm::divideCeil(a.u, divisor(b)); }},
    {"arith.divsi",        [](Int a, Int b) -> uint64_t { return a.s / signedDivisor(b); }},
    {"arith.remsi",        [](Int a, Int b) -> uint64_t { return a.s % signedDivisor(b); }},
    {"arith.floordivsi",   [](Int a, Int b) { return floorDivide(a.s, signedDivisor(b)); }},
    {"arith.ceildivsi",    [](Int a, Int b) { return -floorDivide(a.s, -signedDivisor(b)); }},
});
// clang-format on

double errorOf(Growth growth, Bounded a, Bounded b) {
  if (a.error == 0 && b.error == 0)
    return 0;
  if (growth == Growth::Anywhere || a.error + b.error == unbounded)
    return unbounded;
  if (growth == Growth::Sum)
    return a.error + b.error;
  return a.error * (std::abs(b.value) + b.error) + b.error * std::abs(a.value);
}

} // namespace

ScalarOp compileIntegerOp(mlir::Operation* op) {
  std::string_view name = op->getName().getStringRef();
  const auto* function = std::ranges::find(functions, name, &IntegerFunction::name);
  if (function == functions.end())
    return {};
  return [function, from = integerBits(op->getOperand(0).getType()),
          to = integerBits(op->getResult(0).getType())](Operands operands) {
    const Values &a = *operands.front(), &b = *operands.back();
    Values result{.integers = std::vector<int64_t>(a.size())};
    for (size_t i = 0; i < result.integers.size(); ++i)
      result.integers[i] = wrapped(
          static_cast<int64_t>(function->apply({a.integers[i], from}, {b.integers[i], from})), to);
    if (a.errors.empty() && b.errors.empty())
      return result;
    for (size_t i = 0; i < result.integers.size(); ++i)
      result.setError(i, errorOf(function->growth, {a.number(i), a.error(i)},
                                 {b.number(i), operands.size() > 1 ? b.error(i) : 0}));
    return result;
  };
}

} // namespace gs::reference
