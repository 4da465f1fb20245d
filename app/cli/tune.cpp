#include "gpu_options.h"
#include "input_options.h"
#include "optional_json.h"

#include "driver/analysis_json.h"
#include "driver/analysis_summary.h"
#include "driver/device.h"
#include "driver/tuning.h"
#include "driver/tuning_space.h"
#include "driver/tuning_sweep.h"
#include "support/columns.h"
#include "support/json_array.h"
#include "support/plural.h"
#include "support/text.h"

#include <unistd.h>

namespace gs::cli {
namespace {

using Json = nlohmann::ordered_json;

/// In place on a terminal, and a line every few seconds elsewhere.
class ProgressLine {
public:
  explicit ProgressLine(std::string subject) : subject(std::move(subject)) {}
  ~ProgressLine() {
    if (onTerminal)
      std::fputs("\r\033[K", stderr);
  }

  void report(std::string_view activity, int done, int total) {
    if (!onTerminal && Clock::now() - last < std::chrono::seconds(5))
      return;
    last = Clock::now();
    std::string count = total ? fmt::format(", {} of {} done", done, total) : "";
    fmt::print(stderr, "{}{}: {}{}{}", onTerminal ? "\r\033[K" : "", subject, activity, count,
               onTerminal ? " (Ctrl-C stops)" : "\n");
  }

private:
  using Clock = std::chrono::steady_clock;
  std::string subject;
  Clock::time_point last = Clock::now();
  bool onTerminal = isatty(STDERR_FILENO);
};

Json toJson(const TunedCandidate& one) {
  return {{"config", gs::toJson(one.config)},
          {"model_rank", one.modelRank},
          {"time_us", orNull(one.measuredUs)},
          {"estimated_us", one.estimatedUs},
          {"bottleneck", one.bottleneck},
          {"registers", orNull(one.registers)},
          {"spills", orNull(one.spills)},
          {"shared_bytes", one.sharedBytes},
          {"occupancy", one.occupancy},
          {"failure", one.failure.empty() ? Json() : Json(one.failure)}};
}

std::string timeOf(const TunedCandidate& one) {
  return one.measuredUs ? describeTime(*one.measuredUs) : "~" + describeTime(one.estimatedUs);
}

void printCandidates(const Tuning& tuning) {
  auto count = [](std::optional<int> value) { return value ? std::to_string(*value) : "?"; };
  TextRows rows{{"model", "measured", "estimate", "registers", "spills", "shared", "bound by",
                 "instruction", "config"}};
  for (const TunedCandidate& one : tuning.candidates)
    rows.push_back({one.modelRank ? std::to_string(one.modelRank + 1) : "default",
                    one.measuredUs        ? timeOf(one)
                    : one.failure.empty() ? "-"
                                          : "FAILED",
                    "~" + describeTime(one.estimatedUs), count(one.registers), count(one.spills),
                    formatBytes(one.sharedBytes), one.bottleneck, shortName(one.config.intrinsic),
                    describeConfig(one.config)});
  fmt::print("The best {} of {}, {}.\n\n{}", tuning.candidates.size(),
             counted(tuning.validConfigs, "valid config"), tuning.basis(),
             formatColumns(rows, "rrrrrr"));
  if (const TunedCandidate* best = tuning.best())
    fmt::print("\nThe first: --set {}\n",
               fmt::join(Settings::pinning(best->config).assignments(), " --set "));
}

/// For a sweep.
std::string summaryOf(const Tuning& tuning) {
  const TunedCandidate* best = tuning.best();
  if (!best)
    return "every candidate failed";
  const TunedCandidate& planned =
      *std::ranges::find(tuning.candidates, 0, &TunedCandidate::modelRank);
  return fmt::format("{} (default {}) with {} {}", timeOf(*best),
                     planned.failure.empty() ? timeOf(planned) : "failed",
                     shortName(best->config.intrinsic), describeConfig(best->config));
}

class Tune : public Command {
public:
  std::vector<Option> options() override {
    std::vector<Option> all = input.optionsForOneOp();
    std::erase_if(all, [](const Option& option) { return option.names.starts_with("--tuned"); });
    all.insert(
        all.end(),
        {{"--device", &request.device, "The GPU to measure on: hip:N, cuda:N or ssh://HOST/cuda:N",
          "D"},
         {"--top", &top, fmt::format("Candidates for each op; {} by default", request.top), "N"},
         {"--shard", &shardText, "Only part I, from 0, of the input's problems", "I/N"},
         {"--results", &resultsFile, "Resume from and add to this file, not your own", "FILE"},
         {"--fresh", &request.fresh, "Repeat the candidates that the file already has"}});
    for (Option& option : gpu.options())
      all.push_back(std::move(option));
    return all;
  }

