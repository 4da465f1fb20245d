#pragma once

#include "plan/config.h"

namespace llvm {
class Function;
}

namespace gs::amd {

/// The registers per lane that hold sums.
int sumRegisters(const Config& config);

/// Fixes the order of a pipelined main loop whose operands both come from shared memory. Other
/// loops, and those with branches, are left to LLVM's scheduler.
void orderMainLoop(llvm::Function& kernel, const Architecture& arch, const Config& config);

} // namespace gs::amd
