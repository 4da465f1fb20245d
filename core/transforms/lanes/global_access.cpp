#include "transforms/lanes/global_access.h"

#include "plan/data_tiling.h"

#include <bit>

using namespace mlir;

namespace gs {

using ir::Edge;

GlobalAccess::GlobalAccess(const LaneContext& lanes, const ir::Window& window, Value buffer,
                           ValueRange symbols, TileLayout tileLayout, int mostBytes)
    : emit(lanes.emit), view(ir::viewOf(window.viewOp())), symbols(symbols),
      layout(std::move(tileLayout)), edges{Edge::Inside, window.rowEdge, window.colEdge},
      origins{emit.index(window.batch), emit.index(window.row), emit.index(window.col)},
      splits{AxisSplit{}, splitAxis(view, View::Rows, layout.shape.row),
             splitAxis(view, View::Cols, layout.shape.col)},
      threadPosition{
          lanes.combine(layout.unit.lanes, layout.unit.subgroups, [](Coord c) { return c.row; }),
          lanes.combine(layout.unit.lanes, layout.unit.subgroups, [](Coord c) { return c.col; })},
      grouping(groupContiguous(layout, contiguousSteps(mostBytes))),
      bias(narrowOffsetBias(view, layout.shape)), uniform(emit.index(0)) {
  for (View::Axis axis : {View::Batch, View::Rows, View::Cols})
    originLoops.append(intoLoops(axis, splits[axis].carryFree ? origins[axis] : emit.index(0), 0));

  int bytes = bytesOf(view.type);
  Index start = emit.index(view.offset, 64);
  for (const IndexedDimension& dimension : view.dimensions)
    if (dimension.divisor == 1)
      start = start + emit.size(dimension.stride, symbols, 64) * dimension.constant;
  start = start * bytes + bias.value_or(0);

  // In a small buffer the base stays put along K, and A and B often share the 32-bit rest.
  int bits = fitsOneBuffer() ? 32 : 64;
  Index rows = emit.index(0, bits), cols = rows;
  for (auto [loop, index] : llvm::enumerate(originLoops)) {
    Index& part = loop < view.firstLoop(View::Cols) ? rows : cols;
    part = part + index.as(bits) * (strideOf(loop, bits) * bytes);
  }
  start = start + rows.as(64);
  if (bits == 32)
    uniform = cols;
  base = emit.offsetPointer(buffer, bits == 32 ? start : start + cols);
}

bool GlobalAccess::fitsOneBuffer() const {
  double reach = 0;
  for (View::Axis axis : {View::Batch, View::Rows, View::Cols})
    for (auto [i, size] : llvm::enumerate(view.axes[axis])) {
      std::optional<int64_t> stride = view.stride(view.firstLoop(axis) + i);
      if (!stride || *stride < 0 || !size.isStatic())
        return false;
      reach += static_cast<double>(size.factor) * *stride;
    }
  return bias && reach * bytesOf(view.type) < 0x1p30;
}

std::vector<Coord> GlobalAccess::contiguousSteps(int mostBytes) const {
  Run run = contiguousRun(view);
  std::vector<Coord> steps =
      runSteps(run.alongCols, std::min(run.elements, mostBytes / bytesOf(view.type)));
  // In a packed tile a run goes on through the loops of both axes.
  if (view.extent(View::Rows) == layout.shape.row && view.extent(View::Cols) == layout.shape.col)
    if (std::vector<Coord> chained = chainedSteps(view, mostBytes); chained.size() > steps.size())
      return chained;
  return steps;
}

/// Dimensions with a divisor are not linear in the loops, and are left to addressOf().
Index GlobalAccess::strideOf(int loop, int bits) const {
  Index stride = emit.index(0, bits);
  for (const IndexedDimension& dimension : view.dimensions)
    if (dimension.divisor == 1 && dimension.coefficients[loop] != 0)
      stride = stride + emit.size(dimension.stride, symbols, bits) * dimension.coefficients[loop];
  return stride;
}

SmallVector<Index> GlobalAccess::intoLoops(View::Axis axis, Index position, int firstLoop) const {
  const std::vector<Size>& sizes = view.axes[axis];
  SmallVector<Index> indices(sizes.size(), emit.index(0));
  for (int loop = static_cast<int>(sizes.size()) - 1; loop >= firstLoop; --loop) {
    Index size = emit.size(sizes[loop], symbols);
    indices[loop] = loop == firstLoop ? position : position % size;
    if (loop > firstLoop)
      position = position / size;
  }
  return indices;
}

bool GlobalAccess::dependsOn(View::Axis axis) const {
  return llvm::any_of(view.dimensions, [&](const IndexedDimension& dimension) {
    ArrayRef<int64_t> coefficients(dimension.coefficients);
    return llvm::any_of(coefficients.slice(view.firstLoop(axis), view.axes[axis].size()),
                        [](int64_t coefficient) { return coefficient != 0; });
  });
}

Coord GlobalAccess::keyOf(int firstRegister) const {
  Coord element = layout.at(firstRegister);
  auto matters = [&](View::Axis axis) { return dependsOn(axis) || edges[axis] == Edge::Masked; };
  return {matters(View::Rows) ? element.row : 0, matters(View::Cols) ? element.col : 0};
}

GlobalAccess::Position GlobalAccess::positionOf(View::Axis axis, int registerOffset) const {
  SplitIndex local = threadPosition[axis - View::Rows] ^ registerOffset;
  Position position;
  if (edges[axis] != Edge::Inside) {
    Index extent = emit.size(view.extent(axis), symbols);
    Index remaining = extent - origins[axis];
    Coord span = layout.at(grouping.members.back());
    int lastInRun = axis == View::Rows ? span.row : span.col;
    // The offsets that a tile certainly has: all that the last, shortest one does.
    int tile = axis == View::Rows ? layout.shape.row : layout.shape.col;
    int64_t certain = extent.known() ? (*extent.known() - 1) % tile + 1 : 0;
    bool isCertain = (threadPosition[axis - View::Rows].mask | registerOffset) < certain;
    if (!isCertain && edges[axis] == Edge::Masked)
      position.isInside = local.sum().isBelow(remaining);
    else if (!isCertain)
      local = {min(local.sum(), remaining - (lastInRun + 1))};
  }

  if (!splits[axis].carryFree) {
    for (Index index : intoLoops(axis, origins[axis] + local.sum(), 0))
      position.loops.push_back({index});
    return position;
  }
  int first = splits[axis].firstVarying;
  for (auto [varying, constant] : llvm::zip(intoLoops(axis, local.varying, first),
                                            intoLoops(axis, emit.index(local.constant), first)))
    position.loops.push_back({varying, *constant.known()});
  return position;
}

GlobalAddress GlobalAccess::addressOf(int firstRegister) const {
  Coord element = layout.at(firstRegister);
  Position row = positionOf(View::Rows, element.row), col = positionOf(View::Cols, element.col);
  SmallVector<SplitIndex> loops(view.axes[View::Batch].size(), {emit.index(0)});
  loops.append(row.loops);
  loops.append(col.loops);

  // Rows come before columns in every sum, so that the part that K leaves alone can be hoisted.
  int bits = bias ? 32 : 64, bytes = bytesOf(view.type);
  GlobalAddress address{base, uniform, emit.index(-bias.value_or(0), bits), 0,
                        emit.both(row.isInside, col.isInside)};
  for (auto [loop, index] : llvm::enumerate(loops)) {
    if (index.varying.known() == 0 && index.constant == 0)
      continue;
    Index stride = strideOf(loop, bits) * bytes;
    address.lane = address.lane + (stride.known() ? index.varying : index.sum()).as(bits) * stride;
    address.constant += index.constant * stride.known().value_or(0);
  }

  for (const IndexedDimension& dimension : view.dimensions) {
    if (!dimension.guarded)
      continue;
    // A negative index wraps around, and then fails the same test as one that is too large.
    Index index = emit.index(dimension.constant);
    for (auto [loop, coefficient] : llvm::enumerate(dimension.coefficients))
      if (coefficient != 0)
        index = index + (originLoops[loop] + loops[loop].sum()) * coefficient;
    if (dimension.divisor > 1) {
      address.mask = emit.both(address.mask, (index % dimension.divisor).isZero());
      index = index / dimension.divisor;
      address.lane =
          address.lane + index.as(bits) * (emit.size(dimension.stride, symbols, bits) * bytes);
    }
    address.mask = emit.both(address.mask, index.isBelow(emit.size(dimension.extent, symbols)));
  }
  return address;
}

} // namespace gs
