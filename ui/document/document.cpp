#include "document/document.h"

#include "style/strings.h"

#include <QFileInfo>

namespace gs::ui {
namespace {

/// More than this are too narrow to read on a laptop, so they are added only on request.
constexpr size_t comfortablePanes = 3;

bool shows(const View& view, int column) {
  return std::ranges::count(view.panes, column, &Pane::column) > 0;
}

/// Makes the panes show the view's column: all of them if they follow one column through several
/// stages, else the last.
void reveal(View& view) {
  if (view.panes.empty() || shows(view, view.column))
    return;
  int first = view.panes.front().column;
  bool followsStages = std::ranges::count(view.panes, first, &Pane::column) == view.panes.size();
  for (Pane& pane : std::span(view.panes).last(followsStages ? view.panes.size() : 1))
    pane.column = view.column;
}

Settings sharedSettings(const Columns& columns) {
  std::map<std::string, int> uses;
  int targets = 0;
  for (const Column& column : columns) {
    if (column.pin)
      continue;
    ++targets;
    for (const std::string& assignment : column.setup.settings.assignments())
      ++uses[assignment];
  }
  Settings shared;
  for (const auto& [assignment, count] : uses)
    if (count == targets && targets > 1)
      shared.set(assignment);
  return shared;
}

} // namespace

/// Swaps the columns, and with them the panes where columns come or go.
class Document::ChangeColumns : public QUndoCommand {
public:
  ChangeColumns(Document& document, const QString& what, Columns columns, View view)
      : QUndoCommand(what), document(document), columns(std::move(columns)), view(std::move(view)) {
  }

  void undo() override { redo(); }
  void redo() override {
    Workspace& state = document.state;
    std::swap(state.columns, columns);
    if (state.columns.size() != columns.size()) {
      std::swap(state.view.panes, view.panes);
      std::swap(state.view.column, view.column);
    }
    document.repairView();
    Q_EMIT document.edited();
    Q_EMIT document.viewChanged();
  }

private:
  Document& document;
  Columns columns;
  View view;
};

const Column& Document::selectedColumn() const {
  return state.columns[indexOf(state.columns, state.view.column)];
}

bool Document::isModified() const {
  return isSourceEdited() || (isWorkspaceFile(state.path) && state.columns != savedColumns);
}

void Document::load(Workspace workspace, const QStringList& sourceOptions) {
  if (workspace.columns != state.columns)
    history.clear();
  state = std::move(workspace);
  savedText = state.source.text;
  savedColumns = state.columns;
  madeBy = sourceOptions;
  nextId = std::max(nextId, std::ranges::max(state.columns, {}, &Column::id).id + 1);
  repairView();
  Q_EMIT loaded();
  Q_EMIT edited();
  Q_EMIT viewChanged();
}

void Document::recover(Workspace workspace) {
  load(std::move(workspace));
  savedText.reset();
  Q_EMIT edited();
}

void Document::save(const QString& path) {
  if (!isWorkspaceFile(path) && !state.streamedFrom.isEmpty())
    badInput("this source is too large to edit; only its workspace can be saved");
  writeAtomically(path, isWorkspaceFile(path) ? toJsonText(state) : state.source.text);
  madeBy = sourceOptions();
  state.path = QFileInfo(path).absoluteFilePath();
  if (!isWorkspaceFile(path))
    state.source.name = QFileInfo(path).fileName().toStdString();
  savedText = state.source.text;
  savedColumns = state.columns;
  if (isWorkspaceFile(path))
    history.setClean();
  Q_EMIT saved();
}

void Document::setText(std::string text) {
  if (text == state.source.text)
    return;
  state.source.text = std::move(text);
  Q_EMIT edited();
}

void Document::setView(View view) {
  if (view == state.view)
    return;
  state.view = std::move(view);
  repairView();
  Q_EMIT viewChanged();
}

void Document::select(int op, int column) {
  View view = state.view;
  view.op = op;
  if (std::exchange(view.column, column) != column)
    reveal(view);
  setView(view);
}

void Document::addTarget(const Target& target) {
  for (const Column& column : state.columns)
    if (column.setup.target == target && !column.pin)
      return select(state.view.op, column.id);
  Columns columns = state.columns;
  View view = state.view;
  view.column = nextId++;
  columns.push_back({view.column, {target, sharedSettings(columns)}});
  if (view.panes.size() < comfortablePanes)
    view.panes.push_back({view.column, view.panes.back().stage});
  reveal(view);
  change(qformat("add {}", target.label()), columns, view);
}

bool Document::canRemove(int id) const {
  return std::ranges::any_of(state.columns,
                             [id](const Column& other) { return other.id != id && !other.pin; });
}

void Document::removeColumn(int id) {
  int index = indexOf(state.columns, id);
  if (index < 0 || !canRemove(id))
    return;
  Columns columns = state.columns;
  columns.erase(columns.begin() + index);
  change("remove " + state.columns[index].label(), columns, state.view);
}

void Document::pin() {
  Column live = selectedColumn();
  if (live.pin)
    return;
  Columns columns = state.columns;
  Column pinned{nextId++, live.setup, std::ranges::max(columns, {}, &Column::pin).pin + 1};
  columns.insert(columns.begin() + indexOf(columns, live.id), pinned);
  View view = state.view;
  Stage stage = view.panes.back().stage;
  view.panes = {{pinned.id, stage}, {live.id, stage}};
  change("pin " + live.label(), columns, view);
}

void Document::set(std::span<const std::string> assignments, Scope scope) {
  changeSettings(qformat("{}", fmt::join(assignments, " ")), scope, [&](Settings& settings) {
    for (const std::string& assignment : assignments)
      settings.set(assignment);
  });
}

void Document::resetSettings(Scope scope) {
  changeSettings("reset", scope, [](Settings& settings) { settings = {}; });
}

void Document::changeSettings(const QString& what, Scope scope,
                              const std::function<void(Settings&)>& edit) {
  Columns columns = state.columns;
  for (Column& column : columns)
    if (!column.pin && (scope == Scope::AllTargets || column.id == state.view.column))
      edit(column.setup.settings);
  change(what, columns, state.view);
}

void Document::change(const QString& what, Columns columns, View view) {
  if (columns != state.columns)
    history.push(new ChangeColumns(*this, what, std::move(columns), std::move(view)));
}

void Document::repairView() {
  View& view = state.view;
  Stage stage = view.panes.empty() ? Pane().stage : view.panes.front().stage;
  std::erase_if(view.panes,
                [&](const Pane& pane) { return indexOf(state.columns, pane.column) < 0; });
  if (view.panes.size() > Pane::most)
    view.panes.resize(Pane::most);
  if (view.panes.empty())
    for (const Column& column : state.columns)
      if (view.panes.size() < comfortablePanes)
        view.panes.push_back({column.id, stage});
  if (indexOf(state.columns, view.column) < 0)
    view.column = view.panes.front().column;
  view.op = std::max(view.op, 0);
}

} // namespace gs::ui
