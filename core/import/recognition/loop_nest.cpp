#include "import/recognition/loop_nest.h"

#include "support/error.h"

namespace gs {
namespace {

constexpr size_t maxLoopsToSplit = 32;

/// a * b + c
int64_t multiplyAdd(int64_t a, int64_t b, int64_t c = 0) {
  constexpr __int128 limit = int64_t{1} << 56;
  __int128 value = static_cast<__int128>(a) * b + c;
  if (value > limit || value < -limit)
    badInput("an index is too large");
  return static_cast<int64_t>(value);
}

LoopIndex reduced(LoopIndex index) {
  int64_t common = std::gcd(index.divisor, index.constant);
  for (int64_t coefficient : index.coefficients)
    common = std::gcd(common, coefficient);
  for (int64_t& coefficient : index.coefficients)
    coefficient /= common;
  index.constant /= common;
  index.divisor /= common;
  return index;
}

} // namespace

LoopIndex LoopIndex::times(int64_t factor) const {
  LoopIndex result = *this;
  for (int64_t& coefficient : result.coefficients)
    coefficient = multiplyAdd(coefficient, factor);
  result.constant = multiplyAdd(constant, factor);
  return reduced(std::move(result));
}

LoopIndex LoopIndex::over(int64_t factor) const {
  return reduced({coefficients, constant, multiplyAdd(divisor, factor)});
}

LoopIndex LoopIndex::plus(int64_t value) const {
  return {coefficients, multiplyAdd(value, divisor, constant), divisor};
}

LoopIndex LoopIndex::plus(const LoopIndex& other) const {
  auto add = [&](int64_t own, int64_t others) {
    return multiplyAdd(own, other.divisor, multiplyAdd(others, divisor));
  };
  LoopIndex sum{{}, add(constant, other.constant), multiplyAdd(divisor, other.divisor)};
  for (size_t i = 0; i < coefficients.size(); ++i)
    sum.coefficients.push_back(add(coefficients[i], other.coefficients[i]));
  return reduced(std::move(sum));
}

std::optional<IndexRange> rangeOf(std::span<const int64_t> coefficients, int64_t constant,
                                  std::span<const Loop> loops) {
  IndexRange range{constant, constant};
  for (size_t i = 0; i < loops.size(); ++i) {
    if (coefficients[i] == 0)
      continue;
    if (!loops[i].size.isStatic())
      return std::nullopt;
    int64_t& end = coefficients[i] > 0 ? range.high : range.low;
    end = multiplyAdd(coefficients[i], loops[i].size.factor - 1, end);
  }
  return range;
}

void LoopNest::addLoop(int64_t size, bool reduction) {
  origins.push_back(refined.size());
  refined.push_back({reduction ? Role::K : Role::Batch, sizeOrSymbol(size)});
}

Point LoopNest::originalLoops() const {
  Point point(origins.back() + 1, {constant(0), Size()});
  for (size_t i = refined.size(); i-- > 0;) {
    Coordinate& whole = point[origins[i]];
    if (refined[i].size != Size())
      whole.index.coefficients[i] = whole.extent.factor;
    whole.extent = whole.extent * refined[i].size;
  }
  return point;
}

LoopIndex LoopNest::constant(int64_t value) const {
  return {std::vector<int64_t>(refined.size()), value};
}

std::optional<LoopNest::Division> LoopNest::divide(const Coordinate& coordinate, int64_t divisor,
                                                   bool dividesExtent) {
  const LoopIndex& index = coordinate.index;
  if (index.divisor != 1 || divisor < 1)
    return std::nullopt;
  int64_t left = (index.constant % divisor + divisor) % divisor;
  Division parts{constant((index.constant - left) / divisor), constant(left)};
  for (size_t i = 0; i < refined.size(); ++i) {
    int64_t coefficient = index.coefficients[i];
    if (coefficient % divisor == 0)
      parts.quotient.coefficients[i] = coefficient / divisor;
    else
      parts.remainder.coefficients[i] = coefficient;
  }
  auto range = rangeOf(parts.remainder.coefficients, left, refined);
  if (range && range->low >= 0 && range->high < divisor)
    return parts;

  for (size_t i = 0; i < refined.size() && !pending && refined.size() < maxLoopsToSplit; ++i) {
    int64_t coefficient = parts.remainder.coefficients[i];
    if (coefficient <= 0 || divisor % coefficient != 0)
      continue;
    int64_t inner = divisor / coefficient;
    const Size& size = refined[i].size;
    if (size.isStatic() ? size.factor > inner && size.factor % inner == 0
                        : dividesExtent && coordinate.extent == size * coefficient)
      pending = {i, inner};
  }
  return std::nullopt;
}

bool LoopNest::applyPendingSplit() {
  if (!pending)
    return false;
  auto [loop, inner] = *std::exchange(pending, std::nullopt);
  // A dynamic loop's symbol now stands for the outer part.
  if (refined[loop].size.isStatic())
    refined[loop].size.factor /= inner;
  refined.insert(refined.begin() + loop + 1, {refined[loop].role, inner});
  origins.insert(origins.begin() + loop + 1, size_t{origins[loop]});
  bindings.clear();
  return true;
}

Size LoopNest::sizeOrSymbol(int64_t size) {
  return size >= 0 ? Size(size) : Size(1, {symbolCount++});
}

void LoopNest::equate(const Size& left, const Size& right) {
  auto bind = [&](const Size& unknown, Size value) {
    if (unknown.symbols.size() != 1 || value.factor % unknown.factor != 0 ||
        std::ranges::count(value.symbols, unknown.symbols[0]))
      return false;
    value.factor /= unknown.factor;
    bindings[unknown.symbols[0]] = std::move(value);
    return true;
  };
  Size a = resolved(left), b = resolved(right);
  if (!bind(a, b))
    bind(b, a);
}

Size LoopNest::resolved(const Size& size) const {
  Size result(size.factor);
  for (int symbol : size.symbols) {
    auto binding = bindings.find(symbol);
    result = result * (binding == bindings.end() ? Size(1, {symbol}) : resolved(binding->second));
  }
  return result;
}

} // namespace gs
