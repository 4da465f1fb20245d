#pragma once

#include "backend/backend.h"

namespace gs {

std::unique_ptr<Backend> makeIntelBackend(const Architecture& arch);

} // namespace gs
