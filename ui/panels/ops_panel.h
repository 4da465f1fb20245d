#pragma once

#include "models/ops_model.h"
#include "panels/panel.h"
#include "widgets/table.h"

#include <QCheckBox>
#include <QTabBar>

namespace gs::ui {

/// The verdict of every op and function on every target, and what was not taken as an op.
class OpsPanel : public Panel {
  Q_OBJECT

public:
  explicit OpsPanel(const Context& context);

  /// Moves the selection, in the order shown.
  void step(int rows, int columns);

Q_SIGNALS:
  void sourceLineChosen(int line);
  void explanationWanted();
  /// To show every row.
  void heightWanted(int pixels);

protected:
  void refresh() override;

private:
  enum Page { Ops, Functions, Notes };

  void showVerdicts();
  void showSelection();
  void showPage();
  void applyFilter();
  const Remark& remarkAt(int row) const;

  QTabBar* tabs = new QTabBar;
  QLineEdit* filter = searchField("Filter");
  QCheckBox* onlyMisses = new QCheckBox("Only misses");
  QLabel* summary = label({}, "caption");
  Notice* notice = new Notice;
  QStackedLayout* tables = new QStackedLayout;
  OpsModel* model = new OpsModel;
  Table* ops = new Table("Ops", model);
  Table* functions = new Table("Functions");
  Table* notes = new Table("Notes");

  std::shared_ptr<const Verdicts> verdicts;
  bool updating = false;
};

} // namespace gs::ui
