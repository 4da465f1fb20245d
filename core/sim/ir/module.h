#pragma once

#include "sim/engine/program.h"
#include "target/target.h"

#include <map>

namespace gs::sim {

struct DecodedModule {
  std::vector<Program> kernels;
  std::map<int, std::string> sources; ///< debug locations, by line of the text
};

DecodedModule decodeModule(std::string_view llvmIr, const Architecture& arch);

} // namespace gs::sim
