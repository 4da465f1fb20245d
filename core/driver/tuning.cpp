#include "driver/tuning.h"

#include "driver/analysis_summary.h"
#include "driver/device.h"
#include "driver/run.h"
#include "driver/tuning_space.h"
#include "driver/tuning_store.h"
#include "plan/cost_model.h"
#include "runtime/runner.h"
#include "support/parallel.h"

namespace gs {
namespace {

/// Elements of the result that are compared with the reference, for each candidate.
constexpr int64_t checkedElements = 16384;
/// Kernels are compiled this many at a time and then timed, while the CPU is quiet.
constexpr int batchSize = 64;

std::string faultOf(const Outcome& outcome) {
  if (!outcome.strayWrites.empty())
    return outcome.strayWrites.front();
  if (!outcome.correct())
    return fmt::format("{} of {} checked elements are wrong", outcome.comparison->wrong,
                       outcome.comparison->checked);
  return outcome.timing ? "" : "it could not be timed";
}

/// A fault of one kernel is that candidate's failure; any other error ends the run.
void attempt(TunedCandidate& candidate, const std::function<void()>& step) {
  try {
    step();
  } catch (const Error& error) {
    if (error.kind != Error::Kind::Internal)
      throw;
    candidate.failure = error.what();
  }
}

} // namespace

void sortBestFirst(std::vector<TunedCandidate>& candidates) {
  std::ranges::sort(candidates, {}, [](const TunedCandidate& one) {
    return std::tuple(!one.failure.empty(), one.measuredUs.value_or(INFINITY),
                      one.spills.value_or(0), one.estimatedUs, one.modelRank);
  });
}

const TunedCandidate* Tuning::best() const {
  return !candidates.empty() && candidates.front().failure.empty() ? &candidates.front() : nullptr;
}

std::string Tuning::basis() const {
  if (!gpu.empty())
    return "checked and measured on " + gpu;
  bool knowsRegisters = std::ranges::any_of(candidates, [](auto& one) { return !!one.registers; });
  return knowsRegisters
             ? "not measured: ranked by estimate and compiled resources"
             : "not measured: ranked by estimate, as registers need the vendor's assembler";
}

std::filesystem::path defaultTuningFile() {
  const char *data = std::getenv("XDG_DATA_HOME"), *home = std::getenv("HOME");
  if (data && *data)
    return std::filesystem::path(data) / "gemmscope/tuning.sqlite";
  if (!home || !*home)
    badInput("there is no home folder for the tuning results; name a file");
  return std::filesystem::path(home) / ".local/share/gemmscope/tuning.sqlite";
}

class Tuner::OneOp {
public:
  OneOp(Tuner& tuner, const std::shared_ptr<const Program>& program, int index, const Setup& setup,
        const Progress& progress)
      : tuner(tuner), program(program), index(index), op(program->ops.at(index)), setup(setup),
        progress(progress), work(op.problemFor(*setup.target.arch), setup.target),
        conditions{tuner.gpuName} {
    if (!tuner.runner || work.problem.symbolCount == 0)
      return;
    if (tuner.options.sizes.empty())
      badInput("the best config depends on the dynamic sizes; give them with --sizes");
    conditions.sizes = fmt::to_string(fmt::join(tuner.options.sizes, ","));
  }

  Tuning run() {
    report("ranking", 0);
    Shortlist list =
        shortlist(work, op.settingsFrom(setup.settings), tuner.options.top, tuner.stop);
    result = {.gpu = tuner.gpuName, .validConfigs = list.validConfigs};
    total = static_cast<int>(list.configs.size());
    std::vector<TunedCandidate> open = resume(list.configs);
    for (size_t first = 0; first < open.size(); first += batchSize)
      evaluate(std::span(open).subspan(first, std::min<size_t>(batchSize, open.size() - first)));
    sortBestFirst(result.candidates);
    return std::move(result);
  }

private:
  /// Takes what the file has, and returns the rest. A failure may have been the machine's, so it
  /// is tried again.
  std::vector<TunedCandidate> resume(const std::vector<RatedConfig>& configs) {
    std::vector<StoredCandidate> stored;
    if (!tuner.options.fresh)
      stored = tuner.store->find(work.problem, setup.target);
    std::vector<TunedCandidate> open;
    for (int rank = 0; const RatedConfig& rated : configs) {
      auto known = std::ranges::find_if(stored, [&](const StoredCandidate& one) {
        return one.candidate.config == rated.config && one.conditions == conditions &&
               one.candidate.failure.empty();
      });
      TunedCandidate& added = known == stored.end()
                                  ? open.emplace_back(TunedCandidate{rated.config})
                                  : result.candidates.emplace_back(known->candidate);
      added.modelRank = rank++;
      rate(added);
    }
    result.resumed = static_cast<int>(result.candidates.size());
    return open;
  }

