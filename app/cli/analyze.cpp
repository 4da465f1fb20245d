#include "input_options.h"

#include "driver/analysis_json.h"
#include "driver/analysis_summary.h"
#include "driver/analysis_table.h"
#include "import/logs/bench_line.h"
#include "support/text.h"

namespace gs::cli {
namespace {

constexpr size_t listedFailures = 20;
constexpr std::array benchTools{LogTool::HipblasltBench, LogTool::MiopenDriver,
                                LogTool::RocmlirGen};

/// Prints each failure of `check(op, setup)`, which returns its words. True if there was none.
bool holdsEverywhere(const Analysis& analysis, auto check) {
  size_t failures = 0;
  for (size_t op = 0; op < analysis.cells.size(); ++op) {
    for (size_t setup = 0; setup < analysis.setups.size(); ++setup) {
      std::string failure = check(op, setup);
      if (!failure.empty() && ++failures <= listedFailures)
        fmt::print(stderr, "{}:{}: error: op {} on {}: {}\n", analysis.program->source.name,
                   analysis.program->ops[op].place.line, op, analysis.setups[setup].target.label(),
                   failure);
    }
  }
  if (failures > listedFailures)
    fmt::print(stderr, "and {} more\n", failures - listedFailures);
  return failures == 0;
}

bool meets(const Analysis& analysis, Verdict required) {
  const Program& program = *analysis.program;
  bool met = holdsEverywhere(analysis, [&](size_t op, size_t setup) {
    Verdict verdict = *verdictOf(analysis, op, setup);
    return verdict <= required ? std::string()
                               : fmt::format("{}, and {} is required: {}", nameOf(verdict),
                                             nameOf(required), reasonOf(analysis, op, setup));
  });
  bool isDamaged = std::ranges::any_of(program.skipped, &Remark::damaged);
  if (required == Verdict::None || (!program.ops.empty() && !isDamaged))
    return met;
  fmt::print(stderr, "{}: error: --require cannot pass, as {}\n", program.source.name,
             isDamaged ? "part of the input could not be read" : "there is no op to check");
  return false;
}

class Analyze : public Command {
public:
  std::vector<Option> options() override {
    std::vector<Option> all = input.optionsForOneOp();
    all.back().help = "Write only this op, from 0, as a line of another tool";
    all.insert(all.end(),
               {{"--require", &required, "Exit with 1 if any op has a worse verdict", "VERDICT"},
                {"--format", &format, "The table, or each op as a line of another tool",
                 "text|json|csv|markdown|hipblaslt-bench|MIOpenDriver|rocmlir-gen"},
                {"--brief", &brief, "One row per op and one column per target"},
                {"--top", &top, "Show only the N ops with the most estimated time", "N"}});
    return all;
  }

  ExitStatus run(Invocation& invocation) override {
    std::string wanted = lowerCase(format.value_or(invocation.json ? "json" : "text"));
    auto tool =
        std::ranges::find(benchTools, wanted, [](LogTool t) { return lowerCase(nameOf(t)); });
    checkOptions(wanted, tool != benchTools.end(), invocation.json);
    std::optional<Verdict> least;
    if (required)
      least = parseVerdict(*required);
    std::vector<Setup> setups = input.setups();
    Analysis analysis = analyze(input.program(invocation), std::move(setups), invocation.stop);

    TableOptions table{top ? static_cast<size_t>(*top) : SIZE_MAX, brief};
    if (tool != benchTools.end())
      printLines(analysis, *tool, invocation.json);
    else if (wanted == "json")
      writeJson(analysis, [](std::string_view text) { fmt::print("{}", text); });
    else
      fmt::print("{}", (wanted == "text"  ? toText
                        : wanted == "csv" ? toCsv
                                          : toMarkdown)(analysis, table));
    std::fflush(stdout);

    if (!holdsEverywhere(analysis, [&](size_t op, size_t setup) {
          return verdictOf(analysis, op, setup) ? std::string() : reasonOf(analysis, op, setup);
        }))
      return BadInput;
    return !least || meets(analysis, *least) ? Fine : CheckFailed;
  }

private:
  void checkOptions(const std::string& wanted, bool isTool, bool json) const {
    bool isTable = wanted == "text" || wanted == "csv" || wanted == "markdown";
    if (!isTool && !isTable && wanted != "json")
      badInput("unknown format '{}'; the formats are text, json, csv, markdown, hipblaslt-bench, "
               "MIOpenDriver and rocmlir-gen",
               wanted);
    if (isTable && json)
      badInput("--json and --format {} ask for different output", wanted);
    if (top && (*top < 1 || !isTable))
      badInput("--top takes a count from 1, and goes with text, csv or markdown");
    if (input.namesOp() && !isTool)
      badInput("analyze covers every op; --op goes with --format hipblaslt-bench, MIOpenDriver or "
               "rocmlir-gen");
  }

  void printLines(const Analysis& analysis, LogTool tool, bool json) const {
    const Program& program = *analysis.program;
    bool isAlone = input.namesOp() || program.ops.size() < 2;
    size_t first = isAlone ? input.op(program) : 0, end = isAlone ? first + 1 : program.ops.size();
    nlohmann::ordered_json lines = nlohmann::ordered_json::array();
    for (size_t i = first; i < end; ++i) {
      const Op& op = program.ops[i];
      auto warn = [&](const std::string& text) {
        fmt::print(stderr, "{}:{}: warning: {}\n", program.source.name, op.place.line, text);
      };
      try {
        BenchLine line = benchLine(op, tool, *analysis.setups.front().target.arch);
        if (!line.leftOut.empty())
          warn(fmt::format("the line for op {} leaves out: {}", i, fmt::join(line.leftOut, "; ")));
        if (!json)
          fmt::print("{}\n", line.text);
        lines.push_back({{"op", i}, {"line", line.text}, {"left_out", line.leftOut}});
      } catch (const Error& error) {
        std::string why = fmt::format("op {} is not for {}: {}", i, nameOf(tool), error.what());
        if (lines.empty() && i + 1 == end)
          throw Error(Error::Kind::BadInput, why, op.place);
        warn(why);
      }
    }
    if (json)
      printJson({{"lines", std::move(lines)}});
  }

  InputOptions input;
  std::optional<std::string> required, format;
  std::optional<int64_t> top;
  bool brief = false;
};

const Registration<Analyze>
    registration(20, "analyze", "Which ops get a matrix instruction on which targets, and why",
                 "gemmscope analyze model.log --arch mi300x,rx9070,h100 --brief --top 10");

} // namespace
} // namespace gs::cli
