#include "gpu_options.h"
#include "input_options.h"

#include "driver/packing.h"
#include "driver/run_json.h"
#include "sim/output.h"
#include "support/plural.h"

#include <chrono>

#include <unistd.h>

namespace gs::cli {
namespace {

/// Says how far a long run is: in place on a terminal, and in a line per tenth elsewhere.
class Progress {
public:
  ~Progress() {
    if (onTerminal && shown >= 0)
      std::fputs("\r\033[K", stderr);
  }

  void report(double fraction) {
    int step = onTerminal ? 1 : 10, percent = static_cast<int>(fraction * 100) / step * step;
    if (percent <= shown || Clock::now() - start < std::chrono::seconds(onTerminal ? 1 : 5))
      return;
    shown = percent;
    fmt::print(stderr, "running: {}% (Ctrl-C stops){}", percent, onTerminal ? "\r" : "\n");
  }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  bool onTerminal = isatty(STDERR_FILENO);
  int shown = -1;
};

void printComparison(const RunResult& result) {
  const Comparison& comparison = result.comparison;
  const Shape& shape = result.output.shape();
  std::string elements =
      result.sampled
          ? fmt::format("{} sampled elements of {}", comparison.checked, formatShape(shape))
          : fmt::format("{} elements", formatShape(shape.empty() ? Shape{1} : shape));
  if (comparison.wrong == 0) {
    fmt::print(
        "{}: all {} {}.\n", result.correct ? "Correct" : "WRONG, although", elements,
        comparison.worst.empty()
            ? "equal the reference"
            : fmt::format("are within tolerance (largest error {:.2g}, tolerance up to {:.2g})",
                          comparison.maxError, comparison.maxTolerance));
  } else {
    fmt::print("WRONG: {} of the {}{}.\n", comparison.wrong, elements,
               comparison.unwritten ? fmt::format("; {} never written", comparison.unwritten) : "");
    for (const Deviation& element : comparison.worst)
      if (element.ratio > 1)
        fmt::print("  [{}] is {}, not {:.10g} +- {:.2g}\n", fmt::join(element.coordinates, ", "),
                   element.unwritten ? "unwritten" : fmt::format("{:.10g}", element.actual),
                   element.expected, element.tolerance);
  }
  for (const std::string& write : result.strayWrites)
    fmt::print("  {}\n", write);
}

void printSimulation(const RunResult& result, const Target& target) {
  fmt::print("Simulated {} of {} for {}: {}, {}, {}.\n", result.workgroupsRun,
             counted(result.workgroups, "workgroup"), target.label(),
             counted(result.counters.matrixInstructions, "matrix instruction"),
             counted(result.counters.bankConflicts(), "bank-conflict cycle"),
             countedOrNo(result.findings.size(), "finding"));
  if (!result.findings.empty())
    fmt::print("{}Lines are those of `lower --stage llvm`.\n",
               sim::formatFindings(result.findings));
}

void printMeasurement(const RunResult& result) {
  const Outcome& outcome = *result.outcome;
  fmt::print("Ran on {} ({}): {}.\n", outcome.gpu.name, result.device,
             outcome.timing ? describeTiming(*outcome.timing, outcome.library) : "not timed");
}

class Run : public Command {
public:
  std::vector<Option> options() override {
    std::vector<Option> all = input.optionsForOneOp();
    all.insert(
        all.end(),
        {{"--device", &request.device, "sim (the default), hip:N, cuda:N or ssh://HOST/cuda:N",
          "D"},
         {"--input", &inputFiles, "The function's next argument; the others are random", "X.npy"},
         {"--output", &outputFile, "Write the result; implies --full", "Y.npy"},
         {"--packed", &packed, "Operands that come packed, as `pack` writes them", "a|b|a,b"},
         {"--full", &request.full, "Run and check everything, however large"},
         {"--seed", &seed, "Of the random inputs and the sample", "N"},
         {"--launches", &launches, "Launch this often before the check", "N"}});
    for (Option& option : gpu.options())
      all.push_back(std::move(option));
    return all;
  }

  ExitStatus run(Invocation& invocation) override {
    Setup setup = input.onlySetup(request.device);
    std::shared_ptr<const Program> program = input.program(invocation, request.device);
    int op = input.op(*program);
    completeRequest();
    RunResult result = runWithProgress(program, op, setup, invocation.stop);
    printNotes(result.notes);
    if (outputFile)
      writeNpy(*outputFile, result.output);

    if (invocation.json) {
      printJson(toJson(result));
    } else {
      for (const DynamicSize& size : result.sizes)
        fmt::print("Dynamic size: {} is {} in this run.\n", size.name, size.value);
      printComparison(result);
      result.outcome ? printMeasurement(result) : printSimulation(result, setup.target);
      if (result.sampled)
        fmt::print("--full checks everything.\n");
    }
    return result.passed() ? Fine : CheckFailed;
  }

private:
  void completeRequest() {
    for (const std::string& file : inputFiles)
      request.inputs.push_back({file, readNpy(file)});
    request.sizes = gpu.sizes();
    if (packed)
      request.packed = parsePackedOperands(*packed);
    constexpr int mostLaunches = 1000;
    if (launches && (*launches < 1 || *launches > mostLaunches))
      badInput("--launches must be from 1 to {}", mostLaunches);
    request.launches = static_cast<int>(launches.value_or(request.launches));
    request.timeout = gpu.timeout();
    request.seed = seed.value_or(request.seed);
    if (outputFile) {
      request.full = true;
      // Better now than after a long run.
      std::filesystem::path folder = std::filesystem::path(*outputFile).parent_path() / ".";
      if (access(outputFile->c_str(), W_OK) && (errno != ENOENT || access(folder.c_str(), W_OK)))
        badInput("cannot write {}: {}", *outputFile, std::strerror(errno));
    }
  }

  RunResult runWithProgress(std::shared_ptr<const Program> program, int op, const Setup& setup,
                            const std::stop_token& stop) const {
    Progress progress;
    RunOptions reporting = request;
    reporting.progress = [&](double fraction) { progress.report(fraction); };
    return gs::run(std::move(program), op, setup, reporting, stop);
  }

  InputOptions input;
  GpuOptions gpu;
  RunOptions request;
  std::vector<std::string> inputFiles;
  std::optional<std::string> outputFile, packed;
  std::optional<int64_t> seed, launches;
};

const Registration<Run>
    registration(60, "run",
                 "Run an op's kernel and compare the result with the input's own meaning",
                 "gemmscope run --gemm 300x200x100 --types f16,f16,f32 --arch mi300x");

} // namespace
} // namespace gs::cli
