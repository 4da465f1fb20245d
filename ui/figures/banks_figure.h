#pragma once

#include "document/insight.h"
#include "figures/figure.h"

namespace gs::ui {

/// How the lanes of one instruction fall on the banks of shared memory.
struct BankMap {
  /// Lanes that are served together.
  struct Group {
    std::vector<std::vector<int>> lanes; ///< by bank
    std::vector<int> words; ///< distinct ones, by bank; the most is the cycles it takes
  };
  std::vector<Group> groups;
  int banks = 0;

  BankMap(const SharedAccess& access, const BankModel& model);
};

/// Every shared-memory access of a config as a heat map, with and without its swizzle.
class BanksFigure : public Figure {
public:
  BanksFigure() : Figure("Banks") {}
  void present(const Insight& insight);

protected:
  std::vector<Grid> draw(Canvas& canvas, QRectF area) const override;
  int leastHeight(int width) const override;
  QString describe(Spot spot) const override;

private:
  struct Access {
    SharedAccess access;
    BankMap map;
  };
  Grid drawAccess(Canvas& canvas, const Access& shown, QRectF area, double rowHeight) const;
  double heightWith(double rowHeight) const;

  std::array<QString, 2> titles;
  std::vector<std::array<Access, 2>> rows;
};

QString nameOf(Swizzle swizzle);

} // namespace gs::ui
