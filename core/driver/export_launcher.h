#pragma once

#include "runtime/package.h"

namespace gs {

/// Whether the exported C and Python code can launch a bundle: those for HIP and CUDA.
bool hasLauncher(const Bundle& bundle);

/// Adds the C header, its example and CMake project, and the Python module. `bundles` all have a
/// launcher and the same arguments; `name` is an identifier.
void addLaunchers(Package& package, std::span<const Bundle> bundles, const std::string& name);

} // namespace gs
