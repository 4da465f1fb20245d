#pragma once

#include <fmt/format.h>

namespace gs {

/// False, with the reason in `why` if that is given. A search gives none, and so formats nothing.
template <typename... Args>
bool refuse(std::string* why, fmt::format_string<Args...> format, Args&&... args) {
  if (why)
    *why = fmt::format(format, std::forward<Args>(args)...);
  return false;
}

} // namespace gs
