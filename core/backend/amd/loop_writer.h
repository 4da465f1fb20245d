#pragma once

#include "backend/amd/loop_body.h"

#include <map>

namespace gs::amd {

/// What goes before which multiply, by the times of a Timetable. Those of one time keep the order
/// in which they were added.
using Events = std::multimap<int, llvm::Instruction*>;

/// Puts the loop's multiplies and events in this order, with fences that keep LLVM to it.
void writeLoop(const LoopBody& loop, const Events& events);

} // namespace gs::amd
