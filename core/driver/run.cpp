#include "driver/run.h"

#include "driver/run_simulated.h"

namespace gs {

RunResult run(const Lowering& lowering, const RunOptions& requested, const std::stop_token& stop) {
  if (requested.device != "sim")
    throw Error(Error::Kind::Unavailable, fmt::format("no device '{}'", requested.device));
  RunOptions options = requested;
  if (!options.progress)
    options.progress = [](double) {};
  RunCase data(lowering, options, stop);
  RunResult result = runSimulated(lowering, data, options, stop);
  result.device = options.device;
  result.sizes = data.sizes;
  result.notes.insert(result.notes.begin(), data.notes.begin(), data.notes.end());
  const Comparison& comparison = result.comparison;
  result.correct = comparison.wrong == 0 && result.strayWrites.empty();
  if (comparison.nonFinite)
    result.notes.push_back(fmt::format(
        "{} of the {} elements checked say little: the right value is not finite, or has no bound",
        comparison.nonFinite, comparison.checked));
  return result;
}

RunResult run(std::shared_ptr<const Program> program, int op, const Setup& setup,
              const RunOptions& options, const std::stop_token& stop) {
  LowerRequest request{op, setup, Stage::Llvm, {Stage::Llvm}};
  return run(lower(std::move(program), request, stop), options, stop);
}

} // namespace gs
