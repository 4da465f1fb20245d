#pragma once

#include "figures/run_figure.h"
#include "panels/panel.h"
#include "widgets/sizes_field.h"
#include "widgets/table.h"

#include <QCheckBox>
#include <QProgressBar>

namespace gs::ui {

/// Runs the selected kernel and shows whether it is right.
class RunPanel : public Panel {
  Q_OBJECT

public:
  explicit RunPanel(const Context& context);

  CommandLine command() const override;
  /// `output` names a .npy file for the result.
  void start(const std::string& device, const QString& output = {});
  void present(const std::shared_ptr<const RunResult>& result);

Q_SIGNALS:
  void lineChosen(StageLine line);
  void commandChanged();

protected:
  void refresh() override;

private:
  void listDetails(const RunResult& result);
  QMenu* inputsMenu();
  void useInputs(const QStringList& files);

  QPushButton* button = new QPushButton;
  QCheckBox* everything = new QCheckBox("Run every workgroup");
  QToolButton* inputs = toolButton("open", "Random inputs", "Choose the values of the arguments");
  SizesField* sizes = new SizesField;
  QProgressBar* progress = new QProgressBar;
  ElidedLabel* readout = new ElidedLabel;
  Notice* verdict = new Notice;
  RunFigure* figure = new RunFigure;
  Table* details = new Table("Findings");
  QFrame* outcome;

  QStringList inputFiles;
  std::string lastDevice = "sim";
  QString lastOutput;
  std::shared_ptr<const RunResult> shown;
  std::vector<int> lineOfRow; ///< of the `llvm` stage; 0 for none
};

} // namespace gs::ui
