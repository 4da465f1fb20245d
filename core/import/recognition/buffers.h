#pragma once

#include "import/implicit_gemm.h"
#include "import/recognition/views.h"

namespace gs {

/// The elements that a kernel reads and writes at a point of its loops.
struct KernelElements {
  std::vector<Element> a, b, epilogue;
  Element result;
};

/// Gives `gemm` its loops, buffers, accesses and symbols. False if a dynamic size is not itself a
/// dimension of a buffer, so that no launch could tell it. Throws if a buffer cannot be described.
bool describeMemory(ImplicitGemm& gemm, const KernelElements& elements, LoopNest& nest);

/// Throws if the type is empty or too large for a buffer.
void checkSize(mlir::ShapedType type);

} // namespace gs
