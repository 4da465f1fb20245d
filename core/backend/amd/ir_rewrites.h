// What LLVM's code generator has to be told of a translated kernel.
#pragma once

#include "backend/backend.h"

namespace gs::amd {

/// Narrows its fences to shared memory, makes its atomics native, and frees its reads of shared
/// memory from waits for direct loads.
void annotateMemory(llvm::Function& kernel, const Config& config);

/// LLVM takes a shuffle of four bytes apart, though one instruction does it.
void permuteWords(llvm::Function& kernel);

} // namespace gs::amd
