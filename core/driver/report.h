#pragma once

#include "driver/diff.h"

namespace gs {

/// A comparison as one HTML page that needs no other file and runs no script. With a stage, which
/// the sides must have kept, it ends in their aligned listings.
std::string htmlReport(const Program& program, int op, std::span<const Side> sides,
                       std::optional<Stage> stage);

} // namespace gs
