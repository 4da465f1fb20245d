#include "input_options.h"

#include "driver/analysis_summary.h"
#include "driver/device.h"
#include "driver/tuning_lookup.h"

namespace gs::cli {
namespace {

constexpr size_t listedOps = 20;

void printRemark(const Program& program, const Remark& remark, std::string_view kind) {
  std::string line = remark.place.line ? fmt::format(":{}", remark.place.line) : "";
  fmt::print(stderr, "{}{}: {}: {}\n", program.source.name, line, kind, remark.text);
}

std::string listOps(const Program& program) {
  std::string list;
  for (size_t i = 0; i < std::min(program.ops.size(), listedOps); ++i) {
    const Op& op = program.ops[i];
    list += fmt::format("\n  --op {}  line {}: {} {} {}", i, op.place.line, op.name,
                        describeSizes(op), describeTypes(op));
  }
  if (program.ops.size() > listedOps)
    list += fmt::format("\n  and {} more, which `gemmscope analyze` lists",
                        program.ops.size() - listedOps);
  return list;
}

} // namespace

Target onlyTarget(std::string_view names, const std::stop_token& stop, std::string_view device) {
  std::vector<Target> all = resolveTargets(names, device, stop);
  if (all.size() != 1)
    badInput(
        "this command takes one target, and --arch names {}; analyze, diff and export take several",
        all.size());
  return all.front();
}

std::vector<Option> InputOptions::options() {
  return {
      {"input", &file, "MLIR, a compiler dump or a log; - for standard input", "FILE"},
      {"--gemm", &gemm, "A row-major GEMM instead of a file; ? is a dynamic size", "MxNxK"},
      {"--types", &types, "Its operand types and stored result type", "A,B,C"},
      {"--trans", &trans, "Which operands are stored transposed; nt is x @ w.T", "nn|nt|tn|tt"},
      {"--batch", &batch, "Its batch size", "B"},
      {"--conv", &conv, "A convolution instead of a file, as MIOpenDriver's arguments", "LINE"},
      {"--arch", &arch, "Architectures, families or products; all; or native", "T[,T...]", true},
      {"--set", &assignments, "Fix one key of the config; may be repeated", "KEY=VALUE"},
      {"--recorded", &recorded, "Start from the config that a dump records, such as IREE's"},
      {"--tuned", &tuned, "Take the best config that `tune` has stored"},
      {"--tuned-from", &tunedFile, "The same, from another file of tuning results", "FILE"},
  };
}

std::vector<Option> InputOptions::optionsForOneOp() {
  std::vector<Option> all = options();
  all.push_back({"--op", &opIndex, "Which op, from 0, if the input has several", "N"});
  return all;
}

std::shared_ptr<const Program> InputOptions::program(Invocation& invocation,
                                                     std::string_view device) const {
  if (file.has_value() + gemm.has_value() + conv.has_value() != 1)
    badInput("give one input: a file, - for standard input, --gemm MxNxK or --conv LINE");
  if (!gemm && (types || trans || batch))
    badInput("--types, --trans and --batch go with --gemm");
  if (gemm && !types)
    badInput("--gemm needs --types A,B,C, such as f16,f16,f32");

  std::shared_ptr<const Program> program;
  if (file) {
    invocation.sourceName = file == "-" ? "<stdin>" : *file;
    program = Program::readFile(*file, invocation.stop);
  } else {
    Source source =
        conv ? Source{"--conv", *conv}
             : sourceOf(parseGemm(*gemm, *types, trans.value_or("nn"), batch.value_or("1")));
    invocation.sourceName = source.name;
    program = Program::read(std::move(source), invocation.stop);
  }
  for (const Remark& note : program->notes)
    printRemark(*program, note, "note");
  for (const Remark& skipped : program->skipped)
    if (skipped.damaged)
      printRemark(*program, skipped, "warning: left out");
  if (recorded)
    program = program->withRecordedConfigs();
  if (!tuned && !tunedFile)
    return program;
  TunedProgram found = withTunedConfigs(
      *program, opIndex ? std::optional(op(*program)) : std::nullopt, setups(device),
      tunedFile ? std::filesystem::path(*tunedFile) : defaultTuningFile());
  printNotes(found.notes);
  return found.program;
}

std::vector<Setup> InputOptions::setups(std::string_view device) const {
  Settings settings = Settings::parse(assignments);
  std::vector<Setup> all;
  for (const Target& target : resolveTargets(fmt::format("{}", fmt::join(arch, ",")), device))
    all.push_back({target, settings});
  return all;
}

Setup InputOptions::onlySetup(std::string_view device) const {
  return {onlyTarget(fmt::format("{}", fmt::join(arch, ",")), {}, device),
          Settings::parse(assignments)};
}

int InputOptions::op(const Program& program) const {
  if (program.ops.empty() && !program.skipped.empty())
    throw Error(Error::Kind::BadInput, program.skipped.front().text, program.skipped.front().place);
  if (program.ops.empty())
    badInput("{} has no GEMM or convolution", program.source.name);
  if (!opIndex && program.ops.size() > 1)
    badInput("there are {} ops; choose one:{}", program.ops.size(), listOps(program));
  int64_t index = opIndex.value_or(0);
  if (index < 0 || index >= std::ssize(program.ops))
    badInput("there is no op {}; choose one:{}", index, listOps(program));
  return static_cast<int>(index);
}

std::vector<std::string> InputOptions::inputArguments() const {
  std::vector<std::string> arguments;
  if (file == "-")
    return arguments;
  if (file)
    arguments.push_back(*file);
  if (recorded)
    arguments.emplace_back("--recorded");
  for (auto [name, value] :
       {std::pair("--gemm", &gemm), std::pair("--types", &types), std::pair("--trans", &trans),
        std::pair("--batch", &batch), std::pair("--conv", &conv)})
    if (*value)
      arguments.insert(arguments.end(), {name, **value});
  return arguments;
}

} // namespace gs::cli
