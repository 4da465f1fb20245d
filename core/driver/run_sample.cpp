#include "driver/run_sample.h"

#include "support/error.h"

#include <numeric>
#include <random>
#include <set>

namespace gs {
namespace {

// Costs are in multiply-adds of a simulated matrix instruction, of which a second holds a few
// billion.
constexpr double wholeRunBudget = 3e9, sampleBudget = 2e9, longestSampleBudget = 8e9;
constexpr double costPerFma = 4, costPerOperandElement = 32, costPerResultElement = 400;
constexpr double costPerWorkgroup = 1e5;
constexpr int64_t usualFewestSamples = 6;

/// Places in a grid: the corners, then in turn one anywhere and one on each of the far edges.
class Places {
public:
  Places(int64_t batches, int64_t rows, int64_t columns, uint64_t seed)
      : last{batches - 1, rows - 1, columns - 1}, random(seed) {}

  std::array<int64_t, 3> next() {
    constexpr int corners = 4;
    int64_t number = drawn++;
    if (number < corners) {
      bool lastRow = number % 2 == 0, lastColumn = number == 0 || number == 3;
      return {lastRow ? last[0] : 0, lastRow ? last[1] : 0, lastColumn ? last[2] : 0};
    }
    std::array<int64_t, 3> place{};
    for (int d = 0; d < 3; ++d)
      place[d] =
          d > 0 && number % 4 == d + 1 ? last[d] : static_cast<int64_t>(random() % (last[d] + 1));
    return place;
  }

private:
  std::array<int64_t, 3> last;
  std::mt19937_64 random;
  int64_t drawn = 0;
};

} // namespace

ResultTiles::ResultTiles(const Problem& problem, const Config& config, TileOrder order,
                         std::vector<int64_t> symbolValues)
    : problem(problem), config(config), order(order), symbolValues(std::move(symbolValues)),
      batches(size(Role::Batch)), rows(ceilDiv(size(Role::M), config.workgroup.m)),
      columns(ceilDiv(size(Role::N), config.workgroup.n)) {}

double ResultTiles::costPerTile() const {
  double m = config.workgroup.m, n = config.workgroup.n;
  auto k = static_cast<double>(roundUp(size(Role::K), config.workgroup.k));
  return k * (m * n * (config.intrinsic ? 1 : costPerFma) + (m + n) * costPerOperandElement) +
         config.splitK * (m * n * costPerResultElement + costPerWorkgroup);
}

int64_t ResultTiles::sampleSize() const {
  auto affordable = [&](double budget) { return static_cast<int64_t>(budget / costPerTile()); };
  int64_t fewest = std::clamp<int64_t>(affordable(longestSampleBudget), 1, usualFewestSamples);
  return std::min(count(), std::max(fewest, affordable(sampleBudget)));
}

bool ResultTiles::areFew() const {
  return sampleSize() == count() || static_cast<double>(count()) * costPerTile() <= wholeRunBudget;
}

std::vector<int64_t> ResultTiles::sample(uint64_t seed) const {
  int64_t wanted = sampleSize();
  std::set<std::array<int64_t, 3>> chosen;
  for (Places places(batches, rows, columns, seed); std::ssize(chosen) < wanted;)
    chosen.insert(places.next());
  std::vector<int64_t> workgroups;
  for (int64_t workgroup = 0; workgroup < count(); ++workgroup) {
    auto [batch, row, column] = order.locate(workgroup, batches, rows, columns);
    if (chosen.erase({batch, row, column}))
      workgroups.push_back(workgroup);
  }
  if (!chosen.empty())
    internalError("no workgroup computes tile {}", fmt::join(*chosen.begin(), ", "));
  return workgroups;
}

std::vector<int64_t> ResultTiles::steps(Role role, int64_t first, int64_t count) const {
  std::vector<int64_t> rest(std::min(count, size(role) - first)), moves(rest.size());
  std::iota(rest.begin(), rest.end(), first);
  for (size_t loop = problem.loops.size(); loop-- > 0;) {
    if (problem.loops[loop].role != role)
      continue;
    int64_t range = problem.loops[loop].size.evaluate(symbolValues), stride = 0;
    for (const IndexedDimension& dimension : problem.result.dimensions)
      stride += dimension.coefficients[loop] * dimension.stride.evaluate(symbolValues);
    for (size_t i = 0; i < rest.size(); rest[i++] /= range)
      moves[i] += rest[i] % range * stride;
  }
  return moves;
}

std::vector<int64_t> ResultTiles::elements(int64_t workgroup) const {
  auto [batch, row, column] = order.locate(workgroup, batches, rows, columns);
  int64_t start = problem.result.offset + steps(Role::Batch, batch, 1)[0];
  for (const IndexedDimension& dimension : problem.result.dimensions)
    start += dimension.constant * dimension.stride.evaluate(symbolValues);
  const TileShape& tile = config.workgroup;
  std::vector<int64_t> across = steps(Role::N, column * tile.n, tile.n), positions;
  for (int64_t down : steps(Role::M, row * tile.m, tile.m))
    for (int64_t right : across)
      positions.push_back(start + down + right);

  std::vector<int64_t> indices(positions.size());
  Strided::of(problem.buffers[problem.result.buffer], symbolValues).find(positions, indices);
  if (std::ranges::min(indices) < 0)
    internalError("the tile of workgroup {} lies outside the result", workgroup);
  return indices;
}

std::vector<int64_t> ResultTiles::packedTilesFor(int operand,
                                                 std::span<const int64_t> workgroups) const {
  int64_t depth = ceilDiv(size(Role::K), config.workgroup.k);
  std::set<int64_t> tiles;
  for (int64_t workgroup : workgroups) {
    auto [batch, row, column] = order.locate(workgroup, batches, rows, columns);
    for (int64_t k = 0; k < depth; ++k)
      tiles.insert((operand == 0 ? batch * rows + row : batch * columns + column) * depth + k);
  }
  return {tiles.begin(), tiles.end()};
}

std::vector<int64_t> sampleElements(const Shape& shape, int64_t wanted, uint64_t seed) {
  int64_t count = elementCount(shape), width = shape.empty() ? 1 : shape.back();
  std::vector<int64_t> indices(std::min(count, wanted));
  std::iota(indices.begin(), indices.end(), 0);
  if (count <= wanted)
    return indices;
  // The elements of a patch share their rows of A and columns of B.
  constexpr int64_t side = 8;
  int64_t height = count / width;
  std::set<int64_t> chosen;
  for (Places places(1, ceilDiv(height, side), ceilDiv(width, side), seed);
       std::ssize(chosen) < wanted;) {
    auto [batch, row, column] = places.next();
    for (int64_t i = std::min(height, (row + 1) * side); i-- > row * side;)
      for (int64_t j = std::min(width, (column + 1) * side); j-- > column * side;)
        if (std::ssize(chosen) < wanted)
          chosen.insert(i * width + j);
  }
  return {chosen.begin(), chosen.end()};
}

} // namespace gs
