#pragma once

#include "backend/backend.h"

namespace gs::amd {

constexpr const char* triple = "amdgcn-amd-amdhsa";

/// Assembles and links `code.assembly` into an HSACO, and reads its kernels' resources back.
void buildCodeObject(MachineCode& code, const std::string& processor);

} // namespace gs::amd
