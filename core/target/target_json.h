#pragma once

#include "target/target.h"

#include <nlohmann/json.hpp>

namespace gs {

nlohmann::ordered_json toJson(const Intrinsic& intrinsic);
nlohmann::ordered_json toJson(const Architecture& arch);
nlohmann::ordered_json toJson(const Device& device);
/// Per lane, in register order, the [row, column] of each element.
nlohmann::ordered_json toJson(const LinearLayout& layout);

} // namespace gs
