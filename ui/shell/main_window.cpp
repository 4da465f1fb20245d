#include "shell/main_window.h"

#include "panels/diff_panel.h"
#include "panels/figure_panels.h"
#include "panels/targets_panel.h"
#include "panels/why_panel.h"
#include "style/strings.h"

#include <QBuffer>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace gs::ui {
namespace {

constexpr int gap = 6;
constexpr const char* movedByUser = "moved";

QWidget* card(QLayout* layout) {
  layout->setContentsMargins(1, 1, 1, 4);

  return framed("card", layout);
}

/// `sizes` are those of a small laptop; `shares` divide what a larger screen adds.
QSplitter* divide(const char* name, Qt::Orientation orientation, std::array<QWidget*, 2> parts,
                  const QList<int>& sizes, std::array<int, 2> shares) {
  auto* splitter = new QSplitter(orientation);
  splitter->setObjectName(name);
  splitter->setHandleWidth(gap);
  for (int i : {0, 1}) {
    splitter->addWidget(parts[i]);
    splitter->setStretchFactor(i, shares[i]);
  }
  splitter->setSizes(sizes);
  QObject::connect(splitter, &QSplitter::splitterMoved,
                   [splitter] { splitter->setProperty(movedByUser, true); });
  return splitter;
}

QString droppedFile(const QMimeData& data) {
  return data.urls().size() == 1 ? data.urls().front().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow() {
  setWindowIcon(icon("gemmscope"));
  setAcceptDrops(true);
  resize((screen()->availableSize() * 0.9)
             .expandedTo({1366, 768})
             .boundedTo(screen()->availableSize()));
  setMenuWidget(createTopBar());
  QWidget* body = createBody();
  notice->setContentsMargins(0, 0, 0, gap);
  QVBoxLayout* layout = stack({notice, body, createStatusLine()}, 0, {gap, gap, gap, 0});
  layout->setStretchFactor(body, 1);
  setCentralWidget(framed("", layout));
  setStyleSheet(themeStyleSheet());
  ops->setFocus();

  connect(source, &SourcePanel::formWanted, this, &MainWindow::newFromForm);
  connect(ops, &OpsPanel::sourceLineChosen, source, &SourcePanel::goToLine);
  connect(ops, &OpsPanel::explanationWanted, this, [this] { showTab("Why"); });
  connect(run, &RunPanel::lineChosen, this, [this](StageLine line) {
    ir->reveal(line);
    showTab("IR");
  });
  connect(run, &RunPanel::commandChanged, this, &MainWindow::updateStatus);
  connect(&document, &Document::viewChanged, this, &MainWindow::followDocument);
  connect(&document, &Document::saved, this, &MainWindow::updateStatus);
  // After the panels, which may start compiling.
  connect(&results, &Results::changed, this, &MainWindow::updateStatus);
  connect(&runs, &Runs::changed, this, &MainWindow::updateStatus);
  for (QAbstractButton* button : pages->parentWidget()->findChildren<QAbstractButton*>())
    connect(button, &QAbstractButton::toggled, this, &MainWindow::updateStatus,
            Qt::QueuedConnection);
  for (QComboBox* box : tune->findChildren<QComboBox*>())
    connect(box, &QComboBox::currentTextChanged, this, &MainWindow::updateStatus);
}

MainWindow::~MainWindow() {
  waitFor(Queue::Disk);
  // The widgets refer to members, which would otherwise go first.
  delete takeCentralWidget();
  delete menuWidget();
}

QWidget* MainWindow::createTabs() {
  ir = new IrPanel(context);
  run = new RunPanel(context);
  tune = new TunePanel(context);
  for (Panel* panel : std::initializer_list<Panel*>{
           ir, new WhyPanel(context), new PromotionPanel(context), new LayoutPanel(context),
           new BanksPanel(context), new PerformancePanel(context), new DiffPanel(context), run,
           tune, new TargetsPanel(context)}) {
    int index = tabs->addTab(panel->windowTitle());
    QString shortcut = qformat("Ctrl+{}", (index + 1) % 10);
    tabs->setTabToolTip(index, shortcut);
    pages->addWidget(panel);
    addAction({}, QKeySequence(shortcut), this, [this, panel] {
      showTab(panel->windowTitle());
      panel->setFocus();
    });
  }
  tabs->setDrawBase(false);
  tabs->setUsesScrollButtons(false);
  tabs->setAccessibleName("Panels");
  connect(tabs, &QTabBar::currentChanged, this,
          [this](int index) { showTab(tabs->tabText(index)); });
  selection->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  QFrame* top = bar({tabs, selection, actionButton(saveFigure, Qt::ToolButtonIconOnly)});
  top->layout()->setContentsMargins(2, 0, 6, 0);
  return card(stack({top, pages}));
}

QWidget* MainWindow::createBody() {
  source = new SourcePanel(context);
  ops = new OpsPanel(context);
  config = new ConfigPanel(context, configActions);
  QSplitter* left = divide("left", Qt::Vertical, {card(stack({source})), card(stack({config}))},
                           {448, 242}, {1, 0});
  QSplitter* right =
      divide("right", Qt::Vertical, {card(stack({ops})), createTabs()}, {222, 468}, {0, 1});
  connect(ops, &OpsPanel::heightWanted, right, [right](int wanted) {
    int height = std::min(wanted, right->height() / 3);
    if (!right->property(movedByUser).toBool())
      right->setSizes({height, right->height() - gap - height});
  });
  int leftWidth = std::max(424, width() * 28 / 100);
  return divide("across", Qt::Horizontal, {left, right}, {leftWidth, 924}, {0, 1});
}

QWidget* MainWindow::createStatusLine() {
  command->setFont(codeFont(12));
  command->setAccessibleName("Command line");
  QToolButton* copy = toolButton("copy", {}, "Copy the command line (Ctrl+Shift+C)");
  connect(copy, &QToolButton::clicked, this, &MainWindow::copyCommand);
  return framed("", row({copy, command, activity}, 6, {0, 1, 6, 1}));
}

Panel* MainWindow::currentPanel() const {
  return static_cast<Panel*>(pages->currentWidget());
}

void MainWindow::showTab(const QString& title) {
  View view = document.view();
  view.tab = title;
  document.setView(view);
}

void MainWindow::followDocument() {
  for (int index = 0; index < tabs->count(); ++index)
    if (tabs->tabText(index).compare(document.view().tab, Qt::CaseInsensitive) == 0) {
      QSignalBlocker notAChoice(tabs);
      tabs->setCurrentIndex(index);
      pages->setCurrentIndex(index);
    }
  saveFigure->setEnabled(currentPanel()->findChild<Figure*>() != nullptr);
  pin->setEnabled(!document.selectedColumn().pin);
  updateStatus();
}

void MainWindow::updateStatus() {
  const Workspace& workspace = document.workspace();
  QString name =
      workspace.path.isEmpty() ? qs(workspace.source.name) : QFileInfo(workspace.path).fileName();
  setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – gemmscope");
  setWindowModified(document.isModified());
  command->setText(currentPanel()->command().shown());
  command->setToolTip(tooltip(command->text()));

  int op = results.op();
  if (!results.isAnalyzing()) {
    for (QAction* action : needOp)
      action->setEnabled(op >= 0);
    for (QAction* action : needKernel)
      action->setEnabled(runs.canStart());
    selection->setText(op < 0
                           ? QString()
                           : qformat("{} on {} ", results.verdicts().value->program().ops[op].name,
                                     document.selectedColumn().label()));
  }
  std::shared_ptr<const Lowering> compiled = results.lowering(document.view().column).value;
  activity->setText(results.isAnalyzing()   ? "Analyzing…"
                    : runs.isRunning()      ? "Running…"
                    : results.isCompiling() ? "Compiling…"
                    : compiled ? qformat("Compiled in {:.0f} ms", compiled->milliseconds)
                               : QString());
}

void MainWindow::startRemembering() {
  remembering = true;
  QSettings settings;
  restoreGeometry(settings.value("geometry").toByteArray());
  for (QSplitter* splitter : findChildren<QSplitter*>())
    splitter->setProperty(movedByUser,
                          splitter->restoreState(
                              settings.value("splitters/" + splitter->objectName()).toByteArray()));
  files.startRemembering();
}

void MainWindow::saveScreenshot(const QString& path) {
  QBuffer bytes;
  grab().save(&bytes, "PNG");
  writeAtomically(path, bytes.data().toStdString());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(files.leave());
  if (!event->isAccepted() || !remembering)
    return;
  QSettings settings;
  settings.setValue("geometry", saveGeometry());
  for (QSplitter* splitter : findChildren<QSplitter*>())
    if (splitter->property(movedByUser).toBool())
      settings.setValue("splitters/" + splitter->objectName(), splitter->saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!droppedFile(*event->mimeData()).isEmpty())
    event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  // A question asked during the drop would keep the dragging program waiting.
  QTimer::singleShot(0, this, [this, path = droppedFile(*event->mimeData())] { files.open(path); });
}

} // namespace gs::ui
