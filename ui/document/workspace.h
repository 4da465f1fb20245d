#pragma once

#include "driver/lowering.h"

#include <QString>

namespace gs::ui {

/// A target with its settings: one column of the ops table.
struct Column {
  int id = 0;
  Setup setup;
  int pin = 0; ///< from 1 if this is a frozen copy of another column

  QString label() const;
  bool operator==(const Column&) const = default;
};
using Columns = std::vector<Column>;

/// -1 if there is none.
int indexOf(const Columns& columns, int id);
Columns columnsFor(std::span<const Setup> setups);

/// What one of the IR panes shows.
struct Pane {
  static constexpr size_t most = 4;
  int column = 0; ///< an id
  Stage stage = Stage::Isa;
  bool operator==(const Pane&) const = default;
};

/// Where the user is looking. Changing it is not an edit.
struct View {
  int op = 0;
  int column = 0; ///< an id
  std::vector<Pane> panes;
  QString tab;

  /// Of the last pane that shows the column, or else of the last pane.
  Stage selectedStage() const;
  bool operator==(const View&) const = default;
};

/// All that it takes to bring the window back.
struct Workspace {
  static constexpr int version = 1;
  static constexpr const char* suffix = ".gemmscope";
  /// A larger source is analysed from its file and not shown in the editor.
  static constexpr int64_t mostEditedBytes = int64_t{16} << 20;

  Source source;
  QString streamedFrom; ///< the file of a source too large to edit, whose text is empty
  QString path;         ///< the source or workspace file that Save writes; may be empty
  Columns columns;
  View view;
};

bool isWorkspaceFile(const QString& path);

std::string toJsonText(const Workspace& workspace);
/// Throws Error for anything but a workspace of a known version.
Workspace readWorkspace(const QString& path);

/// A workspace file, or any other file as a source with these columns. Throws Error.
Workspace loadWorkspace(const QString& path, const Columns& columns);

/// Throws Error.
std::string readBytes(const QString& path);
/// The file has its old content or all of the new, whatever happens. Throws Error.
void writeAtomically(const QString& path, std::string_view bytes);

} // namespace gs::ui
