#include "models/ops_model.h"

#include "driver/analysis_summary.h"
#include "style/strings.h"

namespace gs::ui {
namespace {

double workOf(const Problem& problem) {
  double product = 1;
  for (const Loop& loop : problem.loops)
    product *= loop.size.factor;
  return product;
}

/// "f16 → f32" for "f16 x f16 -> f32".
QString compactTypes(const Op& op) {
  auto [a, b, result] = typeNamesOf(op);
  return a == b ? qformat("{} → {}", a, result) : qformat("{} × {} → {}", a, b, result);
}

QString tipOf(const Op& op) {
  QStringList lines = {qformat("{}, line {}", op.name, op.place.line)};
  if (!op.function.empty())
    lines[0] += " of @" + qs(op.function);
  if (!op.problem.epilogue.empty())
    lines << qformat("then {}", fmt::join(op.problem.epilogue, ", "));
  if (!op.asLogged.empty())
    lines << "logged as " + qs(op.asLogged);
  return lines.join('\n');
}

} // namespace

void OpsModel::setVerdicts(std::shared_ptr<const Verdicts> newVerdicts) {
  // Nothing may ask for the old rows of the new analysis.
  setTable({}, {});
  verdicts = std::move(newVerdicts);
  rebuild();
}

void OpsModel::setFilter(const QString& query, bool misses) {
  words = query.split(' ', Qt::SkipEmptyParts);
  onlyMisses = misses;
  rebuild();
}

void OpsModel::sort(int column, Qt::SortOrder order) {
  sortColumn = column;
  sortOrder = order;
  rebuild();
}

int OpsModel::rowOf(int op) const {
  auto found = std::ranges::find(shown, op);
  return found == shown.end() ? -1 : static_cast<int>(found - shown.begin());
}

bool OpsModel::accepts(int index) const {
  const std::vector<Cell>& cells = verdicts->analysis.cells[index];
  if (onlyMisses && std::ranges::none_of(cells, isMiss))
    return false;
  if (words.isEmpty())
    return true;
  const Op& op = verdicts->program().ops[index];
  std::string text =
      fmt::format("{} {} {} {}", op.name, op.function, describeSizes(op), describeTypes(op));
  for (size_t setup = 0; setup < cells.size(); ++setup) {
    const Cell& cell = cells[setup];
    std::optional<Verdict> verdict = verdictOf(verdicts->analysis, index, setup);
    (text += ' ') += verdict ? nameOf(*verdict) : "refused";
    if (cell.plan && cell.plan->config.intrinsic)
      (text += ' ') += cell.plan->config.intrinsic->family;
  }
  return matchesWords(qs(text), words);
}

void OpsModel::sortShown() {
  const std::vector<Op>& ops = verdicts->program().ops;
  auto by = [&](auto key) {
    std::vector<decltype(key(0))> keys(ops.size());
    for (int op : shown)
      keys[op] = key(op);
    std::ranges::sort(shown, [&](int a, int b) {
      return keys[a] == keys[b] ? a < b : (keys[a] < keys[b]) == (sortOrder == Qt::AscendingOrder);
    });
  };
  size_t target = sortColumn - FirstTarget;
  if (sortColumn == Name)
    return by([&](int op) { return std::string_view(ops[op].name); });
  by([&](int op) -> double {
    const Problem& problem = ops[op].problem;
    if (sortColumn == Shape)
      return workOf(problem);
    if (sortColumn == Types)
      return static_cast<int>(problem.a.type) * allElementTypes().size() +
             static_cast<int>(problem.b.type);
    if (sortColumn == Calls)
      return ops[op].calls;
    if (sortColumn == Share)
      return verdicts->shares.front().timeByOp[op].value_or(0);
    if (target >= verdicts->columns.size())
      return op;
    const Cell& cell = verdicts->analysis.cells[op][target];
    return cell.plan ? static_cast<int>(cell.plan->verdict) : static_cast<int>(Verdict::None) + 1;
  });
}

void OpsModel::rebuild() {
  shown.clear();
  if (!verdicts)
    return setTable({}, {});
  for (int op = 0; op < std::ssize(verdicts->program().ops); ++op)
    if (accepts(op))
      shown.push_back(op);
  sortShown();
  QStringList headers = {"#", "Op", "M x N x K", "Types", "Calls", "Time"};
  for (const Column& column : verdicts->columns)
    headers << column.label();
  setTable(headers, shown.size(),
           [this, order = shown](int row, int column) { return entryFor(order[row], column); });
}

Entry OpsModel::entryFor(int index, int column) const {
  const Op& op = verdicts->program().ops[index];
  switch (column) {
  case Number:
    return muted(QString::number(index));
  case Name:
    return {.text = qs(op.name), .tip = tipOf(op)};
  case Shape:
    return muted(qs(describeSizes(op)));
  case Types:
    return muted(compactTypes(op));
  case Calls:
    return muted(QString::number(op.calls));
  case Share: {
    std::optional<double> share = verdicts->shares.front().timeByOp[index];
    Entry entry = share ? estimated(qformat("{:.1f}%", 100 * *share)) : Entry();
    entry.tip =
        "Its share of the estimated time of all calls on " + verdicts->columns.front().label();
    return entry;
  }
  default:
    return entryOf(verdicts->analysis, index, column - FirstTarget);
  }
}

} // namespace gs::ui
