#pragma once

#include "document/insight.h"
#include "figures/figure.h"

namespace gs::ui {

/// The roofline, the occupancy and the main loop of one kernel. Estimates are dashed, violet and
/// marked ≈; what is read from the binary or measured is solid.
class PerformanceFigure : public Figure {
public:
  struct Content {
    std::shared_ptr<const Insight> insight;
    std::optional<KernelResources> kernel; ///< once it is compiled
    QString whyNoKernel;
    std::optional<double> measuredMicroseconds;
  };

  PerformanceFigure() : Figure("Performance") {}
  void present(Content content);

protected:
  std::vector<Grid> draw(Canvas& canvas, QRectF area) const override;
  int leastHeight(int) const override { return 350; }

private:
  void drawHeadlines(Canvas& canvas, QRectF area) const;
  void drawOccupancy(Canvas& canvas, QRectF area) const;
  void drawMainLoop(Canvas& canvas, QRectF area) const;

  Content content;
};

/// Throughput against arithmetic intensity, on logarithmic axes.
void drawRoofline(Canvas& canvas, QRectF area, const Estimate& estimate, const Device& device,
                  std::optional<double> measuredMicroseconds);

} // namespace gs::ui
