#include "driver/analysis_table.h"

#include "driver/analysis_summary.h"
#include "support/columns.h"
#include "support/plural.h"

namespace gs {
namespace {

std::string percent(std::optional<double> share) {
  if (!share)
    return "-";
  if (*share > 0 && *share < 0.0005)
    return "<0.1%";
  return fmt::format("{:.{}f}%", *share * 100, *share > 0 && *share < 0.0995 ? 1 : 0);
}

/// Text from the input, made unable to move a terminal's cursor or to end a row.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return text;
}

std::string csvField(std::string text) {
  // A spreadsheet would run it as a formula.
  if (text.size() > 1 && std::string_view("=+-@").find(text[0]) != std::string_view::npos)
    text.insert(0, "'");
  if (text.find_first_of(",\"") == std::string::npos)
    return text;
  std::string quoted = "\"";
  for (char c : text)
    quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string markdownText(std::string_view text) {
  std::string escaped;
  for (char c : text) {
    if (std::string_view("\\`*_[]<|&~").find(c) != std::string_view::npos)
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string markdownTable(const TextRows& rows) {
  std::string text;
  for (const auto& row : rows) {
    for (const std::string& cell : row)
      text += "| " + markdownText(cell) + " ";
    text += "|\n";
    if (&row == rows.data())
      text += fmt::format("| {} |\n",
                          fmt::join(std::vector<std::string_view>(row.size(), "---"), " | "));
  }
  return text;
}

class Tables {
public:
  Tables(const Analysis& analysis, const TableOptions& options)
      : analysis(analysis), program(*analysis.program), shares(sharesOf(analysis)),
        order(rankOps(shares)), isRanked(program.format == InputFormat::Log) {
    order.resize(std::min(order.size(), options.mostOps));
    if (!isRanked)
      std::ranges::sort(order);
  }

  TextRows matrix() const {
    TextRows rows{{"op", "line", "name", "sizes", "types", "calls"}};
    for (const Setup& setup : analysis.setups)
      rows[0].push_back(setup.target.label());
    for (size_t op : order) {
      const Op& own = program.ops[op];
      rows.push_back({std::to_string(op), std::to_string(own.place.line), title(own),
                      describeSizes(own), describeTypes(own), std::to_string(own.calls)});
      for (size_t setup = 0; setup < shares.size(); ++setup) {
        const std::optional<Plan>& plan = analysis.cells[op][setup].plan;
        std::string& cell = rows.back().emplace_back(verdictName(op, setup));
        if (plan && plan->config.intrinsic)
          cell += " " + shortName(plan->config.intrinsic);
        else if (plan && plan->fix)
          cell += " with " + *plan->fix;
        if (program.ops.size() > 1 && shares[setup].timeByOp[op])
          cell += fmt::format(" ({})", percent(shares[setup].timeByOp[op]));
      }
    }
    return rows;
  }

  std::string details() const {
    std::string text;
    for (size_t op : order)
      text += fmt::format(
          "{}{}{}", text.empty() ? "" : "\n", heading(op),
          formatColumns(targetRows(op), program.ops.size() == 1 ? "lllrr" : "lllrrr", "  "));
    return text;
  }

  TextRows summary() const {
    TextRows rows{{"target", "est. time"}};
    for (size_t verdict = 0; verdict < Shares().opsByVerdict.size(); ++verdict)
      rows[0].emplace_back(nameOf(static_cast<Verdict>(verdict)));
    for (size_t setup = 0; setup < shares.size(); ++setup) {
      const Shares& own = shares[setup];
      rows.push_back({analysis.setups[setup].target.label(),
                      own.microseconds > 0 ? describeTime(own.microseconds) : "-"});
      for (size_t verdict = 0; verdict < own.opsByVerdict.size(); ++verdict) {
        std::string ops = counted(own.opsByVerdict[verdict], "op");
        rows.back().push_back(
            own.opsByVerdict[verdict] == 0 ? "-"
            : own.timeByVerdict[verdict] == 0
                ? ops
                : fmt::format("{} ({})", percent(own.timeByVerdict[verdict]), ops));
      }
    }
    return rows;
  }

  /// Only the functions that have several ops, as any other's answer is its op's.
  TextRows functions() const {
    std::map<std::string_view, int> opCounts;
    for (const Op& op : program.ops)
      ++opCounts[op.function];
    TextRows rows{{"function", "target", "all ops on the matrix unit", "subgroup size"}};
    for (const FunctionAnalysis& function : analysis.functions) {
      for (size_t setup = 0; setup < shares.size() && opCounts[function.name] > 1; ++setup) {
        const FunctionVerdict& verdict = function.verdicts[setup];
        rows.push_back(
            {printable(function.name), analysis.setups[setup].target.label(),
             std::string(nameOf(verdict.answer)) + (verdict.fix ? " with " + *verdict.fix : ""),
             std::to_string(verdict.subgroupSize)});
      }
    }
    return rows;
  }

  std::vector<std::string> footnotes() const {
    std::vector<std::string> lines;
    if (program.ops.empty())
      lines.emplace_back("There is no GEMM or convolution to analyse.");
    if (order.size() < program.ops.size())
      lines.push_back(fmt::format("Not shown: {} with less estimated time.",
                                  counted(std::ssize(program.ops) - std::ssize(order), "op")));
    for (const Remark& skipped : program.skipped)
      lines.push_back(
          printable(fmt::format("Skipped line {}, {}", skipped.place.line, skipped.text)));
    if (program.otherLines)
      lines.push_back(
          fmt::format("Passed over {} of other output.", counted(program.otherLines, "line")));
    return lines;
  }

  TextRows records() const {
    TextRows rows{{"op",
                   "line",
                   "function",
                   "name",
                   "kind",
                   "batch",
                   "m",
                   "n",
                   "k",
                   "a",
                   "b",
                   "c",
                   "result",
                   "calls",
                   "target",
                   "verdict",
                   "intrinsic",
                   "padding_waste",
                   "estimated_us",
                   "time_share",
                   "config",
                   "fix",
                   "reason"}};
    for (size_t op : order)
      for (size_t setup = 0; setup < shares.size(); ++setup)
        rows.push_back(record(op, setup));
    return rows;
  }

private:
  std::string verdictName(size_t op, size_t setup) const {
    std::optional<Verdict> verdict = verdictOf(analysis, op, setup);
    return std::string(verdict ? nameOf(*verdict) : "refused");
  }

  static std::string title(const Op& op) {
    return printable(op.problem.kind == Problem::Kind::Matmul
                         ? op.name
                         : fmt::format("{} ({})", op.name, directionName(op.problem.kind)));
  }

  std::string heading(size_t op) const {
    const Op& own = program.ops[op];
    std::string text =
        fmt::format("op {}  {}  {}  {}  ({}line {}{})\n", op, title(own), describeSizes(own),
                    describeTypes(own),
                    isRanked || own.function.empty() ? "" : printable("@" + own.function + ", "),
                    own.place.line, own.calls == 1 ? "" : ", " + counted(own.calls, "call"));
    if (!own.asLogged.empty())
      text += fmt::format("  logged as {}\n", own.asLogged);
    if (!own.problem.epilogue.empty())
      text += fmt::format("  fused: {}\n", fmt::join(own.problem.epilogue, ", "));
    if (own.recorded)
      text += fmt::format("  recorded by {}\n", printable(describe(*own.recorded)));
    if (own.recorded && !own.recorded->assignments.empty())
      text += printable(fmt::format("  as our config (--recorded): {}",
                                    fmt::join(own.recorded->assignments, " "))) +
              "\n";
    return text;
  }

  TextRows targetRows(size_t op) const {
    TextRows rows{{"target", "verdict", "intrinsic", "waste", "est. time", "share", "config"}};
    for (size_t setup = 0; setup < shares.size(); ++setup) {
      const std::optional<Plan>& plan = analysis.cells[op][setup].plan;
      std::optional<double> share = shares[setup].timeByOp[op];
      const Intrinsic* intrinsic = plan ? plan->config.intrinsic : nullptr;
      rows.push_back({analysis.setups[setup].target.label(), verdictName(op, setup),
                      intrinsic ? intrinsic->name : "-",
                      intrinsic ? percent(plan->paddingWaste) : "-",
                      share ? describeTime(plan->estimate.microseconds) : "-", percent(share),
                      plan && !program.ops[op].tile ? describeConfig(plan->config) : "-"});
      rows.push_back({"", reasonOf(analysis, op, setup)});
      if (plan && plan->fix)
        rows.push_back({"", "fix: --set " + *plan->fix});
    }
    constexpr size_t shareColumn = 5;
    for (auto& row : rows)
      if (program.ops.size() == 1 && row.size() > shareColumn)
        row.erase(row.begin() + shareColumn);
    return rows;
  }

  std::vector<std::string> record(size_t op, size_t setup) const {
    const Op& own = program.ops[op];
    const Target& target = analysis.setups[setup].target;
    const Problem& problem = own.problemFor(*target.arch);
    const std::optional<Plan>& plan = analysis.cells[op][setup].plan;
    std::optional<double> share = shares[setup].timeByOp[op];
    auto size = [](std::optional<int64_t> value) { return value ? std::to_string(*value) : ""; };
    auto type = [](ElementType value) { return std::string(nameOf(value)); };
    OpSizes sizes = sizesOf(own);
    return {std::to_string(op),
            std::to_string(own.place.line),
            printable(own.function),
            printable(own.name),
            std::string(directionName(problem.kind)),
            size(sizes.batch),
            size(sizes.m),
            size(sizes.n),
            size(sizes.k),
            type(problem.a.type),
            type(problem.b.type),
            type(problem.accumulator),
            type(problem.storedType(problem.result)),
            std::to_string(own.calls),
            target.name(),
            verdictName(op, setup),
            plan && plan->config.intrinsic ? plan->config.intrinsic->name : "",
            plan ? fmt::format("{:.4f}", plan->paddingWaste) : "",
            share ? fmt::format("{:.3f}", plan->estimate.microseconds) : "",
            share ? fmt::format("{:.6f}", *share) : "",
            plan && !own.tile ? describeConfig(plan->config) : "",
            plan ? plan->fix.value_or("") : "",
            printable(reasonOf(analysis, op, setup))};
  }

  const Analysis& analysis;
  const Program& program;
  std::vector<Shares> shares;
  std::vector<size_t> order;
  bool isRanked;
};

/// Puts the parts that say anything one below the other.
std::string report(const Analysis& analysis, const Tables& tables, std::string ops, auto table,
                   auto footnote) {
  std::vector<std::string> parts;
  if (!analysis.program->ops.empty())
    parts.push_back(std::move(ops));
  if (TextRows functions = tables.functions(); functions.size() > 1)
    parts.push_back(table(functions));
  if (analysis.program->ops.size() > 1)
    parts.push_back("Share of estimated time by verdict:\n\n" + table(tables.summary()));
  std::string footnotes;
  for (const std::string& line : tables.footnotes())
    footnotes += footnote(line) + "\n";
  if (!footnotes.empty())
    parts.push_back(std::move(footnotes));
  return fmt::to_string(fmt::join(parts, "\n"));
}

} // namespace

std::string toText(const Analysis& analysis, const TableOptions& options) {
  Tables tables(analysis, options);
  return report(
      analysis, tables, options.brief ? formatColumns(tables.matrix(), "rrlllr") : tables.details(),
      [](const TextRows& rows) { return formatColumns(rows); }, std::identity());
}

std::string toMarkdown(const Analysis& analysis, const TableOptions& options) {
  Tables tables(analysis, options);
  return report(analysis, tables, markdownTable(tables.matrix()), markdownTable,
                [](const std::string& line) { return "- " + markdownText(line); });
}

std::string toCsv(const Analysis& analysis, const TableOptions& options) {
  std::string text;
  for (std::vector<std::string>& row : Tables(analysis, options).records()) {
    std::ranges::transform(row, row.begin(), csvField);
    text += fmt::format("{}\n", fmt::join(row, ","));
  }
  return text;
}

} // namespace gs
