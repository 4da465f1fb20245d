#pragma once

#include "import/implicit_gemm.h"

namespace gs {

/// The sizes and layouts of a static forward convolution, as libraries describe one.
std::optional<ConvSpec> describeConvolution(const ImplicitGemm& gemm);

} // namespace gs
