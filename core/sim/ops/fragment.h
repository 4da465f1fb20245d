#pragma once

#include "layout/tile_layout.h"
#include "sim/engine/subgroup.h"
#include "sim/ops/narrow_float.h"

namespace gs::sim {

/// The host works on this many floats at a time.
constexpr int simdWidth = 8;
using Floats = float __attribute__((vector_size(simdWidth * sizeof(float)), aligned(4)));

/// Turns elements packed in words into f32, which holds each of them exactly.
struct ElementDecoder {
  explicit ElementDecoder(ElementType type);
  /// Element `index` of each of `count` words, a multiple of `simdWidth`, as floats.
  void decode(const uint32_t* words, int index, int count, void* values) const;

  ElementType type;
  int bits;
  NarrowFloat format;
};

/// Moves an operand between the rows of an op and a row-major matrix.
struct Fragment {
  Fragment(const TileLayout& layout, ElementType type);
  Fragment(const LinearLayout& layout, ElementType type)
      : Fragment(TileLayout{layout, layout.shape()}, type) {}

  /// From the inputs that begin at `first`. Reports lanes that should hold the same and do not.
  void gather(Subgroup& s, int first, float* matrix) const;
  void gather(Subgroup& s, int first, double* matrix) const;
  /// Begins a sum on the inputs that begin at `first`, or on zero if that is negative.
  void beginSum(Subgroup& s, int first, float* matrix) const;
  /// Ends it in the outputs.
  void endSum(Subgroup& s, int first, const float* matrix, bool saturates) const;
  void scatter(Subgroup& s, const double* matrix) const;

  ElementDecoder decoder;
  int registers;
  int words;
  int elements;
  std::vector<uint16_t> places; ///< by register and lane
  bool inRuns = true;           ///< every `simdWidth` lanes hold neighbours
  std::vector<int> copyBits;    ///< lanes that differ in one of these hold the same
};

} // namespace gs::sim
