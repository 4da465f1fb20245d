#pragma once

#include "plan/config.h"
#include "plan/view.h"

namespace gs {

/// A problem on a target, with the facts that planning asks for again and again.
struct TargetedProblem {
  TargetedProblem(const Problem& problem, const Target& target);

  /// Stands in for a dynamic size in estimates, never in a kernel.
  static constexpr int64_t assumedSize = 4096;

  const Problem& problem;
  Target target;
  const Architecture& arch;
  const Device& device;
  int64_t batch, m, n, k;
  bool isDynamic = false;
  std::array<View, 3> views; ///< of A, B and the result
  std::array<Run, 3> runs;
  std::array<double, 3> footprintBytes{}; ///< of all that each of them reads or writes
  std::array<bool, 3> isAddressable{};    ///< by the chip's copy engine, as it lies
  bool staticM, staticN, staticK;

  const Operand& operand(int index) const { return index == 0 ? problem.a : problem.b; }
  /// So few rows or columns that each element of the other operand is used only a few times.
  bool isSkinny() const { return std::min(m, n) <= 4; }
  /// Whether the parts of a split K add to the result atomically, with no second kernel.
  bool splitsAtomically() const { return addsAtomically; }

private:
  bool addsAtomically;
};

/// "A", "B" or "the result".
std::string_view operandName(int operand);

/// The rows and columns of an operand's tile; K is the columns of both A and B.
Coord tileOf(const Config& config, int operand);

/// The type that an operand has in shared memory and in its fragments.
ElementType workingType(const Problem& problem, const Config& config, int operand);

/// Whether an unsigned operand goes to a signed instruction less 128, which the kernel corrects.
bool isShifted(const Problem& problem, const Config& config, int operand);

} // namespace gs
