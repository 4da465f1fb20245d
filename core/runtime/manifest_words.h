// How a manifest spells the values of enums, in their order.
#pragma once

#include <array>
#include <string_view>

namespace gs {

constexpr std::array<std::string_view, 4> useNames{"input", "output", "input_output", "workspace"};
constexpr std::array<std::string_view, 4> jobNames{"gemm", "finish", "pack", "unpack"};
constexpr std::array<std::string_view, 3> activationNames{"none", "relu", "gelu"};

} // namespace gs
