#include "panels/run_panel.h"

#include "style/strings.h"
#include "widgets/file_dialogs.h"

#include <QFileDialog>
#include <QMenu>

namespace gs::ui {
namespace {

constexpr int progressSteps = 1000;
constexpr size_t mostConflictLines = 40;

QString summaryOf(const RunResult& result) {
  const Comparison& comparison = result.comparison;
  QString where = result.device == "sim" ? "on the CPU simulator" : "on " + qs(result.device);
  QString checked = counted(comparison.checked, "element");
  QString text =
      result.correct ? qformat("Right {}: {} agree with the reference", where, checked)
      : comparison.wrong
          ? qformat("Wrong {}: {} of {} are out of tolerance", where, comparison.wrong, checked)
          : qformat("Wrong {}: the kernel writes outside its result", where);
  if (result.sampled)
    text += qformat(", in a sample of {} of {}", result.workgroupsRun,
                    counted(result.workgroups, "workgroup"));
  if (!result.findings.empty())
    return text + qformat(". {}.", counted(result.findings.size(), "finding"));
  return text + (result.device == "sim" ? ". No race, stray access or missing wait." : ".");
}

} // namespace

RunPanel::RunPanel(const Context& context) : Panel(context, "Simulate") {
  button->setMinimumWidth(90);
  inputs->setMenu(inputsMenu());
  inputs->setPopupMode(QToolButton::InstantPopup);
  everything->setToolTip("Without this, a large op is checked on a sample of its tiles");
  progress->setRange(0, progressSteps);
  progress->setTextVisible(false);
  progress->setFixedWidth(220);
  readout->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  verdict->setContentsMargins(14, 10, 14, 0);
  details->setWrapping(true);
  QHBoxLayout* halves =
      row({scrolled(stack({figure})), framed("", stack({details}, 0, {0, 14, 14, 14}))}, 0);
  halves->setStretch(0, 1);
  halves->setStretch(1, 1);
  outcome = framed("", halves);
  QFrame* top = bar({button, inputs, everything, sizes, readout, progress});
  top->layout()->setSpacing(12);
  QVBoxLayout* body = stack({top, verdict, outcome});
  body->setStretchFactor(outcome, 1);
  body->addStretch();
  setBody(body);
  setFocusProxy(button);

  connect(button, &QPushButton::clicked, this,
          [this] { runs.isRunning() ? runs.cancel() : start("sim"); });
  connect(&runs, &Runs::changed, this, &RunPanel::refreshIfVisible);
  connect(&runs, &Runs::progressed, progress,
          [this](double fraction) { progress->setValue(fraction * progressSteps); });
  connect(&document, &Document::loaded, this, [this] {
    if (!inputFiles.isEmpty() || !lastOutput.isEmpty())
      useInputs({});
  });
  connect(figure, &Figure::pointedAt, readout, &QLabel::setText);
  connect(details, &Table::rowChosen, this, [this](int row) {
    if (lineOfRow[row])
      Q_EMIT lineChosen({Stage::Llvm, lineOfRow[row]});
  });
}

QMenu* RunPanel::inputsMenu() {
  auto* menu = new QMenu(this);
  menu->addAction("Take the Next Argument from a File…", this, [this] {
    QString file = QFileDialog::getOpenFileName(this, qformat("Argument {}", inputFiles.size()), {},
                                                "NumPy arrays (*.npy)");
    if (!file.isEmpty())
      useInputs(inputFiles + QStringList{file});
  });
  menu->addAction("All Random", this, [this] { useInputs({}); });
  menu->addSeparator();
  menu->addAction("Simulate and Save the Result…", this, [this] {
    saveWithDialog(this, "Save the Result", "result", {{"NumPy array", "npy"}},
                   [this](const QString& path) { start("sim", path); });
  });
  return menu;
}

void RunPanel::useInputs(const QStringList& files) {
  inputFiles = files;
  inputs->setText(files.isEmpty() ? "Random inputs" : counted(files.size(), "input file"));
  inputs->setToolTip(
      tooltip(files.isEmpty() ? "Choose the values of the arguments" : files.join('\n')));
  lastOutput.clear();
  refreshIfVisible();
  Q_EMIT commandChanged();
}

CommandLine RunPanel::command() const {
  QStringList options;
  if (lastDevice != "sim")
    options << "--device" << qs(lastDevice);
  for (const QString& file : inputFiles)
    options << "--input" << file;
  if (!lastOutput.isEmpty())
    options << "--output" << lastOutput;
  if (!sizes->values().empty())
    options << "--sizes" << qformat("{}", fmt::join(sizes->values(), ","));
  if (everything->isChecked())
    options << "--full";
  return commandOnCell("run", options);
}

void RunPanel::start(const std::string& device, const QString& output) {
  lastDevice = device;
  lastOutput = output;
  runs.start({.device = device, .sizes = sizes->values(), .full = everything->isChecked()},
             {inputFiles, output});
}

void RunPanel::refresh() {
  if (!requireOp())
    return;
  showBody();
  button->setText(runs.isRunning() ? "Cancel" : "Simulate");
  button->setEnabled(runs.isRunning() || runs.canStart());
  progress->setVisible(runs.isRunning());
  readout->setText(runs.isRunning() ? "Running " + runs.activity() : "");
  sizes->setVisible(results.verdicts().value->program().ops[results.op()].problem.symbolCount > 0);

  const Run* run = runs.latest(document.view().column);
  if (run && run->files.inputs != inputFiles)
    run = nullptr;
  if (run && run->answer.value) {
    if (run->answer.value != shown)
      present(run->answer.value);
    return;
  }
  shown.reset();
  outcome->hide();
  if (run)
    verdict->tell(failureBadge, sentence(run->answer.error->what()));
  else if (!runs.canStart())
    verdict->tell(failureBadge, "There is no kernel to run; the Why tab says why.");
  else
    verdict->tell(
        noteBadge,
        "Simulate (F5) runs this kernel's own code on the CPU. It compares the result with a "
        "reference, looks for races and stray accesses, and counts bank conflicts.");
}

void RunPanel::present(const std::shared_ptr<const RunResult>& result) {
  shown = result;
  verdict->tell(result->passed() ? Badge{"check", Tone::Good} : failureBadge, summaryOf(*result));
  figure->present(result);
  listDetails(*result);
  outcome->show();
}

void RunPanel::listDetails(const RunResult& result) {
  std::vector<TableModel::Row> rows;
  lineOfRow.clear();
  auto add = [&](Entry kind, const QString& what, int line = 0) {
    Entry link{qformat("llvm:{}", line), {.tone = Tone::Accent}, {}, "Double-click to go there"};
    rows.push_back({std::move(kind), line ? link : Entry(), {what}});
    lineOfRow.push_back(line);
  };
  for (const sim::Finding& finding : result.findings)
    add({qs(nameOf(finding.kind)), failureBadge}, sentence(finding.message), finding.line);
  for (const std::string& write : result.strayWrites)
    add({"stray write", failureBadge}, sentence(write));
  for (const Deviation& each : result.comparison.worst)
    if (each.ratio > 1)
      add({each.unwritten ? "unwritten" : "wrong", failureBadge},
          qformat("C[{}] is {:g} and should be {:g}.", fmt::join(each.coordinates, ", "),
                  each.actual, each.expected));

  std::vector<std::pair<int64_t, int>> conflicts;
  for (const auto& [line, counters] : result.lineCounters)
    if (counters.bankConflicts())
      conflicts.emplace_back(-counters.bankConflicts(), line);
  std::ranges::sort(conflicts);
  for (auto [cycles, line] :
       std::span(conflicts).first(std::min(conflicts.size(), mostConflictLines)))
    add({"conflict", {"warning", Tone::Warning}}, counted(-cycles, "extra cycle"), line);
  if (conflicts.size() > mostConflictLines)
    add({"conflict", {"warning", Tone::Warning}},
        "And " + counted(conflicts.size() - mostConflictLines, "more line"));

  for (const DynamicSize& size : result.sizes)
    add({"size", noteBadge}, sentence(fmt::format("{} is {}", size.name, size.value)));
  for (const std::string& note : result.notes)
    add({"note", noteBadge}, sentence(note));
  details->parentWidget()->setVisible(!rows.empty());
  details->table().setTable({"Kind", "Line", "What"}, std::move(rows));
}

} // namespace gs::ui
