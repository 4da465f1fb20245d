#pragma once

#include "import/workload.h"

namespace gs {

/// The words of hipblaslt-bench and rocblas-bench.
struct BlasType {
  std::string_view name;
  ElementType type;
  bool byTarget = false;
};
constexpr auto blasTypes = std::to_array<BlasType>({
    {"f16_r", ElementType::F16},
    {"bf16_r", ElementType::BF16},
    {"f32_r", ElementType::F32},
    {"f64_r", ElementType::F64},
    {"i8_r", ElementType::I8},
    {"u8_r", ElementType::U8},
    {"i32_r", ElementType::I32},
    {"f8_r", ElementType::F8E4M3FN, true},
    {"bf8_r", ElementType::F8E5M2, true},
    {"f8_fnuz_r", ElementType::F8E4M3FNUZ},
    {"bf8_fnuz_r", ElementType::F8E5M2FNUZ},
    {"h", ElementType::F16},
    {"s", ElementType::F32},
    {"d", ElementType::F64},
});

/// In the order of GemmSpec::Activation.
constexpr std::array<std::string_view, 6> activationNames{"none",  "relu",    "gelu",
                                                          "swish", "sigmoid", "clamp"};

} // namespace gs
