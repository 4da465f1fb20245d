#pragma once

#include "models/table_model.h"

namespace gs::ui {

/// Hardware facts as rows, each about one target.
struct TargetTable {
  QStringList headers;
  std::vector<TableModel::Row> rows;
  std::vector<Target> targets;

  /// The rows in which each word of the query occurs.
  TargetTable matching(const QString& query) const;
};

/// Each architecture, followed by its products.
TargetTable targetNames();
TargetTable architectureTable();
TargetTable productTable();
TargetTable instructionTable();

} // namespace gs::ui
