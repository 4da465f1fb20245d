#pragma once

#include "driver/lowering.h"

namespace gs {

inline const Syntax& assemblySyntaxOf(std::string_view target) {
  auto program = Program::read(sourceOf(parseGemm("16x16x16", "f16,f16,f32")));
  LowerRequest request{.setup = {findTarget(target)}, .last = Stage::Isa, .listings = {Stage::Isa}};
  return *lower(program, request).listing(Stage::Isa)->syntax;
}

} // namespace gs
