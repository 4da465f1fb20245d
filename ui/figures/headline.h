#pragma once

#include "figures/canvas.h"

namespace gs::ui {

/// One figure, set large.
struct Headline {
  QString name, value, note;
  Tone tone = Tone::Text; ///< Tone::Estimate also makes its frame dashed
};

constexpr double headlineHeight = 66;

void drawHeadlines(Canvas& canvas, QRectF area, const std::vector<Headline>& headlines);

} // namespace gs::ui
