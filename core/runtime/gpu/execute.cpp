#include "runtime/gpu/execute.h"

#include "runtime/gpu/guarded_buffers.h"
#include "support/error.h"
#include "support/text.h"

namespace gs {
namespace {

/// A plan's kernels, loaded on the device.
class LoadedPlan {
public:
  LoadedPlan(const Bundle& bundle, const Execution& execution, std::vector<std::string>& notes)
      : driver(execution.driver), plan(bundle.launch), symbolValues(bundle.trial->symbolValues) {
    sizes.assign(symbolValues.begin(), symbolValues.end());
    Handle module = resources.add(driver.unloadModule, load(bundle, execution.gpu, notes));
    for (const KernelLaunch& launch : plan.kernels) {
      Kernel& kernel = kernels.emplace_back();
      driver.getFunction(&kernel.function, module, launch.symbol.c_str());
      driver.allowSharedBytes(kernel.function, launch.dynamicSharedBytes);
      for (size_t axis = 0; axis < kernel.grid.size(); ++axis) {
        const int64_t extent = launch.grid[axis].evaluate(symbolValues);
        if (extent > INT32_MAX)
          badInput("{} needs {} workgroups, more than a launch can have", launch.symbol, extent);
        kernel.grid[axis] = extent;
      }
      if (launch.persistent)
        kernel.grid[0] = launch.workgroupsAcross(symbolValues, driver.computeUnits());
    }
  }

  void enqueue(const GuardedBuffers& buffers, int copy) {
    for (int buffer : plan.cleared)
      driver.fill(buffers.at(copy)[buffer], 0, buffers.bytesOf(buffer), nullptr);
    for (size_t i = 0; i < kernels.size(); ++i) {
      const KernelLaunch& launch = plan.kernels[i];
      arguments.clear();
      for (int buffer : launch.buffers)
        arguments.push_back(const_cast<DevicePointer*>(&buffers.at(copy)[buffer]));
      for (int32_t& size : sizes)
        arguments.push_back(&size);
      // Once for each copy of the buffers, so that timed launches are not held up.
      std::vector<EncodedTensorMap>& maps = kernels[i].mapsByCopy[copy];
      if (maps.empty())
        for (const TensorMapPlan& map : launch.tensorMaps)
          maps.push_back(driver.encode(map, buffers.at(copy)[map.buffer], symbolValues));
      for (EncodedTensorMap& map : maps)
        arguments.push_back(&map);
      driver.launch(kernels[i].function, launch, kernels[i].grid, arguments.data());
    }
  }

private:
  struct Kernel {
    Handle function = nullptr;
    std::array<unsigned, 3> grid{};
    std::map<int, std::vector<EncodedTensorMap>> mapsByCopy;
  };

  Handle load(const Bundle& bundle, const Gpu& gpu, std::vector<std::string>& notes) const {
    Handle module = nullptr;
    const bool ownChip = isChipOf(gpu, bundle.arch), hasPtx = !bundle.portableBinary.empty();
    if (!ownChip)
      notes.push_back(fmt::format("this GPU is {}; the driver compiled the PTX of {} for it",
                                  gpu.arch, bundle.arch));
    if (ownChip && hasPtx) {
      if (driver.loadModule.status(&module, bundle.binary.c_str()) == 0)
        return module;
      notes.emplace_back("the driver refused the cubin and compiled the PTX instead");
    }
    driver.loadModule(&module, (hasPtx ? bundle.portableBinary : bundle.binary).c_str());
    return module;
  }

