#include "driver/export.h"

#include "driver/analysis_json.h"
#include "driver/device.h"
#include "driver/export_folder.h"
#include "driver/export_launcher.h"
#include "driver/run.h"
#include "support/parallel.h"
#include "support/shell.h"

#include <fmt/ranges.h>

namespace gs {
namespace {

using Json = nlohmann::ordered_json;

constexpr int64_t checkedElements = 4096;
constexpr size_t longestName = 64;
constexpr const char* inputCopy = "input.mlir";

bool isNameLetter(unsigned char letter) {
  return letter < 0x80 && (std::isalnum(letter) || letter == '_');
}

std::string nameFor(const ExportRequest& request, const Op& op) {
  if (request.name.empty()) {
    // With a prefix, a function called `math` cannot hide a C header or a Python module.
    std::string name = "gs_" + (op.function.empty() ? "kernel" : op.function);
    std::ranges::replace_if(name, std::not_fn(isNameLetter), '_');
    return name.substr(0, longestName);
  }
  const std::string& name = request.name;
  if (name.size() > longestName || !std::ranges::all_of(name, isNameLetter) ||
      !std::isalpha(static_cast<unsigned char>(name.front())) || name.starts_with("gemmscope"))
    badInput("the name '{}' must be a letter and then up to {} letters, digits or underscores, "
             "and must not start with gemmscope",
             name, longestName - 1);
  return name;
}

void requireDistinctChips(std::span<const Setup> setups) {
  if (setups.empty())
    badInput("an export needs a target");
  for (size_t i = 0; i < setups.size(); ++i)
    for (const Setup& earlier : setups.first(i))
      if (earlier.target.arch == setups[i].target.arch)
        badInput("{} and {} are both {}, and an export has one kernel per architecture",
                 earlier.target.name(), setups[i].target.name(), earlier.target.arch->name);
}

class Exporter {
public:
  Exporter(std::shared_ptr<const Program> program, const ExportRequest& request,
           const std::stop_token& stop)
      : program(std::move(program)), request(request), stop(stop) {
    result.name = nameFor(request, this->program->ops.at(request.op));
  }

  ExportResult write() {
    std::vector<Lowering> lowerings(request.setups.size());
    parallelFor(std::ssize(lowerings),
                [&](int64_t i) { lowerings[i] = compile(request.setups[i]); });

    package.json = {{"schema", manifestSchema}, {"name", result.name}, {"command", wholeCommand()}};
    package.files[inputCopy] = lowerings.front().listing(Stage::Input)->text;
    std::vector<Bundle> launchable;
    for (const Lowering& lowering : lowerings) {
      Bundle bundle = bundleOf(lowering, std::nullopt);
      if (hasLauncher(bundle))
        bundle = launchable.emplace_back(bundleOf(lowering, trialFor(lowering)));
      else
        note(lowering, "there is no launcher for this target; the manifest describes its launch");
      add(lowering, bundle);
    }
    if (!launchable.empty())
      addLaunchers(package, launchable, result.name);

    result.files.emplace_back(manifestName);
    for (const auto& [name, bytes] : package.files)
      result.files.push_back(name);
    throwIfStopped(stop);
    writeFolder(std::move(package), request.folder);
    return std::move(result);
  }

private:
  Lowering compile(const Setup& setup) const {
    try {
      return lower(program, {request.op, setup, Stage::Binary, {Stage::Input, Stage::Isa}}, stop);
    } catch (const Error& error) {
      if (request.setups.size() == 1 || error.kind == Error::Kind::Cancelled)
        throw;
      throw Error(error.kind, fmt::format("{}: {}", setup.target.name(), error.what()),
                  error.place);
    }
  }

  void note(const Lowering& lowering, std::string_view text) {
    result.notes.push_back(fmt::format("{}: {}", lowering.request.setup.target.name(), text));
  }

  /// The kernel is worth having even where this machine cannot work out its result.
  std::optional<Trial> trialFor(const Lowering& lowering) {
    try {
      return makeTrial(lowering, {}, checkedElements, stop);
    } catch (const Error& error) {
      if (error.kind == Error::Kind::Cancelled || error.kind == Error::Kind::Internal)
        throw;
      note(lowering, fmt::format("no self-check and no example: {}", error.what()));
      return std::nullopt;
    }
  }

  std::string command(const std::string& targets, const Settings& settings,
                      const std::string& folder) const {
    std::vector<std::string> words{"gemmscope", "export"};
    words.insert(words.end(), request.inputArguments.begin(), request.inputArguments.end());
    if (request.inputArguments.empty())
      words.emplace_back(inputCopy);
    else if (program->ops.size() > 1)
      words.insert(words.end(), {"--op", std::to_string(request.op)});
    words.insert(words.end(), {"--arch", targets});
    for (const std::string& assignment : settings.assignments())
      words.insert(words.end(), {"--set", assignment});
    words.insert(words.end(), {"--name", result.name, "-o", folder});
    return shellCommand(words);
  }

  /// One command if the targets share their settings, else one for each.
  std::string wholeCommand() const {
    const Settings& first = request.setups.front().settings;
    std::vector<std::string> names, commands;
    for (const auto& [target, settings] : request.setups) {
      names.push_back(target.name());
      commands.push_back(command(target.name(), settings, result.name + "_" + target.name()));
    }
    if (std::ranges::count(request.setups, first, &Setup::settings) == request.setups.size())
      return command(fmt::format("{}", fmt::join(names, ",")), first, result.name);
    return fmt::format("{}", fmt::join(commands, " && "));
  }

  void add(const Lowering& lowering, const Bundle& bundle) {
    const Target& target = lowering.request.setup.target;
    Json& entry = addBundle(package, bundle);
    entry["target"] = target.name();
    entry["verdict"] = nameOf(lowering.plan.verdict);
    entry["config"] = toJson(lowering.plan.config);
    entry["command"] = command(target.name(), Settings::pinning(lowering.plan.config), result.name);
    if (const Listing* isa = lowering.listing(Stage::Isa)) {
      const std::string name = bundle.arch + (isa->language == "ptx" ? "/kernel.ptx" : "/kernel.s");
      package.files.try_emplace(name, isa->text);
      entry["assembly"] = name;
    }
    for (const std::string& text : lowering.notes)
      note(lowering, text);
  }

  std::shared_ptr<const Program> program;
  const ExportRequest& request;
  std::stop_token stop;
  Package package;
  ExportResult result;
};

} // namespace

ExportResult exportKernels(const std::shared_ptr<const Program>& program,
                           const ExportRequest& request, const std::stop_token& stop) {
  requireDistinctChips(request.setups);
  requireReplaceable(request.folder);
  return Exporter(program, request, stop).write();
}

} // namespace gs
