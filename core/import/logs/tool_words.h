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
    {"i", ElementType::I32},
});

/// In the order of GemmSpec::Activation.
constexpr std::array<std::string_view, 6> activationNames{"none",  "relu",    "gelu",
                                                          "swish", "sigmoid", "clamp"};

/// What follows "conv" in MIOpenDriver's first argument.
struct MiopenType {
  std::string_view name;
  ElementType type;
};
constexpr auto miopenTypes = std::to_array<MiopenType>({
    {"", ElementType::F32},
    {"fp64", ElementType::F64},
    {"fp16", ElementType::F16},
    {"bfp16", ElementType::BF16},
    {"bf16", ElementType::BF16},
    {"int8", ElementType::I8},
    {"fp8", ElementType::F8E4M3FN},
    {"bfp8", ElementType::F8E5M2},
    {"bf8", ElementType::F8E5M2},
    {"fp8", ElementType::F8E4M3FNUZ},
    {"bfp8", ElementType::F8E5M2FNUZ},
});

/// The spellings of each option, as Flags takes them, for depth, height and width.
struct MiopenAxisOptions {
  std::string_view input, filter, pad, stride, dilation, outputPad;
};
constexpr auto miopenAxisOptions = std::to_array<MiopenAxisOptions>({
    {"in_d !", "fil_d @", "pad_d $", "conv_stride_d #", "dilation_d ^", "trans_output_pad_d %"},
    {"H in_h", "y fil_h", "p pad_h", "u conv_stride_h", "l dilation_h", "Y trans_output_pad_h"},
    {"W in_w", "x fil_w", "q pad_w", "v conv_stride_w", "j dilation_w", "X trans_output_pad_w"},
});

} // namespace gs
