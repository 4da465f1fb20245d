#include "panels/tune_panel.h"

#include "driver/device.h"
#include "style/strings.h"

#include <QHeaderView>
#include <QScrollBar>

namespace gs::ui {
namespace {

constexpr size_t keptTunings = 32;

/// -1 if the predicate holds for none.
int indexWhere(const Tuning& tuning, const std::function<bool(const Config&)>& holds) {
  auto found = std::ranges::find_if(tuning.candidates, holds, &TunedCandidate::config);
  return found == tuning.candidates.end() ? -1
                                          : static_cast<int>(found - tuning.candidates.begin());
}

} // namespace

TunePanel::TunePanel(const Context& context) : Panel(context, "Tune") {
  button->setMinimumWidth(90);
  device->setEditable(true);
  device->lineEdit()->setPlaceholderText("No GPU: estimate only");
  device->setToolTip("The GPU to check and time on: hip:N, cuda:N or ssh://HOST/cuda:N");
  device->setFixedWidth(190);
  for (int top : {8, 16, 32, 64, 256})
    count->addItem(qformat("Best {}", top), top);
  count->setCurrentIndex(count->findData(TuneOptions().top));
  progress->setTextVisible(false);
  progress->setFixedWidth(160);
  readout->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  notice->setContentsMargins(14, 10, 14, 0);
  table->horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
  table->setSortingEnabled(true);
  figure->setMinimumWidth(240);
  QHBoxLayout* halves = row({stack({table}, 0, {14, 10, 0, 10}), figure}, 0);
  halves->setStretch(0, 3);
  halves->setStretch(1, 1);
  outcome = framed("", halves);
  QFrame* top = bar({button, device, count, sizes, readout, progress});
  top->layout()->setSpacing(12);
  QVBoxLayout* body = stack({top, notice, outcome});
  body->setStretchFactor(outcome, 1);
  body->addStretch();
  setBody(body);
  setFocusProxy(button);

  connect(button, &QPushButton::clicked, this, [this] { job.isRunning() ? cancel() : start(); });
  connect(&document, &Document::loaded, this, &TunePanel::cancel);
  connect(figure, &Figure::pointedAt, readout, &QLabel::setText);
  connect(figure, &CandidatesFigure::chosen, this, &TunePanel::adopt);
  connect(table, &Table::rowChosen, this, [this](int row) { adopt(model->candidateAt(row)); });
  connect(table, &Table::clicked, this,
          [this](const QModelIndex& index) { adopt(model->candidateAt(index.row())); });
}

void TunePanel::offerGpus() {
  listing.start([](const std::stop_token& stop) { return listGpus({}, stop); },
                [this](const Answer<GpuList>& answer) {
                  QString typed = device->currentText();
                  for (const Gpu& gpu : answer.value ? answer.value->gpus : std::vector<Gpu>())
                    device->addItem(qs(gpu.device));
                  device->setCurrentText(typed);
                });
}

TuneOptions TunePanel::options() const {
  TuneOptions chosen{.top = count->currentData().toInt()};
  if (QString gpu = device->currentText().trimmed(); !gpu.isEmpty() && gpu != "sim") {
    chosen.device = gpu.toStdString();
    chosen.sizes = sizes->values();
  }
  return chosen;
}

CommandLine TunePanel::command() const {
  TuneOptions chosen = options();
  QStringList more{"--top", QString::number(chosen.top)};
  if (chosen.device != "sim")
    more << "--device" << qs(chosen.device);
  if (!chosen.sizes.empty())
    more << "--sizes" << qformat("{}", fmt::join(chosen.sizes, ","));
  Column column = document.selectedColumn();
  column.setup = setupToTune();
  return commandFor("tune", document, {column},
                    results.op() < 0 ? document.view().op : results.op(), more);
}

const TunePanel::Record* TunePanel::latest() const {
  auto found = std::ranges::find_if(finished, [&](const Record& record) {
    return record.op == results.op() &&
           record.setup.target == document.selectedColumn().setup.target &&
           record.program.lock() == results.verdicts().value->analysis.program;
  });
  return found == finished.end() ? nullptr : &*found;
}

Setup TunePanel::setupToTune() const {
  const Setup& now = document.selectedColumn().setup;
  auto isAdopted = [&](const Config& config) { return Settings::pinning(config) == now.settings; };
  for (const Record& record : finished)
    if (record.setup.target == now.target && record.answer.value &&
        indexWhere(*record.answer.value, isAdopted) >= 0)
      return record.setup;
  return now;
}

void TunePanel::start() {
  if (results.op() < 0)
    return;
  auto program = results.verdicts().value->analysis.program;
  Record started{program, results.op(), setupToTune()};
  QString subject =
      qformat("{} for {}", program->ops[started.op].name, started.setup.target.label());
  auto work = [this, program, started, subject, chosen = options()](const std::stop_token& stop) {
    auto report = [&](std::string_view activity, int done, int total) {
      deliver(stop, [this, done, total, text = qformat("{}: {}", subject, activity)] {
        progress->setRange(0, total);
        progress->setValue(done);
        readout->setText(text);
      });
    };
    return Tuner(chosen, stop).tune(program, started.op, started.setup, report);
  };
  job.start(std::move(work), [this, started](const Answer<Tuning>& answer) {
    finished.push_front(started);
    finished.front().answer = answer;
    if (finished.size() > keptTunings)
      finished.pop_back();
    readout->clear();
    refreshIfVisible();
  });
  progress->setRange(0, 0);
  refreshIfVisible();
}

void TunePanel::cancel() {
  job.cancel();
  readout->clear();
  refreshIfVisible();
}

void TunePanel::refresh() {
  if (!std::exchange(hasListedGpus, true))
    offerGpus();
  if (!requireOp())
    return;
  showBody();
  button->setText(job.isRunning() ? "Cancel" : "Tune");
  progress->setVisible(job.isRunning());
  sizes->setVisible(results.verdicts().value->program().ops[results.op()].problem.symbolCount > 0);

  const Record* record = latest();
  if (record && record->answer.value)
    return present(record->answer.value);
  shown.reset();
  outcome->hide();
  if (record)
    notice->tell(failureBadge, sentence(record->answer.error->what()));
  else
    notice->tell(noteBadge, "Tune (F7) varies what the config leaves open, and compiles the cost "
                            "model's best candidates. With a GPU it also checks and times them.");
}

void TunePanel::present(const std::shared_ptr<const Tuning>& tuning) {
  int column = indexOf(document.columns(), document.view().column);
  const std::optional<Plan>& plan =
      results.verdicts().value->analysis.cells[results.op()][column].plan;
  int inUse = indexWhere(*tuning, [&](const Config& one) { return plan && plan->config == one; });
  if (tuning == shown && inUse == shownInUse)
    return;
  int scroll = tuning == shown ? table->verticalScrollBar()->value() : 0;
  shown = tuning;
  shownInUse = inUse;

  auto failed =
      std::ranges::count_if(tuning->candidates, [](auto& c) { return !c.failure.empty(); });
  notice->tell(failed                ? failureBadge
               : tuning->gpu.empty() ? noteBadge
                                     : Badge{"check", Tone::Good},
               qformat("The best {} of {}, {}.{} A click adopts one.", tuning->candidates.size(),
                       counted(tuning->validConfigs, "valid config"), tuning->basis(),
                       failed ? fmt::format(" {} failed.", failed) : ""));
  model->present(tuning, inUse);
  figure->present(tuning, inUse);
  outcome->show();
  table->setCurrentIndex(model->index(model->rowOf(inUse), 0));
  table->verticalScrollBar()->setValue(scroll);
}

void TunePanel::adopt(int candidate) {
  const TunedCandidate& one = shown->candidates[candidate];
  if (!one.failure.empty())
    readout->setText(sentence(one.failure));
  else if (document.selectedColumn().pin)
    readout->setText("A pinned config stays as it is; select its target to adopt this one.");
  else
    document.set(Settings::pinning(one.config).assignments(), Document::Scope::OneColumn);
}

} // namespace gs::ui
