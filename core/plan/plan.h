#pragma once

#include "plan/config.h"
#include "plan/problem.h"

namespace gs {

/// Best first.
enum class Verdict { Native, Padded, Widened, Maybe, None };
std::string_view nameOf(Verdict verdict);
/// Throws, listing the verdicts.
Verdict parseVerdict(std::string_view name);

struct Occupancy {
  int workgroupsPerUnit = 0;
  double subgroupsPerSimd = 0;
  double fraction = 0;      ///< of the most subgroups that a SIMD can hold
  std::string_view limiter; ///< "registers", "shared memory" or "subgroup slots"
};
Occupancy occupancyOf(const Architecture& arch, const Config& config, int registersPerLane,
                      int64_t sharedBytes);

/// The cost model's view of one config. Nothing in it is measured.
struct Estimate {
  double microseconds = 0;
  std::string_view bottleneck; ///< "matrix unit", "FMA unit", "memory bandwidth", ...
  double flops = 0;            ///< useful ones, without padding
  double memoryBytes = 0;      ///< each operand and the result once
  double peakTflops = 0;       ///< of the device, with the chosen instruction
  double busyFraction = 0;     ///< of the device's compute units
  int registersPerLane = 0;
  int64_t sharedBytes = 0;
  Occupancy occupancy;
  bool assumesSizes = false; ///< dynamic sizes were taken to be large
};

/// The planner's answer for one problem on one target.
struct Plan {
  Verdict verdict = Verdict::None;
  std::string reason;
  std::optional<std::string> fix; ///< KEY=VALUE
  Config config;
  double paddingWaste = 0; ///< the share of the instruction's work that is padding
  Estimate estimate;
};

/// Chooses whatever `settings` leave open. Throws Error (BadInput) with the value, the limit and
/// what would work if they cannot be obeyed.
Plan plan(const Problem& problem, const Target& target, const Settings& settings);

} // namespace gs
