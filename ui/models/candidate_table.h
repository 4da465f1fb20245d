#pragma once

#include "driver/tuning.h"
#include "models/table_model.h"

namespace gs::ui {

/// A tuning's candidates, in the order of any column.
class CandidateTable : public TableModel {
public:
  /// `inUse` indexes the candidates; -1 for none.
  void present(std::shared_ptr<const Tuning> tuning, int inUse);
  void sort(int column, Qt::SortOrder order) override;

  int candidateAt(int row) const { return shownOrder[row]; }
  /// -1 for none.
  int rowOf(int candidate) const;

private:
  std::shared_ptr<const Tuning> tuning;
  int inUse = -1;
  int sortColumn = 0;
  Qt::SortOrder sortOrder = Qt::AscendingOrder;
  std::vector<int> shownOrder;
};

} // namespace gs::ui
