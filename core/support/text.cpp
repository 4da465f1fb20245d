#include "support/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

namespace gs {
namespace {

size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      size_t replaced = diagonal + (letter != to[i - 1]);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

} // namespace

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos)
    return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> fields;
  for (;;) {
    size_t end = text.find_first_of(separators);
    fields.push_back(trimmed(text.substr(0, end)));
    if (end == std::string_view::npos)
      return fields;
    text.remove_prefix(end + 1);
  }
}

std::optional<int64_t> parseInteger(std::string_view text) {
  int64_t value = 0;
  auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end())
    return std::nullopt;
  return value;
}

std::vector<std::string> nearNames(std::string_view wanted, std::span<const std::string> names) {
  std::string lower = lowerCase(wanted);
  std::vector<std::pair<size_t, std::string>> ranked;
  for (const std::string& name : names) {
    std::string candidate = lowerCase(name);
    size_t distance = editDistance(lower, candidate);
    // Two swapped letters are one slip.
    if (distance == 2 && std::ranges::is_permutation(lower, candidate))
      distance = 1;
    if (distance <= 1 + name.size() / 4)
      ranked.emplace_back(distance, name);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> nearest;
  for (size_t i = 0; i < std::min<size_t>(3, ranked.size()); ++i)
    nearest.push_back(ranked[i].second);
  return nearest;
}

std::string formatBytes(int64_t bytes) {
  if (bytes < 1024)
    return fmt::format("{} B", bytes);
  double value = static_cast<double>(bytes) / 1024;
  for (const char* unit : {"KiB", "MiB"}) {
    if (value < 1024)
      return fmt::format("{:g} {}", std::round(value * 10) / 10, unit);
    value /= 1024;
  }
  return fmt::format("{:.4g} GiB", value);
}

} // namespace gs
