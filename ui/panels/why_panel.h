#pragma once

#include "panels/panel.h"
#include "widgets/table.h"

namespace gs::ui {

/// The verdict's reason, and what became of each of the target's instructions.
class WhyPanel : public CellPanel {
public:
  explicit WhyPanel(const Context& context);

protected:
  void present() override;
  bool needsPlan() const override { return false; }

private:
  void presentVerdict();
  void presentRecorded();
  void presentCandidates();
  /// The fix of the selected row.
  std::optional<std::string> selectedFix() const;
  void offerSelectedFix();

  Notice *verdict = new Notice, *recorded = new Notice;
  ElidedLabel* summary = new ElidedLabel;
  QPushButton* use = new QPushButton;
  Table* candidates = new Table("Candidates");
};

} // namespace gs::ui
