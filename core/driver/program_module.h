#pragma once

#include "driver/program.h"
#include "import/context.h"
#include "import/op_module.h"

namespace gs {

/// A fresh, verified module that holds one of the program's ops; for a log, that op's function
/// alone. Each op's location is a FileLineColLoc in the user's text, inside a NameLoc if it has a
/// name. `context` is from makeContext(), and `arch` settles a log's kind of fp8. Throws Error.
OpModule moduleOf(const Program& program, int op, const Architecture& arch,
                  mlir::MLIRContext& context);

} // namespace gs
