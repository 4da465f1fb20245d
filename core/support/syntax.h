#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>
#include <vector>

namespace gs {

/// What listings, diffs and highlighting need to know of a language. Each back end has its own.
struct Syntax {
  enum class Kind { Text, Mlir, Llvm, Assembly };
  using Words = std::vector<std::string_view>;

  Kind kind = Kind::Text;
  std::string_view suffix;        ///< of a file
  bool semicolonComments = false; ///< as well as those after `//`
  std::string_view registerFiles; ///< letters that a number, or a range in brackets, follows
  Words fixedNameEndings;         ///< of the names after `%` that the compiler does not make up
  Words blockLabels;              ///< without their numbers
  Words debugLabels;              ///< how those begin that only the line table refers to
  Words sectionDirectives;        ///< that end a section, besides the assembler's usual ones
  Words modifiers;                ///< that may come before an operation

  bool isRegisterFile(std::string_view word) const {
    return word.size() == 1 && registerFiles.find(word) != registerFiles.npos;
  }
};

inline const Syntax plainSyntax{.suffix = "txt"};
inline const Syntax mlirSyntax{.kind = Syntax::Kind::Mlir, .suffix = "mlir"};
inline const Syntax llvmSyntax{
    .kind = Syntax::Kind::Llvm, .suffix = "ll", .semicolonComments = true, .modifiers = {"tail"}};

/// In any of the languages.
inline bool isNameCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '.' || c == '$';
}

} // namespace gs
