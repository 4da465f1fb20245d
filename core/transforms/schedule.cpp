#include "transforms/schedule.h"

#include "backend/backend.h"
#include "plan/resources.h"

namespace gs {
namespace {

/// Oriented like the result, so that one layout suits both.
Buffer partialSums(const TargetedProblem& work, const Config& config) {
  const Problem& problem = work.problem;
  Size major = problem.size(Role::M), minor = problem.size(Role::N);
  if (!work.runs[2].alongCols)
    std::swap(major, minor);
  std::string name = "partial_sums";
  while (std::ranges::count(problem.buffers, name, &Buffer::name))
    name += '_';
  return Buffer::dense(name, Buffer::Use::Workspace, problem.accumulator,
                       {problem.size(Role::Batch) * config.splitK, major, minor});
}

std::string identifierFrom(std::string_view name) {
  constexpr size_t longest = 64;
  std::string identifier(name.substr(0, longest));
  std::ranges::replace_if(identifier, [](char letter) { return !llvm::isAlnum(letter); }, '_');
  return identifier.empty() || !llvm::isAlpha(identifier.front()) ? "gs" + identifier : identifier;
}

} // namespace

LaunchPlan launchPlanOf(const TargetedProblem& work, const Config& config, std::string_view name) {
  const Problem& problem = work.problem;
  LaunchPlan launch{.buffers = problem.buffers, .symbolCount = problem.symbolCount};
  bool usesWorkspace = config.splitK > 1 && !work.splitsAtomically();
  if (usesWorkspace)
    launch.buffers.push_back(partialSums(work, config));
  else if (config.splitK > 1)
    launch.cleared.push_back(problem.result.buffer);

  KernelLaunch gemm{.symbol = identifierFrom(name) + "_kernel",
                    .buffers = std::vector<int>(launch.buffers.size()),
                    .threads = config.threads()};
  std::iota(gemm.buffers.begin(), gemm.buffers.end(), 0);
  gemm.grid[0].factors = {{problem.size(Role::Batch)},
                          {problem.size(Role::M), config.workgroup.m},
                          {problem.size(Role::N), config.workgroup.n}};
  KernelLaunch finish = gemm;
  finish.symbol = identifierFrom(name) + "_finish";
  finish.job = KernelLaunch::Job::Finish;

  gemm.grid[1].factors = {{config.splitK}};
  gemm.sharedBytes = resourcesOf(work, config).sharedBytes;
  if (gemm.sharedBytes > makeBackend(work.arch)->mostStaticSharedBytes())
    gemm.dynamicSharedBytes = gemm.sharedBytes;
  launch.kernels.push_back(std::move(gemm));
  if (usesWorkspace)
    launch.kernels.push_back(std::move(finish));
  return launch;
}

View partialSumsView(const TargetedProblem& work, const Config& config) {
  Buffer buffer = partialSums(work, config);
  std::array axes{View::Batch, View::Rows, View::Cols};
  if (!work.runs[2].alongCols)
    std::swap(axes[1], axes[2]);
  View view{.type = buffer.type};
  for (size_t i = 0; i < axes.size(); ++i) {
    view.axes[axes[i]] = {buffer.shape[i]};
    view.dimensions.push_back(
        {.coefficients = {0, 0, 0}, .extent = buffer.shape[i], .stride = buffer.strides[i]});
    view.dimensions.back().coefficients[axes[i]] = 1;
  }
  return view;
}

} // namespace gs
