#pragma once

#include "support/syntax.h"

#include <string>

namespace gs::ui {

enum class Token : char { Plain, Comment, String, Number, Value, Type, Operation, Symbol };

/// The Token of each byte of one line.
std::string tokenize(std::string_view line, const Syntax& syntax);

} // namespace gs::ui
