#include "target/notation.h"

#include "support/error.h"
#include "support/text.h"

namespace gs {
namespace {

int number(std::string_view text) {
  std::optional<int64_t> value = parseInteger(text);
  if (!value)
    badInput("'{}' is not a number", text);
  return static_cast<int>(*value);
}

std::pair<std::string_view, std::string_view> cutAt(std::string_view text, char separator) {
  size_t at = text.find(separator);
  if (at == std::string_view::npos)
    badInput("'{}' lacks a '{}'", text, separator);
  return {text.substr(0, at), text.substr(at + 1)};
}

CallArgument parseArgument(std::string_view text, const Intrinsic& intrinsic) {
  using Kind = CallArgument::Kind;
  if (text.find('=') != std::string_view::npos) {
    auto [type, value] = cutAt(text, '=');
    return {Kind::Constant, parseCallType(type), number(value)};
  }
  auto [operand, type] = cutAt(text, ':');
  auto fragment = [type](Kind kind, const LinearLayout& layout, ElementType held) -> CallArgument {
    if (!type.starts_with('*'))
      return {kind, parseCallType(type)};
    ElementType element = parseElementType(type.substr(1));
    return {kind, {element, layout.registerCount() * bitsOf(held) / bitsOf(element)}};
  };
  if (operand == "A")
    return fragment(Kind::A, intrinsic.aLayout, intrinsic.a);
  if (operand == "B")
    return fragment(Kind::B, intrinsic.bLayout, intrinsic.b);
  if (operand == "C")
    return fragment(Kind::C, intrinsic.cLayout, intrinsic.c);
  badInput("'{}' is not A, B or C", operand);
}

} // namespace

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> fields = split(text, " ");
  std::erase(fields, "");
  return fields;
}

LinearLayout parseLayout(std::string_view text, std::string_view rowLetters,
                         std::string_view colLetters) {
  auto parseBases = [&](std::string_view list) {
    std::vector<Coord> bases;
    for (std::string_view basis : words(list)) {
      if (basis == "0")
        bases.push_back({});
      else if (rowLetters.find(basis.front()) != std::string_view::npos)
        bases.push_back({number(basis.substr(1)), 0});
      else if (colLetters.find(basis.front()) != std::string_view::npos)
        bases.push_back({0, number(basis.substr(1))});
      else
        badInput("'{}' must start with one of '{}{}'", basis, rowLetters, colLetters);
    }
    return bases;
  };
  auto [registers, lanes] = cutAt(text, '|');
  if (lanes.find('|') == std::string_view::npos)
    return {parseBases(registers), parseBases(lanes)};
  auto [own, subgroups] = cutAt(lanes, '|');
  return {parseBases(registers), parseBases(own), parseBases(subgroups)};
}

CallType parseCallType(std::string_view text) {
  if (!text.starts_with('v'))
    return {parseElementType(text)};
  size_t element = std::min(text.find_first_not_of("0123456789", 1), text.size());
  return {parseElementType(text.substr(element)), number(text.substr(1, element - 1))};
}

std::vector<CallArgument> parseArguments(std::string_view text, const Intrinsic& intrinsic) {
  std::vector<CallArgument> arguments;
  for (std::string_view word : words(text))
    arguments.push_back(parseArgument(word, intrinsic));
  return arguments;
}

BankModel::Rule parseBankRule(std::string_view text, int bytes, Direction direction) {
  auto [banks, lanes] = cutAt(text, ':');
  BankModel::Rule rule{bytes, direction, number(banks)};
  for (std::string_view basis : words(lanes))
    rule.laneGroup.push_back(number(basis));
  return rule;
}

std::string substitute(std::string_view text, Substitutions values) {
  std::string result;
  while (text.find('{') != std::string_view::npos) {
    auto [before, opened] = cutAt(text, '{');
    auto [name, after] = cutAt(opened, '}');
    auto value = std::ranges::find(values, name, &Substitutions::value_type::first);
    if (value == values.end())
      badInput("unknown placeholder '{{{}}}'", name);
    result.append(before).append(value->second);
    text = after;
  }
  return result.append(text);
}

} // namespace gs
