#pragma once

#include "models/table_model.h"

#include <QTableView>

namespace gs::ui {

/// The one look of every table. Its columns fit their content, and share what room is left.
class Table : public QTableView {
  Q_OBJECT

public:
  explicit Table(const QString& name, TableModel* model = new TableModel);

  TableModel& table() const { return *entries; }
  /// Columns from this one on take the room that is left; by default the last.
  void setFirstStretched(int column) { firstStretched = column; }
  /// Long text goes on in further lines, for tables of few rows.
  void setWrapping(bool on);

  void fitColumns();

Q_SIGNALS:
  /// By a double click or the Return key.
  void rowChosen(int row);

protected:
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  void measureColumns();

  TableModel* entries;
  int firstStretched = -1;
  std::vector<int> naturalWidths;
};

} // namespace gs::ui
