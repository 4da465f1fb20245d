#include "shell/outputs.h"

#include "driver/analysis_table.h"
#include "driver/device.h"
#include "driver/export.h"
#include "driver/report.h"
#include "import/logs/bench_line.h"
#include "style/strings.h"
#include "widgets/file_dialogs.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QInputDialog>
#include <QMenu>
#include <QRegularExpression>

namespace gs::ui {
namespace {

constexpr Badge doneBadge{"check", Tone::Good};

QString fileNameFor(const Op& op) {
  static const QRegularExpression unsafe("[^A-Za-z0-9_]+");
  return qs(op.name).replace(unsafe, "_");
}

} // namespace

Outputs::Outputs(const Context& context, Notice& notice, QWidget& window)
    : document(context.document), results(context.results), notice(notice), window(window) {}

template <typename Work>
void Outputs::write(const QString& doing, Work work) {
  writing.remove_if([](const Job& job) { return !job.isRunning(); });
  notice.tell(noteBadge, doing);
  writing.emplace_back(Queue::Run).start(std::move(work), [this](const Answer<QString>& answer) {
    notice.tell(answer.error ? failureBadge : doneBadge,
                answer.error ? sentence(answer.error->what()) : *answer.value, {{"Dismiss", {}}});
  });
}

const Op& Outputs::selectedOp() const {
  return results.verdicts().value->program().ops[results.op()];
}

void Outputs::saveVerdictsInteractively() {
  if (results.op() < 0)
    return;
  saveWithDialog(&window, "Save Verdicts", "verdicts", {{"CSV", "csv"}, {"Markdown", "md"}},
                 [this, verdicts = results.verdicts().value](const QString& path) {
                   write("Writing the verdicts…", [verdicts, path](const std::stop_token&) {
                     writeAtomically(path, path.endsWith(".md", Qt::CaseInsensitive)
                                               ? toMarkdown(verdicts->analysis)
                                               : toCsv(verdicts->analysis));
                     return "Saved the verdicts as " + path;
                   });
                 });
}

void Outputs::saveStageInteractively() {
  auto [lowering, error] = results.lowering(document.view().column);
  Stage stage = document.view().selectedStage();
  const Listing* listing = lowering ? lowering->listing(stage) : nullptr;
  if (!listing)
    return notice.tell(failureBadge,
                       error ? sentence(error->what()) : "That stage has not been compiled.",
                       {{"Dismiss", {}}});
  // Not the op's name alone, which as .mlir may well be the source's.
  QString name = qformat("{}_{}_{}", fileNameFor(selectedOp()),
                         lowering->request.setup.target.arch->name, nameOf(stage));
  QString suffix =
      stage == Stage::Binary ? qs(lowering->binaryFormat) : qs(listing->syntax->suffix);
  saveWithDialog(&window, "Save Stage", name, {{qformat("The {} stage", nameOf(stage)), suffix}},
                 [&](const QString& path) {
                   writeAtomically(path, stage == Stage::Binary ? lowering->binary : listing->text);
                   notice.tell(doneBadge, qformat("Saved the {} stage as {}", nameOf(stage), path),
                               {{"Dismiss", {}}});
                 });
}

void Outputs::copyAs(LogTool tool) {
  if (results.op() < 0)
    return;
  reportingErrors(&window, [&] {
    BenchLine line;
    try {
      line = benchLine(selectedOp(), tool, *document.selectedColumn().setup.target.arch);
    } catch (const Error& error) {
      badInput("this op is not for {}: {}", nameOf(tool), error.what());
    }
    QGuiApplication::clipboard()->setText(qs(line.text));
    if (line.leftOut.empty())
      notice.tell(doneBadge, "Copied: " + qs(line.text), {{"Dismiss", {}}});
    else
      notice.tell(noteBadge,
                  qformat("Copied, without what {} has no option for: {}.", nameOf(tool),
                          fmt::join(line.leftOut, ", ")),
                  {{"Dismiss", {}}});
  });
}

void Outputs::saveReportInteractively() {
  if (results.op() >= 0)
    saveWithDialog(&window, "Save Report", fileNameFor(selectedOp()), {{"HTML report", "html"}},
                   [this](const QString& path) { saveReport(path); });
}

void Outputs::saveReport(const QString& path) {
  if (results.op() < 0)
    badInput("there is no op to report on");
  write("Writing the report…", [verdicts = results.verdicts().value, op = results.op(),
                                stage = document.view().selectedStage(),
                                path](const std::stop_token& stop) {
    const Analysis& analysis = verdicts->analysis;
    std::vector<Side> sides = compileSides(analysis.program, op, analysis.setups, stage, stop);
    writeAtomically(path, htmlReport(*analysis.program, op, sides, stage));
    return "Saved the report as " + path;
  });
}

void Outputs::exportInteractively() {
  QString parent = QFileDialog::getExistingDirectory(&window, "Export into a New Folder In");
  if (!parent.isEmpty() && results.op() >= 0)
    exportTo(QDir(parent).filePath(fileNameFor(selectedOp())));
}

void Outputs::exportTo(const QString& folder) {
  ExportRequest request{results.op(), {document.selectedColumn().setup}, folder.toStdString()};
  QStringList labels = {document.selectedColumn().label()};
  for (const Column& column : document.columns()) {
    auto sameChip = [&](const Setup& other) {
      return other.target.arch == column.setup.target.arch;
    };
    if (!column.pin && std::ranges::none_of(request.setups, sameChip)) {
      request.setups.push_back(column.setup);
      labels << column.label();
    }
  }
  write("Exporting…", [program = results.verdicts().value->analysis.program, request, labels,
                       folder](const std::stop_token& stop) {
    ExportResult done = exportKernels(program, request, stop);
    return qformat("Exported {} for {}: {} in {}\n{}", done.name, labels.join(", "),
                   counted(done.files.size(), "file"), folder, fmt::join(done.notes, "\n"))
        .trimmed();
  });
}

void Outputs::offerDevices(QMenu* menu, std::function<void(const std::string&)> run) {
  deviceMenu = menu;
  runOn = std::move(run);
  menu->setToolTipsVisible(true);
  connect(
      menu, &QMenu::aboutToShow, this,
      [this] {
        fillDeviceMenu({"Looking for GPUs…"});
        listDevices({});
      },
      Qt::SingleShotConnection);
}

void Outputs::listDevices(const std::string& machine) {
  listing.start(
      [machine](const std::stop_token& stop) { return listGpus(machine, stop); },
      [this, machine](const Answer<GpuList>& answer) {
        QStringList notes;
        if (answer.error)
          notes << sentence(answer.error->what());
        const GpuList& list = answer.value ? *answer.value : GpuList();
        for (const std::string& note : list.notes)
          notes << sentence(note);
        for (const Gpu& gpu : list.gpus)
          devices[gpu.device] = qformat("{} ({})\t{}", gpu.name, gpu.arch, gpu.device);
        if (!machine.empty())
          notice.tell(list.gpus.empty() ? failureBadge : noteBadge,
                      list.gpus.empty() ? qformat("No GPU at {}. {}", machine, notes.join(' '))
                                        : qformat("Run on now lists the GPUs at {}.", machine),
                      {{"Dismiss", {}}});
        fillDeviceMenu(devices.empty() ? QStringList{"No GPU found"} + notes : QStringList());
      });
}

void Outputs::fillDeviceMenu(const QStringList& notes) {
  deviceMenu->clear();
  for (const auto& [device, description] : devices)
    deviceMenu->addAction(description, this, [this, device] { runOn(device); });
  if (!notes.isEmpty()) {
    QAction* none = deviceMenu->addAction(notes.front());
    none->setToolTip(tooltip(notes.join('\n')));
    none->setEnabled(false);
  }
  deviceMenu->addSeparator();
  deviceMenu->addAction("Another Machine…", this, [this] {
    QString host = QInputDialog::getText(&window, "Another Machine",
                                         "A host that ssh reaches without a password:")
                       .trimmed();
    if (host.isEmpty())
      return;
    notice.tell(noteBadge, qformat("Asking {} for its GPUs…", host));
    listDevices((host.startsWith("ssh://") ? host : "ssh://" + host).toStdString());
  });
}

} // namespace gs::ui
