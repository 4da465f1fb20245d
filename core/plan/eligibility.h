#pragma once

#include "plan/targeted_problem.h"

namespace gs {

/// Whether one matrix instruction can compute a problem under some settings.
struct Eligibility {
  enum class Types {
    Match, ///< it takes A's type and B's type
    Widen, ///< it takes them after exact conversions
    WrongA,
    WrongB,
    WrongSum,
    NarrowSum, ///< it sums in the op's declared 16-bit type, which has to be asked for
  };
  Types types = Types::WrongA;
  bool needsTf32 = false;
  bool needsSubgroupSize = false;

  bool takesTypes() const { return types == Types::Match || types == Types::Widen; }
  bool isUsable() const { return takesTypes() && !needsTf32 && !needsSubgroupSize; }
};
Eligibility eligibilityOf(const Problem& problem, const Intrinsic& intrinsic,
                          const Settings& settings);

/// The KEY=VALUE that alone makes the instruction usable.
std::optional<std::string> enablingFix(const Eligibility& eligibility, const Intrinsic& intrinsic);

/// Why it is not usable, or which conversions it needs.
std::string describe(const Eligibility& eligibility, const Problem& problem,
                     const Intrinsic& intrinsic, const Settings& settings);

/// The instructions worth planning with: the usable ones that need no conversion, or else the
/// fastest of those that do.
std::vector<const Intrinsic*> usableIntrinsics(const TargetedProblem& work,
                                               const Settings& settings);

} // namespace gs
