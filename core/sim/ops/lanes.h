#pragma once

#include "sim/ops/builder.h"

namespace gs::sim {

/// Each lane takes `value` from the lane that `source` names, modulo the subgroup's size. An
/// inactive lane gives `otherwise`, or else zero.
Value readLane(Builder& b, const Value& value, const Value& source,
               const std::optional<Value>& otherwise = std::nullopt);

/// The number of the first active lane.
Value firstActiveLane(Builder& b);

/// An i64 with a bit for each active lane in which `condition` holds.
Value ballot(Builder& b, const Value& condition);

/// `function` of the lane's number, as an i32. It runs now, for every lane.
Value perLane(Builder& b, const std::function<uint32_t(int)>& function);

} // namespace gs::sim
