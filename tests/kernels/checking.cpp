#include "checking.h"

#include "support/text.h"

namespace gs::test {

std::shared_ptr<const Program> programOf(const Workload& workload) {
  return Program::read(sourceOf(workload));
}

std::shared_ptr<const Program> gemmProgram(std::string_view sizes, std::string_view types,
                                           std::string_view trans, std::string_view batch) {
  return programOf(parseGemm(sizes, types, trans, batch));
}

gs::Setup setupOf(std::string_view arch, std::string_view settings) {
  gs::Setup setup{findTarget(arch)};
  for (std::string_view assignment : split(settings, " "))
    if (!assignment.empty())
      setup.settings.set(assignment);
  return setup;
}

Lowering compile(const std::shared_ptr<const Program>& program, const gs::Setup& setup, int op) {
  return lower(program, {.op = op, .setup = setup, .listings = {Stage::Llvm, Stage::Isa}});
}

testing::AssertionResult runsRight(const Lowering& lowering, const RunOptions& options) {
  RunResult result = run(lowering, options);
  if (result.passed())
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << (result.findings.empty() ? "wrong result" : result.findings.front().message) << " on "
         << lowering.request.setup.target.name() << " with "
         << fmt::format("{}\n",
                        fmt::join(Settings::pinning(lowering.plan.config).assignments(), " "))
         << lowering.program->source.text;
}

testing::AssertionResult runsRight(const std::shared_ptr<const Program>& program,
                                   const gs::Setup& setup, const RunOptions& options) {
  return runsRight(lower(program, {.setup = setup, .last = Stage::Llvm, .listings = {Stage::Llvm}}),
                   options);
}

std::string refusalOf(const std::shared_ptr<const Program>& program, const gs::Setup& setup) {
  return analyze(program, {setup}).cells[0][0].refusal;
}

Plan planOf(const std::shared_ptr<const Program>& program, const gs::Setup& setup) {
  const Op& op = program->ops.at(0);
  return plan(op.problemFor(*setup.target.arch), setup.target, setup.settings);
}

} // namespace gs::test
