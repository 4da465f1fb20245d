#pragma once

#include "backend/team_instructions.h"

namespace gs {

/// wgmma, mbarriers and TMA.
const TeamInstructions& hopperInstructions();

/// Lets wgmma and TMA see what this thread has written to shared memory.
void publishShared(Emitter& emit);

} // namespace gs
