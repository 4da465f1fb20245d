#include "import/recognition/loop_order.h"

#include "import/recognition/loop_nest.h"

namespace gs {
namespace {

bool uses(const Operand& operand, size_t loop) {
  return std::ranges::any_of(operand.sources, [&](const Access& access) {
    return std::ranges::any_of(access.dimensions, [&](const IndexedDimension& dimension) {
      return dimension.coefficients[loop] != 0;
    });
  });
}

/// How far one step of the loop moves in memory.
double distance(const Access& access, size_t loop) {
  double sum = 0;
  for (const IndexedDimension& dimension : access.dimensions)
    sum += static_cast<double>(dimension.coefficients[loop]) * roughly(dimension.stride);
  return sum == 0 ? HUGE_VAL : std::abs(sum);
}

/// The access whose order the loops of a role follow: the first that is contiguous in one of them.
const Access& leaderOf(const Problem& problem, Role role) {
  const Access* first = &(role == Role::N ? problem.b : problem.a).sources.front();
  const Access* second = role == Role::K ? &problem.b.sources.front() : &problem.result;
  for (const Access* access : {first, second})
    for (size_t i = 0; i < problem.loops.size(); ++i)
      if (problem.loops[i].role == role && problem.loops[i].size != Size() &&
          distance(*access, i) == 1)
        return *access;
  return *first;
}

void selectLoops(Problem& problem, std::span<const size_t> order) {
  auto select = [&]<typename T>(std::vector<T>& values) {
    std::vector<T> selected;
    for (size_t i : order)
      selected.push_back(values[i]);
    values = std::move(selected);
  };
  select(problem.loops);
  for (Access* access : accessesOf(problem))
    for (IndexedDimension& dimension : access->dimensions)
      select(dimension.coefficients);
}

/// One step of a loop over the unguarded dimensions, if that is a single product.
std::optional<Size> unguardedStep(const Access& access, size_t loop) {
  Size step(0);
  for (const IndexedDimension& dimension : access.dimensions) {
    if (dimension.guarded || dimension.coefficients[loop] == 0)
      continue;
    if (step.factor != 0 && step.symbols != dimension.stride.symbols)
      return std::nullopt;
    step = {step.factor + dimension.stride.factor * dimension.coefficients[loop],
            dimension.stride.symbols};
  }
  return step;
}

bool continues(const Size& outerStep, const Size& innerStep, const Size& innerSize) {
  return innerStep.factor == 0 ? outerStep.factor == 0 : outerStep == innerStep * innerSize;
}

bool walksAsOne(const Access& access, size_t outer, const Size& innerSize) {
  for (const IndexedDimension& dimension : access.dimensions)
    if (dimension.guarded &&
        !continues(dimension.coefficients[outer], dimension.coefficients[outer + 1], innerSize))
      return false;
  auto outerStep = unguardedStep(access, outer), innerStep = unguardedStep(access, outer + 1);
  return outerStep && innerStep && continues(*outerStep, *innerStep, innerSize);
}

void merge(Problem& problem, size_t outer) {
  Size outerSize = problem.loops[outer].size;
  problem.loops[outer + 1].size = outerSize * problem.loops[outer + 1].size;
  problem.loops.erase(problem.loops.begin() + outer);
  for (Access* access : accessesOf(problem)) {
    for (IndexedDimension& dimension : access->dimensions) {
      dimension.coefficients.erase(dimension.coefficients.begin() + outer);
      if (dimension.guarded || dimension.coefficients[outer] == 0)
        continue;
      auto range = rangeOf(dimension.coefficients, dimension.constant, problem.loops);
      dimension.extent = range ? Size(range->high + 1) : dimension.extent * outerSize;
    }
  }
}

void foldFixedDimensions(Access& access) {
  std::erase_if(access.dimensions, [&](const IndexedDimension& dimension) {
    if (dimension.guarded || (dimension.constant != 0 && !dimension.stride.isStatic()) ||
        std::ranges::any_of(dimension.coefficients, [](int64_t c) { return c != 0; }))
      return false;
    access.offset += dimension.constant * dimension.stride.factor;
    return true;
  });
}

} // namespace

double roughly(const Size& size) {
  constexpr double largeSize = 1024;
  return static_cast<double>(size.factor) * std::pow(largeSize, size.symbols.size());
}

std::vector<Access*> accessesOf(Problem& problem) {
  std::vector<Access*> accesses;
  for (auto* list : {&problem.a.sources, &problem.b.sources, &problem.epilogueSources})
    for (Access& access : *list)
      accesses.push_back(&access);
  accesses.push_back(&problem.result);
  return accesses;
}

void arrangeLoops(Problem& problem) {
  std::vector<size_t> order;
  for (size_t i = 0; i < problem.loops.size(); ++i) {
    Loop& loop = problem.loops[i];
    bool inA = uses(problem.a, i), inB = uses(problem.b, i);
    if (loop.role != Role::K && inA != inB)
      loop.role = inA ? Role::M : Role::N;
    if (loop.size != Size())
      order.push_back(i);
  }
  std::ranges::sort(order, {}, [&](size_t i) {
    Role role = problem.loops[i].role;
    return std::tuple(role, -distance(leaderOf(problem, role), i), i);
  });
  selectLoops(problem, order);

  for (size_t inner = problem.loops.size(); inner-- > 1;) {
    const Loop& loop = problem.loops[inner];
    if (problem.loops[inner - 1].role == loop.role &&
        std::ranges::all_of(accessesOf(problem), [&](const Access* access) {
          return walksAsOne(*access, inner - 1, loop.size);
        }))
      merge(problem, inner - 1);
  }
  for (Access* access : accessesOf(problem))
    foldFixedDimensions(*access);
}

} // namespace gs
