#pragma once

#include "document/insight.h"
#include "figures/figure.h"

namespace gs::ui {

/// Each operand's way between global memory and the registers, and the shared memory it takes.
class PromotionFigure : public Figure {
public:
  PromotionFigure() : Figure("Promotion") {}
  void present(std::shared_ptr<const Insight> insight);

protected:
  std::vector<Grid> draw(Canvas& canvas, QRectF area) const override;
  int leastHeight(int width) const override;

private:
  void drawBudget(Canvas& canvas, QRectF area) const;
  void drawWay(Canvas& canvas, const Promotion& operand, QRectF area) const;

  std::shared_ptr<const Insight> insight;
};

} // namespace gs::ui
