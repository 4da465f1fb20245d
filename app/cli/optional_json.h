#pragma once

#include <nlohmann/json.hpp>

#include <optional>

namespace gs::cli {

template <typename T>
nlohmann::ordered_json orNull(const std::optional<T>& value) {
  return value ? nlohmann::ordered_json(*value) : nlohmann::ordered_json();
}

} // namespace gs::cli
