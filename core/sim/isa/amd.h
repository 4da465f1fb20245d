#pragma once

#include "sim/isa/call.h"

// The parts of amdInstructions. `name` is the call's, without "llvm.amdgcn.".
namespace gs::sim::amd {

std::optional<Value> matrixCall(Builder& b, std::string_view name, const Call& call);
std::optional<Value> laneCall(Builder& b, std::string_view name, const Call& call);
std::optional<Value> numberCall(Builder& b, std::string_view name, const Call& call);

} // namespace gs::sim::amd
