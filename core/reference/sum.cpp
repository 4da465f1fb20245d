#include "reference/sum.h"

#include "reference/scalar_ops.h"
#include "reference/tolerance.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Math/IR/Math.h>

#ifdef __x86_64__
#define GS_WIDEST_VECTORS [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define GS_WIDEST_VECTORS
#endif

namespace gs::reference {
namespace {

using namespace mlir;

/// Of both factors together, so that they stay in cache.
constexpr int64_t panelElements = 1 << 16;
constexpr int64_t shortestRun = 32, longestRun = 1024;

/// A factor for each of its distinct rows, along a run of the reduction.
struct Panel {
  const double* values;
  std::span<const uint32_t> rowOfPoint;
};

/// Adds to each point the products of its two rows, and their squares.
GS_WIDEST_VECTORS void addProducts(Panel x, Panel y, size_t length, double* sums, double* squares) {
#pragma clang fp reassociate(on) contract(fast)
  for (size_t point = 0; point < x.rowOfPoint.size(); ++point) {
    const double* left = x.values + x.rowOfPoint[point] * length;
    const double* right = y.values + y.rowOfPoint[point] * length;
    double sum = 0, square = 0;
    for (size_t k = 0; k < length; ++k) {
      double product = left[k] * right[k];
      sum += product;
      square += product * product;
    }
    sums[point] += sum;
    squares[point] += square;
  }
}

/// A factor's distinct points: many elements of a result share a row of A, or a column of B.
struct Rows {
  PointList points;
  std::vector<uint32_t> ofPoint;
};

/// One factor along a run, as doubles.
struct Run {
  Values values;
  std::span<const uint32_t> rowOfPoint;

  Panel panel(const std::vector<double>& numbers) const { return {numbers.data(), rowOfPoint}; }
  std::vector<double> magnitudes(bool withErrors) const {
    std::vector<double> all(values.size());
    for (size_t i = 0; i < all.size(); ++i)
      all[i] = std::abs(values.number(i)) + (withErrors ? values.error(i) : 0);
    return all;
  }
};

/// What is known of each point's sum so far.
struct Totals {
  explicit Totals(size_t count) : sums(count), squares(count), peaks(count), errors(count) {}

  void addFloats(const Run& x, const Run& y, size_t length) {
    addProducts(x.panel(x.values.reals), y.panel(y.values.reals), length, sums.data(),
                squares.data());
    for (size_t i = 0; i < sums.size(); ++i)
      peaks[i] = std::max(peaks[i], std::abs(sums[i]));
  }

  void addIntegers(const Run& x, const Run& y, size_t length, std::vector<int64_t>& integers) {
    std::vector<double> left(x.values.integers.begin(), x.values.integers.end());
    std::vector<double> right(y.values.integers.begin(), y.values.integers.end());
    auto small = [](double value) { return std::abs(value) <= 0x1p21; };
    static_assert(longestRun <= 1 << (53 - 2 * 21));
    bool exactInDoubles = llvm::all_of(left, small) && llvm::all_of(right, small);
    std::ranges::fill(sums, 0);
    if (exactInDoubles)
      addProducts(x.panel(left), y.panel(right), length, sums.data(), squares.data());
    for (size_t i = 0; i < sums.size(); ++i) {
      auto sum = static_cast<uint64_t>(static_cast<int64_t>(sums[i]));
      for (size_t k = 0; k < length && !exactInDoubles; ++k)
        sum += static_cast<uint64_t>(x.values.integers[x.rowOfPoint[i] * length + k]) *
               y.values.integers[y.rowOfPoint[i] * length + k];
      integers[i] = static_cast<int64_t>(integers[i] + sum);
    }
  }

  /// What the errors of computed factors can add up to.
  void addErrors(const Run& x, const Run& y, size_t length) {
    if (x.values.errors.empty() && y.values.errors.empty())
      return;
    std::vector<double> unused(sums.size());
    if (!x.values.errors.empty())
      addProducts(x.panel(x.values.errors), y.panel(y.magnitudes(true)), length, errors.data(),
                  unused.data());
    if (!y.values.errors.empty())
      addProducts(x.panel(x.magnitudes(false)), y.panel(y.values.errors), length, errors.data(),
                  unused.data());
  }

  std::vector<double> sums, squares, peaks, errors;
};

class Sum {
public:
  Sum(const LoopNest& nest, std::vector<Body> factors, const Precision& precision)
      : nest(nest), factors(std::move(factors)), precision(precision),
        output(nest.operands.size() - 1), reduced(nest.loopsMissingFrom(output)),
        terms(nest.tripCount(reduced)), type(nest.operands[output]->type) {}

  Values operator()(Request& request) const {
    PointList points = nest.pointsOf(output, request.indices);
    std::array<Rows, 2> rows = {rowsOf(0, points), rowsOf(1, points)};
    int64_t rowCount = static_cast<int64_t>(rows[0].points.count + rows[1].points.count);
    int64_t step =
        std::clamp(roundUp(panelElements / rowCount, shortestRun), shortestRun, longestRun);

    Values result = request.of(*nest.operands[output]);
    Totals totals(points.count);
    for (int64_t first = 0; first < terms; first += step) {
      PointList along = nest.pointsAlong(reduced, first, std::min(step, terms - first));
      Run x = runOf(0, rows[0], along, request.stop), y = runOf(1, rows[1], along, request.stop);
      if (isFloat(type))
        totals.addFloats(x, y, along.count);
      else
        totals.addIntegers(x, y, along.count, result.integers);
      totals.addErrors(x, y, along.count);
    }
    for (size_t i = 0; i < points.count; ++i)
      result.setError(i, std::isnan(totals.errors[i]) ? unbounded
                                                      : result.error(i) + totals.errors[i]);
    if (isFloat(type))
      finishFloats(totals, result);
    for (int64_t& integer : result.integers)
      integer = wrapped(integer, type == ElementType::I1 ? 1 : bitsOf(type));
    return result;
  }