  const GpuDriver& driver;
  const LaunchPlan& plan;
  const std::vector<int64_t>& symbolValues;
  Cleanup resources;
  std::vector<Kernel> kernels;
  std::vector<int32_t> sizes;
  std::vector<void*> arguments;
};

std::optional<Comparison> compare(const Tensor& result, const Trial& trial) {
  if (trial.expected.indices.empty())
    return std::nullopt;
  Comparison comparison;
  comparison.add(result, trial.expected);
  return comparison;
}

/// The library's product, after one checked run of it; or nothing, with a note that says why.
Blas::Matmul prepareLibrary(const Bundle& bundle, const Execution& execution,
                            const GuardedBuffers& buffers, Cleanup& owner, Outcome& outcome) {
  if (!bundle.blas)
    return {};
  try {
    execution.announce("loading the BLAS library");
    const Blas& blas = execution.blas();
    Blas::Matmul matmul = blas.prepare(*bundle.blas, bundle.launch.buffers, buffers.at(0), owner);
    execution.announce("running " + blas.label);
    buffers.resetResult();
    matmul(buffers.at(0));
    execution.driver.synchronize(nullptr);
    std::optional<Comparison> theirs =
        compare(buffers.download(bundle.trial->result), *bundle.trial);
    if (bundle.blas->whole && theirs && theirs->wrong > 0)
      outcome.notes.push_back(fmt::format("{} of {}'s {} checked values are outside the tolerance",
                                          theirs->wrong, blas.label, theirs->checked));
    outcome.library = {.name = blas.label, .whole = bundle.blas->whole};
    return matmul;
  } catch (const Error& error) {
    if (error.kind != Error::Kind::Unavailable)
      throw;
    outcome.notes.push_back(fmt::format("no comparison: {}", error.what()));
    return {};
  }
}

void measure(const Bundle& bundle, const Execution& execution, LoadedPlan& plan,
             GuardedBuffers& buffers, Outcome& outcome) {
  Cleanup libraryResources;
  const Blas::Matmul matmul = prepareLibrary(bundle, execution, buffers, libraryResources, outcome);
  buffers.addCopies();
  std::vector<Contender> contenders{{"the kernel", [&](int copy) { plan.enqueue(buffers, copy); }}};
  if (matmul)
    contenders.push_back({outcome.library->name, [&](int copy) { matmul(buffers.at(copy)); }});
  std::vector<Timing> timings =
      race(execution.driver, contenders, buffers.copies(), execution.announce);
  for (Timing& timing : timings)
    timing.rotatedBytes = buffers.bytesOfAllCopies();
  outcome.timing = timings.front();
  if (matmul)
    outcome.library->timing = timings.back();
}

} // namespace

int suitability(const Gpu& gpu, std::string_view arch) {
  if (isChipOf(gpu, arch))
    return INT32_MAX;
  // The driver compiles PTX for later chips, unless it is tied to one (sm_90a).
  auto capability = [](std::string_view name) {
    return name.starts_with("sm_") ? parseInteger(name.substr(3)).value_or(0) : 0;
  };
  return capability(arch) <= capability(gpu.arch) ? capability(arch) : 0;
}

Outcome execute(const Bundle& bundle, const Execution& execution) {
  if (!bundle.trial)
    badInput("the export holds no inputs to run with");
  const Trial& trial = *bundle.trial;
  Outcome outcome{.gpu = execution.gpu, .flops = bundle.flops};
  for (size_t i = 0; i < trial.buffers.size(); ++i)
    if (bundle.launch.buffers[i].use != Buffer::Use::Workspace)
      outcome.bytes += trial.buffers[i].count() * bytesOf(trial.buffers[i].type());
  execution.announce("loading the kernel");
  LoadedPlan plan(bundle, execution, outcome.notes);
  execution.announce("copying the inputs");
  GuardedBuffers buffers(execution.driver, bundle.launch, trial);
  auto launchOnce = [&] {
    execution.announce("running the kernel");
    plan.enqueue(buffers, 0);
    execution.driver.synchronize(nullptr);
    execution.announce("checking the result");
    Tensor result = buffers.download(trial.result);
    outcome.comparison = compare(result, trial);
    outcome.strayWrites = buffers.strayWrites(result);
    return result;
  };
  outcome.result = launchOnce();
  if (!execution.timed || !outcome.correct())
    return outcome;

  measure(bundle, execution, plan, buffers, outcome);
  // Used workspaces and a warm chip bring out faults that a first launch hides.
  buffers.resetResult();
  launchOnce();
  if (!outcome.correct())
    outcome.notes.emplace_back("the first launch was right, and one after the timing was not");
  return outcome;
}

} // namespace gs
