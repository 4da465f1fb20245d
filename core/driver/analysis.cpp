#include "driver/analysis.h"

#include "support/parallel.h"

namespace gs {
namespace {

/// Below this, starting threads costs more than it saves.
constexpr size_t parallelCells = 256;

Cell planCell(const Program& program, int op, const Setup& setup) {
  try {
    return {.plan = plan(program.ops[op].problemFor(*setup.target.arch), setup.target,
                         program.settingsFor(op, setup.target, setup.settings))};
  } catch (const Error& error) {
    return {.refusal = error.what()};
  }
}

FunctionVerdict functionVerdict(const Analysis& analysis, std::span<const size_t> ops,
                                size_t setup) {
  using Answer = FunctionVerdict::Answer;
  const Setup& given = analysis.setups[setup];
  FunctionVerdict verdict{.answer = Answer::Yes,
                          .subgroupSize = given.settings.subgroupSize.value_or(
                              given.target.arch->subgroupSizes.front())};
  for (size_t op : ops) {
    const std::optional<Plan>& plan = analysis.cells[op][setup].plan;
    if (plan && plan->config.intrinsic) {
      verdict.subgroupSize = plan->config.subgroupSize;
    } else if (!plan || !plan->fix || (verdict.fix && verdict.fix != plan->fix)) {
      verdict.answer = Answer::No;
    } else {
      verdict.fix = plan->fix;
      verdict.answer = std::max(verdict.answer, Answer::Maybe);
    }
  }
  if (verdict.answer == Answer::No)
    verdict.fix.reset();
  return verdict;
}

} // namespace

std::string_view nameOf(FunctionVerdict::Answer answer) {
  return std::array{"yes", "maybe", "no"}[static_cast<int>(answer)];
}

Analysis analyze(std::shared_ptr<const Program> program, std::vector<Setup> setups,
                 const std::stop_token& stop) {
  Analysis analysis{.program = std::move(program), .setups = std::move(setups)};
  const std::vector<Op>& ops = analysis.program->ops;
  analysis.cells.resize(ops.size());
  auto planOp = [&](size_t op) {
    for (const Setup& setup : analysis.setups)
      if (!stop.stop_requested())
        analysis.cells[op].push_back(planCell(*analysis.program, static_cast<int>(op), setup));
  };
  if (ops.size() * analysis.setups.size() >= parallelCells)
    parallelFor(std::ssize(ops), planOp);
  else
    for (size_t op = 0; op < ops.size(); ++op)
      planOp(op);
  throwIfStopped(stop);

  std::map<std::string_view, size_t> functionIndex;
  std::vector<std::vector<size_t>> members;
  for (size_t op = 0; op < ops.size(); ++op) {
    auto [entry, isNew] = functionIndex.try_emplace(ops[op].function, members.size());
    if (isNew) {
      analysis.functions.push_back({.name = ops[op].function});
      members.emplace_back();
    }
    members[entry->second].push_back(op);
  }
  for (size_t function = 0; function < members.size(); ++function)
    for (size_t setup = 0; setup < analysis.setups.size(); ++setup)
      analysis.functions[function].verdicts.push_back(
          functionVerdict(analysis, members[function], setup));
  return analysis;
}

} // namespace gs
