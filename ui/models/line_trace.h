#pragma once

#include "driver/lowering.h"

namespace gs::ui {

/// The lines of a stage, from 1, that a line came from or became.
///
/// Within one lowering these follow the compiler's locations. Two lowerings have only their input
/// in common, so there the trace crosses over in the aligned `tiled` stages.
std::vector<int> relatedLines(const Lowering& from, StageLine line, const Lowering& to,
                              Stage stage);

} // namespace gs::ui
