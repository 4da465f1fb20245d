#include "input_options.h"

#include "driver/analysis_json.h"
#include "driver/analysis_summary.h"
#include "driver/diff_lines.h"
#include "driver/report.h"
#include "support/columns.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/ranges.h>

namespace gs::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr int contextRows = 3;
/// Longer values, such as an operand's path, are listed one side to a line.
constexpr size_t widestCell = 34;

Setup changed(Setup setup, std::string_view changes) {
  if (trimmed(changes).empty())
    badInput("--versus needs KEY=VALUE, or several separated by spaces");
  for (std::string_view change : split(changes, " ")) {
    if (change.starts_with("arch="))
      setup.target = onlyTarget(change.substr(change.find('=') + 1));
    else if (!change.empty())
      setup.settings.set(change);
  }
  return setup;
}

void printAspects(std::span<const Side> sides, std::span<const Aspect> aspects) {
  TextRows rows = {{""}};
  for (const Side& side : sides)
    rows[0].push_back(side.label);
  std::vector<std::string> same;
  for (const Aspect& aspect : aspects) {
    std::string name = aspect.name + (aspect.estimated ? " (estimate)" : "");
    bool fits = std::ranges::max(aspect.values, {}, &std::string::size).size() <= widestCell;
    if (!aspect.differs) {
      same.push_back(name);
      continue;
    }
    if (fits) {
      rows.push_back(aspect.values);
      rows.back().insert(rows.back().begin(), name);
    } else {
      for (size_t i = 0; i < sides.size(); ++i)
        rows.push_back({i ? "" : name, sides[i].label + ": " + aspect.values[i]});
    }
    rows.push_back({"", "^ " + aspect.cause});
  }
  fmt::print("{}", rows.size() > 1 ? formatColumns(rows) : "Nothing differs.\n");
  if (!same.empty())
    fmt::print("\nThe same: {}\n", fmt::join(same, ", "));
}

/// In the unified format, with the first side's numbering on the lines that both have.
std::string unifiedDiff(const AlignedListings& pair) {
  std::string text = fmt::format("--- {}\n+++ {}\n", pair.labels[0], pair.labels[1]);
  std::vector<bool> near = nearDifferences(pair.rows, contextRows);
  std::array<int, 2> done{};
  for (size_t first = 0, end = 0; first < near.size(); first = end) {
    std::array<int, 2> start = done;
    std::string hunk, added;
    for (; end < near.size() && near[end] == near[first]; ++end) {
      const auto& [lines, same] = pair.rows[end];
      if (same)
        hunk += std::exchange(added, "");
      if (lines[0] != AlignedRow::gap)
        hunk += fmt::format("{}{}\n", same ? ' ' : '-', pair.lines[0][done[0]++]);
      if (lines[1] != AlignedRow::gap && !same)
        added += fmt::format("+{}\n", pair.lines[1][lines[1]]);
      done[1] += lines[1] != AlignedRow::gap;
    }
    if (near[first])
      text += fmt::format("@@ -{},{} +{},{} @@\n{}{}", start[0] + 1, done[0] - start[0],
                          start[1] + 1, done[1] - start[1], hunk, added);
  }
  return std::ranges::count(near, true) ? text : text + "The same, but for numbering.\n";
}

/// Of each side that compiled against the first that did.
std::vector<std::string> unifiedDiffs(std::vector<Side> sides, Stage stage) {
  std::erase_if(sides,
                [&](const Side& side) { return !side.lowering || !side.lowering->listing(stage); });
  std::vector<std::string> diffs;
  for (size_t i = 1; i < sides.size(); ++i)
    diffs.push_back(unifiedDiff(alignListings(std::array{sides[0], sides[i]}, stage)));
  return diffs;
}

Json jsonOf(std::span<const Side> sides, std::span<const Aspect> aspects) {
  Json json = {{"sides", Json::array()}, {"aspects", Json::array()}};
  for (const Side& side : sides)
    json["sides"].push_back({{"label", side.label},
                             {"arch", side.setup.target.arch->name},
                             {"set", side.setup.settings.assignments()},
                             {"plan", side.plan ? toJson(*side.plan) : Json()},
                             {"failure", side.failure.empty() ? Json() : Json(side.failure)}});
  for (const Aspect& aspect : aspects)
    json["aspects"].push_back({{"name", aspect.name},
                               {"values", aspect.values},
                               {"differs", aspect.differs},
                               {"estimated", aspect.estimated},
                               {"cause", aspect.differs ? Json(aspect.cause) : Json()}});
  return json;
}

class DiffCommand : public Command {
public:
  std::vector<Option> options() override {
    std::vector<Option> all = input.optionsForOneOp();
    all.push_back(
        {"--versus", &versus,
         "Another side: the first with these changes, separated by spaces; arch=T changes "
         "the target, and KEY=auto undoes a --set",
         "KEY=VALUE"});
    all.push_back({"--stage", &stageName, "Also compare this stage, ignoring numbering", "STAGE"});
    all.push_back({"--html", &html, "Also write the comparison as one HTML file", "FILE"});
    return all;
  }

  ExitStatus run(Invocation& invocation) override {
    std::vector<Setup> setups = input.setups();
    for (const std::string& changes : versus)
      setups.push_back(changed(setups.front(), changes));
    if (setups.size() < 2)
      badInput("there is nothing to compare with; name two targets (--arch gfx942,gfx950) or "
               "another config (--versus swizzle=none)");
    std::optional<Stage> stage = stageName ? std::optional(parseStage(*stageName)) : std::nullopt;
    std::shared_ptr<const Program> program = input.program(invocation);
    int index = input.op(*program);
    const Op& op = program->ops[index];

    std::vector<Side> sides = compileSides(program, index, setups, stage, invocation.stop);
    std::vector<Aspect> aspects = compare(op, sides);
    std::vector<std::string> diffs =
        stage ? unifiedDiffs(sides, *stage) : std::vector<std::string>();
    if (html)
      writeFile(*html, htmlReport(*program, index, sides, stage));
    if (invocation.json) {
      Json json = jsonOf(sides, aspects);
      if (stage)
        json["diffs"] = diffs;
      printJson(json);
    } else {
      fmt::print("{}  {}  {}\n\n", op.name, describeSizes(op), describeTypes(op));
      printAspects(sides, aspects);
      for (const std::string& diff : diffs)
        fmt::print("\n{}", diff);
    }
    std::fflush(stdout);
    ExitStatus status = Fine;
    for (const Side& side : sides)
      if (!side.failure.empty()) {
        fmt::print(stderr, "gemmscope: error: {}: {}\n", side.label, side.failure);
        status = std::max(status, statusFor(side.failureKind));
      }
    return status;
  }

private:
  InputOptions input;
  std::vector<std::string> versus;
  std::optional<std::string> stageName, html;
};

const Registration<DiffCommand> registration(
    50, "diff", "Compare targets or configs, with the cause of each difference",
    "gemmscope diff --gemm 1024x1024x1024 --types f16,f16,f32 --arch gfx942,gfx950 --stage tiled");

} // namespace
} // namespace gs::cli
