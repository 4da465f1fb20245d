#pragma once

#include "driver/diff.h"
#include "panels/panel.h"
#include "widgets/table.h"

namespace gs::ui {

/// The selected op's kernel in every column: differences first, each with its cause.
class DiffPanel : public Panel {
public:
  explicit DiffPanel(const Context& context);
  CommandLine command() const override;

protected:
  void refresh() override;

private:
  std::vector<Side> gatherSides();

  ElidedLabel* summary = new ElidedLabel;
  Notice* failures = new Notice;
  Table* table = new Table("Differences");
  std::tuple<std::shared_ptr<const Verdicts>, int, int> shownFor; ///< also the op and sides done
};

} // namespace gs::ui
