#pragma once

#include "document/document.h"

namespace gs::ui {

/// The shell command that tells what a panel shows.
struct CommandLine {
  QStringList arguments;            ///< after `gemmscope`
  std::optional<std::string> input; ///< a source that no file holds, for standard input

  /// One line; the input is only hinted at.
  QString shown() const;
  /// Ready to paste into a POSIX shell, with the input as a here-document.
  QString script() const;
};

/// `verb` on the document's source. Several columns with different settings become the `--versus`
/// options of `diff`.
CommandLine commandFor(const QString& verb, const Document& document, const Columns& columns,
                       std::optional<int> op, const QStringList& more = {});

} // namespace gs::ui
