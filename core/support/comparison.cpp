#include "support/comparison.h"

#include "support/random_tensor.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace gs {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

ErrorMap emptyMap(const Tensor& result) {
  ErrorMap map;
  map.elementColumns = result.shape().empty() ? 1 : result.shape().back();
  map.elementRows = result.count() / map.elementColumns;
  map.rows = static_cast<int>(std::min<int64_t>(map.elementRows, ErrorMap::maxCells));
  map.columns = static_cast<int>(std::min<int64_t>(map.elementColumns, ErrorMap::maxCells));
  map.cells.assign(map.rows * map.columns, ErrorMap::unchecked);
  return map;
}

float& cellOf(ErrorMap& map, int64_t index) {
  int64_t row = index / map.elementColumns * map.rows / map.elementRows;
  int64_t column = index % map.elementColumns * map.columns / map.elementColumns;
  return map.cells[row * map.columns + column];
}

template <typename Value>
std::vector<Value> readAll(const Tensor& tensor, std::span<const int64_t> indices) {
  std::vector<Value> values(indices.size());
  tensor.read(indices, values);
  return values;
}

double floatError(double actual, double expected) {
  if (actual == expected || (std::isnan(actual) && std::isnan(expected)))
    return 0;
  return std::isfinite(actual - expected) ? std::abs(actual - expected) : infinity;
}

} // namespace

void Comparison::add(const Tensor& actual, const Expected& expected) {
  const std::vector<int64_t>& indices = expected.indices;
  if (indices.empty())
    return;
  if (map.cells.empty())
    map = emptyMap(actual);
  std::vector<int64_t> inOrder(indices.size());
  std::iota(inOrder.begin(), inOrder.end(), 0);
  auto got = readAll<double>(actual, indices), right = readAll<double>(expected.values, inOrder);
  // Neighbouring 64-bit integers can be the same double.
  std::vector<int64_t> gotBits, rightBits;
  if (actual.type() == ElementType::I64) {
    gotBits = readAll<int64_t>(actual, indices);
    rightBits = readAll<int64_t>(expected.values, inOrder);
  }

  checked += static_cast<int64_t>(indices.size());
  for (size_t i = 0; i < indices.size(); ++i) {
    double tolerance = expected.tolerances.empty() ? 0 : expected.tolerances[i];
    double error = floatError(got[i], right[i]);
    if (!gotBits.empty() && gotBits[i] != rightBits[i])
      error = std::max(error, 1.0);
    double ratio = error == 0 || tolerance == infinity ? 0 : error / tolerance;
    nonFinite += !std::isfinite(right[i]) || tolerance == infinity;
    if (error < infinity)
      maxError = std::max(maxError, error);
    if (tolerance < infinity)
      maxTolerance = std::max(maxTolerance, tolerance);
    float& cell = cellOf(map, indices[i]);
    cell = std::max(cell, static_cast<float>(ratio));

    bool poisoned = ratio > 1 && isPoison(actual, indices[i]);
    wrong += ratio > 1;
    unwritten += poisoned;
    if (ratio > (worst.size() < maxWorst ? 0 : worst.back().ratio)) {
      auto place = std::ranges::upper_bound(worst, ratio, std::greater(), &Deviation::ratio);
      worst.insert(place, {coordinatesOf(indices[i], actual.shape()), got[i], right[i], tolerance,
                           ratio, poisoned});
      worst.resize(std::min(worst.size(), maxWorst));
    }
  }
}

} // namespace gs
