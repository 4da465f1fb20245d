#pragma once

#include "driver/lowering.h"

namespace gs {

/// Those of the kernel that multiplies; null before Stage::Binary.
const KernelResources* gemmResources(const Lowering& lowering);

/// One op on one target with one set of settings.
struct Side {
  std::string label;
  Setup setup;
  std::optional<Plan> plan;                 ///< missing if the settings are refused
  std::shared_ptr<const Lowering> lowering; ///< missing unless it has been compiled
  std::string failure;                      ///< why either is missing
  Error::Kind failureKind = Error::Kind::BadInput;
};

/// Plans and compiles the op for every setup at once. A side that fails says why.
std::vector<Side> compileSides(const std::shared_ptr<const Program>& program, int op,
                               std::span<const Setup> setups, std::optional<Stage> listing,
                               const std::stop_token& stop = {});

/// One property of the kernel, on each side.
struct Aspect {
  std::string name;
  std::vector<std::string> values; ///< by side; "-" where it is not known
  bool estimated = false;          ///< from the cost model
  bool differs = false;
  /// The setting, capability or earlier aspect behind a difference. Figures are in side order.
  std::string cause;
};

/// What differs, then what does not.
std::vector<Aspect> compare(const Op& op, std::span<const Side> sides);

} // namespace gs
