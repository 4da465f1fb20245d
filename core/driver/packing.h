// Operands that are packed once, ahead of the launches that use them.
#pragma once

#include "driver/run.h"
#include "plan/data_tiling.h"

namespace gs {

/// Takes `a`, `b` or `a,b`. Throws Error (BadInput).
OperandSet parsePackedOperands(std::string_view names);
/// The inverse; empty for none.
std::string packedOperandNames(const OperandSet& operands);

/// `settings` with data tiling on, if any operand comes packed. Throws if they turn it off.
Settings withPacking(Settings settings, const OperandSet& packed);

/// Moves A or B between its plain buffer and its packed one, on the host.
class Packer {
public:
  /// Throws Error (BadInput) unless the operand is one buffer of static size that nothing else
  /// reads.
  Packer(const Problem& problem, const Target& target, const Config& config, int operand);

  /// Both have the layouts of their buffers.
  Tensor pack(const Tensor& plain) const;
  Tensor unpack(const Tensor& packed) const;
  /// Throws, saying how to get it, unless the array has the packed shape.
  void requirePackedShape(const RunInput& input) const;

  /// Makes the plan take the packed buffer in place of the plain one, and not pack it.
  void replaceIn(LaunchPlan& launch) const;

  int operand;
  int index; ///< of `plain`, among the problem's buffers
  Buffer plain, packed;

private:
  /// Calls `move` with the packed position, the plain one and the length of each run of elements
  /// that is not padding.
  template <typename Move>
  void forEachElement(const Move& move) const;

  View view;
  PackedTile tile;
};

/// One for each operand that the lowering takes packed.
std::vector<Packer> packersOf(const Lowering& lowering);

struct PackResult {
  Tensor packed;
  std::vector<std::string> layout; ///< the settings that decide the order, as KEY=VALUE
  std::vector<std::string> notes;
};
/// Packs the values of A (0) or B (1), given as its buffer stores them, for the op's kernel.
PackResult packOperand(const Op& op, const Setup& setup, int operand, const RunInput& input);

} // namespace gs
