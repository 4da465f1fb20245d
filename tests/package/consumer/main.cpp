#include <gemmscope.h>

#include <iostream>

int main() try {
  auto program = gs::Program::read(gs::sourceOf(gs::parseGemm("512x512x512", "f16,f16,f32")));
  gs::Setup setup{.target = gs::findTarget("mi300x")};

  gs::Analysis analysis = gs::analyze(program, {setup});
  const gs::Cell& cell = analysis.cells[0][0];
  std::cout << (cell.plan ? gs::nameOf(cell.plan->verdict) : cell.refusal) << '\n';

  gs::Lowering lowering = gs::lower(program, {.op = 0, .setup = setup});
  std::cout << lowering.binary.size() << " bytes of " << lowering.binaryFormat << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
