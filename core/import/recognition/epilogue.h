#pragma once

#include "import/recognition/buffers.h"
#include "import/recognition/code_builder.h"
#include "import/recognition/product_body.h"

namespace gs {

/// Gives `gemm` its epilogue and zero points, with these consumers fused, and `elements` their
/// sources and the result. False if one of the consumers cannot be fused after all.
bool buildEpilogue(ImplicitGemm& gemm, KernelElements& elements, const FusionScope& scope,
                   const ProductBody& body, llvm::ArrayRef<mlir::Operation*> consumers);

} // namespace gs
