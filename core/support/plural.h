#pragma once

#include <fmt/format.h>

namespace gs {

/// "1 workgroup", "2 workgroups".
inline std::string counted(int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// The same, with "no" for 0.
inline std::string countedOrNo(int64_t count, std::string_view noun) {
  return count ? counted(count, noun) : fmt::format("no {}s", noun);
}

} // namespace gs
