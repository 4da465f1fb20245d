#include "shell/main_window.h"

#include "style/strings.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMenuBar>
#include <QSettings>

namespace gs::ui {
namespace {

QKeySequence keys(const char* text) {
  return {text};
}

QAction* decorated(QAction* action, const char* symbol, const QString& shortText,
                   const QString& tip) {
  action->setIcon(icon(symbol));
  action->setIconVisibleInMenu(false);
  action->setIconText(shortText);
  action->setToolTip(
      action->shortcut().isEmpty() ? tip : qformat("{} ({})", tip, action->shortcut().toString()));
  return action;
}

QWidget* rule() {
  QFrame* line = framed("rule", row({}));
  line->setFixedSize(1, 20);
  return line;
}

} // namespace

QWidget* MainWindow::createTopBar() {
  auto* menus = new QMenuBar;
  menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  fillFileMenu(menus->addMenu("&File"));
  fillEditMenu(menus->addMenu("&Edit"));
  fillViewMenu(menus->addMenu("&View"));
  fillRunMenu(menus->addMenu("&Run"));
  QMenu* examples = menus->addMenu("E&xamples");
  for (const Example& example : allExamples())
    examples->addAction(example.title, this, [this, &example] { files.openExample(example); });

  auto* logo = new QLabel;
  logo->setPixmap(windowIcon().pixmap(QSize(22, 22), devicePixelRatio()));
  auto* simulateButton = new QPushButton(icon("play", Tone::OnAccent), "Simulate");
  simulateButton->setObjectName("primary");
  simulateButton->setToolTip(simulate->toolTip());
  simulateButton->setFocusPolicy(Qt::TabFocus);
  connect(simulateButton, &QPushButton::clicked, simulate, &QAction::trigger);
  connect(simulate, &QAction::enabledChanged, simulateButton, &QPushButton::setEnabled);
  QToolButton* theme = toolButton("theme", {}, "Switch between light and dark");
  connect(theme, &QToolButton::clicked, this,
          [this] { chooseTheme(currentTheme() == Theme::Dark ? Theme::Light : Theme::Dark); });
  auto beside = [](QAction* action) { return actionButton(action, Qt::ToolButtonTextBesideIcon); };
  QHBoxLayout* layout = row({logo, menus, rule(), chips, simulateButton, beside(devices),
                             beside(tuneOp), beside(exportKernel), beside(report), rule(), theme},
                            8, {10, 1, 8, 1});
  layout->setStretchFactor(chips, 1);
  return framed("topBar", layout);
}

void MainWindow::fillFileMenu(QMenu* menu) {
  using enum WorkloadForm::Kind;
  menu->addAction("New &GEMM", keys("Ctrl+N"), this, [this] { newFromForm(Gemm); });
  menu->addAction("New &Convolution", keys("Ctrl+Shift+N"), this,
                  [this] { newFromForm(Convolution); });
  menu->addSeparator();
  menu->addAction("&Open…", keys("Ctrl+O"), &files, &Files::openInteractively);
  QMenu* recent = menu->addMenu("Open &Recent");
  QAction* last = menu->addAction("Reopen &Last Workspace", &files, &Files::reopenLast);
  connect(menu, &QMenu::aboutToShow, this, [this, recent, last] {
    recent->clear();
    for (const QString& path : Files::recent())
      recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { files.open(path); });
    recent->setEnabled(!recent->isEmpty());
    last->setEnabled(QFileInfo::exists(Recovery::lastWorkspacePath()));
  });
  menu->addSeparator();
  menu->addAction("&Save", keys("Ctrl+S"), &files, &Files::save);
  menu->addAction("Save Source &As…", this, [this] { files.saveAs(false); });
  menu->addAction("Save &Workspace As…", keys("Ctrl+Shift+S"), this,
                  [this] { files.saveAs(true); });
  menu->addSeparator();
  saveFigure = decorated(
      menu->addAction("Save &Figure…", keys("Ctrl+Shift+F"), this,
                      [this] { currentPanel()->findChild<Figure*>()->saveInteractively(); }),
      "image", "Save figure", "Save this figure as SVG or PNG");
  report = decorated(menu->addAction("Save &HTML Report…", keys("Ctrl+Shift+R"), &outputs,
                                     &Outputs::saveReportInteractively),
                     "report", "Report", "Save this op's comparison as one HTML file");
  exportKernel = decorated(
      menu->addAction("&Export Kernels…", keys("Ctrl+E"), &outputs, &Outputs::exportInteractively),
      "export", "Export", "Export this op's kernels for your own program");
  needOp << report
         << menu->addAction("Save &Verdicts…", &outputs, &Outputs::saveVerdictsInteractively);
  needKernel << menu->addAction("Save S&tage…", &outputs, &Outputs::saveStageInteractively);
  needKernel << exportKernel;
  menu->addSeparator();
  menu->addAction("&Quit", keys("Ctrl+Q"), this, &MainWindow::close);
}

