#include "models/tokens.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace gs::ui {
namespace {

bool isDigit(char c) {
  return std::isdigit(static_cast<unsigned char>(c));
}

bool isNumbered(std::string_view word, std::string_view prefixes) {
  return word.size() > 1 && prefixes.find(word[0]) != prefixes.npos && isDigit(word[1]);
}

bool isType(std::string_view word) {
  constexpr std::string_view types[] = {"tensor", "memref", "vector", "index",  "ptr",  "void",
                                        "half",   "bfloat", "float",  "double", "bf16", "tf32"};
  return isNumbered(word, "if") || std::ranges::count(types, word) > 0;
}

/// Reads a line from left to right.
struct Scanner {
  std::string_view line;
  const Syntax& syntax;
  bool isMlir = syntax.kind == Syntax::Kind::Mlir,
       isAssembly = syntax.kind == Syntax::Kind::Assembly;
  bool expectsOperation = true;

  size_t nameEnd(size_t at) const {
    while (at < line.size() && isNameCharacter(line[at]))
      ++at;
    return at;
  }

  bool startsComment(std::string_view rest) const {
    return rest.starts_with("//") || (rest.front() == ';' && syntax.semicolonComments);
  }

  Token classify(std::string_view word, char next) {
    if (isDigit(word.front()))
      return isMlir && word.find('x') != word.npos && !word.starts_with("0x") ? Token::Type
                                                                              : Token::Number;
    if (!isMlir &&
        ((next == ':' && expectsOperation) || word.front() == '.' || word.front() == '$'))
      return Token::Symbol;
    if (isNumbered(word, syntax.registerFiles) || (syntax.isRegisterFile(word) && next == '['))
      return Token::Value;
    if (!isAssembly && isType(word))
      return Token::Type;
    if (isMlir)
      return word.find('.') != word.npos || word == "return" || word == "module" ? Token::Operation
                                                                                 : Token::Plain;
    bool modifier = std::ranges::count(syntax.modifiers, word) > 0;
    return std::exchange(expectsOperation, expectsOperation && modifier) ? Token::Operation
                                                                         : Token::Plain;
  }

  /// The token that starts at `at`, and where it ends.
  std::pair<Token, size_t> next(size_t at) {
    char first = line[at];
    if (startsComment(line.substr(at)))
      return {Token::Comment, line.size()};
    if (first == '"')
      return {Token::String, std::min(line.find('"', at + 1), line.size() - 1) + 1};
    if (first == '%')
      return {Token::Value, nameEnd(at + 1)};
    if (first == '@' || first == '#' || first == '!' || first == '^')
      return {Token::Symbol, nameEnd(at + 1)};
    if (!isNameCharacter(first))
      return {Token::Plain, at + 1};
    size_t end = nameEnd(at);
    Token token = classify(line.substr(at, end - at), end < line.size() ? line[end] : ' ');
    if (token == Token::Value && line.substr(end).starts_with('['))
      end = std::min(line.find(']', end), line.size() - 1) + 1;
    return {token, end};
  }
};

} // namespace

std::string tokenize(std::string_view line, const Syntax& syntax) {
  if (syntax.kind == Syntax::Kind::Text)
    return std::string(line.size(), static_cast<char>(Token::Plain));
  std::string tokens;
  Scanner scanner{line, syntax};
  while (tokens.size() < line.size()) {
    auto [token, end] = scanner.next(tokens.size());
    tokens.resize(end, static_cast<char>(token));
  }
  return tokens;
}

} // namespace gs::ui
