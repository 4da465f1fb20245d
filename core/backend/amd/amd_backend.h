#pragma once

#include "backend/backend.h"

namespace gs {

std::unique_ptr<Backend> makeAmdBackend(const Architecture& arch);

} // namespace gs
