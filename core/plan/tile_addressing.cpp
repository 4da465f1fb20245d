#include "plan/tile_addressing.h"

#include "plan/refusal.h"

namespace gs {
namespace {

/// In elements; absent unless the axis's loops together step evenly through memory.
std::optional<Size> evenStride(const View& view, View::Axis axis) {
  std::optional<Size> innermost;
  Size inside;
  for (int i = static_cast<int>(view.axes[axis].size()); i-- > 0;) {
    if (view.axes[axis][i] == Size(1) && (axis == View::Batch || view.axes[axis].size() > 1))
      continue;
    int loop = view.firstLoop(axis) + i;
    auto moves = [&](const IndexedDimension& it) { return it.coefficients[loop] != 0; };
    Size stride;
    if (std::optional<int64_t> known = view.stride(loop))
      stride = *known;
    else if (auto only = std::ranges::find_if(view.dimensions, moves);
             std::ranges::count_if(view.dimensions, moves) == 1)
      stride = only->stride * only->coefficients[loop];
    else
      return std::nullopt;
    if (innermost && stride != *innermost * inside)
      return std::nullopt;
    innermost = innermost.value_or(stride);
    inside = inside * view.axes[axis][i];
  }
  return innermost.value_or(0);
}

bool findAddressing(const TileCopies& engine, const View& view, TileAddressing& found,
                    std::string* why) {
  constexpr int64_t strideLimit = int64_t{1} << 40;
  if (view.isGuarded())
    return refuse(why, "it is padded");
  int bytes = bytesOf(view.type);
  found.offsetBytes = view.offset * bytes;
  for (const IndexedDimension& dimension : view.dimensions) {
    if (dimension.constant != 0 && !dimension.stride.isStatic())
      return refuse(why, "its start depends on a dynamic size");
    found.offsetBytes += dimension.constant * dimension.stride.factor * bytes;
  }
  if (found.offsetBytes % engine.alignment != 0)
    return refuse(why, "it does not start at a multiple of {} bytes", engine.alignment);

  bool alongCols = contiguousRun(view).alongCols;
  for (View::Axis axis :
       {alongCols ? View::Cols : View::Rows, alongCols ? View::Rows : View::Cols, View::Batch}) {
    std::optional<Size> stride = evenStride(view, axis);
    if (stride && stride->factor == 0 && axis == View::Batch)
      break;
    if (!stride || stride->factor <= 0 || stride->factor >= strideLimit / bytes)
      return refuse(why, "it is not a strided matrix");
    found.shape.push_back(view.extent(axis));
    if (found.shape.size() == 1) {
      if (*stride != Size(1))
        return refuse(why, "neither its rows nor its columns are contiguous");
      continue;
    }
    found.strideBytes.push_back(*stride * bytes);
    if (stride->factor * bytes % engine.alignment == 0)
      continue;
    return stride->isStatic() ? refuse(why, "its stride of {} bytes is not a multiple of {}",
                                       stride->factor * bytes, engine.alignment)
                              : refuse(why, "its dynamic stride may not be a multiple of {} bytes",
                                       engine.alignment);
  }
  return true;
}

} // namespace

std::optional<TileAddressing> tileAddressing(const Architecture& arch, const View& view,
                                             std::string* why) {
  TileAddressing found;
  return findAddressing(arch.tileCopies, view, found, why) ? std::optional(found) : std::nullopt;
}

} // namespace gs
