#pragma once

#include <algorithm>
#include <span>
#include <string>

namespace gs {

/// A line that a POSIX shell splits into exactly these arguments.
inline std::string shellCommand(std::span<const std::string> arguments) {
  auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) || std::string_view("+,-./:=@_").find(letter) != std::string::npos;
  };
  std::string line;
  for (const std::string& argument : arguments) {
    if (!line.empty())
      line += ' ';
    if (!argument.empty() && std::ranges::all_of(argument, isPlain)) {
      line += argument;
      continue;
    }
    line += '\'';
    for (char letter : argument)
      line += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    line += '\'';
  }
  return line;
}

} // namespace gs
