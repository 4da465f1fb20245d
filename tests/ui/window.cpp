#include "window.h"

#include <QAbstractItemModelTester>
#include <QFileDialog>
#include <QtWidgets/qtestsupport_widgets.h>

namespace gs::ui {

bool eventually(const std::function<bool()>& condition) {
  constexpr int patienceMs = 60'000;
  return QTest::qWaitFor(condition, patienceMs);
}

Source gemm(const char* sizes, const char* types) {
  return sourceOf(parseGemm(sizes, types, "nt"));
}

Window::Window() {
  window.resize(1366, 768);
  for (Table* table : window.findChildren<Table*>())
    new QAbstractItemModelTester(table->model(),
                                 QAbstractItemModelTester::FailureReportingMode::Fatal, table);
}

void Window::open(Source source, const char* targets, const QString& tab) {
  std::vector<gs::Setup> setups;
  for (const Target& target : findTargets(targets))
    setups.push_back({target});
  document.load({.source = std::move(source), .columns = columnsFor(setups), .view = {.tab = tab}});
  window.show();
  ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
  settle();
}

void Window::settle() {
  QApplication::processEvents();
  ASSERT_TRUE(eventually([this] { return window.results.isIdle(); }));
  QApplication::processEvents();
}

bool Window::isCalled(const QWidget& widget, const QString& name) {
  return widget.isVisible() &&
         (name.isEmpty() || widget.accessibleName() == name || widget.property("text") == name);
}

std::vector<CodePane*> Window::panes() {
  std::vector<CodePane*> visible;
  for (CodePane* pane : window.findChildren<CodePane*>())
    if (pane->isVisible())
      visible.push_back(pane);
  std::ranges::sort(visible, {}, &CodePane::x);
  return visible;
}

void Window::click(const QString& button) {
  auto* target = find<QAbstractButton>(button);
  QTest::mouseClick(target, Qt::LeftButton, {}, {8, target->height() / 2});
  settle();
}

void Window::clickCell(Table* table, int row, int column, bool twice) {
  QModelIndex index = table->model()->index(row, column);
  table->scrollTo(index);
  QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->visualRect(index).center());
  if (twice)
    QTest::mouseDClick(table->viewport(), Qt::LeftButton, {}, table->visualRect(index).center());
  settle();
}

void Window::clickLine(CodeView& view, int line) {
  view.bringToTop(line);
  for (const auto& [number, row] : view.visibleLines())
    if (number == line)
      QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, row.center());
  settle();
}

void Window::choose(const QString& combo, const QString& item) {
  auto* box = find<QComboBox>(combo);
  int index = box->findText(item);
  ASSERT_GE(index, 0) << item.toStdString();
  box->showPopup();
  box->view()->setCurrentIndex(box->model()->index(index, 0));
  QTest::keyClick(box->view(), Qt::Key_Return);
  settle();
}

void Window::type(QWidget* field, const QString& text) {
  field->setFocus();
  QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClick(field, Qt::Key_Delete);
  QTest::keyClicks(field, text);
  QTest::keyClick(field, Qt::Key_Return);
  settle();
}

void Window::press(const char* shortcut) {
  // No window manager gives the focus back after a popup.
  window.activateWindow();
  ASSERT_TRUE(eventually([this] { return QApplication::focusWindow() == window.windowHandle(); }));
  QTest::keySequence(window.focusWidget() ? window.focusWidget() : &window, QKeySequence(shortcut));
  settle();
}

void Window::answerWith(QMessageBox::StandardButton button) {
  question.clear();
  auto* watch = new QTimer(&window);
  QObject::connect(watch, &QTimer::timeout, [this, watch, button] {
    if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
      watch->stop();
      question = box->text();
      QTest::mouseClick(box->button(button), Qt::LeftButton);
    }
  });
  watch->start(1);
}

void Window::answerWith(const QString& path) {
  auto* watch = new QTimer(&window);
  QObject::connect(watch, &QTimer::timeout, [this, watch, path] {
    if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
      watch->stop();
      auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
      question = name->text();
      name->setText(path);
      static_cast<QDialog*>(dialog)->accept();
    }
  });
  watch->start(1);
}

void Window::pick(const QString& item) {
  QList<QAction*> actions = window.findChildren<QAction*>();
  auto found =
      std::ranges::find(actions, item, [](QAction* action) { return action->text().remove('&'); });
  ASSERT_TRUE(found != actions.end() && (*found)->isEnabled()) << item.toStdString();
  (*found)->trigger();
  settle();
}

QString Window::verdict(int row, int target) {
  QModelIndex index = find<Table>("Ops")->model()->index(row, OpsModel::FirstTarget + target);
  return index.data(Qt::AccessibleTextRole).toString();
}

QString Window::visibleText() {
  QStringList texts;
  for (QLabel* label : window.findChildren<QLabel*>())
    if (label->isVisible())
      texts << label->text();
  return texts.join('\n');
}

std::vector<std::string> Window::settings(int column) {
  return document.columns()[column].setup.settings.assignments();
}

} // namespace gs::ui
