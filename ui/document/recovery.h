#pragma once

#include "document/document.h"
#include "jobs/job.h"

#include <QLockFile>
#include <QTimer>

namespace gs::ui {

/// Keeps a copy of unsaved work on disk for as long as it lives. A copy that outlasts its process
/// was left by a crash.
class Recovery : public QObject {
public:
  explicit Recovery(Document& document);
  ~Recovery() override;

  /// The newest copy that no running window owns; empty if there is none.
  QString findOrphan() const;

  /// Makes a restored copy this window's own.
  void adopt(const QString& copy);

  /// Where the workspace is put when the window closes.
  static QString lastWorkspacePath();

private:
  void write();

  Document& document;
  QString path;
  QLockFile owner;
  QTimer delay;
  Job writing{Queue::Disk};
};

} // namespace gs::ui
