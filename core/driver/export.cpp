#include "driver/export.h"

#include "driver/analysis_json.h"
#include "driver/device.h"
#include "driver/export_folder.h"
#include "driver/export_launcher.h"
#include "driver/packing.h"
#include "driver/run.h"
#include "support/parallel.h"
#include "support/shell.h"
#include "support/text.h"

#include <fmt/ranges.h>

namespace gs {
namespace {

using Json = nlohmann::ordered_json;

constexpr int64_t checkedElements = 4096;
constexpr int64_t mostCheckedBytes = int64_t{4} << 30;
constexpr size_t longestName = 64;

/// A log's fp8 means other types on other chips, so each target has its own copy of the op.
std::string inputCopyOf(const Lowering& lowering) {
  return lowering.request.setup.target.arch->name + "/input.mlir";
}

const std::string& inputOf(const Lowering& lowering) {
  return lowering.listing(Stage::Input)->text;
}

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

    package.json = {
        {"schema", manifestSchema}, {"name", result.name}, {"command", wholeCommand(lowerings)}};
    std::vector<Bundle> launchable;
    for (const Lowering& lowering : lowerings) {
      Bundle bundle = bundleOf(lowering, std::nullopt);
      if (!hasLauncher(bundle)) {
        note(lowering, "there is no launcher for this target; the manifest describes its launch");
        add(lowering, bundle);
        continue;
      }
      Bundle& checked = launchable.emplace_back(bundleOf(lowering, trialFor(lowering)));
      add(lowering, checked);
      if (checked.trial)
        checked.trial->buffers.clear(); // the package has their patterns, and they may be large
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
      return lower(program,
                   {.op = request.op,
                    .setup = setup,
                    .listings = {Stage::Input, Stage::Isa},
                    .packed = request.packed},
                   stop);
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
      const std::vector<int64_t> ones(lowering.launch.symbolCount, 1);
      int64_t bytes = 0;
      for (const Buffer& buffer : lowering.launch.buffers)
        bytes += buffer.use == Buffer::Use::Workspace ? 0 : buffer.bytes(ones);
      if (bytes > mostCheckedBytes)
        badInput("the buffers take more than {}", formatBytes(mostCheckedBytes));
      return makeTrial(lowering, {}, checkedElements, stop);
    } catch (const Error& error) {
      if (error.kind == Error::Kind::Cancelled || error.kind == Error::Kind::Internal)
        throw;
      note(lowering, fmt::format("no self-check and no example: {}", error.what()));
      return std::nullopt;
    }
  }

  /// The command that exports the op of `lowering` for `targets`.
  std::string command(const Lowering& lowering, const std::string& targets,
                      const Settings& settings, const std::string& folder) const {
    std::vector<std::string> words{"gemmscope", "export"};
    words.insert(words.end(), request.inputArguments.begin(), request.inputArguments.end());
    int op = request.op;
    if (request.inputArguments.empty()) {
      words.push_back(inputCopyOf(lowering));
      op = program->format == InputFormat::Mlir ? op : 0; // of a log, only this op is copied
    }
    if (op > 0 || program->ops.size() > 1)
      words.insert(words.end(), {"--op", std::to_string(op)});
    words.insert(words.end(), {"--arch", targets});
    for (const std::string& assignment :
         program->ops[request.op].settingsFrom(settings).assignments())
      words.insert(words.end(), {"--set", assignment});
    if (request.packed != OperandSet{})
      words.insert(words.end(), {"--packed", packedOperandNames(request.packed)});
    words.insert(words.end(), {"--name", result.name, "-o", folder});
    return shellCommand(words);
  }

  /// One command if the targets share their input and settings, else one for each.
  std::string wholeCommand(std::span<const Lowering> lowerings) const {
    const Lowering& first = lowerings.front();
    std::vector<std::string> names, commands;
    bool shared = true;
    for (const Lowering& lowering : lowerings) {
      const auto& [target, settings] = lowering.request.setup;
      names.push_back(target.name());
      commands.push_back(
          command(lowering, target.name(), settings, result.name + "_" + target.name()));
      shared &= settings == first.request.setup.settings &&
                (!request.inputArguments.empty() || inputOf(lowering) == inputOf(first));
    }
    if (!shared)
      return fmt::format("{}", fmt::join(commands, " && "));
    return command(first, fmt::format("{}", fmt::join(names, ",")), first.request.setup.settings,
                   result.name);
  }

  void add(const Lowering& lowering, const Bundle& bundle) {
    const Target& target = lowering.request.setup.target;
    Json& entry = addBundle(package, bundle);
    entry["target"] = target.name();
    entry["verdict"] = nameOf(lowering.plan.verdict);
    entry["config"] = toJson(lowering.plan.config);
    entry["command"] =
        command(lowering, target.name(), Settings::pinning(lowering.plan.config), result.name);
    package.files[inputCopyOf(lowering)] = inputOf(lowering);
    auto kernel = package.json["kernels"].end() - std::ssize(lowering.resources);
    for (const KernelResources& used : lowering.resources)
      (kernel++)->update({{"registers", used.registers ? Json(*used.registers) : Json()},
                          {"spills", used.spills ? Json(*used.spills) : Json()}});
    if (const Listing* isa = lowering.listing(Stage::Isa)) {
      const std::string name = fmt::format("{}/kernel.{}", bundle.arch, isa->syntax->suffix);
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
  if (request.packed != OperandSet{} && request.setups.size() > 1)
    badInput("each target packs in its own order, so an export with a packed operand takes one");
  requireReplaceable(request.folder);
  return Exporter(program, request, stop).write();
}

} // namespace gs
