// gemmscope's side of the compile-time comparison: a warm process that compiles one GEMM, from its
// sizes to its binary, for each line of standard input. peers/triton_worker.py is its counterpart.

#include "cpu_time.h"
#include "driver/lowering.h"

#include <iostream>

using namespace gs;

namespace {

std::string crossed(const nlohmann::json& sizes) {
  return fmt::format("{}", fmt::join(sizes.get<std::vector<int>>(), "x"));
}

nlohmann::json compile(const nlohmann::json& request) {
  double start = cpuMilliseconds();
  Setup setup{findTarget(request["arch"].get<std::string>())};
  setup.settings.set("workgroup=" + crossed(request["tile"]));
  Source source = sourceOf(parseGemm(crossed(request["size"]), "f16,f16,f32", "nt"));
  Lowering lowering = lower(Program::read(source), {.setup = setup, .listings = {Stage::Isa}});
  return {{"cpu_ms", cpuMilliseconds() - start},
          {"format", lowering.binaryFormat},
          {"assembly", lowering.listing(Stage::Isa)->text}};
}

} // namespace

int main() {
  for (std::string line; std::getline(std::cin, line); std::cout.flush()) {
    try {
      std::cout << compile(nlohmann::json::parse(line)) << '\n';
    } catch (const std::exception& error) {
      std::cout << nlohmann::json{{"error", error.what()}} << '\n';
    }
  }
}
