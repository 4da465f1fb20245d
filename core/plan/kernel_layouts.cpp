#include "plan/kernel_layouts.h"

#include "plan/fragments.h"

namespace gs {

KernelLayouts kernelLayouts(const Problem& problem, const Target& target, const Config& config) {
  KernelLayouts layouts{planFragments(TargetedProblem(problem, target), config).layouts};
  TileLayout& b = layouts.fragments[1];
  b = {b.unit.transposed(), b.shape.transposed()};
  return layouts;
}

} // namespace gs
