#pragma once

#include "driver/program.h"
#include "plan/plan.h"

namespace gs {

/// A target with the user's settings for it.
struct Setup {
  Target target;
  Settings settings;
  bool operator==(const Setup&) const = default;
};

/// A plan, or why the settings are refused.
struct Cell {
  std::optional<Plan> plan;
  std::string refusal;
};

struct FunctionVerdict {
  enum class Answer { Yes, Maybe, No };
  Answer answer = Answer::No;
  int subgroupSize = 0;
  std::optional<std::string> fix; ///< KEY=VALUE, for Maybe
};
std::string_view nameOf(FunctionVerdict::Answer answer);

struct FunctionAnalysis {
  std::string name;
  std::vector<FunctionVerdict> verdicts; ///< by setup
};

struct Analysis {
  std::shared_ptr<const Program> program;
  std::vector<Setup> setups;
  std::vector<std::vector<Cell>> cells; ///< by op, then by setup
  std::vector<FunctionAnalysis> functions;
};

/// Plans every op for every setup. Compiles nothing.
Analysis analyze(std::shared_ptr<const Program> program, std::vector<Setup> setups,
                 const std::stop_token& stop = {});

} // namespace gs
