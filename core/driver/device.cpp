#include "driver/device.h"

#include "driver/device_blas.h"
#include "plan/cost_model.h"
#include "runtime/runner.h"
#include "support/text.h"

namespace gs {
namespace {

/// The product, where the tables know the driver's name for it; else the architecture.
Target targetOf(const Gpu& gpu) {
  auto named = [](const std::string& name) -> std::optional<Target> {
    try {
      return findTarget(name);
    } catch (const Error&) {
      return std::nullopt;
    }
  };
  const std::optional<Target> chip = named(gpu.arch), product = named(gpu.name);
  if (!chip)
    badInput("{} is a {} ({}), which gemmscope has no target for", gpu.device, gpu.arch, gpu.name);
  return product && product->arch == chip->arch ? *product : *chip;
}

} // namespace

GpuList listGpus(std::string_view machine, const std::stop_token& stop) {
  return Runner(DeviceName::parse(machine)).list(stop);
}

bool isGpuDevice(std::string_view device) {
  if (lowerCase(trimmed(device)) == "sim")
    return false;
  if (trimmed(device).empty())
    badInput("the device's name is empty; the simulator is sim");
  try {
    DeviceName::parse(device);
  } catch (const Error& error) {
    badInput("{}, or sim for the simulator", error.what());
  }
  return true;
}

std::vector<Target> resolveTargets(std::string_view names, std::string_view device,
                                   const std::stop_token& stop) {
  std::string resolved;
  for (std::string_view name : split(names, ",")) {
    if (lowerCase(name) == "native")
      name =
          targetOf(Runner(DeviceName::parse(isGpuDevice(device) ? device : "")).find(stop)).name();
    resolved += fmt::format("{},", name);
  }
  return findTargets(resolved);
}

Bundle bundleOf(const Lowering& lowering, std::optional<Trial> trial) {
  const Architecture& arch = *lowering.request.setup.target.arch;
  Bundle bundle{.arch = arch.name,
                .vendor = arch.vendor,
                .format = lowering.binaryFormat,
                .binary = lowering.binary,
                .portableBinary = lowering.portableBinary,
                .launch = lowering.launch,
                .trial = std::move(trial)};
  if (bundle.trial) {
    const Problem& problem = lowering.program->ops[lowering.request.op].problemFor(arch);
    // A library would take a packed operand for a plain one.
    if (lowering.request.packed == OperandSet{})
      bundle.blas = blasProblemOf(problem, bundle.trial->symbolValues, lowering.plan.config.tf32);
    bundle.flops = 2 * storedShare(problem);
    for (const Loop& loop : problem.loops)
      bundle.flops *= loop.size.evaluate(bundle.trial->symbolValues);
  }
  return bundle;
}

Outcome runOnGpu(const Lowering& lowering, Trial trial, std::string_view device,
                 const std::stop_token& stop, std::optional<std::chrono::seconds> timeout) {
  Package package;
  addBundle(package, bundleOf(lowering, std::move(trial)));
  return Runner(DeviceName::parse(device), timeout.value_or(Runner::defaultTimeout))
      .run(std::move(package), {.withResult = true}, stop);
}

} // namespace gs
