#include "driver/run_simulated.h"

#include "driver/run_sample.h"
#include "support/parallel.h"
#include "support/random_tensor.h"

#include <llvm/Support/xxhash.h>

namespace gs {
namespace {

/// Of a run's time; the rest goes to the reference.
constexpr double simulatedShare = 0.8;

uint64_t checksum(const Tensor& tensor) {
  std::span<const std::byte> bytes = tensor.bytes();
  std::atomic<uint64_t> sum = 0;
  parallelForRanges(std::ssize(bytes), 1 << 22, [&](int64_t first, int64_t count) {
    const auto* start = reinterpret_cast<const uint8_t*>(&bytes[first]);
    sum += llvm::xxh3_64bits({start, static_cast<size_t>(count)}) * (2 * first + 1);
  });
  return sum;
}

/// How many places between the elements of a strided buffer have lost their poison.
int64_t overwrittenGaps(const Tensor& tensor) {
  if (tensor.layout().isDense())
    return 0;
  Tensor storage = tensor.view(tensor.type(), Strided::dense({tensor.layout().extent()}));
  std::atomic<int64_t> overwritten = 0;
  parallelForRanges(storage.count(), 1 << 14, [&](int64_t first, int64_t count) {
    std::vector<int64_t> positions(count), indices(count);
    std::iota(positions.begin(), positions.end(), first);
    tensor.layout().find(positions, indices);
    for (auto [position, index] : llvm::zip(positions, indices))
      if (index < 0 && !isPoison(storage, position))
        ++overwritten;
  });
  return overwritten;
}

class SimulatedRun {
public:
  SimulatedRun(const Lowering& lowering, const RunCase& data, const RunOptions& options,
               const std::stop_token& stop)
      : plan(lowering.launch), config(lowering.plan.config), data(data), options(options),
        stop(stop), symbols(data.trial.symbolValues),
        tiles(data.problem(), lowering.plan.config, lowering.order, symbols),
        simulator(lowering.listing(Stage::Llvm)->text, *lowering.request.setup.target.arch),
        buffers(data.trial.buffers),
        computeUnits(lowering.request.setup.target.device->computeUnits) {
    result.sampled = !options.full && !tiles.areFew();
    if (result.sampled)
      sample = tiles.sample(options.seed);
    for (const KernelLaunch& kernel : plan.kernels)
      launches.push_back(launchOf(kernel));
  }

  RunResult run() {
    prepareBuffers();
    std::vector<uint64_t> before = inputChecksums();
    const Tensor& output = result.output = buffers[data.trial.result];
    // A kernel that reads its result needs the same start each time.
    std::optional<Tensor> initial;
    if (options.launches > 1 && plan.buffers[data.trial.result].use == Buffer::Use::InputOutput)
      initial = output.converted(output.type());
    for (int launch = 0; launch < options.launches && !deadlocked(); ++launch) {
      if (initial && launch > 0)
        output.assign(*initial);
      launchPlan(launch);
    }

    for (auto [buffer, old, now] : llvm::zip(plan.buffers, before, inputChecksums()))
      if (old != now)
        result.strayWrites.push_back(fmt::format("the input '{}' was changed", buffer.name));
    if (int64_t gaps = overwrittenGaps(output))
      result.strayWrites.push_back(
          fmt::format("{} places between the result's elements were written", gaps));
    auto progress = [&](double part) { options.progress(std::lerp(simulatedShare, 1, part)); };
    result.comparison = result.sampled
                            ? data.compare(
                                  output, std::ssize(sample),
                                  [&](int64_t i) { return tiles.elements(sample[i]); }, progress)
                            : data.compareAll(output, progress);
    return std::move(result);
  }

private:
  sim::Launch launchOf(const KernelLaunch& kernel) {
    sim::Launch launch{.kernel = kernel.symbol,
                       .block = {kernel.threads, 1, 1},
                       .dynamicSharedBytes = kernel.dynamicSharedBytes,
                       .stop = stop};
    for (auto [size, extent] : llvm::zip(launch.grid, kernel.grid))
      size = extent.evaluate(symbols);
    // A sample keeps the whole grid, in which each workgroup has one tile.
    int64_t tilesEach = 1;
    if (kernel.persistent && !result.sampled) {
      int64_t across = kernel.workgroupsAcross(symbols, computeUnits);
      tilesEach = ceilDiv(std::exchange(launch.grid[0], across), across);
    }
    launch.maxLoopIterations += 2 * tilesEach * data.problem().size(Role::K).evaluate(symbols);
    bool packs = kernel.job == KernelLaunch::Job::Pack;
    if (result.sampled && (!packs || config.dataTiling)) {
      if (!packs && launch.grid[0] != tiles.count())
        internalError("{} has {} workgroups for {} tiles", kernel.symbol, launch.grid[0],
                      tiles.count());
      launch.workgroups.emplace();
      for (int64_t x : packs ? tiles.packedTilesFor(kernel.operand, sample) : sample)
        for (int64_t yz = 0; yz < launch.grid[1] * launch.grid[2]; ++yz)
          launch.workgroups->push_back({x, yz % launch.grid[1], yz / launch.grid[1]});
    }
    if (kernel.job == KernelLaunch::Job::Gemm) {
      result.workgroups += elementCount(launch.grid);
      result.workgroupsRun +=
          launch.workgroups ? std::ssize(*launch.workgroups) : elementCount(launch.grid);
    }
    return launch;
  }

