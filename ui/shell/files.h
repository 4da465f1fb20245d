#pragma once

#include "document/examples.h"
#include "document/recovery.h"
#include "widgets/controls.h"

#include <QDateTime>
#include <QFileSystemWatcher>

namespace gs::ui {

/// The document's life on disk: opening, saving, reloading, and never losing an edit unasked.
class Files : public QObject {
public:
  /// Questions that can wait are put in `notice`.
  Files(Document& document, Notice& notice, QWidget& window);

  /// From here on recent files, the last workspace and copies for recovery are kept, and a copy
  /// that a crash has left is offered.
  void startRemembering();

  void open(const QString& path);
  void openInteractively();
  void openExample(const Example& example);
  void reopenLast();
  bool save();
  bool saveAs(bool workspace);

  /// Asks about unsaved edits. Returns false if the user wants to stay.
  bool leave();

  static QStringList recent();

private:
  void rememberCurrent();
  void offerRecovery();
  void checkDisk();
  void reload();

  Document& document;
  Notice& notice;
  QWidget& window;
  std::optional<Recovery> recovery;
  QFileSystemWatcher watcher;
  QTimer settling;
  std::pair<QDateTime, qint64> stamp; ///< of the file as it was last read or written
  Job writingLast{Queue::Disk};
};

} // namespace gs::ui
