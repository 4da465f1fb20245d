#pragma once

#include "models/target_tables.h"
#include "widgets/controls.h"
#include "widgets/table.h"

namespace gs::ui {

/// A popup in which a few typed letters find a chip or a product. It deletes itself when closed.
class TargetPicker : public QFrame {
public:
  TargetPicker(QWidget* below, std::function<void(const Target&)> pick);

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  void search();

  QLineEdit* query = searchField("Chip, family or product");
  Table* table = new Table("Matching targets");
  TargetTable all = targetNames(), shown;
};

} // namespace gs::ui