  sim::TensorMap tensorMapOf(const TensorMapPlan& map) const {
    return {buffers[map.buffer].bytes().subspan(map.offsetBytes),
            map.elementBytes,
            TensorMapPlan::evaluate(map.shape, symbols),
            TensorMapPlan::evaluate(map.strideBytes, symbols),
            map.box,
            map.swizzleBytes};
  }

  void prepareBuffers() {
    const Tensor output = buffers[data.trial.result];
    // The rest of a sampled result is never touched, and so takes no memory.
    bool sparse = result.sampled && output.layout().isDense();
    int64_t bytes = 0;
    for (int i = 0; i < std::ssize(plan.buffers); ++i)
      bytes += sparse && plan.buffers[i].use == Buffer::Use::Output ? 0 : plan.bytes(i, symbols);
    requireMemory(bytes);

    if (plan.buffers[data.trial.result].use == Buffer::Use::Output) {
      if (sparse)
        parallelFor(std::ssize(sample),
                    [&](int64_t i) { poison(output, tiles.elements(sample[i])); });
      else
        poison(output);
    }
    for (int i = static_cast<int>(buffers.size()); i < std::ssize(plan.buffers); ++i) {
      ElementType type = plan.buffers[i].type;
      poison(buffers.emplace_back(type, Shape{plan.bytes(i, symbols) / bytesOf(type)}));
    }
  }

  std::vector<uint64_t> inputChecksums() const {
    std::vector<uint64_t> sums;
    for (auto [buffer, tensor] : llvm::zip(plan.buffers, buffers))
      sums.push_back(buffer.use == Buffer::Use::Input ? checksum(tensor) : 0);
    return sums;
  }

  void launchPlan(int number) {
    for (int cleared : plan.cleared)
      std::ranges::fill(buffers[cleared].bytes(), std::byte{0});
    for (auto [i, kernel] : llvm::enumerate(plan.kernels)) {
      sim::Launch launch = launches[i];
      for (int buffer : kernel.buffers)
        launch.arguments.emplace_back(buffers[buffer].bytes());
      for (int64_t symbol : symbols)
        launch.arguments.emplace_back(sim::Scalar{static_cast<uint64_t>(symbol)});
      for (const TensorMapPlan& map : kernel.tensorMaps)
        launch.arguments.emplace_back(tensorMapOf(map));
      if (kernel.job == KernelLaunch::Job::Gemm)
        launch.progress = [&](int64_t done, int64_t total) {
          double launched = number + static_cast<double>(done) / static_cast<double>(total);
          options.progress(simulatedShare * launched / options.launches);
        };
      record(simulator.launch(launch), number == 0);
    }
  }

  void record(const sim::Result& seen, bool counts) {
    for (const sim::Finding& finding : seen.findings)
      if (llvm::none_of(result.findings, [&](const sim::Finding& known) {
            return known.kind == finding.kind && known.line == finding.line;
          }))
        result.findings.push_back(finding);
    if (!counts)
      return;
    result.counters += seen.total;
    for (const auto& [line, counters] : seen.lines)
      result.lineCounters[line] += counters;
  }

  bool deadlocked() const {
    return std::ranges::count(result.findings, sim::FindingKind::Deadlock, &sim::Finding::kind);
  }

  const LaunchPlan& plan;
  const Config& config;
  const RunCase& data;
  const RunOptions& options;
  std::stop_token stop;
  const std::vector<int64_t>& symbols;
  ResultTiles tiles;
  sim::Simulator simulator;
  std::vector<Tensor> buffers;
  int64_t computeUnits;
  std::vector<int64_t> sample;
  std::vector<sim::Launch> launches; ///< by kernel, without their arguments
  RunResult result;
};

} // namespace

RunResult runSimulated(const Lowering& lowering, const RunCase& data, const RunOptions& options,
                       const std::stop_token& stop) {
  if (!lowering.listing(Stage::Llvm))
    internalError("the simulator needs the llvm stage as text");
  return SimulatedRun(lowering, data, options, stop).run();
}

} // namespace gs
