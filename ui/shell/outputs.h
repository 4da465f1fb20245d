#pragma once

#include "import/logs/log_line.h"
#include "panels/panel.h"

namespace gs::ui {

/// What leaves the window: a report, exported kernels, and runs on a GPU.
class Outputs : public QObject {
public:
  Outputs(const Context& context, Notice& notice, QWidget& window);

  void saveReportInteractively();
  /// The selected op in every column, with the selected stage.
  void saveReport(const QString& path);

  /// The ops table as CSV or Markdown.
  void saveVerdictsInteractively();
  /// The selected kernel at the stage that its pane shows; the binary is written as it is.
  void saveStageInteractively();
  /// Puts the selected op on the clipboard as another tool's command.
  void copyAs(LogTool tool);

  void exportInteractively();
  /// The selected op for every target; of two columns with one architecture, the selected or first.
  void exportTo(const QString& folder);

  /// Keeps the menu listing the GPUs that can be reached. `run` is given a device's name.
  void offerDevices(QMenu* menu, std::function<void(const std::string&)> run);

private:
  /// Runs `work` in the background and tells the words that it returns.
  template <typename Work>
  void write(const QString& doing, Work work);
  const Op& selectedOp() const;
  void listDevices(const std::string& machine);
  void fillDeviceMenu(const QStringList& notes);

  Document& document;
  Results& results;
  Notice& notice;
  QWidget& window;
  std::list<Job> writing;

  Job listing{Queue::Run};
  QMenu* deviceMenu = nullptr;
  std::function<void(const std::string&)> runOn;
  std::map<std::string, QString> devices; ///< with their descriptions
};

} // namespace gs::ui
