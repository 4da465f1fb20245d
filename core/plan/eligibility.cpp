#include "plan/eligibility.h"

#include "support/text.h"

namespace gs {
namespace {

using enum ElementType;

bool takesAsItIs(ElementType slot, ElementType type) {
  return slot == type || (slot == TF32 && type == F32);
}

bool takes(ElementType slot, ElementType type) {
  return takesAsItIs(slot, type) || convertsExactly(type, slot) || (slot == I8 && type == U8);
}

std::string conversion(int operand, ElementType type, ElementType slot) {
  if (slot == I8 && type == U8)
    return fmt::format("{} is shifted from u8 to i8 and the sum corrected", operandName(operand));
  return fmt::format("{} is widened from {} to {}", operandName(operand), nameOf(type),
                     nameOf(slot));
}

} // namespace

Eligibility eligibilityOf(const Problem& problem, const Intrinsic& intrinsic,
                          const Settings& settings) {
  using Types = Eligibility::Types;
  ElementType a = problem.a.type, b = problem.b.type;
  if (!takes(intrinsic.a, a))
    return {Types::WrongA};
  if (!takes(intrinsic.b, b))
    return {Types::WrongB};
  if (intrinsic.c != problem.accumulator) {
    if (intrinsic.c != problem.declaredSum && intrinsic.c != problem.storedType(problem.result))
      return {Types::WrongSum};
    if (!isFloat(intrinsic.c) || bitsOf(intrinsic.c) > bitsOf(problem.accumulator))
      return {Types::WrongSum};
    if (!settings.intrinsic || lowerCase(*settings.intrinsic) != lowerCase(intrinsic.name))
      return {Types::NarrowSum};
  }
  bool rounds = (intrinsic.a == TF32 && a == F32) || (intrinsic.b == TF32 && b == F32);
  return {takesAsItIs(intrinsic.a, a) && takesAsItIs(intrinsic.b, b) ? Types::Match : Types::Widen,
          rounds && !settings.tf32.value_or(false),
          settings.subgroupSize && *settings.subgroupSize != intrinsic.subgroupSize};
}

std::optional<std::string> enablingFix(const Eligibility& eligibility, const Intrinsic& intrinsic) {
  if (!eligibility.takesTypes() || eligibility.needsTf32 == eligibility.needsSubgroupSize)
    return std::nullopt;
  return eligibility.needsTf32 ? "tf32=true"
                               : fmt::format("subgroup_size={}", intrinsic.subgroupSize);
}

std::string describe(const Eligibility& eligibility, const Problem& problem,
                     const Intrinsic& intrinsic, const Settings& settings) {
  switch (eligibility.types) {
  case Eligibility::Types::WrongA:
    return fmt::format("it takes {} for A, which cannot hold every {}", nameOf(intrinsic.a),
                       nameOf(problem.a.type));
  case Eligibility::Types::WrongB:
    return fmt::format("it takes {} for B, which cannot hold every {}", nameOf(intrinsic.b),
                       nameOf(problem.b.type));
  case Eligibility::Types::WrongSum:
    return fmt::format("it sums in {}, and the op needs {}", nameOf(intrinsic.c),
                       nameOf(problem.accumulator));
  case Eligibility::Types::NarrowSum:
    return fmt::format("it sums in {}, and precision is never lowered unasked",
                       nameOf(intrinsic.c));
  case Eligibility::Types::Match:
  case Eligibility::Types::Widen:
    break;
  }
  std::vector<std::string> parts;
  if (eligibility.needsTf32)
    parts.emplace_back("it rounds f32 to tf32, which needs tf32=true");
  if (eligibility.needsSubgroupSize)
    parts.push_back(fmt::format("it needs subgroups of {} lanes, and subgroup_size is {}",
                                intrinsic.subgroupSize, *settings.subgroupSize));
  if (parts.empty()) {
    if (!takesAsItIs(intrinsic.a, problem.a.type))
      parts.push_back(conversion(0, problem.a.type, intrinsic.a));
    if (!takesAsItIs(intrinsic.b, problem.b.type))
      parts.push_back(conversion(1, problem.b.type, intrinsic.b));
  }
  return fmt::format("{}", fmt::join(parts, ", and "));
}

std::vector<const Intrinsic*> usableIntrinsics(const TargetedProblem& work,
                                               const Settings& settings) {
  std::vector<const Intrinsic*> exact, widened;
  for (const Intrinsic& intrinsic : work.arch.intrinsics)
    if (Eligibility eligibility = eligibilityOf(work.problem, intrinsic, settings);
        eligibility.isUsable())
      (eligibility.types == Eligibility::Types::Match ? exact : widened).push_back(&intrinsic);
  if (!exact.empty() || widened.empty())
    return exact;

  // Of the fastest, those that convert fewest operands; f16 before bf16, as it converts cheaper.
  auto rank = [&](const Intrinsic* intrinsic) {
    return std::tuple(-bitsOf(intrinsic->a),
                      (intrinsic->a == work.problem.a.type) + (intrinsic->b == work.problem.b.type),
                      intrinsic->a != BF16);
  };
  auto best = rank(std::ranges::max(widened, {}, rank));
  std::erase_if(widened, [&](const Intrinsic* intrinsic) { return rank(intrinsic) != best; });
  return widened;
}

} // namespace gs
