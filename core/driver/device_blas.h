#pragma once

#include "plan/problem.h"
#include "runtime/bundle.h"

namespace gs {

/// The problem as a BLAS library takes it, if its operands are plain strided matrices.
std::optional<BlasProblem> blasProblemOf(const Problem& problem,
                                         std::span<const int64_t> symbolValues, bool tf32);

} // namespace gs
