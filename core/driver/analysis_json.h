#pragma once

#include "driver/analysis.h"

#include <nlohmann/json.hpp>

namespace gs {

/// The `--set` keys, with counts as numbers, switches as booleans and the rest as strings.
nlohmann::ordered_json toJson(const Config& config);
/// {verdict, intrinsic, reason, fix, config, padding_waste, estimate}
nlohmann::ordered_json toJson(const Plan& plan);
/// The object that `analyze --json` prints, piece by piece, as a long log's would fill the memory.
void writeJson(const Analysis& analysis, const std::function<void(std::string_view)>& write);

} // namespace gs
