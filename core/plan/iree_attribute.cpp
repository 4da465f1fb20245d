#include "plan/fragments.h"
#include "plan/kernel_layouts.h"

#include <fmt/format.h>

#include <regex>

namespace gs {

std::optional<std::string> ireeAttribute(const Problem& problem, const Target& target,
                                         const Config& config) {
  TargetedProblem work(problem, target);
  const Intrinsic* intrinsic = config.intrinsic;
  // IREE's lists follow the op's own loops, and it makes ops of its own of the rest.
  bool hasPlainLoops =
      std::ranges::all_of(work.views[0].axes, [](auto& loops) { return loops.size() <= 1; }) &&
      work.views[1].axes[View::Rows].size() <= 1;
  if (work.arch.ireeNames.empty() || !hasPlainLoops || problem.kind != Problem::Kind::Matmul ||
      config.splitK > 1 || config.dataTiling || config.copy == CopyKind::Tma)
    return std::nullopt;

  auto list = [&](int batch, int m, int n, int k) {
    bool isBatched = !work.views[0].axes[View::Batch].empty();
    return fmt::format("[{}{}, {}, {}]", isBatched ? fmt::format("{}, ", batch) : "", m, n, k);
  };
  auto [m, n, k] = config.workgroup;
  std::map<std::string, std::string> fields{{"workgroup", list(1, m, n, 0)}};
  int subgroupM = m / config.subgroups.m, subgroupN = n / config.subgroups.n;
  if (intrinsic) {
    std::smatch match;
    if (!std::regex_match(intrinsic->name, match, std::regex(work.arch.ireeNames)))
      return std::nullopt;
    fields["mma_kind"] =
        fmt::format("#iree_gpu.mma_layout<{}>", match.format(work.arch.ireeSpelling));
    // These two count instructions, not elements.
    fields["subgroup"] = list(0, subgroupM / intrinsic->m, subgroupN / intrinsic->n, 0);
    fields["reduction"] = list(0, 0, 0, k / intrinsic->k);
    if (work.isDynamic || work.m % m || work.n % n || work.k % k)
      fields["padding"] = list(1, m, n, k);
  } else {
    FmaShape shape = fmaShape(work, config);
    if (shape.lanes[2] > 1)
      return std::nullopt;
    fields["thread"] = list(1, subgroupM / shape.lanes[0], subgroupN / shape.lanes[1], 0);
    fields["reduction"] = list(0, 0, 0, k);
  }

  std::vector<int> promoted;
  std::vector<std::string_view> copies;
  for (int operand = 0; operand < 3; ++operand)
    if (config.promote[operand]) {
      promoted.push_back(operand);
      copies.emplace_back(operand < 2 ? "#iree_gpu.use_global_load_dma"
                                      : "#iree_gpu.derived_thread_config");
    }
  if (!promoted.empty())
    fields["promote_operands"] = fmt::format("[{}]", fmt::join(promoted, ", "));
  if (config.copy == CopyKind::Direct && work.arch.directLoads.laneLinear)
    fields["promotion_types"] = fmt::format("[{}]", fmt::join(copies, ", "));

  std::vector<std::string> entries;
  for (auto& [key, value] : fields)
    entries.push_back(key + " = " + value);
  return fmt::format("#iree_gpu.lowering_config<{{{}}}>", fmt::join(entries, ", "));
}

} // namespace gs
