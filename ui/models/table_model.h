#pragma once

#include "models/entry.h"

#include <QAbstractTableModel>

namespace gs::ui {

/// A table whose entries are made as they are shown.
class TableModel : public QAbstractTableModel {
public:
  using QAbstractTableModel::QAbstractTableModel;
  using Row = std::vector<Entry>;
  using EntryAt = std::function<Entry(int row, int column)>;

  void setTable(QStringList headers, int rows, EntryAt entryAt);
  void setTable(QStringList headers, std::vector<Row> rows);

  Entry entry(int row, int column) const { return entryAt(row, column); }

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  QStringList headers;
  int rows = 0;
  EntryAt entryAt;
};

} // namespace gs::ui