  /// Square in the dimensions that only one factor has, so that each row is used many times.
  Shape block() const {
    const Shape& shape = nest.operands[output]->shape;
    std::array<std::vector<bool>, 2> used = {loopsOf(0), loopsOf(1)};
    std::array<std::vector<int>, 3> dimensions; // of x alone, of y alone, and the rest
    for (auto [d, expression] : llvm::enumerate(nest.maps[output].getResults())) {
      auto loop = dyn_cast<AffineDimExpr>(expression);
      bool inX = loop && used[0][loop.getPosition()], inY = loop && used[1][loop.getPosition()];
      dimensions[inX == inY ? 2 : inY].push_back(static_cast<int>(d));
    }
    constexpr int64_t side = 128;
    Shape extents(shape.size(), 1);
    growBlock(extents, shape, dimensions[0], side);
    growBlock(extents, shape, dimensions[1], side);
    growBlock(extents, shape, dimensions[2], side / elementCount(extents));
    return extents;
  }

private:
  std::vector<bool> loopsOf(size_t factor) const {
    return factor < factors.size() ? nest.loopsUsedBy(factors[factor])
                                   : std::vector<bool>(nest.ranges.size());
  }

  Rows rowsOf(size_t factor, const PointList& points) const {
    std::vector<bool> used = loopsOf(factor);
    std::vector<size_t> loops;
    for (size_t loop = 0; loop < used.size(); ++loop)
      if (used[loop] && !points.coordinates[loop].empty())
        loops.push_back(loop);
    Rows rows{{0, std::vector<std::vector<int64_t>>(used.size())}, {}};
    rows.ofPoint.reserve(points.count);
    llvm::DenseMap<int64_t, uint32_t> numbers;
    for (size_t i = 0; i < points.count; ++i) {
      int64_t key = 0;
      for (size_t loop : loops)
        key = key * nest.ranges[loop] + points.coordinates[loop][i];
      auto [entry, isNew] = numbers.try_emplace(key, numbers.size());
      rows.ofPoint.push_back(entry->second);
      if (isNew)
        for (size_t loop : loops)
          rows.points.coordinates[loop].push_back(points.coordinates[loop][i]);
    }
    rows.points.count = numbers.size();
    return rows;
  }

  Run runOf(size_t factor, const Rows& rows, const PointList& along,
            const std::stop_token& stop) const {
    if (factor < factors.size())
      return {std::move(nest.run(factors[factor], rows.points, along, stop)[0]), rows.ofPoint};
    Values one = isFloat(type) ? Values{.reals = {1}} : Values{.integers = {1}};
    return {one.repeated(along.count), rows.ofPoint};
  }

  /// `result` holds the initial values.
  void finishFloats(const Totals& totals, Values& result) const {
    SumTolerance tolerance(type, terms, precision);
    Rounding rounding(type, Rounding::Kind::Nearest);
    for (size_t i = 0; i < result.reals.size(); ++i) {
      double initial = result.reals[i], sum = initial + totals.sums[i], error = 0;
      if (std::isfinite(sum))
        error = result.error(i) +
                tolerance(std::sqrt(totals.squares[i]), totals.peaks[i], std::abs(initial));
      Bounded rounded = rounding({sum, error});
      result.reals[i] = rounded.value;
      result.setError(i, rounded.error);
    }
  }

  LoopNest nest;
  std::vector<Body> factors; ///< a missing second one is 1
  Precision precision;
  unsigned output;
  std::vector<unsigned> reduced;
  int64_t terms;
  ElementType type;
};

/// What the block multiplies and adds to its last argument, or nothing.
SmallVector<Value> factorsOf(Block& block) {
  Value out = block.getArguments().back();
  Operation* update = block.getTerminator()->getOperand(0).getDefiningOp();
  if (!update || !out.hasOneUse() || *out.user_begin() != update ||
      !update->getResult(0).hasOneUse())
    return {};
  if (isa<math::FmaOp>(update) && update->getOperand(2) == out)
    return {update->getOperand(0), update->getOperand(1)};
  if (!isa<arith::AddFOp, arith::AddIOp>(update))
    return {};
  Value term = update->getOperand(update->getOperand(0) == out);
  if (isa_and_present<arith::MulFOp, arith::MulIOp>(term.getDefiningOp()))
    return term.getDefiningOp()->getOperands();
  return {term};
}

} // namespace

Node* addSum(Graph& graph, linalg::LinalgOp op, const LoopNest& nest, const Lookup& outside,
             const Precision& precision) {
  if (op.getNumDpsInits() != 1)
    return nullptr;
  const Node& initial = *nest.operands.back();
  Node node{initial.type, initial.shape, nest.operands};
  std::vector<Body> factors;
  for (Value factor : factorsOf(*op.getBlock()))
    llvm::append_range(node.inputs, factors.emplace_back(*op.getBlock(), factor, outside).captured);
  if (factors.empty())
    return nullptr;
  Sum sum(nest, std::move(factors), precision);
  node.block = sum.block();
  node.compute = std::move(sum);
  return graph.add(std::move(node));
}

} // namespace gs::reference
