#include "plan/view.h"

#include <bit>
#include <limits>

namespace gs {
namespace {

/// Whether `elements` along `loop` always start at a multiple of that count and share their guards.
bool keepsAlignment(const View& view, int loop, int elements) {
  int64_t start = view.offset;
  for (const IndexedDimension& dimension : view.dimensions) {
    int64_t stride = dimension.stride.factor;
    if (dimension.coefficients[loop] != 0 && dimension.guarded &&
        (dimension.extent.factor % elements != 0 || dimension.constant % elements != 0))
      return false;
    if (dimension.divisor > 1 && stride % elements != 0)
      return false;
    for (int other = 0; other < dimension.coefficients.size(); ++other)
      if (other != loop && dimension.coefficients[other] * stride % elements != 0)
        return false;
    if (!dimension.stride.isStatic() && dimension.constant * stride % elements != 0)
      return false;
    start += dimension.constant * stride;
  }
  return start % elements == 0;
}

/// A rank for choosing the axis that lanes go along; smaller is closer in memory.
int64_t distance(const View& view, View::Axis axis) {
  constexpr int64_t far = std::numeric_limits<int64_t>::max();
  if (view.axes[axis].empty())
    return far;
  int loop = view.firstLoop(axis) + static_cast<int>(view.axes[axis].size()) - 1;
  int64_t least = far;
  for (const IndexedDimension& dimension : view.dimensions)
    if (int64_t step = std::abs(dimension.coefficients[loop]))
      least =
          std::min(least, dimension.stride.isStatic() ? step * dimension.stride.factor : far - 1);
  return least;
}

/// Whether the loop slides a window: it shares a dimension of A or B with a loop of another role.
bool isWindow(const Problem& problem, size_t loop) {
  for (const Operand* operand : {&problem.a, &problem.b})
    for (const IndexedDimension& dimension : operand->sources.front().dimensions)
      for (size_t other = 0; other < problem.loops.size(); ++other)
        if (dimension.coefficients[loop] && dimension.coefficients[other] &&
            problem.loops[other].role != problem.loops[loop].role)
          return true;
  return false;
}

/// The order in which kernels count through the loops. Where a convolution's small window is last
/// in memory (NCHW), its channels go last instead: a tile of K then lies in one place of the
/// window, whose position and guards are the same for all of its columns.
std::vector<size_t> loopOrder(const Problem& problem) {
  constexpr int64_t shallowestTile = 16;
  std::vector<size_t> order(problem.loops.size());
  std::iota(order.begin(), order.end(), 0);
  bool windowIsLast = false;
  for (size_t loop = order.size(); loop-- > 0;) {
    const Loop& candidate = problem.loops[loop];
    if (candidate.role != Role::K)
      continue;
    if (isWindow(problem, loop) && candidate.size.isStatic() &&
        candidate.size.factor < shallowestTile &&
        problem.kind != Problem::Kind::ConvBackwardWeights) {
      windowIsLast = true;
      continue;
    }
    if (windowIsLast && candidate.size.factor % shallowestTile == 0)
      std::rotate(order.begin() + loop, order.begin() + loop + 1, order.end());
    break;
  }
  return order;
}

} // namespace

Size View::extent(Axis axis) const {
  Size product;
  for (const Size& size : axes[axis])
    product = product * size;
  return product;
}

int View::firstLoop(Axis axis) const {
  size_t first = 0;
  for (int earlier = Batch; earlier < axis; ++earlier)
    first += axes[earlier].size();
  return static_cast<int>(first);
}

bool View::isGuarded() const {
  return std::ranges::any_of(dimensions, &IndexedDimension::guarded);
}

bool View::isVector() const {
  auto isStill = [&](Axis axis) {
    for (int i = 0; i < axes[axis].size(); ++i)
      if (stride(firstLoop(axis) + i) != 0)
        return false;
    return true;
  };
  return isStill(Rows) || isStill(Cols);
}

std::optional<int64_t> View::stride(int loop) const {
  int64_t sum = 0;
  for (const IndexedDimension& dimension : dimensions) {
    if (dimension.coefficients[loop] == 0)
      continue;
    if (!dimension.stride.isStatic() || dimension.divisor > 1)
      return std::nullopt;
    sum += dimension.coefficients[loop] * dimension.stride.factor;
  }
  return sum;
}

View viewOf(const Problem& problem, const Access& access, int operand) {
  std::array roles{Role::Batch, operand == 1 ? Role::N : Role::M, operand == 2 ? Role::N : Role::K};
  View view{
      .type = problem.storedType(access), .dimensions = access.dimensions, .offset = access.offset};
  for (IndexedDimension& dimension : view.dimensions)
    dimension.coefficients.clear();
  std::vector<size_t> order = loopOrder(problem);
  for (int axis = View::Batch; axis <= View::Cols; ++axis)
    for (size_t loop : order) {
      if (problem.loops[loop].role != roles[axis])
        continue;
      view.axes[axis].push_back(problem.loops[loop].size);
      for (size_t i = 0; i < view.dimensions.size(); ++i)
        view.dimensions[i].coefficients.push_back(access.dimensions[i].coefficients[loop]);
    }
  return view;
}

View viewOf(const Problem& problem, int operand) {
  const Operand& input = operand == 0 ? problem.a : problem.b;
  return viewOf(problem, operand == 2 ? problem.result : input.sources.front(), operand);
}

Run contiguousRun(const View& view) {
  int64_t rows = distance(view, View::Rows), cols = distance(view, View::Cols);
  // A convolution's window and its position are equally close; the longer one fills more lanes.
  bool alongCols = rows == cols && !view.axes[View::Rows].empty() && !view.axes[View::Cols].empty()
                       ? view.axes[View::Cols].back().factor >= view.axes[View::Rows].back().factor
                       : cols <= rows;
  View::Axis axis = alongCols ? View::Cols : View::Rows;
  int loop = view.firstLoop(axis) + static_cast<int>(view.axes[axis].size()) - 1;
  if (view.axes[axis].empty() || view.stride(loop) != 1)
    return {alongCols, 1};
  int elements = std::min<int64_t>(widestAccessBytes / bytesOf(view.type),
                                   powerOfTwoFactor(view.axes[axis].back().factor));
  while (elements > 1 && !keepsAlignment(view, loop, elements))
    elements /= 2;
  return {alongCols, elements};
}

AxisSplit splitAxis(const View& view, View::Axis axis, int tileSize) {
  const std::vector<Size>& sizes = view.axes[axis];
  int64_t rest = tileSize;
  for (int loop = static_cast<int>(sizes.size()) - 1; loop > 0; --loop) {
    if (sizes[loop].factor % rest == 0)
      return {true, loop};
    int64_t size = sizes[loop].factor;
    if (!sizes[loop].isStatic() || !std::has_single_bit<uint64_t>(size) || rest % size != 0)
      return {false, 0};
    rest /= size;
  }
  return {true, 0};
}

std::optional<int64_t> narrowOffsetBias(const View& view, Coord tile) {
  double low = 0, high = 0;
  for (const IndexedDimension& dimension : view.dimensions) {
    if (dimension.divisor > 1) {
      if (!dimension.extent.isStatic() || !dimension.stride.isStatic())
        return std::nullopt;
      high += static_cast<double>(dimension.extent.factor) * dimension.stride.factor;
      continue;
    }
    for (auto [axis, tileSize] : {std::pair{View::Rows, tile.row}, {View::Cols, tile.col}}) {
      AxisSplit split = splitAxis(view, axis, tileSize);
      for (int loop = split.firstVarying; loop < view.axes[axis].size(); ++loop) {
        int64_t coefficient = dimension.coefficients[view.firstLoop(axis) + loop];
        const Size& size = view.axes[axis][loop];
        if (coefficient == 0)
          continue;
        if (!dimension.stride.isStatic() || (!split.carryFree && !size.isStatic()))
          return std::nullopt;
        int64_t count = !split.carryFree  ? size.factor
                        : size.isStatic() ? std::min<int64_t>(size.factor, tileSize)
                                          : tileSize;
        double reach = static_cast<double>(count - 1) * coefficient * dimension.stride.factor;
        (reach < 0 ? low : high) += reach;
      }
    }
  }
  int bytes = bytesOf(view.type);
  if ((high - low) * bytes + 2 * widestAccessBytes >= std::numeric_limits<int32_t>::max())
    return std::nullopt;
  // Rounded down, so that the shared base stays aligned.
  return -roundUp(static_cast<int64_t>(-low) * bytes, widestAccessBytes);
}

} // namespace gs
