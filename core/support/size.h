#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace gs {

constexpr int64_t ceilDiv(int64_t value, int64_t divisor) {
  return (value + divisor - 1) / divisor;
}
constexpr int64_t roundUp(int64_t value, int64_t step) {
  return ceilDiv(value, step) * step;
}
/// The largest power of two that divides a positive value.
constexpr int64_t powerOfTwoFactor(int64_t value) {
  return value & -value;
}

/// A constant times zero or more symbols, which are sizes known only at launch.
struct Size {
  Size(int64_t factor = 1, std::vector<int> symbols = {})
      : factor(factor), symbols(std::move(symbols)) {}

  int64_t factor;
  std::vector<int> symbols; ///< sorted

  bool isStatic() const { return symbols.empty(); }
  std::optional<int64_t> known() const { return isStatic() ? std::optional(factor) : std::nullopt; }

  int64_t evaluate(std::span<const int64_t> symbolValues) const {
    int64_t value = factor;
    for (int symbol : symbols)
      value *= symbolValues[symbol];
    return value;
  }

  friend Size operator*(Size left, const Size& right) {
    left.factor *= right.factor;
    left.symbols.insert(left.symbols.end(), right.symbols.begin(), right.symbols.end());
    std::ranges::sort(left.symbols);
    return left;
  }
  bool operator==(const Size&) const = default;
};

} // namespace gs
