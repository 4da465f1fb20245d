#include "document/runs.h"

#include "style/strings.h"
#include "support/files.h"

namespace gs::ui {
namespace {

constexpr size_t keptRuns = 32;
constexpr double progressStep = 0.005;

void saveResult(const QString& path, const Tensor& result) {
  TemporaryFolder folder;
  writeNpy(folder / "result.npy", result);
  writeAtomically(path, readFile(folder / "result.npy"));
}

} // namespace

Runs::Runs(Document& document, Results& results) : document(document), results(results) {
  connect(&document, &Document::loaded, this, &Runs::cancel);
  // The run of a source that has changed since is never shown again.
  connect(&results, &Results::changed, this,
          [this] { finished.remove_if([](const Run& run) { return run.program.expired(); }); });
}

bool Runs::canStart() const {
  if (results.op() < 0)
    return false;
  int index = indexOf(document.columns(), document.view().column);
  return results.verdicts().value->analysis.cells[results.op()][index].plan.has_value();
}

void Runs::start(RunOptions options, const RunFiles& files) {
  if (!canStart())
    return;
  const Column& column = document.selectedColumn();
  auto program = results.verdicts().value->analysis.program;
  Run started{program, results.op(), column.setup, files};
  options.full |= !files.output.isEmpty();
  description = qformat("{} for {}", program->ops[started.op].name, column.label());

  auto work = [this, program, started, options = std::move(options),
               compiled = results.lowering(column.id).value](const std::stop_token& stop) {
    RunOptions reporting = options;
    for (const QString& file : started.files.inputs)
      reporting.inputs.push_back({file.toStdString(), readNpy(file.toStdString())});
    reporting.progress = [this, stop, told = 0.0](double fraction) mutable {
      if (fraction >= told + progressStep)
        deliver(stop, [this, now = told = fraction] { Q_EMIT progressed(now); });
    };
    // Findings name lines, which have to be those of the traced listings in the panes.
    LowerRequest request{.op = started.op, .setup = started.setup, .traceLines = true};
    auto lowering = compiled ? compiled : std::make_shared<Lowering>(lower(program, request, stop));
    RunResult result = run(*lowering, reporting, stop);
    if (const QString& path = started.files.output; !path.isEmpty()) {
      saveResult(path, result.output);
      result.notes.insert(result.notes.begin(), fmt::format("the result is in {}", path));
    }
    result.output = {};
    return result;
  };
  job.start(std::move(work), [this, started](const Answer<RunResult>& answer) {
    finished.push_front(started);
    finished.front().answer = answer;
    if (finished.size() > keptRuns)
      finished.pop_back();
    Q_EMIT changed();
  });
  Q_EMIT progressed(0);
  Q_EMIT changed();
}

void Runs::cancel() {
  job.cancel();
  Q_EMIT changed();
}

bool Runs::isOf(const Run& run, int column) const {
  int index = indexOf(document.columns(), column);
  return index >= 0 && run.op == results.op() && run.setup == document.columns()[index].setup &&
         run.program.lock() == results.verdicts().value->analysis.program;
}

const Run* Runs::latest(int column) const {
  auto found = std::ranges::find_if(finished, [&](const Run& run) { return isOf(run, column); });
  return found == finished.end() ? nullptr : &*found;
}

std::optional<double> Runs::measuredMicroseconds(int column) const {
  for (const Run& run : finished)
    if (isOf(run, column) && run.answer.value && run.answer.value->microseconds)
      return run.answer.value->microseconds;
  return std::nullopt;
}

} // namespace gs::ui
