#pragma once

#include "driver/analysis.h"

#include <chrono>
#include <filesystem>

namespace gs {

class Runner;
class TuningStore;

/// A config that was compiled and, with a GPU, checked and timed.
struct TunedCandidate {
  Config config;
  int modelRank = 0;      ///< from 0, before compiling; 0 is the planner's own choice
  double estimatedUs = 0; ///< with the compiled registers, where they are known
  std::string bottleneck;
  std::optional<int> registers, spills; ///< unknown without the vendor's assembler
  int64_t sharedBytes = 0;
  double occupancy = 0;             ///< subgroups per SIMD
  std::optional<double> measuredUs; ///< only of a kernel whose result was right
  std::string failure;              ///< why it must not be used
};

/// By measured time, else by spills and then by estimate; failures come last.
void sortBestFirst(std::vector<TunedCandidate>& candidates);

/// Of one op on one target.
struct Tuning {
  std::string gpu;          ///< the driver's name for it; empty if nothing was measured
  int64_t validConfigs = 0; ///< that the model rated
  int resumed = 0;          ///< candidates that came from the file
  std::vector<TunedCandidate> candidates; ///< best first

  /// Null if every candidate failed.
  const TunedCandidate* best() const;
  /// What the order rests on, in words.
  std::string basis() const;
};

struct TuneOptions {
  static constexpr int mostCandidates = 10'000;

  std::string device = "sim"; ///< "sim" measures nothing
  int top = 16;
  std::filesystem::path resultsFile;           ///< empty for defaultTuningFile()
  bool fresh = false;                          ///< repeat what the file already has
  std::vector<int64_t> sizes;                  ///< as RunOptions::sizes
  std::optional<std::chrono::seconds> timeout; ///< of a step on a GPU
};

/// gemmscope/tuning.sqlite in the user's data folder.
std::filesystem::path defaultTuningFile();

/// Tunes ops, one after the other, on one device and into one file. Everything throws Error.
class Tuner {
public:
  /// Called from any thread, but never from two at once.
  using Progress = std::function<void(std::string_view activity, int done, int total)>;

  explicit Tuner(TuneOptions options, const std::stop_token& stop = {});
  ~Tuner();

  /// Throws if the GPU is another chip.
  void checkTarget(const Target& target) const;
  /// Varies what the setup leaves open. Each candidate is stored as soon as it is done, so a stop
  /// loses only those under way.
  Tuning tune(const std::shared_ptr<const Program>& program, int op, const Setup& setup,
              const Progress& progress = {});

private:
  class OneOp;

  TuneOptions options;
  std::stop_token stop;
  std::unique_ptr<Runner> runner; ///< null without a GPU
  std::string gpuName, gpuArch;
  std::unique_ptr<TuningStore> store;
};

} // namespace gs
