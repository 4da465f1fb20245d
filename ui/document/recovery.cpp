#include "document/recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace gs::ui {
namespace {

constexpr int delayMs = 1000;

QDir folder(const QString& name) {
  QDir made(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + '/' + name);
  made.mkpath(".");
  return made;
}

} // namespace

Recovery::Recovery(Document& document)
    : document(document),
      path(folder("recovery")
               .filePath(QUuid::createUuid().toString(QUuid::Id128) + Workspace::suffix)),
      owner(path + ".lock") {
  delay.setSingleShot(true);
  connect(&delay, &QTimer::timeout, this, &Recovery::write);
  // Not restarted by further edits, so that steady typing is saved too.
  auto schedule = [this] {
    if (!delay.isActive())
      delay.start(delayMs);
  };
  connect(&document, &Document::edited, this, schedule);
  connect(&document, &Document::saved, this, schedule);
}

Recovery::~Recovery() {
  writing.cancel();
  waitFor(Queue::Disk);
  QFile::remove(path);
}

void Recovery::write() {
  std::optional<Workspace> unsaved;
  if (document.isModified() || !document.undoStack().isClean())
    unsaved = document.workspace();
  writing.start(
      [this, unsaved = std::move(unsaved)](const std::stop_token&) {
        if (!unsaved)
          return QFile::remove(path);
        if (!owner.isLocked())
          owner.tryLock();
        writeAtomically(path, toJsonText(*unsaved));
        return true;
      },
      [](const Answer<bool>& answer) {
        if (answer.error)
          qWarning("no copy for crash recovery: %s", answer.error->what());
      });
}

QString Recovery::findOrphan() const {
  for (const QFileInfo& copy :
       folder("recovery")
           .entryInfoList({QString("*") + Workspace::suffix}, QDir::Files, QDir::Time)) {
    QLockFile lock(copy.filePath() + ".lock");
    lock.setStaleLockTime(0); // stale only when its process is gone
    if (copy.filePath() != path && lock.tryLock())
      return copy.filePath();
  }
  return {};
}

void Recovery::adopt(const QString& copy) {
  waitFor(Queue::Disk);
  if (!owner.isLocked())
    owner.tryLock();
  QFile::remove(path);
  QFile::rename(copy, path);
}

QString Recovery::lastWorkspacePath() {
  return folder("").filePath(QString("last") + Workspace::suffix);
}

} // namespace gs::ui
