#pragma once

#include "plan/plan.h"

namespace gs {

/// What became of one of the architecture's matrix instructions.
struct Candidate {
  enum class Outcome { Chosen, Usable, NeedsFix, Rejected };
  const Intrinsic* intrinsic = nullptr;
  Outcome outcome = Outcome::Rejected;
  std::string rule;               ///< the rule that decided, with its numbers
  std::optional<std::string> fix; ///< KEY=VALUE that would select or enable it
};
/// Every instruction of the target, by outcome and then with the nearest types first.
std::vector<Candidate> explainCandidates(const Problem& problem, const Target& target,
                                         const Settings& settings, const Plan& plan);

/// One operand's way between global memory and the registers.
struct Promotion {
  int operand = 0; ///< 0 is A, 1 is B, 2 is the result
  bool promoted = false;
  int64_t bytes = 0; ///< of shared memory, over all stages
  int64_t bytesPerStage = 0;
  int reuse = 1;      ///< subgroups that need each element
  int globalBits = 0; ///< per lane and access
  int sharedWriteBits = 0;
  int sharedReadBits = 0;
  std::string path; ///< "128-bit loads along K > registers > shared > ldmatrix"
  std::string reason;
};
std::vector<Promotion> explainPromotion(const Problem& problem, const Target& target,
                                        const Settings& settings, const Config& config);

/// One instruction of the first subgroup on shared memory.
struct SharedAccess {
  int operand = 0;
  Direction direction = Direction::Read;
  int bytesPerLane = 0;
  std::vector<int64_t> laneAddresses; ///< in bytes
  int conflictCycles = 0;             ///< extra cycles of this instruction
  int count = 0;                      ///< such instructions per subgroup and tile
};
/// A write and a read for each promoted operand, where lanes make them. Change `config.swizzle` to
/// compare.
std::vector<SharedAccess> explainSharedAccesses(const Problem& problem, const Target& target,
                                                const Config& config);

} // namespace gs
