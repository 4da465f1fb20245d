#pragma once

#include "import/imported_op.h"

namespace gs {

/// One op per `tt.dot` of a .ttir or .ttgir file. Throws Error (BadInput) with the place.
Contents readTriton(std::string_view text);

} // namespace gs