void MainWindow::fillEditMenu(QMenu* menu) {
  QAction* undo = document.undoStack().createUndoAction(menu, "&Undo");
  QAction* redo = document.undoStack().createRedoAction(menu, "&Redo");
  undo->setShortcut(keys("Ctrl+Z"));
  redo->setShortcuts({keys("Ctrl+Shift+Z"), keys("Ctrl+Y")});
  menu->addActions({undo, redo});
  menu->addSeparator();
  menu->addAction("&Find and Replace…", keys("Ctrl+F"), this, &MainWindow::find);
  menu->addAction("&Copy Command Line", keys("Ctrl+Shift+C"), this, &MainWindow::copyCommand);
  QMenu* copyAs = menu->addMenu("Copy &Op For");
  for (LogTool tool : {LogTool::HipblasltBench, LogTool::MiopenDriver, LogTool::RocmlirGen})
    copyAs->addAction(qs(nameOf(tool)), this, [this, tool] { outputs.copyAs(tool); });
  needOp << copyAs->menuAction();
  menu->addSeparator();
  menu->addAction("Add &Target…", keys("Ctrl+T"), chips, &TargetChips::pickTarget);
  menu->addAction("Re&move Target or Pin", keys("Ctrl+Shift+T"), this,
                  [this] { document.removeColumn(document.view().column); });
  pin = menu->addAction("&Pin Config", keys("Ctrl+P"), &document, &Document::pin);
  QAction* reset =
      menu->addAction("Re&set Config", this, [this] { document.resetSettings(config->scope()); });
  configActions = {decorated(undo, "undo", "Undo", "Undo"), decorated(redo, "redo", "Redo", "Redo"),
                   decorated(reset, "reset", "Reset", "Let the planner choose everything"),
                   decorated(pin, "pin", "Pin", "Keep this config as a column, to compare with")};
}

void MainWindow::fillViewMenu(QMenu* menu) {
  auto step = [&](const char* text, const char* shortcut, int rows, int columns) {
    menu->addAction(text, keys(shortcut), this, [=, this] { ops->step(rows, columns); });
  };
  step("&Next Op", "Alt+Down", 1, 0);
  step("&Previous Op", "Alt+Up", -1, 0);
  step("Next Target", "Alt+Right", 0, 1);
  step("Previous Target", "Alt+Left", 0, -1);
  menu->addSeparator();
  auto inIr = [&](const char* text, const char* shortcut, const std::function<void()>& action) {
    menu->addAction(text, keys(shortcut), this, [=, this] {
      showTab("IR");
      action();
    });
  };
  inIr("Next &Stage", "Alt+PgDown", [this] { ir->stepStage(1); });
  inIr("Previous Stage", "Alt+PgUp", [this] { ir->stepStage(-1); });
  inIr("Go to Main &Loop", "Ctrl+L", [this] { ir->showMainLoops(); });
  menu->addSeparator();
  menu->addAction("Focus Next &Area", keys("F6"), this, &MainWindow::focusNextArea);
  QMenu* themes = menu->addMenu("&Theme");
  themes->addAction("As the &Desktop", this, [this] { chooseTheme(std::nullopt); });
  themes->addAction("&Light", this, [this] { chooseTheme(Theme::Light); });
  themes->addAction("D&ark", this, [this] { chooseTheme(Theme::Dark); });
}

void MainWindow::fillRunMenu(QMenu* menu) {
  simulate = decorated(menu->addAction("&Simulate", keys("F5"), this, [this] { runOn("sim"); }),
                       "play", "Simulate", "Run this kernel on the CPU and check its result");
  QMenu* gpus = menu->addMenu("Run &on");
  outputs.offerDevices(gpus, std::bind_front(&MainWindow::runOn, this));
  devices = decorated(gpus->menuAction(), "chip", "Run on", "Check and time this kernel on a GPU");
  auto startTuning = [this] {
    showTab("Tune");
    tune->start();
  };
  tuneOp = decorated(menu->addAction("&Tune", keys("F7"), this, startTuning), "tune", "Tune",
                     "Look for a better config for this op");
  menu->addAction("&Cancel", keys("Shift+F5"), this, [this] {
    runs.cancel();
    tune->cancel();
  });
  needKernel << simulate << devices << tuneOp;
}

void MainWindow::newFromForm(WorkloadForm::Kind kind) {
  if (files.leave())
    source->openForm(kind);
}

void MainWindow::runOn(const std::string& device) {
  showTab("Simulate");
  run->start(device);
}

void MainWindow::find() {
  QWidget* focused = QApplication::focusWidget();
  for (Panel* panel : {static_cast<Panel*>(ops), currentPanel()})
    if (auto* search = panel->findChild<QLineEdit*>("search");
        search && panel != ir && panel->isAncestorOf(focused))
      return search->setFocus();
  Panel* panel = ir->isAncestorOf(focused) ? static_cast<Panel*>(ir) : source;
  auto* view = qobject_cast<CodeView*>(focused);
  static_cast<FindBar*>(panel->findChild<QLineEdit*>("search")->parentWidget())
      ->open(view ? view : panel->findChild<CodeView*>());
}

void MainWindow::focusNextArea() {
  std::array<Panel*, 4> areas = {source, ops, currentPanel(), config};
  auto current = std::ranges::find_if(
      areas, [](Panel* area) { return area->isAncestorOf(QApplication::focusWidget()); });
  (current >= areas.end() - 1 ? areas.front() : current[1])->setFocus(Qt::TabFocusReason);
}

void MainWindow::copyCommand() {
  QApplication::clipboard()->setText(currentPanel()->command().script());
  activity->setText("Copied");
}

void MainWindow::chooseTheme(std::optional<Theme> theme) {
  applyTheme(theme.value_or(desktopTheme()));
  setStyleSheet(themeStyleSheet());
  if (remembering)
    QSettings().setValue("theme", !theme ? "" : theme == Theme::Dark ? "dark" : "light");
}

} // namespace gs::ui
