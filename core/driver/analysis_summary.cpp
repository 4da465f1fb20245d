#include "driver/analysis_summary.h"

namespace gs {

OpSizes sizesOf(const Op& op) {
  if (op.tile)
    return {};
  if (const auto* gemm = op.workload ? std::get_if<GemmSpec>(&*op.workload) : nullptr)
    return {gemm->batch, gemm->m, gemm->n, gemm->k};
  auto size = [&](Role role) { return op.problem.size(role).known(); };
  return {size(Role::Batch), size(Role::M), size(Role::N), size(Role::K)};
}

std::string describeSizes(const Op& op) {
  if (op.tile)
    return fmt::format("tile {}x{}x{}", op.tile->m, op.tile->n, op.tile->k);
  auto text = [](std::optional<int64_t> size) { return size ? std::to_string(*size) : "?"; };
  auto [batch, m, n, k] = sizesOf(op);
  return fmt::format("{}{}x{}x{}", batch == 1 ? "" : text(batch) + "x", text(m), text(n), text(k));
}

std::array<std::string_view, 3> typeNamesOf(const Op& op, const Architecture* arch) {
  auto typesOf = [](const Problem& problem) {
    return std::array{problem.a.type, problem.b.type, problem.storedType(problem.result)};
  };
  std::array types = typesOf(arch ? op.problemFor(*arch) : op.problem);
  auto name = [&](size_t i) {
    if (arch || !op.fnuzProblem || typesOf(*op.fnuzProblem)[i] == types[i])
      return nameOf(types[i]);
    return std::string_view(types[i] == ElementType::F8E5M2 ? "bf8" : "fp8");
  };
  return {name(0), name(1), name(2)};
}

std::string describeTypes(const Op& op, const Architecture* arch) {
  auto [a, b, result] = typeNamesOf(op, arch);
  return fmt::format("{} x {} -> {}", a, b, result);
}

std::string shortName(const Intrinsic* intrinsic) {
  if (!intrinsic)
    return "-";
  return fmt::format("{} {}x{}x{}", intrinsic->family, intrinsic->m, intrinsic->n, intrinsic->k);
}

std::string describeTime(double microseconds) {
  if (microseconds >= 999500)
    return fmt::format("{:.2f} s", microseconds / 1e6);
  return microseconds >= 999.5 ? fmt::format("{:.3g} ms", microseconds / 1e3)
                               : fmt::format("{:.3g} us", microseconds);
}

std::string describeConfig(const Config& config) {
  std::vector<std::string> assignments;
  for (const auto& [key, value] : describe(config))
    if (key != "intrinsic" && key != "subgroup_size" && value != "false" && value != "xor" &&
        (key != "split_k" || config.splitK != 1) && (key != "cluster" || value != "1x1"))
      assignments.push_back(key + "=" + value);
  return fmt::to_string(fmt::join(assignments, " "));
}

std::string describe(const Recorded& recorded) {
  std::string text = recorded.tool + (recorded.arch.empty() ? "" : " for " + recorded.arch);
  for (const auto& fact : recorded.facts)
    text += fmt::format("{} {} = {}", &fact == recorded.facts.data() ? ":" : ",", fact.first,
                        fact.second);
  return text;
}

std::optional<Verdict> verdictOf(const Analysis& analysis, size_t op, size_t setup) {
  if (const std::optional<Plan>& plan = analysis.cells[op][setup].plan)
    return plan->verdict;
  if (analysis.setups[setup].settings == Settings() && !analysis.program->ops[op].usesRecorded)
    return Verdict::None;
  return std::nullopt;
}

std::string reasonOf(const Analysis& analysis, size_t op, size_t setup) {
  const Cell& cell = analysis.cells[op][setup];
  const Op& own = analysis.program->ops[op];
  std::string reason = cell.plan ? cell.plan->reason : cell.refusal;
  if (own.fnuzProblem) {
    const Architecture* arch = analysis.setups[setup].target.arch;
    reason += fmt::format("; the log's fp8 is assumed to be {} here ({})",
                          &own.problemFor(*arch) == &own.problem ? "OCP" : "FNUZ",
                          describeTypes(own, arch));
  }
  return reason;
}

std::vector<Shares> sharesOf(const Analysis& analysis) {
  const std::vector<Op>& ops = analysis.program->ops;
  std::vector<Shares> all(analysis.setups.size());
  for (size_t setup = 0; setup < all.size(); ++setup) {
    Shares& shares = all[setup];
    shares.timeByOp.resize(ops.size());
    double flops = 0;
    for (size_t op = 0; op < ops.size(); ++op) {
      const std::optional<Plan>& plan = analysis.cells[op][setup].plan;
      std::optional<Verdict> answer = verdictOf(analysis, op, setup);
      if (!answer)
        continue;
      auto verdict = static_cast<size_t>(*answer);
      ++shares.opsByVerdict[verdict];
      if (!plan || ops[op].tile || plan->estimate.assumesSizes)
        continue;
      auto calls = static_cast<double>(ops[op].calls);
      shares.timeByOp[op] = calls * plan->estimate.microseconds;
      shares.timeByVerdict[verdict] += *shares.timeByOp[op];
      shares.microseconds += *shares.timeByOp[op];
      shares.flopsByVerdict[verdict] += calls * plan->estimate.flops;
      flops += calls * plan->estimate.flops;
    }
    if (shares.microseconds == 0)
      continue;
    for (std::optional<double>& time : shares.timeByOp)
      if (time)
        *time /= shares.microseconds;
    for (double& time : shares.timeByVerdict)
      time /= shares.microseconds;
    for (double& own : shares.flopsByVerdict)
      own /= flops;
  }
  return all;
}

std::vector<size_t> rankOps(std::span<const Shares> shares) {
  std::vector<double> totals(shares.empty() ? 0 : shares.front().timeByOp.size());
  for (const Shares& own : shares)
    for (size_t op = 0; op < totals.size(); ++op)
      totals[op] += own.timeByOp[op].value_or(0);
  std::vector<size_t> order(totals.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t op) { return std::pair(-totals[op], op); });
  return order;
}

} // namespace gs
