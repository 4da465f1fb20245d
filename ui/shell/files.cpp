#include "shell/files.h"

#include "style/strings.h"
#include "widgets/file_dialogs.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

namespace gs::ui {
namespace {

constexpr int mostRecent = 10;
/// Lets another program finish writing.
constexpr int settlingMs = 120;

std::pair<QDateTime, qint64> stampOf(const QString& path) {
  QFileInfo file(path);
  return {file.lastModified(), file.size()};
}

} // namespace

Files::Files(Document& document, Notice& notice, QWidget& window)
    : document(document), notice(notice), window(window) {
  settling.setSingleShot(true);
  connect(&settling, &QTimer::timeout, this, &Files::checkDisk);
  // Editors replace a file rather than write to it, which only its folder notices.
  for (auto changed : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
    connect(&watcher, changed, this, [this] {
      if (!settling.isActive())
        settling.start(settlingMs);
    });
  connect(&document, &Document::loaded, this, &Files::rememberCurrent);
  connect(&document, &Document::saved, this, &Files::rememberCurrent);
}

void Files::startRemembering() {
  recovery.emplace(document);
  rememberCurrent();
  offerRecovery();
}

void Files::offerRecovery() {
  QString copy = recovery->findOrphan();
  if (copy.isEmpty())
    return;
  auto restore = [this, copy] {
    if (leave())
      reportingErrors(&window, [&] {
        document.recover(readWorkspace(copy));
        recovery->adopt(copy);
      });
  };
  auto discard = [this, copy] {
    if (QFile::remove(copy))
      offerRecovery();
  };
  notice.tell(noteBadge,
              qformat("A window ended without saving its work of {}.",
                      QLocale().toString(stampOf(copy).first, QLocale::ShortFormat)),
              {{"Restore", restore}, {"Discard", discard}});
}

QStringList Files::recent() {
  return QSettings().value("recent").toStringList();
}

void Files::rememberCurrent() {
  if (QStringList watched = watcher.files() + watcher.directories(); !watched.isEmpty())
    watcher.removePaths(watched);
  const QString& path = document.workspace().path;
  if (path.isEmpty())
    return;
  stamp = stampOf(path);
  watcher.addPaths({path, QFileInfo(path).path()});
  QStringList paths = recent();
  if (!recovery || paths.value(0) == path)
    return;
  paths.removeAll(path);
  paths.prepend(path);
  QSettings().setValue("recent", paths.mid(0, mostRecent));
}

void Files::checkDisk() {
  QString path = document.workspace().path;
  if (!QFileInfo::exists(path))
    return;
  watcher.addPath(path);
  if (auto now = stampOf(path); std::exchange(stamp, now) == now)
    return;
  if (!document.isModified())
    return reload();
  notice.tell(
      {"warning", Tone::Warning},
      qformat("{} has changed on disk, and has unsaved edits here.", QFileInfo(path).fileName()),
      {{"Reload, losing mine",
        [this, path] {
          if (document.workspace().path == path)
            reload();
        }},
       {"Keep mine", {}}});
}

void Files::reload() {
  try {
    const Workspace& current = document.workspace();
    Workspace fresh = loadWorkspace(current.path, current.columns);
    if (!isWorkspaceFile(current.path))
      fresh.view = current.view;
    document.load(std::move(fresh));
  } catch (const Error& error) {
    notice.tell(failureBadge, sentence(error.what()), {{"Dismiss", {}}});
  }
}

void Files::open(const QString& path) {
  reportingErrors(&window, [&] {
    Workspace workspace = loadWorkspace(path, document.columns());
    if (!isWorkspaceFile(path))
      (workspace.view = document.view()).op = 0;
    bool savesOverIt = document.isModified() && workspace.path == document.workspace().path;
    if (!leave())
      return;
    if (savesOverIt)
      reload();
    else
      document.load(std::move(workspace));
  });
}

void Files::openInteractively() {
  QString path = QFileDialog::getOpenFileName(
      &window, "Open", QFileInfo(document.workspace().path).path(),
      "Sources, logs and workspaces (*.mlir *.ttir *.ttgir *.log *.txt *.csv *.gemmscope);;"
      "All files (*)");
  if (!path.isEmpty())
    open(path);
}

void Files::openExample(const Example& example) {
  if (leave())
    reportingErrors(&window, [&] { document.load(example.workspace()); });
}

void Files::reopenLast() {
  waitFor(Queue::Disk);
  reportingErrors(&window, [&] {
    Workspace last = readWorkspace(Recovery::lastWorkspacePath());
    if (leave())
      document.load(std::move(last));
  });
}

bool Files::save() {
  QString path = document.workspace().path;
  if (path.isEmpty())
    return saveAs(false);
  return reportingErrors(&window, [&] { document.save(path); });
}

bool Files::saveAs(bool workspace) {
  const Workspace& current = document.workspace();
  QFileInfo like(current.path.isEmpty() ? QFileInfo(qs(current.source.name)).fileName()
                                        : current.path);
  std::vector<FileKind> kinds = {{"Source", "mlir"}, {"Workspace", Workspace::suffix + 1}};
  if (workspace)
    kinds.erase(kinds.begin());
  return saveWithDialog(&window, workspace ? "Save Workspace" : "Save Source",
                        like.dir().filePath(like.completeBaseName()), kinds,
                        [&](const QString& path) { document.save(path); });
}

bool Files::leave() {
  if (document.isModified()) {
    QMessageBox question(QMessageBox::Question, "gemmscope",
                         qformat("Save the changes to {}?", document.workspace().source.name),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window);
    question.setTextFormat(Qt::PlainText);
    int answer = question.exec();
    if (answer == QMessageBox::Cancel || (answer == QMessageBox::Save && !save()))
      return false;
  }
  // Settings and pins are not worth a question, but they are worth a way back.
  if (recovery && (document.isModified() || document.undoStack().count() > 0 ||
                   !document.workspace().path.isEmpty()))
    writingLast.start(
        [workspace = document.workspace()](const std::stop_token&) {
          writeAtomically(Recovery::lastWorkspacePath(), toJsonText(workspace));
          return true;
        },
        [](const Answer<bool>&) {});
  return true;
}

} // namespace gs::ui
