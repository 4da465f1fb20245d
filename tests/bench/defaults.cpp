// Compiles the default kernel of every op in some files, and lists those that spill, are slow to
// compile or, with --run, simulate wrong. --list lists the others too.
//
// usage: bench_defaults [--run] [--list] [--every N] TARGETS FILE...

#include "cpu_time.h"
#include "driver/run.h"
#include "support/text.h"

#include <fmt/format.h>

using namespace gs;

int main(int argc, char** argv) try {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  bool runs = std::erase(arguments, "--run") > 0, listsAll = std::erase(arguments, "--list") > 0;
  int64_t every = 1;
  if (arguments.size() > 1 && arguments[0] == "--every") {
    every = parseInteger(arguments[1]).value_or(1);
    arguments.erase(arguments.begin(), arguments.begin() + 2);
  }
  if (arguments.size() < 2)
    badInput("usage: bench_defaults [--run] [--list] [--every N] TARGETS FILE...");

  int64_t cell = 0, kernels = 0, spilling = 0, wrong = 0, failed = 0;
  double slowest = 0, total = 0;
  for (const std::string& file : std::span(arguments).subspan(1)) {
    std::shared_ptr<const Program> program = Program::readFile(file);
    for (const Target& target : findTargets(arguments[0]))
      for (int op = 0; op < program->ops.size(); ++op) {
        if (cell++ % every != 0)
          continue;
        double start = cpuMilliseconds();
        std::string name = fmt::format(
            "{} op {} on {}", std::filesystem::path(file).filename().string(), op, target.name());
        Lowering lowering;
        try {
          lowering = lower(program, {.op = op, .setup = {target}, .listings = {Stage::Llvm}});
        } catch (const Error& error) {
          fmt::print("{}: FAILED, {}\n", name, error.what());
          ++failed;
          continue;
        }
        double milliseconds = cpuMilliseconds() - start;
        const KernelResources& resources =
            *std::ranges::max_element(lowering.resources, {}, &KernelResources::registers);
        bool spills = std::ranges::any_of(lowering.resources, [](auto& r) { return r.spills > 0; });
        bool isWrong = runs && !run(lowering, {}).passed();
        ++kernels, spilling += spills, wrong += isWrong;
        total += milliseconds;
        slowest = std::max(slowest, milliseconds);
        if (listsAll || spills || isWrong || milliseconds > 1000)
          fmt::print("{}: {}{} registers (estimated {}), {} spills, {:.0f} ms, {}\n", name,
                     isWrong ? "WRONG, " : "", resources.registers.value_or(0),
                     lowering.plan.estimate.registersPerLane, resources.spills.value_or(0),
                     milliseconds,
                     fmt::join(Settings::pinning(lowering.plan.config).assignments(), " "));
        std::fflush(stdout);
      }
  }
  fmt::print(
      "{} kernels: {} spill, {}; compiled in {:.0f} ms of CPU on average, {:.0f} ms at most\n",
      kernels, spilling, runs ? fmt::format("{} wrong", wrong) : "not run", total / kernels,
      slowest);
  if (failed)
    fmt::print("{} more failed to compile\n", failed);
  return spilling || wrong || failed;
} catch (const Error& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
