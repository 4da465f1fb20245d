#pragma once

#include "driver/lowering.h"
#include "runtime/bundle.h"
#include "runtime/outcome.h"

#include <chrono>

namespace gs {

// GPUs are reached through a child process, so nothing here can hang or crash its caller. Each
// function blocks until it is done or stopped, and throws Error: Unavailable where there is no
// runner, driver, GPU or memory, BadInput for the wrong chip, and Internal for a fault or a hang.

/// The GPUs of this machine, or of "ssh://HOST".
GpuList listGpus(std::string_view machine = {}, const std::stop_token& stop = {});

/// False for "sim". Throws (BadInput) if `device` is not a device's name; starts nothing.
bool isGpuDevice(std::string_view device);

/// findTargets, where `native` is the chip of `device` or, for "sim", this machine's first GPU.
std::vector<Target> resolveTargets(std::string_view names, std::string_view device = "sim",
                                   const std::stop_token& stop = {});

/// `lowering` must have reached Stage::Binary.
Bundle bundleOf(const Lowering& lowering, std::optional<Trial> trial);

/// Runs the whole plan on `device` for Outcome::result, then times it.
Outcome runOnGpu(const Lowering& lowering, Trial trial, std::string_view device,
                 const std::stop_token& stop = {},
                 std::optional<std::chrono::seconds> timeout = {});

} // namespace gs
