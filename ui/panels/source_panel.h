#pragma once

#include "panels/panel.h"
#include "widgets/find_bar.h"
#include "widgets/gutter.h"
#include "widgets/workload_form.h"

namespace gs::ui {

/// The editor, with each op's verdicts in its margin, and the forms that write a source.
class SourcePanel : public Panel {
  Q_OBJECT

public:
  explicit SourcePanel(const Context& context);

  /// Starts a new source from a form. The caller has made sure that nothing is lost.
  void openForm(WorkloadForm::Kind kind);
  void goToLine(int line);

Q_SIGNALS:
  void formWanted(WorkloadForm::Kind kind);

protected:
  void refresh() override;

private:
  void loadText();
  void useForm(WorkloadForm* form);
  void showRemarks();
  /// -1 if no op starts on the line, or if the verdicts are not those of this text.
  int opAt(int line) const;
  void paintMargin(QPainter& painter, int line, QRect row) const;
  QString marginTip(int line) const;

  CodeView* editor = new CodeView("Source");
  Gutter* gutter = new Gutter(editor, 0);
  ElidedLabel* name = new ElidedLabel;
  std::array<WorkloadForm*, 2> forms{};
  WorkloadForm* writingForm = nullptr;
  std::string shownName;

  std::shared_ptr<const Verdicts> verdicts;
  std::map<int, int> opOnLine;
  std::map<int, const Remark*> remarkOnLine;
  int shadedOp = -1;
};

} // namespace gs::ui
