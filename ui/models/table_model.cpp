#include "models/table_model.h"

namespace gs::ui {

void TableModel::setTable(QStringList newHeaders, int newRows, EntryAt newEntryAt) {
  beginResetModel();
  headers = std::move(newHeaders);
  rows = newRows;
  entryAt = std::move(newEntryAt);
  endResetModel();
}

void TableModel::setTable(QStringList newHeaders, std::vector<Row> table) {
  int count = table.size();
  setTable(std::move(newHeaders), count, [table = std::move(table)](int row, int column) {
    return column < table[row].size() ? table[row][column] : Entry();
  });
}

int TableModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : rows;
}

int TableModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : headers.size();
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
  return index.isValid() ? entry(index.row(), index.column()).data(role) : QVariant();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
    return headers.value(section);
  return {};
}

} // namespace gs::ui
