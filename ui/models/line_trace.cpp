#include "models/line_trace.h"

#include "driver/diff_lines.h"

namespace gs::ui {
namespace {

const Listing::Line* lineAt(const Lowering& lowering, StageLine at) {
  const Listing* listing = lowering.listing(at.stage);
  if (!listing || at.line < 1 || at.line > listing->lines.size())
    return nullptr;
  return &listing->lines[at.line - 1];
}

/// The line's origin in `stage` or, where the chain leaps over that, in the nearest earlier one.
std::optional<StageLine> ancestor(const Lowering& lowering, StageLine at, Stage stage) {
  while (at.stage > stage) {
    const Listing::Line* line = lineAt(lowering, at);
    if (!line || !line->origin || line->origin->stage >= at.stage)
      return std::nullopt;
    at = *line->origin;
  }
  return at;
}

std::vector<int> relatedWithin(const Lowering& lowering, StageLine line, Stage stage) {
  const Listing* listing = lowering.listing(stage);
  std::optional<StageLine> root = ancestor(lowering, line, stage);
  std::vector<int> related;
  if (!listing || !root)
    return related;
  for (int number = 1; number <= std::ssize(listing->lines); ++number)
    if (ancestor(lowering, {stage, number}, root->stage) == root)
      related.push_back(number);
  return related;
}

std::optional<StageLine> counterpart(const Lowering& from, StageLine line, const Lowering& to) {
  const Listing *here = from.listing(line.stage), *there = to.listing(line.stage);
  if (!here || !there)
    return std::nullopt;
  for (const AlignedRow& row : alignLines(std::array{here, there}))
    if (row.lines[0] == line.line - 1 && row.lines[1] != AlignedRow::gap)
      return StageLine{line.stage, row.lines[1] + 1};
  return std::nullopt;
}

} // namespace

std::vector<int> relatedLines(const Lowering& from, StageLine line, const Lowering& to,
                              Stage stage) {
  if (&from == &to)
    return relatedWithin(to, line, stage);
  std::optional<StageLine> root = ancestor(from, line, Stage::Tiled);
  std::optional<StageLine> twin = root ? counterpart(from, *root, to) : std::nullopt;
  if (!twin)
    return {};
  std::vector<int> related = relatedWithin(to, *twin, stage);

  // One tile op becomes loads, copies and address arithmetic; keep the kind that was asked about.
  const Listing::Line* asked = lineAt(from, line);
  if (!asked || asked->mark == Listing::Mark::None || line.stage <= Stage::Tiled)
    return related;
  std::vector<int> alike;
  std::ranges::copy_if(related, std::back_inserter(alike), [&](int number) {
    return lineAt(to, {stage, number})->mark == asked->mark;
  });
  return alike.empty() ? related : alike;
}

} // namespace gs::ui
