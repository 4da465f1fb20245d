#pragma once

#include "driver/analysis.h"

#include <nlohmann/json.hpp>

namespace gs {

/// The `--set` keys, with counts as numbers, switches as booleans and the rest as strings.
nlohmann::ordered_json toJson(const Config& config);
/// {verdict, intrinsic, reason, fix, config, padding_waste, estimate}
nlohmann::ordered_json toJson(const Plan& plan);
/// The object that `analyze --json` prints.
nlohmann::ordered_json toJson(const Analysis& analysis);

} // namespace gs
