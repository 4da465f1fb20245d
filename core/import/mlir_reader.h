#pragma once

#include "import/imported_op.h"
#include "import/op_module.h"

namespace gs {

/// Throws Error (BadInput) with the place.
Contents readMlir(std::string_view name, std::string_view text, const std::stop_token& stop = {});

/// The module of one of the ops that readMlir found in the same text.
OpModule parseModuleOf(const Op& op, std::string_view name, std::string_view text,
                       mlir::MLIRContext& context);

} // namespace gs
