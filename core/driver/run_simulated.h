#pragma once

#include "driver/run_case.h"

namespace gs {

/// Executes the launch plan on the simulator, or a sample of it, and compares the result.
/// `options.progress` must be set.
RunResult runSimulated(const Lowering& lowering, const RunCase& data, const RunOptions& options,
                       const std::stop_token& stop);

} // namespace gs
