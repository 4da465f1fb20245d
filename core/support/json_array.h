#pragma once

#include <nlohmann/json.hpp>

namespace gs {

/// `convert(item)` for each item; an empty array, not null, for none.
template <typename Items, typename Convert>
nlohmann::ordered_json jsonArray(const Items& items, Convert convert) {
  nlohmann::ordered_json array = nlohmann::ordered_json::array();
  for (const auto& item : items)
    array.push_back(convert(item));
  return array;
}

} // namespace gs
