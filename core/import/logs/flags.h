#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gs {

/// The options of a command line. A query names an option's spellings without dashes, such as
/// "m sizem", and throws if its value is missing, malformed or given twice over.
class Flags {
public:
  /// Reads up to a pipe, redirection or comment. Refers to `line`.
  explicit Flags(std::string_view line);

  bool has(std::string_view names) const { return find(names) != nullptr; }
  std::optional<std::string_view> text(std::string_view names) const;
  std::optional<int64_t> integer(std::string_view names) const;
  std::optional<double> number(std::string_view names) const;
  /// A flag without a value is true.
  std::optional<bool> boolean(std::string_view names) const;
  /// An empty string for a flag without a value.
  std::optional<std::string_view> optionalValue(std::string_view names) const;
  /// Throws unless each of the options, separated by commas, is there.
  void require(std::string_view options) const;

private:
  struct Flag {
    std::string_view spelling, name, value;
    std::string_view next; ///< a further word that is no flag
  };
  const Flag* find(std::string_view names) const;
  const Flag* findWithValue(std::string_view names) const;

  std::vector<Flag> flags;
};

/// The whole of `text` as a finite number.
std::optional<double> parseNumber(std::string_view text);

} // namespace gs
