#pragma once

#include "layout/tile_layout.h"
#include "sim/ops/builder.h"
#include "sim/ops/narrow_float.h"

namespace gs::sim {

/// D = A * B + C, on fragments that lie as the instruction's layouts say. Products and sums are in
/// f32 (f64 for f64), in the order of K, and integers are exact; those wrap unless `saturates`.
Value multiplyFragments(Builder& b, const Intrinsic& instruction, const Value& left,
                        const Value& right, const Value& accumulator, bool saturates = false);

// The parts of that, for instructions that find operands elsewhere.

/// Turns elements packed in words into f32, which holds each of them exactly.
class ElementDecoder {
public:
  explicit ElementDecoder(ElementType type);
  /// Element `index` of each of `count` words; `count` is a multiple of 8.
  void decode(const uint32_t* words, int index, int count, float* values) const;

  ElementType type;
  int bits;
  NarrowFloat format;
};

/// Moves an operand between the rows of an op and a row-major matrix.
class Fragment {
public:
  Fragment(const TileLayout& layout, ElementType type);
  Fragment(const LinearLayout& layout, ElementType type)
      : Fragment(TileLayout{layout, layout.shape()}, type) {}

  int words() const { return registers * decoder.bits / 32; }
  /// From the inputs that begin at `first`. Reports lanes that should hold the same and do not.
  void gather(Subgroup& s, int first, float* matrix) const;
  void gather(Subgroup& s, int first, double* matrix) const;
  /// Begins a sum on the inputs that begin at `first`, or on zero if that is negative.
  void beginSum(Subgroup& s, int first, float* matrix) const;
  /// Ends it in the outputs.
  void endSum(Subgroup& s, int first, const float* matrix, bool saturates) const;
  void scatter(Subgroup& s, const double* matrix) const;

private:
  void checkCopies(Subgroup& s, int first) const;

  ElementDecoder decoder;
  int registers;
  int elements;
  std::vector<uint16_t> places; ///< by register and lane
  bool inRuns = true;           ///< every 8 lanes hold 8 neighbours
  std::vector<int> copyBits;    ///< lanes that differ in one of these hold the same
};

/// C (m x n) += transpose(A (k x m)) * B (k x n); m and n are multiples of 8.
void multiplyDense(const float* a, const float* b, float* c, int m, int n, int k);

} // namespace gs::sim
