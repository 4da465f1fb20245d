#pragma once

#include "plan/problem.h"

namespace gs {

/// For comparing sizes, of which a dynamic one counts as large.
double roughly(const Size& size);

/// Every access of the problem, the result last.
std::vector<Access*> accessesOf(Problem& problem);

/// Gives each parallel loop its role, drops unit loops, puts the loop of each role that is fastest
/// in memory last, and merges neighbours that every access walks as one.
void arrangeLoops(Problem& problem);

} // namespace gs
