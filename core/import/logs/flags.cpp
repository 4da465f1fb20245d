#include "import/logs/flags.h"

#include "import/text/lines.h"
#include "support/text.h"

#include <charconv>

namespace gs {
namespace {

/// Calls `visit` on each word until it returns false.
void forEachWord(std::string_view text, auto visit) {
  auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
  for (const char* at = text.begin(); at != text.end();) {
    const char* end = std::find_if(at, text.end(), isBlank);
    if (end != at && !visit(std::string_view(at, end)))
      return;
    at = std::find_if_not(end, text.end(), isBlank);
  }
}

std::string_view unquoted(std::string_view word) {
  while (word.starts_with('"') || word.starts_with('\''))
    word.remove_prefix(1);
  while (!word.empty() &&
         (word.back() == '"' || word.back() == '\'' || word.back() == ',' || word.back() == ';'))
    word.remove_suffix(1);
  return word;
}

bool endsCommand(std::string_view word) {
  return contains("|>&#;", word.substr(0, 1)) || word.starts_with("2>");
}

} // namespace

std::optional<double> parseNumber(std::string_view text) {
  double value = 0;
  auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

Flags::Flags(std::string_view line) {
  constexpr size_t usualCount = 40;
  flags.reserve(usualCount);
  forEachWord(line, [&](std::string_view word) {
    if (endsCommand(word))
      return false;
    word = unquoted(word);
    if (word.starts_with('-') && !(word.size() > 1 && contains("0123456789.", word.substr(1, 1)))) {
      std::string_view spelling = word.substr(0, word.find('='));
      flags.push_back({spelling, spelling.substr(spelling.starts_with("--") ? 2 : 1),
                       unquoted(word.substr(std::min(spelling.size() + 1, word.size())))});
    } else if (!flags.empty() && flags.back().next.empty()) {
      (flags.back().value.empty() ? flags.back().value : flags.back().next) = word;
    }
    return true;
  });
}

const Flags::Flag* Flags::find(std::string_view names) const {
  const Flag* found = nullptr;
  forEachWord(names, [&](std::string_view name) {
    for (const Flag& flag : flags) {
      if (flag.name.size() != name.size() || flag.name[0] != name[0] ||
          flag.name.back() != name.back() || flag.name != name)
        continue;
      if (found && found->value != flag.value)
        badInput("{} is both '{}' and '{}'", flag.spelling, found->value, flag.value);
      found = &flag;
    }
    return true;
  });
  if (found || flags.empty())
    return found;
  // The line may end within this option's name.
  const Flag& last = flags.back();
  if (last.value.empty() && last.name.size() != 1)
    forEachWord(names, [&](std::string_view name) {
      if (name.starts_with(last.name) && name.find('_', last.name.size()) != last.name.size())
        badInput("the line is cut off at '{}'", last.spelling);
      return true;
    });
  return nullptr;
}

std::optional<std::string_view> Flags::optionalValue(std::string_view names) const {
  const Flag* flag = find(names);
  return flag ? std::optional(flag->value) : std::nullopt;
}

const Flags::Flag* Flags::findWithValue(std::string_view names) const {
  const Flag* flag = find(names);
  if (flag && flag->value.empty())
    badInput("{} has no value; the line may be cut off", flag->spelling);
  return flag;
}

std::optional<std::string_view> Flags::text(std::string_view names) const {
  const Flag* flag = findWithValue(names);
  return flag ? std::optional(flag->value) : std::nullopt;
}

std::optional<int64_t> Flags::integer(std::string_view names) const {
  const Flag* found = findWithValue(names);
  if (!found)
    return std::nullopt;
  const Flag& flag = *found;
  std::optional<int64_t> number = parseInteger(flag.value);
  if (!number)
    badInput("{} is '{}', which is not a whole number that fits 64 bits", flag.spelling,
             flag.value);
  if (parseInteger(flag.next))
    badInput("{} has two values, {} and {}", flag.spelling, flag.value, flag.next);
  return number;
}

std::optional<double> Flags::number(std::string_view names) const {
  std::optional<std::string_view> value = text(names);
  if (value && !parseNumber(*value))
    badInput("{} is '{}', which is not a number", find(names)->spelling, *value);
  return value ? parseNumber(*value) : std::nullopt;
}

std::optional<bool> Flags::boolean(std::string_view names) const {
  const Flag* flag = find(names);
  if (!flag)
    return std::nullopt;
  std::string value = lowerCase(flag->value);
  if (value.empty() || value == "true" || value == "1")
    return true;
  if (value != "false" && value != "0")
    badInput("{} is '{}', which is neither true nor false", flag->spelling, flag->value);
  return false;
}

void Flags::require(std::string_view options) const {
  for (std::string_view names : split(options, ",")) {
    std::string_view first = names.substr(0, names.find(' '));
    if (!text(names))
      badInput("{}{} is missing; the line may be cut off", first.size() == 1 ? "-" : "--", first);
  }
}

} // namespace gs
