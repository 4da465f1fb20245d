#pragma once

#include "driver/lowering.h"
#include "runtime/bundle.h"
#include "runtime/outcome.h"
#include "sim/simulator.h"
#include "support/comparison.h"
#include "support/npy.h"

#include <chrono>

namespace gs {

/// The value of one of the function's arguments.
struct RunInput {
  std::string name; ///< for messages: the file's
  NpyArray array;
};

struct RunOptions {
  std::string device = "sim";
  std::vector<RunInput> inputs; ///< the function's first arguments; the others are random
  /// The dynamic sizes that `inputs` leave open, in the order of RunResult::sizes. Those not given
  /// get ragged defaults.
  std::vector<int64_t> sizes;
  /// The operands that the kernel takes packed, and that `inputs` then has packed. Only for the
  /// run() that compiles.
  OperandSet packed{};
  uint64_t seed = 1;
  bool full = false;                           ///< run and check everything, however large
  int launches = 1;                            ///< of the whole plan, with no new poison in between
  std::optional<std::chrono::seconds> timeout; ///< of a step on a GPU
  /// From 0 to 1; called from any thread, but never from two at once.
  std::function<void(double fraction)> progress;
};

/// A size that the input leaves open, and the value that the run gave it.
struct DynamicSize {
  std::string name; ///< "dimension 0 of argument 1"
  int64_t value = 0;
};

struct RunResult {
  std::string device;
  bool correct = false; ///< no wrong element and nothing in `strayWrites`; findings are apart
  bool sampled = false;
  int64_t workgroups = 0, workgroupsRun = 0; ///< of the GEMM kernel, in one launch
  std::vector<DynamicSize> sizes;
  Comparison comparison;
  std::vector<std::string> strayWrites; ///< a sentence for each buffer changed where it must not be
  /// Lines are those of the `llvm` listing. The counters are of the workgroups that ran.
  std::vector<sim::Finding> findings;
  sim::Counters counters;
  std::map<int, sim::Counters> lineCounters;
  std::optional<double> microseconds; ///< measured on a GPU; never on the simulator
  Tensor output;                      ///< complete only if not `sampled`
  std::vector<std::string> notes;
  std::optional<Outcome> outcome; ///< only from a GPU, which has no workgroups or counters to tell

  bool passed() const { return correct && findings.empty(); }
};

/// Runs a compiled op and compares its result with what the input's own ops define. `lowering` must
/// have kept the `llvm` listing or, for a GPU, have a binary. Safe to call from several threads.
/// Throws Error.
RunResult run(const Lowering& lowering, const RunOptions& options,
              const std::stop_token& stop = {});

/// Compiles the op as far as the device needs, and runs it.
RunResult run(std::shared_ptr<const Program> program, int op, const Setup& setup,
              const RunOptions& options, const std::stop_token& stop = {});

/// Data that lets a program without the reference check the kernel: inputs that repeat, a poisoned
/// result, and the right values of up to `samples` of its elements.
Trial makeTrial(const Lowering& lowering, const RunOptions& options, int64_t samples,
                const std::stop_token& stop = {});

} // namespace gs
