#include "driver/report.h"

#include "driver/analysis_summary.h"
#include "driver/diff_lines.h"
#include "support/plural.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace gs {
namespace {

constexpr int contextRows = 3;

constexpr std::string_view styleSheet = R"css(
:root { --page: #fff; --raised: #f6f7fa; --border: #d8dce5; --text: #1b2130; --muted: #646e82;
  --estimate: #8341d0; --bad: #c92f3d; --changed: #fdf3d4; --added: #dff5e6; }
@media (prefers-color-scheme: dark) {
  :root { --page: #1b1e25; --raised: #232730; --border: #343a47; --text: #e2e6ee; --muted: #949db0;
    --estimate: #c39bfa; --bad: #ff8088; --changed: #3a3423; --added: #213a2e; } }
body { font: 14px/1.5 Inter, system-ui, sans-serif; margin: 2em; background: var(--page);
  color: var(--text); }
h1 { font-size: 22px; margin: 0; }
h2 { font-size: 16px; margin: 2em 0 .5em; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: 5px 10px;
  border-bottom: 1px solid var(--border); }
thead th { background: var(--raised); }
p, summary, .cause, .number { color: var(--muted); }
summary { cursor: pointer; padding: 4px 10px; background: var(--raised); }
.estimate { color: var(--estimate); font-style: italic; }
.failure { color: var(--bad); }
.code { table-layout: fixed; }
.code td { font: 12px/1.5 "DejaVu Sans Mono", monospace; white-space: pre-wrap;
  overflow-wrap: anywhere; border: none; border-right: 1px solid var(--border); padding: 0 10px; }
.number { user-select: none; }
.changed { background: var(--changed); }
.added { background: var(--added); }
)css";

std::string escaped(std::string_view text) {
  std::string html;
  llvm::raw_string_ostream stream(html);
  llvm::printHTMLEscaped(text, stream);
  return html;
}

/// The only way by which text gets into the page.
std::string element(std::string_view tag, std::string_view text, std::string_view style = {}) {
  return style.empty() ? fmt::format("<{0}>{1}</{0}>", tag, escaped(text))
                       : fmt::format(R"(<{0} class="{2}">{1}</{0}>)", tag, escaped(text), style);
}

std::string sideHeaders(std::span<const Side> sides) {
  std::string html;
  for (const Side& side : sides)
    html += element("th", side.label);
  return html;
}

std::string aspectTable(std::span<const Aspect> aspects, std::span<const Side> sides,
                        bool differing) {
  std::string rows;
  for (const Aspect& aspect : aspects) {
    if (aspect.differs != differing)
      continue;
    rows += "<tr>" + element("th", aspect.name + (aspect.estimated ? " (estimate)" : ""));
    for (const std::string& value : aspect.values)
      rows += element("td", value, aspect.estimated ? "estimate" : "");
    rows += (differing ? element("td", aspect.cause, "cause") : "") + "</tr>\n";
  }
  if (rows.empty())
    return element("p", "Nothing.");
  return fmt::format("<table><thead><tr><th></th>{}{}</tr></thead>\n{}</table>\n",
                     sideHeaders(sides), differing ? "<th>because</th>" : "", rows);
}

std::string reasonTable(std::span<const Side> sides) {
  std::string html = "<table>\n";
  for (const Side& side : sides) {
    html += "<tr>" + element("th", side.label) + "<td>";
    if (side.plan)
      html += element("div", side.plan->reason);
    if (side.plan && side.plan->fix)
      html += element("div", "Fix: " + *side.plan->fix);
    if (!side.failure.empty())
      html += element("div", side.failure, "failure");
    if (side.lowering)
      for (const Promotion& each : side.lowering->promotion)
        html += element("div", fmt::format("{}: {}", "ABC"[each.operand], each.reason), "cause");
    html += "</td></tr>\n";
  }
  return html + "</table>\n";
}

std::string codeRow(const AlignedRow& row, const AlignedListings& listings) {
  bool everywhere = std::ranges::count(row.lines, AlignedRow::gap) == 0;
  std::string html = "<tr>";
  for (size_t side = 0; side < row.lines.size(); ++side) {
    int line = row.lines[side];
    if (line == AlignedRow::gap) {
      html += "<td></td>";
      continue;
    }
    auto [mark, cell] = row.same     ? std::pair{' ', "<td>"}
                        : everywhere ? std::pair{'~', R"(<td class="changed">)"}
                                     : std::pair{'+', R"(<td class="added">)"};
    html += cell + element("span", fmt::format("{:>5} {} ", line + 1, mark), "number") +
            escaped(listings.lines[side][line]) + "</td>";
  }
  return html + "</tr>\n";
}

std::string codeSection(std::span<const Side> sides, Stage stage) {
  AlignedListings listings = alignListings(sides, stage);
  std::string html =
      element("h2", fmt::format("The {} stage", nameOf(stage))) +
      element("p",
              "Numbering is ignored. ~ marks lines that differ, + those that some side lacks.") +
      R"(<table class="code"><thead><tr>)";
  for (const std::string& label : listings.labels)
    html += element("th", label);
  html += "</tr></thead></table>\n";

  std::vector<bool> near = nearDifferences(listings.rows, contextRows);
  for (size_t first = 0, end = 0; first < near.size(); first = end) {
    std::string table = R"(<table class="code">)";
    for (; end < near.size() && near[end] == near[first]; ++end)
      table += codeRow(listings.rows[end], listings);
    table += "</table>";
    html += near[first] ? table
                        : fmt::format("<details><summary>{}</summary>{}</details>",
                                      counted(end - first, "equal line"), table);
  }
  return html;
}

} // namespace

std::string htmlReport(const Program& program, int index, std::span<const Side> sides,
                       std::optional<Stage> stage) {
  const Op& op = program.ops[index];
  std::vector<Aspect> aspects = compare(op, sides);
  std::string title = fmt::format("{}: {}, {}", op.name, describeSizes(op), describeTypes(op));
  std::string html = fmt::format(
      R"(<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">)"
      R"(<meta name="viewport" content="width=device-width">{}<style>{}</style></head><body>)",
      element("title", title), styleSheet);
  html += element("h1", title);
  html += element("p", fmt::format("Op {} of {}, line {}, as gemmscope compiles it. Estimates come "
                                   "from its cost model; nothing here was measured on a GPU.",
                                   index, program.source.name, op.place.line));
  html += element("h2", "What differs") + aspectTable(aspects, sides, true);
  html += element("h2", "Why") + reasonTable(sides);
  html += element("h2", "What is the same") + aspectTable(aspects, sides, false);
  if (stage)
    html += codeSection(sides, *stage);
  return html + "</body></html>\n";
}

} // namespace gs
