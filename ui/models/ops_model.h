#pragma once

#include "document/results.h"
#include "models/table_model.h"

namespace gs::ui {

/// Ops by targets. It sorts and filters by itself, on the analysis rather than on what is shown,
/// which keeps ten thousand rows quick.
class OpsModel : public TableModel {
public:
  enum Field { Number, Name, Shape, Types, Calls, Share, FirstTarget };

  using TableModel::TableModel;

  void setVerdicts(std::shared_ptr<const Verdicts> verdicts);
  void setFilter(const QString& query, bool onlyMisses);
  void sort(int column, Qt::SortOrder order) override;

  int opAt(int row) const { return shown[row]; }
  /// -1 if the filter hides it.
  int rowOf(int op) const;

private:
  void rebuild();
  bool accepts(int op) const;
  void sortShown();
  Entry entryFor(int op, int column) const;

  std::shared_ptr<const Verdicts> verdicts;
  QStringList words;
  bool onlyMisses = false;
  int sortColumn = Number;
  Qt::SortOrder sortOrder = Qt::AscendingOrder;
  std::vector<int> shown;
};

} // namespace gs::ui
