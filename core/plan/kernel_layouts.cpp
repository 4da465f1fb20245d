#include "plan/kernel_layouts.h"

#include "plan/data_tiling.h"
#include "plan/fragments.h"

#include <fmt/ranges.h>

namespace gs {
namespace {

PackedOperand packedOperand(const TargetedProblem& work, const Config& config, int operand) {
  PackedTile tile = packedTile(work, config, operand);
  PackedOperand packed{
      fmt::format("{}x{} tiles of {}, split as ({}) x ({}) and stored as {}", tile.shape().row,
                  tile.shape().col,
                  std::array{"A (M x K)", "B (N x K)", "the sums (M x N)"}[operand],
                  fmt::join(tile.rows, ", "), fmt::join(tile.cols, ", "),
                  fmt::join(tile.storedShape(), "x")),
      tile.shape(), tile.order()};
  if (operand == 1) {
    packed.shape = packed.shape.transposed();
    std::ranges::transform(packed.order, packed.order.begin(), &Coord::transposed);
  }
  return packed;
}

} // namespace

KernelLayouts kernelLayouts(const Problem& problem, const Target& target, const Config& config) {
  TargetedProblem work(problem, target);
  KernelLayouts layouts{planFragments(work, config).layouts};
  if (config.dataTiling)
    layouts.packed = {packedOperand(work, config, 0), packedOperand(work, config, 1),
                      packedOperand(work, config, 2)};
  TileLayout& b = layouts.fragments[1];
  b = {b.unit.transposed(), b.shape.transposed()};
  return layouts;
}

} // namespace gs
