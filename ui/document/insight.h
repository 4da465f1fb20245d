#pragma once

#include "document/workspace.h"
#include "plan/kernel_layouts.h"

namespace gs::ui {

/// A value that a config key could be given.
struct Choice {
  std::string value;
  std::string refusal; ///< empty if it works with the other settings
};

/// A config's shared-memory accesses under one kind of swizzle.
struct SwizzleCase {
  Swizzle swizzle = Swizzle::None;
  std::vector<SharedAccess> accesses;
};

/// All that the planner can say about one op in one column, without compiling.
struct Insight {
  std::shared_ptr<const Program> program;
  int opIndex = 0;
  Column column;
  Cell cell;
  std::map<std::string, std::vector<Choice>> choices; ///< by key

  // Only with a plan:
  std::vector<Candidate> candidates;
  std::vector<Promotion> promotion;
  std::array<SwizzleCase, 2> swizzles; ///< the config's, and what it is worth comparing with
  KernelLayouts layouts;
  std::optional<std::string> ireeAttribute;

  const Op& op() const { return program->ops[opIndex]; }
  const Architecture& arch() const { return *column.setup.target.arch; }
  const Problem& problem() const { return op().problemFor(arch()); }
  const Config& config() const { return cell.plan->config; }
};

Insight gatherInsight(std::shared_ptr<const Program> program, int op, Column column, Cell cell,
                      const std::stop_token& stop);

} // namespace gs::ui
