#pragma once

#include "figures/candidates_figure.h"
#include "models/candidate_table.h"
#include "panels/panel.h"
#include "widgets/sizes_field.h"
#include "widgets/table.h"

#include <QProgressBar>

namespace gs::ui {

/// Tunes the selected op for the selected target, and lets the user adopt a candidate.
class TunePanel : public Panel {
public:
  explicit TunePanel(const Context& context);

  CommandLine command() const override;
  void start();
  void cancel();

protected:
  void refresh() override;

private:
  /// A finished tuning of one op on one target.
  struct Record {
    std::weak_ptr<const Program> program;
    int op = 0;
    Setup setup;
    Answer<Tuning> answer;
  };

  /// The newest of the selected op and target, or null.
  const Record* latest() const;
  /// The selected column's, as it was before a candidate was adopted.
  Setup setupToTune() const;
  TuneOptions options() const;
  void offerGpus();
  void present(const std::shared_ptr<const Tuning>& tuning);
  void adopt(int candidate);

  QPushButton* button = new QPushButton;
  QComboBox* device = comboBox("GPU to measure on");
  QComboBox* count = comboBox("Candidates");
  SizesField* sizes = new SizesField;
  QProgressBar* progress = new QProgressBar;
  ElidedLabel* readout = new ElidedLabel;
  Notice* notice = new Notice;
  CandidateTable* model = new CandidateTable;
  Table* table = new Table("Candidates", model);
  CandidatesFigure* figure = new CandidatesFigure;
  QFrame* outcome;

  Job job{Queue::Run}, listing{Queue::Run};
  bool hasListedGpus = false;
  std::list<Record> finished; ///< the newest first
  std::shared_ptr<const Tuning> shown;
  int shownInUse = -1;
};

} // namespace gs::ui
