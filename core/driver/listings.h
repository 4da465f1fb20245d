// Each stage as text. Tracing relabels the IR with the lines that it was printed on, so that
// whatever the next stage makes of it carries its origin as an ordinary location.
#pragma once

#include "backend/backend.h"
#include "driver/lowering.h"

#include <mlir/IR/BuiltinOps.h>

namespace gs {

Listing listMlir(Stage stage, mlir::ModuleOp module, const Backend& backend, bool trace);
Listing listLlvm(llvm::Module& module, const Backend& backend, bool trace);
Listing listAssembly(const MachineCode& code, const Backend& backend, bool trace);
/// A summary in words.
Listing listBinary(const Lowering& lowering);

/// Of the loop with the most multiplying in the assembly.
std::optional<LoopMix> mainLoopMix(const Listing& assembly, const Backend& backend);

} // namespace gs
