#include "driver/device_blas.h"

#include <map>

namespace gs {
namespace {

/// The elements between neighbours along each role. A role of size 1 has no entry.
using Steps = std::map<Role, int64_t>;

/// Nothing if the access is guarded, or if the loops of one role do not merge into one stride.
std::optional<Steps> stepsOf(const Problem& problem, const Access& access,
                             std::span<const int64_t> symbolValues) {
  if (std::ranges::any_of(access.dimensions, [](const IndexedDimension& dimension) {
        return dimension.guarded || dimension.constant != 0;
      }))
    return std::nullopt;
  Steps steps, next;
  for (size_t loop = problem.loops.size(); loop-- > 0;) {
    const auto& [role, size] = problem.loops[loop];
    if (size.evaluate(symbolValues) == 1)
      continue;
    int64_t step = 0;
    for (const IndexedDimension& dimension : access.dimensions)
      step += dimension.coefficients[loop] * dimension.stride.evaluate(symbolValues);
    if (step < 0 || (!steps.try_emplace(role, step).second && next[role] != step))
      return std::nullopt;
    next[role] = step * size.evaluate(symbolValues);
  }
  return steps;
}

std::optional<BlasProblem::Matrix> matrixOf(const Problem& problem, const Access& access, Role rows,
                                            Role cols, std::span<const int64_t> symbolValues) {
  std::optional<Steps> steps = stepsOf(problem, access, symbolValues);
  if (!steps)
    return std::nullopt;
  for (const bool transposed : {false, true}) {
    const Role outer = transposed ? cols : rows, inner = transposed ? rows : cols;
    const int64_t length = problem.size(inner).evaluate(symbolValues);
    const int64_t leading = steps->contains(outer) ? steps->at(outer) : length;
    if ((length == 1 || steps->at(inner) == 1) && leading >= length)
      return BlasProblem::Matrix{access.buffer, transposed, access.offset, leading,
                                 (*steps)[Role::Batch]};
  }
  return std::nullopt;
}

/// Gives the library the epilogue if all of it is a bias per column and then ReLU or GELU.
bool takeEpilogue(const Problem& problem, std::span<const int64_t> symbolValues,
                  BlasProblem& blas) {
  std::vector<std::string> steps = problem.epilogue;
  std::erase_if(steps, [](const std::string& step) {
    return step.starts_with("truncate to ") || step.starts_with("convert to ");
  });
  BlasProblem fused = blas;
  std::span<const std::string> left = steps;
  if (!left.empty() && (left.front() == "bias" || left.front() == "add") &&
      problem.epilogueSources.size() == 1) {
    const Access& bias = problem.epilogueSources.front();
    std::optional<Steps> along = stepsOf(problem, bias, symbolValues);
    if (!along || bias.offset != 0 || !std::ranges::all_of(*along, [](const auto& entry) {
          return entry.second == (entry.first == Role::N ? 1 : 0);
        }))
      return false;
    fused.bias = bias.buffer;
    left = left.subspan(1);
  }
  if (left.size() == 1 && left.front() == "ReLU")
    fused.activation = BlasProblem::Activation::Relu;
  else if (left.size() == 1 &&
           (left.front() == "activation with tanh" || left.front() == "activation with erf"))
    fused.activation = BlasProblem::Activation::Gelu;
  else if (!left.empty())
    return false;
  blas = fused;
  return true;
}

} // namespace

std::optional<BlasProblem> blasProblemOf(const Problem& problem,
                                         std::span<const int64_t> symbolValues, bool tf32) {
  using enum Role;
  const auto a = matrixOf(problem, problem.a.sources.front(), M, K, symbolValues);
  const auto b = matrixOf(problem, problem.b.sources.front(), K, N, symbolValues);
  const auto c = matrixOf(problem, problem.result, M, N, symbolValues);
  if (!a || !b || !c || c->transposed || problem.accumulator == ElementType::I64)
    return std::nullopt;
  const bool asTf32 = tf32 && problem.a.type == ElementType::F32;
  BlasProblem blas{.batch = problem.size(Batch).evaluate(symbolValues),
                   .m = problem.size(M).evaluate(symbolValues),
                   .n = problem.size(N).evaluate(symbolValues),
                   .k = problem.size(K).evaluate(symbolValues),
                   .a = *a,
                   .b = *b,
                   .c = *c,
                   .sum = asTf32 ? ElementType::TF32 : problem.accumulator};
  blas.whole = !problem.a.computed && !problem.b.computed && !problem.hasZeroPoints &&
               takeEpilogue(problem, symbolValues, blas);
  return blas;
}

} // namespace gs
