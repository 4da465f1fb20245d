#pragma once

#include "sim/simulator.h"

#include <regex>
#include <set>
#include <sstream>

// For putting a fault into a kernel's text, and seeing what the simulator makes of it.
namespace gs::test {

/// The numbers, from 1, of the lines that contain `part` and are not declarations.
inline std::vector<int> linesWith(const std::string& text, std::string_view part) {
  std::vector<int> numbers;
  std::istringstream lines(text);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number)
    if (line.find(part) != line.npos && !line.starts_with("declare"))
      numbers.push_back(number);
  return numbers;
}

/// Replaces the first match of `pattern` in each of these lines; by default, empties them.
inline std::string mutated(const std::string& text, const std::vector<int>& numbers,
                           const std::string& pattern = ".+", const std::string& replacement = "") {
  std::string result;
  std::istringstream lines(text);
  const std::regex expression(pattern);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (std::ranges::count(numbers, number))
      line = std::regex_replace(line, expression, replacement,
                                std::regex_constants::format_first_only);
    result += line + '\n';
  }
  return result;
}

inline std::string without(const std::string& text, std::string_view part) {
  return mutated(text, linesWith(text, part));
}

using Kinds = std::set<std::string>;

inline Kinds kindsOf(const std::vector<sim::Finding>& findings) {
  Kinds kinds;
  for (const sim::Finding& finding : findings)
    kinds.emplace(nameOf(finding.kind));
  return kinds;
}

} // namespace gs::test

namespace gs::sim {

inline void PrintTo(const Finding& finding, std::ostream* stream) {
  *stream << nameOf(finding.kind) << ": " << finding.message;
}

} // namespace gs::sim
