#include "plan/targeted_problem.h"

#include "plan/tile_addressing.h"
#include "support/error.h"

#include <limits>

namespace gs {
namespace {

double assumed(const Size& size) {
  auto value = static_cast<double>(size.factor);
  for (size_t i = 0; i < size.symbols.size(); ++i)
    value *= TargetedProblem::assumedSize;
  return value;
}

int64_t extentOf(const Problem& problem, Role role, std::string_view name) {
  // Kernels count rows and columns in 32 bits, up to a few tiles past the end.
  constexpr int64_t limit = std::numeric_limits<int32_t>::max() - (1 << 20);
  Size size = problem.size(role);
  if (size.factor > limit)
    badInput("{} is {}, and the limit is {}", name, size.factor, limit);
  return static_cast<int64_t>(std::min<double>(assumed(size), limit));
}

double footprint(const Problem& problem, const Access& access) {
  double stored = 1, visited = 1;
  for (const IndexedDimension& dimension : access.dimensions)
    stored *= assumed(dimension.extent);
  for (size_t loop = 0; loop < problem.loops.size(); ++loop)
    if (std::ranges::any_of(access.dimensions, [&](auto& d) { return d.coefficients[loop] != 0; }))
      visited *= assumed(problem.loops[loop].size);
  return std::min(stored, visited) * bytesOf(problem.storedType(access));
}

bool canAddAtomically(const Problem& problem, const Architecture& arch) {
  const Buffer& result = problem.buffers[problem.result.buffer];
  // The launch clears the whole buffer first, which must lose nothing that the op leaves alone.
  Size elements;
  for (const Size& size : result.shape)
    elements = elements * size;
  bool isWhole =
      result == Buffer::dense(result.name, Buffer::Use::Output, result.type, result.shape) &&
      elements == problem.size(Role::Batch) * problem.size(Role::M) * problem.size(Role::N);
  return isWhole && problem.epilogue.empty() && result.type == problem.accumulator &&
         arch.hasAtomicAdd(result.type);
}

} // namespace

TargetedProblem::TargetedProblem(const Problem& problem, const Target& target)
    : problem(problem), target(target), arch(*target.arch), device(*target.device),
      batch(extentOf(problem, Role::Batch, "the batch")), m(extentOf(problem, Role::M, "M")),
      n(extentOf(problem, Role::N, "N")), k(extentOf(problem, Role::K, "K")),
      staticM(problem.size(Role::M).isStatic()), staticN(problem.size(Role::N).isStatic()),
      staticK(problem.size(Role::K).isStatic()), addsAtomically(canAddAtomically(problem, arch)) {
  isDynamic = std::ranges::any_of(problem.loops, [](auto& loop) { return !loop.size.isStatic(); });
  for (int i = 0; i < 3; ++i) {
    views[i] = viewOf(problem, i);
    runs[i] = contiguousRun(views[i]);
    isAddressable[i] = !arch.tileCopies.mnemonic.empty() && tileAddressing(arch, views[i]);
    for (const Access& source : i < 2 ? operand(i).sources : problem.epilogueSources)
      footprintBytes[i] += footprint(problem, source);
  }
  footprintBytes[2] += footprint(problem, problem.result);
}

std::string_view operandName(int operand) {
  return std::array{"A", "B", "the result"}[operand];
}

Coord tileOf(const Config& config, int operand) {
  const TileShape& tile = config.workgroup;
  return {operand == 1 ? tile.n : tile.m, operand == 2 ? tile.n : tile.k};
}

ElementType workingType(const Problem& problem, const Config& config, int operand) {
  if (!config.intrinsic)
    return problem.accumulator;
  ElementType type =
      std::array{config.intrinsic->a, config.intrinsic->b, config.intrinsic->c}[operand];
  return type == ElementType::TF32 ? ElementType::F32 : type;
}

bool isShifted(const Problem& problem, const Config& config, int operand) {
  return (operand == 0 ? problem.a : problem.b).type == ElementType::U8 &&
         workingType(problem, config, operand) == ElementType::I8;
}

} // namespace gs