  void rate(TunedCandidate& candidate) const {
    Resources resources = resourcesOf(work, candidate.config);
    resources.registers = candidate.registers.value_or(resources.registers);
    Estimate rated = estimate(work, candidate.config, resources);
    candidate.estimatedUs = rated.microseconds;
    candidate.bottleneck = rated.bottleneck;
  }

  void evaluate(std::span<TunedCandidate> batch) {
    std::vector<Lowering> kernels(batch.size());
    int compiled = static_cast<int>(result.candidates.size());
    report("compiling", compiled);
    std::mutex finishing;
    parallelFor(std::ssize(batch), [&](int64_t i) {
      attempt(batch[i], [&] { kernels[i] = compile(batch[i]); });
      std::scoped_lock lock(finishing);
      if (!tuner.runner)
        finish(batch[i]);
      report("compiling", ++compiled);
    });
    for (size_t i = 0; tuner.runner && i < batch.size(); ++i) {
      report("timing", static_cast<int>(result.candidates.size()));
      if (batch[i].failure.empty())
        attempt(batch[i], [&] { measure(batch[i], kernels[i]); });
      finish(batch[i]);
    }
  }

  Lowering compile(TunedCandidate& candidate) const {
    Lowering lowering =
        lower(program, {index, {setup.target, Settings::pinning(candidate.config)}}, tuner.stop);
    auto gemm =
        std::ranges::find(lowering.launch.kernels, KernelLaunch::Job::Gemm, &KernelLaunch::job);
    const KernelResources& resources = lowering.resources[gemm - lowering.launch.kernels.begin()];
    candidate.registers = resources.registers;
    candidate.spills = resources.spills;
    candidate.sharedBytes = resources.sharedBytes;
    candidate.occupancy = resources.occupancy.subgroupsPerSimd;
    rate(candidate);
    return lowering;
  }

  void measure(TunedCandidate& candidate, const Lowering& lowering) const {
    RunOptions sized;
    if (!conditions.sizes.empty())
      sized.sizes = tuner.options.sizes;
    Bundle bundle = bundleOf(lowering, makeTrial(lowering, sized, checkedElements, tuner.stop));
    bundle.blas.reset(); // the vendor's library would be timed again beside every candidate
    Package package;
    addBundle(package, bundle);
    Outcome outcome = tuner.runner->run(std::move(package), {}, tuner.stop);
    candidate.failure = faultOf(outcome);
    if (candidate.failure.empty())
      candidate.measuredUs = outcome.timing->medianUs;
  }

  void finish(const TunedCandidate& candidate) {
    // Ctrl-C also reaches the assembler and the runner, whose deaths say nothing of the kernel.
    if (!candidate.failure.empty())
      throwIfStopped(tuner.stop);
    std::string label = fmt::format("{} {}", describeSizes(op), describeTypes(op, &work.arch));
    tuner.store->add(work.problem, setup.target, label, {conditions, candidate});
    result.candidates.push_back(candidate);
  }

  void report(std::string_view activity, int done) const {
    if (progress)
      progress(activity, done, total);
  }

  Tuner& tuner;
  const std::shared_ptr<const Program>& program;
  int index;
  const Op& op;
  const Setup& setup;
  const Progress& progress;
  TargetedProblem work;
  TuningConditions conditions;
  Tuning result;
  int total = 0;
};

Tuner::Tuner(TuneOptions given, const std::stop_token& stop)
    : options(std::move(given)), stop(stop) {
  if (options.top < 1 || options.top > TuneOptions::mostCandidates)
    badInput("--top must be from 1 to {}", TuneOptions::mostCandidates);
  if (isGpuDevice(options.device)) {
    runner = std::make_unique<Runner>(DeviceName::parse(options.device),
                                      options.timeout.value_or(Runner::defaultTimeout));
    Gpu gpu = runner->find(stop);
    gpuName = gpu.name;
    gpuArch = gpu.arch;
  }
  store = std::make_unique<TuningStore>(options.resultsFile.empty() ? defaultTuningFile()
                                                                    : options.resultsFile,
                                        TuningStore::Mode::CreateIfMissing);
}

Tuner::~Tuner() = default;

void Tuner::checkTarget(const Target& target) const {
  if (runner && !isChipOf({.arch = gpuArch}, target.arch->name))
    badInput("{} is a {} ({}), so it cannot time kernels for {}; use --arch native", options.device,
             gpuArch, gpuName, target.arch->name);
}

Tuning Tuner::tune(const std::shared_ptr<const Program>& program, int op, const Setup& setup,
                   const Progress& progress) {
  checkTarget(setup.target);
  return OneOp(*this, program, op, setup, progress).run();
}

} // namespace gs
