#include "driver/run.h"

#include "driver/device.h"
#include "driver/run_sample.h"
#include "driver/run_simulated.h"
#include "support/random_tensor.h"

namespace gs {
namespace {

/// The case's buffers, as a GPU must find them.
Trial poisonedTrial(const RunCase& data) {
  const Trial& trial = data.trial;
  if (data.problem().buffers[trial.result].use == Buffer::Use::Output)
    poison(trial.buffers[trial.result]);
  return trial;
}

/// A GPU computes everything, so only the reference's own time limits the check.
RunResult runMeasured(const Lowering& lowering, const RunCase& data, const RunOptions& options,
                      const std::stop_token& stop) {
  constexpr double wholeCheckTerms = 2e10, sampleTerms = 1e9, termsPerElement = 500;
  constexpr int64_t piece = 4096;
  if (options.launches != 1)
    badInput("a GPU's result is that of its first launch; only the simulator takes --launches");
  RunResult result{
      .outcome = runOnGpu(lowering, poisonedTrial(data), options.device, stop, options.timeout)};
  const Outcome& outcome = *result.outcome;
  result.output = outcome.result;
  result.strayWrites = outcome.strayWrites;
  result.notes = outcome.notes;
  if (outcome.timing)
    result.microseconds = outcome.timing->medianUs;

  double terms = termsPerElement + data.problem().size(Role::K).evaluate(data.trial.symbolValues);
  auto samples = std::max(piece, static_cast<int64_t>(sampleTerms / terms));
  int64_t count = result.output.count();
  result.sampled = !options.full && count > samples && count * terms > wholeCheckTerms;
  if (!result.sampled) {
    result.comparison = data.compareAll(result.output, options.progress);
    return result;
  }
  std::vector<int64_t> indices = sampleElements(result.output.shape(), samples, options.seed);
  auto pieceOf = [&](int64_t i) {
    return std::vector(indices.begin() + i * piece,
                       indices.begin() + std::min((i + 1) * piece, samples));
  };
  result.comparison =
      data.compare(result.output, ceilDiv(samples, piece), pieceOf, options.progress);
  return result;
}

} // namespace

RunResult run(const Lowering& lowering, const RunOptions& requested, const std::stop_token& stop) {
  RunOptions options = requested;
  if (!options.progress)
    options.progress = [](double) {};
  bool onGpu = isGpuDevice(options.device);
  // Inputs that repeat take no time to send.
  bool remote = options.device.find("://") != std::string::npos;
  RunCase data(lowering, options, stop, remote ? makeRepeating : nullptr);
  RunResult result = (onGpu ? runMeasured : runSimulated)(lowering, data, options, stop);
  result.device = onGpu ? options.device : "sim";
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
  LowerRequest request = isGpuDevice(options.device)
                             ? LowerRequest{op, setup, Stage::Binary}
                             : LowerRequest{op, setup, Stage::Llvm, {Stage::Llvm}};
  request.packed = options.packed;
  return run(lower(std::move(program), request, stop), options, stop);
}

Trial makeTrial(const Lowering& lowering, const RunOptions& options, int64_t samples,
                const std::stop_token& stop) {
  RunCase data(lowering, options, stop, makeRepeating);
  Trial trial = poisonedTrial(data);
  trial.expected =
      data.expected(sampleElements(trial.buffers[trial.result].shape(), samples, options.seed));
  return trial;
}

} // namespace gs
