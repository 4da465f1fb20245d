#pragma once

#include "driver/tuning.h"
#include "figures/figure.h"

namespace gs::ui {

/// A tuning's candidates as points: measured time against the estimate or, where nothing was
/// measured, the estimate against what limits occupancy.
class CandidatesFigure : public Figure {
  Q_OBJECT

public:
  CandidatesFigure() : Figure("Candidates") {}

  /// `inUse` indexes the candidates; -1 for none.
  void present(std::shared_ptr<const Tuning> tuning, int inUse);
  /// Where a candidate that has not failed is drawn.
  QPointF positionOf(int candidate) const;

Q_SIGNALS:
  /// By a click or the Return key.
  void chosen(int candidate);

protected:
  std::vector<Grid> draw(Canvas& canvas, QRectF area) const override;
  int leastHeight(int) const override { return 200; }
  QString describe(Spot spot) const override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  struct Axis {
    QString title;
    std::function<double(const TunedCandidate&)> value;
    double low = 0, high = 1, step = 1;

    void fit(std::span<const TunedCandidate> candidates);
    double fraction(double at) const { return (at - low) / (high - low); }
  };

  std::span<const TunedCandidate> usable() const;
  QRectF plotArea() const;
  void drawAxes(Canvas& canvas, QRectF area) const;

  std::shared_ptr<const Tuning> tuning;
  int inUse = -1;
  Axis across, up;
};

} // namespace gs::ui
