#include "document/results.h"

namespace gs::ui {
namespace {

/// Edits that come faster than this are analysed together; a lone edit does not wait.
constexpr int typingPauseMs = 40;
/// Enough that undoing, or going back to an op, shows its code at once.
constexpr size_t keptCompilations = 32;

} // namespace

Results::Results(Document& document) : document(document) {
  typingPause.setSingleShot(true);
  connect(&typingPause, &QTimer::timeout, this, &Results::startAnalysis);
  connect(&document, &Document::loaded, this, [this] {
    program.reset();
    analyzed = {};
  });
  connect(&document, &Document::edited, this, &Results::invalidate);
  connect(&document, &Document::viewChanged, this, &Results::followSelection);
}

bool Results::isCompiling() const {
  return std::ranges::any_of(compilations,
                             [](const Compilation& each) { return each.job.isRunning(); });
}

int Results::op() const {
  if (isAnalyzing() || !analyzed.value)
    return -1;
  return std::min<int>(document.view().op, std::ssize(analyzed.value->program().ops) - 1);
}

void Results::invalidate() {
  const Workspace& workspace = document.workspace();
  if (program && workspace.streamedFrom.isEmpty() && program->source.text != workspace.source.text)
    program.reset();
  if (!program)
    compilations.clear();
  analyzing.cancel();
  gathering.cancel();
  gathered = {};
  gatheredFor.reset();

  bool typing = sinceEdit.isValid() && sinceEdit.elapsed() < typingPauseMs;
  sinceEdit.start();
  if (typing)
    typingPause.start(typingPauseMs);
  else
    startAnalysis();
  Q_EMIT changed();
}

void Results::startAnalysis() {
  typingPause.stop();
  const Workspace& workspace = document.workspace();
  auto work = [read = program, source = program ? Source() : workspace.source,
               file = workspace.streamedFrom.toStdString(),
               columns = workspace.columns](const std::stop_token& stop) {
    std::vector<Setup> setups;
    for (const Column& column : columns)
      setups.push_back(column.setup);
    auto program = read           ? read
                   : file.empty() ? Program::read(source, stop)
                                  : Program::readFile(file, stop);
    Verdicts verdicts{analyze(program, setups, stop), columns};
    verdicts.shares = sharesOf(verdicts.analysis);
    return verdicts;
  };
  analyzing.start(std::move(work), [this](const Answer<Verdicts>& answer) {
    analyzed = answer;
    if (answer.value)
      program = answer.value->analysis.program;
    followSelection();
  });
}

void Results::followSelection() {
  std::pair selection{op(), document.view().column};
  if (selection.first >= 0 && gatheredFor != selection) {
    gatheredFor = selection;
    gathered = {};
    dropUnwantedCompilations();
    int index = indexOf(document.columns(), selection.second);
    gathering.start(
        [verdicts = analyzed.value, op = selection.first, index](const std::stop_token& stop) {
          return gatherInsight(verdicts->analysis.program, op, verdicts->columns[index],
                               verdicts->analysis.cells[op][index], stop);
        },
        [this](const Answer<Insight>& answer) {
          gathered = answer;
          Q_EMIT changed();
        });
  }
  Q_EMIT changed();
}

void Results::dropUnwantedCompilations() {
  compilations.remove_if([this](const Compilation& each) {
    bool wanted =
        each.op == op() && std::ranges::count(document.columns(), each.setup, &Column::setup) > 0;
    return each.job.isRunning() && !wanted;
  });
  while (compilations.size() > keptCompilations + document.columns().size())
    compilations.pop_back();
}

Answer<Lowering> Results::lowering(int column) {
  int index = indexOf(document.columns(), column);
  if (index < 0 || op() < 0)
    return {};
  const Setup& setup = document.columns()[index].setup;
  auto found = std::ranges::find_if(compilations, [&](const Compilation& each) {
    return each.op == op() && each.setup == setup;
  });
  if (found != compilations.end()) {
    compilations.splice(compilations.begin(), compilations, found);
    return found->answer;
  }
  Compilation& started = compilations.emplace_front();
  started.op = op();
  started.setup = setup;
  LowerRequest request{.op = op(), .setup = setup, .traceLines = true};
  started.job.start([program = program, request](
                        const std::stop_token& stop) { return lower(program, request, stop); },
                    [this, &started](const Answer<Lowering>& answer) {
                      started.answer = answer;
                      Q_EMIT changed();
                    });
  return {};
}

} // namespace gs::ui
