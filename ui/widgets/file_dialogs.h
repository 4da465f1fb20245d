#pragma once

#include <QWidget>

#include <functional>
#include <vector>

namespace gs::ui {

struct FileKind {
  QString name;
  QString suffix; ///< without the dot
};

/// Asks for a file, whose suffix follows the chosen kind unless one is typed, and calls `write`.
/// An Error from that is shown. Returns whether it was written.
bool saveWithDialog(QWidget* parent, const QString& title, const QString& suggestion,
                    const std::vector<FileKind>& kinds,
                    const std::function<void(const QString& path)>& write);

/// Shows the Error that `action` throws, if any. Returns whether there was none.
bool reportingErrors(QWidget* parent, const std::function<void()>& action);

} // namespace gs::ui
