#pragma once

#include "backend/backend.h"

namespace gs {

std::unique_ptr<Backend> makeNvidiaBackend(const Architecture& arch);

} // namespace gs
