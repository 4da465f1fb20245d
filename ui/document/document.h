#pragma once

#include "document/workspace.h"

#include <QUndoStack>

namespace gs::ui {

/// What the user edits: the source, and the targets with their settings. Results are recomputed
/// from it, so undoing an edit is all there is to undo. The editor undoes the source's own edits.
class Document : public QObject {
  Q_OBJECT

public:
  enum class Scope { OneColumn, AllTargets };

  const Workspace& workspace() const { return state; }
  const Columns& columns() const { return state.columns; }
  const View& view() const { return state.view; }
  const Column& selectedColumn() const;
  QUndoStack& undoStack() { return history; }

  /// Whether the source differs from what was loaded or saved.
  bool isSourceEdited() const { return state.source.text != savedText; }
  /// Whether Save has anything to write.
  bool isModified() const;
  /// The CLI's options that give this very source, such as `--gemm ...`; empty once it is edited.
  QStringList sourceOptions() const { return isSourceEdited() ? QStringList() : madeBy; }

  /// Starts over. A workspace without panes gets one per target.
  void load(Workspace workspace, const QStringList& sourceOptions = {});
  /// Like load, for content that no file holds.
  void recover(Workspace workspace);
  /// As a workspace if the name says so, else the source alone. Throws Error.
  void save(const QString& path);

  void setText(std::string text);
  void setView(View view);
  void select(int op, int column);

  /// The new column takes the settings that all the others share, if there are several.
  void addTarget(const Target& target);
  /// The last target stays.
  void removeColumn(int id);
  bool canRemove(int id) const;
  /// Freezes a copy of the selected column, and shows the two side by side.
  void pin();
  /// Takes `KEY=VALUE` or `KEY=auto`; pins stay as they are. Throws Error for a malformed one.
  void set(std::span<const std::string> assignments, Scope scope);
  void set(const std::string& assignment, Scope scope) { set({&assignment, 1}, scope); }
  void resetSettings(Scope scope);

Q_SIGNALS:
  /// Comes before the others when the whole document is new.
  void loaded();
  /// The source or the columns.
  void edited();
  void viewChanged();
  void saved();

private:
  class ChangeColumns;

  void change(const QString& what, Columns columns, View view);
  void changeSettings(const QString& what, Scope scope, const std::function<void(Settings&)>& edit);
  void repairView();

  Workspace state;
  std::optional<std::string> savedText;
  Columns savedColumns;
  QStringList madeBy;
  QUndoStack history;
  int nextId = 0;
};

} // namespace gs::ui
