// With copy=tma, an operand that the copy engine cannot take as it lies is first copied to a
// workspace whose lines are padded with zeros.
#pragma once

#include "layout/tile_layout.h"
#include "plan/targeted_problem.h"

namespace gs {

/// Whether the config, valid or not, takes such a copy of A (0) or B (1).
bool needsPaddingCopy(const TargetedProblem& work, const Config& config, int operand);
/// What is wrong with "it", for an operand that needs one.
std::string whyPadded(const TargetedProblem& work, const Config& config, int operand);
/// A sentence on each padding copy, after a semicolon, for the end of a verdict.
std::string paddingRemark(const TargetedProblem& work, const Config& config);
/// The sizes of the copy's batch, its lines and one line; absent if the operand can have none.
std::optional<std::array<Size, 3>> paddedShape(const TargetedProblem& work, const Config& config,
                                               int operand);
/// Whether the copy's lines run along K.
bool isPaddedAlongCols(const TargetedProblem& work, const Config& config, int operand);
/// What one workgroup of the copying kernel moves.
TileLayout paddingTile(const TargetedProblem& work, const Config& config, int operand);

} // namespace gs
