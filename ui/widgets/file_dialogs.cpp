#include "widgets/file_dialogs.h"

#include "style/strings.h"
#include "support/error.h"

#include <QFileDialog>
#include <QMessageBox>

namespace gs::ui {

bool saveWithDialog(QWidget* parent, const QString& title, const QString& suggestion,
                    const std::vector<FileKind>& kinds,
                    const std::function<void(const QString& path)>& write) {
  QStringList filters;
  for (const FileKind& kind : kinds)
    filters << qformat("{} (*.{})", kind.name, kind.suffix);
  QFileDialog dialog(parent, title);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setNameFilters(filters);
  dialog.setDefaultSuffix(kinds.front().suffix);
  dialog.selectFile(suggestion + '.' + kinds.front().suffix);
  QObject::connect(&dialog, &QFileDialog::filterSelected, [&](const QString& filter) {
    dialog.setDefaultSuffix(kinds[filters.indexOf(filter)].suffix);
  });
  return dialog.exec() && reportingErrors(parent, [&] { write(dialog.selectedFiles().front()); });
}

bool reportingErrors(QWidget* parent, const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const Error& error) {
    QMessageBox box(QMessageBox::Warning, "gemmscope", sentence(error.what()), QMessageBox::Ok,
                    parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
    return false;
  }
}

} // namespace gs::ui
