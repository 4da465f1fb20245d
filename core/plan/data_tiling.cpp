#include "plan/data_tiling.h"

#include "layout/register_groups.h"
#include "plan/fragments.h"

#include <bit>
#include <numeric>

namespace gs {
namespace {

int productOf(std::span<const int64_t> factors) {
  return static_cast<int>(
      std::reduce(factors.begin(), factors.end(), int64_t{1}, std::multiplies()));
}

Coord times(Coord step, int count) {
  return {step.row * count, step.col * count};
}

/// `size` elements, `step` apart along one side of a tile.
struct Factor {
  Coord step;
  int size = 2;
};

/// Appends the bases as factors. One that continues the base before it joins that one's factor.
void addFactors(std::vector<Factor>& factors, std::span<const Coord> bases) {
  size_t earlier = factors.size();
  for (Coord basis : bases) {
    if (basis == Coord{})
      continue;
    if (factors.size() > earlier && basis == times(factors.back().step, factors.back().size))
      factors.back().size *= 2;
    else
      factors.push_back({basis});
  }
}

/// How many of a lane's register bits lie side by side in memory. `own` of them are those of one
/// instruction.
size_t contiguousBits(std::span<const Coord> registers, size_t own, int operand, int elementBytes) {
  size_t bits = operand == 2 ? 0 : own;
  auto continues = [&] {
    bool hasRoom = elementBytes << bits < widestAccessBytes;
    if (own == 0)
      return hasRoom;
    if (operand < 2)
      return hasRoom && registers[bits].col != 0;
    return bits < own &&
           registers[bits] == times(registers[0].row ? Coord{1, 0} : Coord{0, 1}, 1 << bits);
  };
  while (bits < registers.size() && continues())
    ++bits;
  return bits;
}

/// `stored` is innermost first.
PackedTile tileWith(const std::vector<Factor>& stored) {
  std::vector<Factor> expanded = stored;
  std::ranges::sort(expanded, std::greater(), &Factor::step);
  PackedTile tile;
  for (const Factor& factor : expanded)
    (factor.step.row ? tile.rows : tile.cols).push_back(factor.size);
  for (size_t i = stored.size(); i-- > 0;)
    tile.permutation.push_back(std::ranges::find(expanded, stored[i].step, &Factor::step) -
                               expanded.begin());
  return tile;
}

/// The inverse of tileWith().
std::vector<Factor> storedFactors(const PackedTile& tile) {
  std::vector<int64_t> sizes = tile.factors();
  std::vector<Factor> stored;
  for (size_t i = sizes.size(); i-- > 0;) {
    size_t factor = tile.permutation[i];
    bool isRow = factor < tile.rows.size();
    std::span side = std::span(sizes).first(isRow ? tile.rows.size() : sizes.size());
    stored.push_back({times(isRow ? Coord{1, 0} : Coord{0, 1}, productOf(side.subspan(factor + 1))),
                      static_cast<int>(sizes[factor])});
  }
  return stored;
}

/// The steps to the element 1, 2, 4, ... further, as long as the factors are powers of two.
std::vector<Coord> storedSteps(const PackedTile& tile) {
  std::vector<Coord> steps;
  for (auto [step, size] : storedFactors(tile))
    for (int count = 1; count < powerOfTwoFactor(size); count *= 2)
      steps.push_back(times(step, count));
  return steps;
}

} // namespace

Coord PackedTile::shape() const {
  return {productOf(rows), productOf(cols)};
}

std::vector<int64_t> PackedTile::factors() const {
  std::vector<int64_t> all = rows;
  all.insert(all.end(), cols.begin(), cols.end());
  return all;
}

std::vector<int64_t> PackedTile::storedShape() const {
  std::vector<int64_t> all = factors(), stored;
  for (int64_t factor : permutation)
    stored.push_back(all[factor]);
  return stored;
}

std::vector<Coord> PackedTile::order() const {
  std::vector<Coord> elements(1);
  for (auto [step, size] : storedFactors(*this))
    for (size_t i = 0, count = elements.size() * (size - 1); i < count; ++i)
      elements.push_back(elements[i] + step);
  return elements;
}

View PackedTile::view(ElementType type, const Size& count) const {
  View view{.type = type,
            .axes = {{{count}, {rows.begin(), rows.end()}, {cols.begin(), cols.end()}}}};
  std::vector<int64_t> stored = storedShape();
  for (size_t i = 0; i <= stored.size(); ++i) {
    view.dimensions.push_back({.coefficients = std::vector<int64_t>(1 + stored.size()),
                               .extent = i == 0 ? count : Size(stored[i - 1]),
                               .stride = productOf(std::span(stored).subspan(i))});
    view.dimensions.back().coefficients[i == 0 ? 0 : 1 + permutation[i - 1]] = 1;
  }
  return view;
}

PackedTile packedTile(const TargetedProblem& work, const Config& config, int operand) {
  TileLayout layout = planFragments(work, config).layouts[operand];
  std::span<const Coord> registers = layout.unit.registers;
  size_t own = 0;
  if (const Intrinsic* it = config.intrinsic)
    own = std::array{&it->aLayout, &it->bLayout, &it->cLayout}[operand]->registers.size();
  size_t contiguous =
      contiguousBits(registers, own, operand, bytesOf(packedType(work.problem, operand)));
  auto [least, most] = std::minmax(own, contiguous);

  std::vector<Factor> stored;
  addFactors(stored, registers.first(least));
  addFactors(stored, registers.subspan(least, contiguous - least));
  addFactors(stored, layout.unit.lanes);
  addFactors(stored, registers.subspan(contiguous, most - contiguous));
  addFactors(stored, registers.subspan(most));
  addFactors(stored, layout.unit.subgroups);
  Coord unit = layout.unit.shape(), repeats = layout.repeats();
  for (Factor odd : {Factor{{0, unit.col}, repeats.col}, Factor{{unit.row, 0}, repeats.row}})
    if (odd.size > 1)
      stored.push_back(odd);
  PackedTile tile = tileWith(stored);
  // A side of one element still takes a dimension, which goes outermost.
  if (tile.rows.empty()) {
    tile.rows = {1};
    for (int64_t& factor : tile.permutation)
      ++factor;
    tile.permutation.insert(tile.permutation.begin(), 0);
  }
  if (tile.cols.empty()) {
    tile.cols = {1};
    tile.permutation.insert(tile.permutation.begin(), std::ssize(tile.rows));
  }
  return tile;
}

ElementType packedType(const Problem& problem, int operand) {
  return std::array{problem.a.type, problem.b.type, problem.accumulator}[operand];
}

std::array<Role, 2> rolesOf(int operand) {
  return {operand == 1 ? Role::N : Role::M, operand == 2 ? Role::N : Role::K};
}

int packedRun(const TargetedProblem& work, const Config& config, int operand) {
  int run = groupContiguous(planFragments(work, config).layouts[operand],
                            storedSteps(packedTile(work, config, operand)))
                .size();
  return std::min(run, widestAccessBytes / bytesOf(packedType(work.problem, operand)));
}

int fullLoadDepth(const Problem& problem, const Config& config) {
  const Intrinsic* it = config.intrinsic;
  if (!it)
    return 1;
  int bytes = std::min(it->aLayout.registerCount() * bytesOf(problem.a.type),
                       it->bLayout.registerCount() * bytesOf(problem.b.type));
  return it->k * std::max(1, widestAccessBytes / bytes);
}

TileLayout repackingLayout(const TargetedProblem& work, const Config& config, int operand) {
  PackedTile tile = packedTile(work, config, operand);
  std::vector<Coord> left = storedSteps(tile);
  size_t laneBits = std::countr_zero<unsigned>(config.subgroupSize);
  size_t threadBits = std::countr_zero<unsigned>(config.threads());
  size_t runBits =
      std::countr_zero<unsigned>(widestAccessBytes / bytesOf(packedType(work.problem, operand)));
  std::vector<Coord> runs(left.begin(), left.begin() + std::min(runBits, left.size()));
  for (Coord step : runSteps(work.runs[operand].alongCols, work.runs[operand].elements))
    runs.push_back(step);

  LinearLayout unit;
  for (Coord step : runs)
    if (left.size() > threadBits && std::erase(left, step))
      unit.registers.push_back(step);
  left.resize(std::max(left.size(), threadBits));
  unit.lanes.assign(left.begin(), left.begin() + laneBits);
  unit.subgroups.assign(left.begin() + laneBits, left.begin() + threadBits);
  unit.registers.insert(unit.registers.end(), left.begin() + threadBits, left.end());
  return {unit, tile.shape()};
}

double packedBytes(const TargetedProblem& work, const Config& config, int operand) {
  Coord tile = tileOf(config, operand);
  return static_cast<double>(work.batch) * roundUp(operand == 1 ? work.n : work.m, tile.row) *
         roundUp(operand == 2 ? work.n : work.k, tile.col) * (operand == 2 ? config.splitK : 1) *
         bytesOf(packedType(work.problem, operand));
}

std::vector<Coord> chainedSteps(const View& view, int mostBytes) {
  struct Link {
    int64_t stride;
    Factor factor;
  };
  std::vector<Link> links;
  int64_t alignment = std::gcd<int64_t>(view.offset, mostBytes / bytesOf(view.type));
  for (const IndexedDimension& dimension : view.dimensions)
    if (dimension.guarded || dimension.constant != 0)
      return {};
  for (View::Axis axis : {View::Batch, View::Rows, View::Cols}) {
    // Past a loop that is no power of two, indices are no longer bits of the position.
    Coord step{axis == View::Rows, axis == View::Cols};
    for (int i = static_cast<int>(view.axes[axis].size()); i-- > 0;) {
      std::optional<int64_t> stride = view.stride(view.firstLoop(axis) + i);
      if (!stride)
        return {};
      int64_t size = view.axes[axis][i].known().value_or(0);
      if (step != Coord{} && std::has_single_bit<uint64_t>(size)) {
        links.push_back({*stride, {step, static_cast<int>(size)}});
        step = times(step, static_cast<int>(size));
      } else {
        alignment = std::gcd(alignment, *stride);
        step = {};
      }
    }
  }

  std::ranges::sort(links, {}, &Link::stride);
  std::vector<Coord> steps;
  for (const auto& [stride, factor] : links) {
    if (stride != int64_t{1} << steps.size())
      alignment = std::gcd(alignment, stride);
    else
      for (int count = 1; count < factor.size; count *= 2)
        steps.push_back(times(factor.step, count));
  }
  steps.resize(std::min<size_t>(steps.size(), std::countr_zero<uint64_t>(alignment)));
  return steps;
}

} // namespace gs
