#pragma once

#include "support/error.h"

#include <algorithm>
#include <string_view>

namespace gs {

/// Removes the first line from `text` and returns it without its line feed.
inline std::string_view takeLine(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline Place placeAt(std::string_view text, size_t offset) {
  std::string_view before = text.substr(0, offset);
  return {static_cast<int>(std::ranges::count(before, '\n') + 1),
          static_cast<int>(before.size() - before.rfind('\n'))};
}

inline std::string_view withoutByteOrderMark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

} // namespace gs
