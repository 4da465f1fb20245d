#pragma once

#include "models/target_tables.h"
#include "panels/panel.h"
#include "widgets/table.h"

namespace gs::ui {

/// Every chip's capabilities and instructions, to search.
class TargetsPanel : public Panel {
public:
  explicit TargetsPanel(const Context& context);
  CommandLine command() const override;

protected:
  void refresh() override;

private:
  void search();

  QComboBox* kind = comboBox("List", {"Chips", "Products", "Instructions"});
  QLineEdit* query = searchField("Search, such as: rdna4 f8");
  ElidedLabel* summary = new ElidedLabel;
  Table* table = new Table("Targets");
  std::array<std::optional<TargetTable>, 3> all;
  std::vector<Target> shown;
};

} // namespace gs::ui
