#include "transforms/tile_copies.h"

#include "plan/grid.h"
#include "plan/padding_copy.h"
#include "plan/resources.h"
#include "plan/teams.h"
#include "plan/tile_addressing.h"
#include "transforms/schedule.h"
#include "transforms/tile_builder.h"

namespace gs {
namespace {

/// One copy moves one panel of the operand's tile, or a workgroup's share of its lines.
TensorMapPlan tensorMapOf(const LaunchPlan& launch, const TargetedProblem& work,
                          const Config& config, int operand) {
  const Access& access = operand == 2 ? work.problem.result : work.operand(operand).sources.front();
  auto [buffer, view] = operand < 2 && needsPaddingCopy(work, config, operand)
                            ? paddedOperand(launch, work, config, operand)
                            : PaddedOperand{access.buffer, work.views[operand]};
  TileAddressing tensor = *tileAddressing(work.arch, view);
  SharedLayout shared = fixedLayout(config, stagedTile(work, config, operand));
  Coord panel = shared.colsAreMinor ? panelOf(shared) : panelOf(shared).transposed();
  std::vector<int64_t> box{panel.col, panel.row / (operand < 2 ? multicastOf(config, operand) : 1),
                           1};
  box.resize(tensor.shape.size());
  return {.buffer = buffer,
          .offsetBytes = tensor.offsetBytes,
          .elementBytes = shared.elementBytes,
          .shape = tensor.shape,
          .strideBytes = tensor.strideBytes,
          .box = box,
          .swizzleBytes = shared.lineBytes()};
}

} // namespace

void addTileCopies(LaunchPlan& launch, const TargetedProblem& work, const Config& config,
                   const std::string& stem) {
  std::vector<int> padded;
  for (int operand = 0; operand < 2; ++operand) {
    if (!needsPaddingCopy(work, config, operand))
      continue;
    padded.push_back(operand);
    std::array<Size, 3> shape = *paddedShape(work, config, operand);
    launch.buffers.push_back(Buffer::dense(
        unusedName(work.problem, operand == 0 ? "padded_a" : "padded_b"), Buffer::Use::Workspace,
        work.views[operand].type, {shape.begin(), shape.end()}));
  }

  KernelLaunch& gemm = launch.kernels.front();
  gemm.threads = launchedThreads(config);
  gemm.persistent = true;
  gemm.cluster = config.cluster.count();
  for (int operand = 0; operand < 3; ++operand)
    if (config.promote[operand])
      gemm.tensorMaps.push_back(tensorMapOf(launch, work, config, operand));

  std::vector<KernelLaunch> copies;
  for (int operand : padded) {
    auto [buffer, view] = paddedOperand(launch, work, config, operand);
    Coord tile = paddingTile(work, config, operand).shape;
    gemm.buffers.push_back(buffer);
    copies.push_back({.symbol = stem + (operand == 0 ? "_pad_a" : "_pad_b"),
                      .job = KernelLaunch::Job::Pack,
                      .buffers = {work.operand(operand).sources.front().buffer, buffer},
                      .threads = config.threads(),
                      .operand = operand});
    copies.back().grid[0].factors = {{view.extent(View::Batch)},
                                     {view.extent(View::Rows), tile.row},
                                     {view.extent(View::Cols), tile.col}};
  }
  launch.kernels.insert(launch.kernels.begin(), copies.begin(), copies.end());
}

PaddedOperand paddedOperand(const LaunchPlan& launch, const TargetedProblem& work,
                            const Config& config, int operand) {
  bool bFollows = operand == 0 && needsPaddingCopy(work, config, 1);
  int buffer = static_cast<int>(launch.buffers.size()) - 1 - bFollows;
  return {buffer, matricesView(launch.buffers[buffer], isPaddedAlongCols(work, config, operand))};
}

void buildPaddingKernel(mlir::OpBuilder& module, mlir::Location location,
                        const TargetedProblem& work, const Config& config, const LaunchPlan& launch,
                        const KernelLaunch& kernel) {
  int operand = kernel.operand;
  auto [buffer, view] = paddedOperand(launch, work, config, operand);
  TileLayout layout = paddingTile(work, config, operand);
  TileBuilder tiles(module, location, launch, kernel, config);
  auto count = [&](const GridExtent::Factor& factor) {
    return (tiles.size(factor.size) + (factor.tile - 1)) / factor.tile;
  };
  const std::vector<GridExtent::Factor>& grid = kernel.grid[0].factors;
  auto [batch, row, col] =
      TileOrder().locate(tiles.workgroupId(0), count(grid[0]), count(grid[1]), count(grid[2]));
  TileBuilder::Origin origin{batch, row * layout.shape.row, col * layout.shape.col};
  auto window = [&](const View& of, int in) {
    return tiles.window(of, in, origin, layout.shape, ir::Edge::Masked, ir::Edge::Masked);
  };
  mlir::Value tile = tiles.load(window(work.views[operand], kernel.buffers.front()), layout);
  tiles.store(tile, window(view, buffer));
  tiles.finish();
}

} // namespace gs
