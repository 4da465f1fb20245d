// The whole `simulate` process on Triton's 1024^3 kernel, beside a plain loop over the same sizes.

#include "sim/simulator.h"
#include "harness/paths.h"
#include "support/files.h"
#include "support/npy.h"
#include "support/random_tensor.h"

#include <benchmark/benchmark.h>
#include <llvm/Support/Program.h>

#include <chrono>

extern "C" void tripleLoop(const float* a, const float* b, float* c, int size);

namespace gs {
namespace {

constexpr int size = 1024;
const std::filesystem::path kernel = test::sharedPath("kernels/gfx942_f16_nt.ll");

template <typename Work>
double secondsOf(Work work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

float* floatsOf(const Tensor& tensor) {
  return reinterpret_cast<float*>(tensor.bytes().data());
}

/// The two take turns, so that both see the same load on the machine.
void simulateBesideTripleLoop(benchmark::State& state) {
  if (!std::filesystem::exists(kernel))
    return state.SkipWithError("no reference kernels in ../shared");
  TemporaryFolder folder;
  auto operand = [&](const char* name, uint64_t seed) {
    Tensor half(ElementType::F16, Shape{size, size});
    fillRandom(half, RandomValues::forSumsOf(size, seed));
    writeNpy(folder / name, half);
    return half.converted(ElementType::F32);
  };
  Tensor a = operand("a.npy", 1), b = operand("b.npy", 2), c(ElementType::F32, Shape{size, size});
  writeNpy(folder / "c.npy", c);
  const std::vector<std::string> words = {test::programPath("gemmscope"),
                                          "simulate",
                                          kernel,
                                          "--arch=gfx942",
                                          "--grid=64",
                                          "--block=256",
                                          "--shared=32768",
                                          "--arg",
                                          folder / "a.npy",
                                          "--arg",
                                          folder / "b.npy",
                                          "--arg",
                                          folder / "c.npy",
                                          "--arg=null",
                                          "--arg=null",
                                          "--save=2=" + (folder / "out.npy").string()};
  const std::vector<llvm::StringRef> arguments(words.begin(), words.end());

  double loop = 0, wall = 0, cpu = 0;
  for ([[maybe_unused]] auto iteration : state) {
    loop += secondsOf([&] { tripleLoop(floatsOf(a), floatsOf(b), floatsOf(c), size); });
    std::optional<llvm::sys::ProcessStatistics> usage;
    int status = 0;
    double seconds = secondsOf([&] {
      status = llvm::sys::ExecuteAndWait(words[0], arguments, std::nullopt,
                                         {std::nullopt, llvm::StringRef(), std::nullopt}, 0, 0,
                                         nullptr, nullptr, &usage);
    });
    if (status != 0)
      return state.SkipWithError("simulate failed or had findings");
    state.SetIterationTime(seconds);
    wall += seconds;
    cpu += std::chrono::duration<double>(usage->TotalTime).count();
  }
  Tensor simulated = readNpy(folder / "out.npy").data;
  if (!std::equal(floatsOf(c), floatsOf(c) + c.count(), floatsOf(simulated),
                  [](float x, float y) { return std::abs(x - y) < 1e-3; }))
    return state.SkipWithError("the two results differ");
  state.counters["loop_s"] = {loop, benchmark::Counter::kAvgIterations};
  state.counters["simulate_cpu_s"] = {cpu, benchmark::Counter::kAvgIterations};
  state.counters["simulate_over_loop"] = wall / loop;
}
BENCHMARK(simulateBesideTripleLoop)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

/// What each kernel costs before it runs.
void loadKernel(benchmark::State& state) {
  std::string text =
      readFile(test::sourcePath("tests/sim/kernels/gfx950_f16_f32_32x32x64_nn_direct.ll"));
  const Architecture& arch = *findTarget("gfx950").arch;
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(sim::Simulator(text, arch));
  state.counters["lines"] = std::ranges::count(text, '\n');
}
BENCHMARK(loadKernel)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace gs

BENCHMARK_MAIN();
