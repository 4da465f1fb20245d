#pragma once

#include "driver/run.h"
#include "figures/figure.h"

namespace gs::ui {

/// What a run counted, over a map of where its result is right, wrong or unchecked.
class RunFigure : public Figure {
public:
  RunFigure() : Figure("Error map") {}
  void present(std::shared_ptr<const RunResult> result);

protected:
  std::vector<Grid> draw(Canvas& canvas, QRectF area) const override;
  int leastHeight(int) const override { return 230; }
  QString describe(Spot spot) const override;

private:
  std::shared_ptr<const RunResult> result;
};

} // namespace gs::ui
