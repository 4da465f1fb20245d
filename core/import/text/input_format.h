#pragma once

#include <string_view>

namespace gs {

enum class InputFormat { Mlir, Triton, Log };

/// By the first line that tells; a log if none does. Throws if the text begins as a binary file
/// does.
InputFormat detectFormat(std::string_view text);

} // namespace gs