  ExitStatus run(Invocation& invocation) override {
    completeRequest();
    Shard shard = shardText ? Shard::parse(*shardText) : Shard();
    setups = input.setups(request.device);
    program = input.program(invocation);
    std::vector<int> ops(program->ops.size());
    std::iota(ops.begin(), ops.end(), 0);
    if (input.namesOp() || ops.size() < 2)
      ops = {input.op(*program)};
    isSweep = ops.size() * setups.size() > 1;
    asJson = invocation.json;

    Tuner tuner(request, invocation.stop);
    for (const Setup& setup : setups)
      tuner.checkTarget(setup.target);
    std::vector<SweepItem> items = sweepOf(*program, ops, setups, shard);
    try {
      for (size_t i = 0; i < items.size(); ++i)
        tuneItem(tuner, items[i], fmt::format("[{}/{}]", i + 1, items.size()));
    } catch (const Error&) {
      if (!invocation.stop.stop_requested())
        throw;
      throw Error(Error::Kind::Cancelled,
                  fmt::format("stopped; what was finished is in {}, and the same command{} resumes",
                              request.resultsFile.string(),
                              request.fresh ? " without --fresh" : ""));
    }
    printEnd(shard, items.size());
    return status;
  }

private:
  void completeRequest() {
    request.top = static_cast<int>(std::clamp<int64_t>(top.value_or(request.top), 0, INT_MAX));
    request.resultsFile = resultsFile ? std::filesystem::path(*resultsFile) : defaultTuningFile();
    if (request.resultsFile.empty())
      badInput("--results needs the name of a file");
    request.sizes = gpu.sizes();
    request.timeout = gpu.timeout();
    if (!request.sizes.empty() && !isGpuDevice(request.device))
      badInput("--sizes are those to measure at, so they go with --device");
  }

  void tuneItem(Tuner& tuner, const SweepItem& item, const std::string& position) {
    const Setup& setup = setups[item.setup];
    const Op& op = program->ops[item.ops.front()];
    std::string subject =
        fmt::format("op {}, {} {} on {}", fmt::join(item.ops, ", "), describeSizes(op),
                    describeTypes(op, setup.target.arch), setup.target.label());
    Json entry = {{"op", item.ops.front()},
                  {"same_ops", item.ops},
                  {"line", op.place.line},
                  {"arch", setup.target.arch->name},
                  {"refusal", nullptr}};
    try {
      Tuning tuning = tuneWithProgress(tuner, item, isSweep ? position : subject);
      record(tuning, subject, entry);
      if (!asJson && isSweep) {
        fmt::print("{} {}: {}\n", position, subject, summaryOf(tuning));
      } else if (!asJson) {
        fmt::print("{}\n", subject);
        printCandidates(tuning);
      }
      std::fflush(stdout);
    } catch (const Error& error) {
      // One op that is refused, or is too large for the GPU, does not end a sweep.
      if (!isSweep || error.kind == Error::Kind::Cancelled)
        throw;
      fmt::print(stderr, "{} {}: error: {}\n", position, subject, error.what());
      entry["refusal"] = error.what();
      status = std::max(status, error.kind == Error::Kind::Unavailable ? Unavailable : BadInput);
    }
    entries.push_back(std::move(entry));
  }

  Tuning tuneWithProgress(Tuner& tuner, const SweepItem& item, const std::string& subject) const {
    ProgressLine line(subject);
    return tuner.tune(program, item.ops.front(), setups[item.setup],
                      std::bind_front(&ProgressLine::report, &line));
  }

  void record(const Tuning& tuning, const std::string& subject, Json& entry) {
    for (const TunedCandidate& one : tuning.candidates)
      if (!one.failure.empty()) {
        fmt::print(stderr, "{}: FAILED with {}: {}\n", subject, configText(one.config),
                   one.failure);
        status = std::max(status, CheckFailed);
      }
    resumed += tuning.resumed;
    basis = tuning.basis();
    entry["basis"] = basis;
    entry["gpu"] = tuning.gpu.empty() ? Json() : Json(tuning.gpu);
    entry["valid_configs"] = tuning.validConfigs;
    entry["resumed"] = tuning.resumed;
    entry["best"] = tuning.best() ? gs::toJson(tuning.best()->config) : Json();
    entry["candidates"] = jsonArray(tuning.candidates, [](auto& one) { return toJson(one); });
  }

  void printEnd(Shard shard, size_t items) {
    if (asJson)
      return printJson({{"device", request.device},
                        {"measured", isGpuDevice(request.device)},
                        {"results", request.resultsFile.string()},
                        {"shard", {shard.index, shard.count}},
                        {"ops", std::move(entries)}});
    if (items == 0)
      return fmt::print("There are fewer problems than shards, and this one has none.\n");
    if (basis.empty())
      return;
    if (isSweep)
      fmt::print("These are {}.\n", basis);
    fmt::print("Stored in {}{}; other commands use it with {}.\n", request.resultsFile.string(),
               resumed ? fmt::format(", which already had {} of the candidates", resumed) : "",
               resultsFile ? "--tuned-from FILE" : "--tuned");
  }

  InputOptions input;
  GpuOptions gpu;
  TuneOptions request;
  std::optional<int64_t> top;
  std::optional<std::string> shardText, resultsFile;

  std::shared_ptr<const Program> program;
  std::vector<Setup> setups;
  bool isSweep = false, asJson = false;
  Json entries = Json::array();
  std::string basis;
  int64_t resumed = 0;
  ExitStatus status = Fine;
};

const Registration<Tune> registration(
    70, "tune", "Find the best config of an op, or of every op in a log",
    "gemmscope tune --gemm 4096x4096x4096 --types f16,f16,f16 --arch mi300x --device hip:0");

} // namespace
} // namespace gs::cli
