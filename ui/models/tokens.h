#pragma once

#include <string>
#include <string_view>

namespace gs::ui {

enum class Token : char { Plain, Comment, String, Number, Value, Type, Operation, Symbol };

/// The Token of each byte of one line of mlir, llvm, amdgcn, ptx or xe. Other text stays plain.
std::string tokenize(std::string_view line, std::string_view language);

} // namespace gs::ui
