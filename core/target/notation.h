#pragma once

#include "target/target.h"

#include <utility>

namespace gs {

// The short notations inside the strings of the target tables. Each parser throws on bad text.

std::vector<std::string_view> words(std::string_view text);

/// "k1 k2 | m1 m2 0": the register bases, the lane bases, and after another bar any subgroup
/// bases. A basis is a letter and a step along the rows or the columns, or 0.
LinearLayout parseLayout(std::string_view text, std::string_view rowLetters,
                         std::string_view colLetters);

/// "i32" or "v4f16".
CallType parseCallType(std::string_view text);

/// "A:v4f16 B:*f16 C:f32 i1=0", where `*` is the vector that holds the whole fragment.
std::vector<CallArgument> parseArguments(std::string_view text, const Intrinsic& intrinsic);

/// "32: 1 2 20": the number of banks, then the lane group's bases.
BankModel::Rule parseBankRule(std::string_view text, int bytes, Direction direction);

using Substitutions = std::span<const std::pair<std::string_view, std::string>>;
/// Replaces each `{name}`.
std::string substitute(std::string_view text, Substitutions values);

} // namespace gs
