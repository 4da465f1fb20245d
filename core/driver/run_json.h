#pragma once

#include "driver/run.h"

#include <nlohmann/json.hpp>

namespace gs {

/// The object that `gemmscope run --json` prints.
nlohmann::ordered_json toJson(const RunResult& result);

} // namespace gs
