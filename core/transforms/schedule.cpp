#include "transforms/schedule.h"

#include "backend/backend.h"
#include "plan/data_tiling.h"
#include "plan/resources.h"
#include "transforms/tile_copies.h"

namespace gs {
namespace {

/// Oriented like the result, so that one layout suits both.
Buffer partialSums(const TargetedProblem& work, const Config& config) {
  const Problem& problem = work.problem;
  Size major = problem.size(Role::M), minor = problem.size(Role::N);
  if (!work.runs[2].alongCols)
    std::swap(major, minor);
  return Buffer::dense(unusedName(problem, "partial_sums"), Buffer::Use::Workspace,
                       problem.accumulator,
                       {problem.size(Role::Batch) * config.splitK, major, minor});
}

std::string identifierFrom(std::string_view name) {
  constexpr size_t longest = 64;
  std::string identifier(name.substr(0, longest));
  std::ranges::replace_if(identifier, [](char letter) { return !llvm::isAlnum(letter); }, '_');
  return identifier.empty() || !llvm::isAlpha(identifier.front()) ? "gs" + identifier : identifier;
}

GridExtent packedTiles(const Problem& problem, const Config& config, int operand) {
  auto [rows, cols] = rolesOf(operand);
  Coord tile = tileOf(config, operand);
  return {{{problem.size(Role::Batch) * (operand == 2 ? config.splitK : 1)},
           {problem.size(rows), tile.row},
           {problem.size(cols), tile.col}}};
}

bool isStatic(const GridExtent& extent) {
  return std::ranges::all_of(extent.factors, &Size::isStatic, &GridExtent::Factor::size);
}

/// Puts the GEMM between two kernels that pack its operands and one that unpacks its result.
void addPacking(LaunchPlan& launch, const TargetedProblem& work, const Config& config,
                KernelLaunch gemm, KernelLaunch unpack, const std::string& stem) {
  const Problem& problem = work.problem;
  int first = static_cast<int>(launch.buffers.size());
  auto buffersOf = [](std::span<const Access> sources, std::vector<int> others) {
    for (const Access& source : sources)
      others.push_back(source.buffer);
    std::ranges::sort(others);
    others.erase(std::ranges::unique(others).begin(), others.end());
    return others;
  };
  for (int operand = 0; operand < 3; ++operand) {
    GridExtent tiles = packedTiles(problem, config, operand);
    launch.buffers.push_back(packedBuffer(work, config, operand));
    if (!isStatic(tiles))
      launch.copies[first + operand] = tiles;
    if (operand < 2)
      launch.kernels.push_back(
          {.symbol = stem + (operand == 0 ? "_pack_a" : "_pack_b"),
           .job = KernelLaunch::Job::Pack,
           .buffers = buffersOf(work.operand(operand).sources, {first + operand}),
           .grid = {tiles},
           .threads = gemm.threads,
           .operand = operand});
  }
  std::span<const Access> epilogue = problem.epilogueSources;
  gemm.buffers = buffersOf(problem.hasZeroPoints ? epilogue : epilogue.first(0),
                           {first, first + 1, first + 2});
  unpack.symbol = stem + "_unpack";
  unpack.job = KernelLaunch::Job::Unpack;
  unpack.buffers = buffersOf(epilogue, {problem.result.buffer, first + 2});
  launch.kernels.insert(launch.kernels.end(), {std::move(gemm), std::move(unpack)});
}

} // namespace

std::string unusedName(const Problem& problem, std::string name) {
  while (std::ranges::count(problem.buffers, name, &Buffer::name))
    name += '_';
  return name;
}

LaunchPlan launchPlanOf(const TargetedProblem& work, const Config& config, std::string_view name) {
  const Problem& problem = work.problem;
  LaunchPlan launch{.buffers = problem.buffers, .symbolCount = problem.symbolCount};
  bool usesWorkspace = config.splitK > 1 && !config.dataTiling && !work.splitsAtomically();
  if (usesWorkspace)
    launch.buffers.push_back(partialSums(work, config));
  else if (config.splitK > 1 && !config.dataTiling)
    launch.cleared.push_back(problem.result.buffer);

  KernelLaunch gemm{.symbol = identifierFrom(name) + "_kernel",
                    .buffers = std::vector<int>(launch.buffers.size()),
                    .threads = config.threads()};
  std::iota(gemm.buffers.begin(), gemm.buffers.end(), 0);
  gemm.grid[0].factors = {{problem.size(Role::Batch)},
                          {problem.size(Role::M), config.workgroup.m},
                          {problem.size(Role::N), config.workgroup.n}};
  KernelLaunch finish = gemm;
  finish.symbol = identifierFrom(name) + "_finish";
  finish.job = KernelLaunch::Job::Finish;

  gemm.grid[1].factors = {{config.splitK}};
  gemm.sharedBytes = resourcesOf(work, config).sharedBytes;
  if (gemm.sharedBytes > makeBackend(work.arch)->mostStaticSharedBytes())
    gemm.dynamicSharedBytes = gemm.sharedBytes;
  if (config.dataTiling) {
    addPacking(launch, work, config, std::move(gemm), std::move(finish), identifierFrom(name));
  } else {
    launch.kernels.push_back(std::move(gemm));
    if (usesWorkspace)
      launch.kernels.push_back(std::move(finish));
  }
  if (config.copy == CopyKind::Tma)
    addTileCopies(launch, work, config, identifierFrom(name));
  for (KernelLaunch& kernel : launch.kernels)
    kernel.startsEarly = work.arch.startsEarly;
  return launch;
}

Buffer packedBuffer(const TargetedProblem& work, const Config& config, int operand) {
  std::vector<Size> shape;
  if (GridExtent tiles = packedTiles(work.problem, config, operand); isStatic(tiles)) {
    for (const auto& [size, tile] : tiles.factors)
      shape.emplace_back(ceilDiv(size.factor, tile));
    if (shape.front() == 1)
      shape.erase(shape.begin());
  }
  llvm::append_range(shape, packedTile(work, config, operand).storedShape());
  std::string name = std::array{"packed_a", "packed_b", "packed_sums"}[operand];
  return Buffer::dense(unusedName(work.problem, name), Buffer::Use::Workspace,
                       packedType(work.problem, operand), shape);
}

View packedView(const TargetedProblem& work, const Config& config, int operand) {
  // No access is tested against this count, so a bound serves where it is dynamic.
  Size count;
  for (const auto& [size, tile] : packedTiles(work.problem, config, operand).factors)
    count = count * Size(ceilDiv(size.factor, tile), size.symbols);
  return packedTile(work, config, operand).view(packedType(work.problem, operand), count);
}

View partialSumsView(const TargetedProblem& work, const Config& config) {
  return matricesView(partialSums(work, config), work.runs[2].alongCols);
}

View matricesView(const Buffer& buffer, bool alongCols) {
  std::array axes{View::Batch, View::Rows, View::Cols};
  if (!alongCols)
    std::swap(axes[1], axes[2]);
  View view{.type = buffer.type};
  for (size_t i = 0; i < axes.size(); ++i) {
    view.axes[axes[i]] = {buffer.shape[i]};
    view.dimensions.push_back(
        {.coefficients = {0, 0, 0}, .extent = buffer.shape[i], .stride = buffer.strides[i]});
    view.dimensions.back().coefficients[axes[i]] = 1;
  }
  return view;
}

} // namespace gs
