#pragma once

#include "support/comparison.h"

#include <nlohmann/json.hpp>

#include <optional>

namespace gs {

struct Gpu {
  std::string device; ///< as `--device` takes it: cuda:0
  std::string name;   ///< the driver's: NVIDIA H100 80GB HBM3
  std::string arch;   ///< sm_90, gfx942
  int64_t memoryBytes = 0;
};

/// Whether `gpu` is the chip that `arch` names: sm_90 is the chip of sm_90a.
bool isChipOf(const Gpu& gpu, std::string_view arch);

struct GpuList {
  std::vector<Gpu> gpus;
  std::vector<std::string> notes; ///< why a driver offers none
};

/// Of one whole plan, measured with device events.
struct Timing {
  double medianUs = 0;
  double lowUs = 0, highUs = 0; ///< the 10th and 90th percentile of the samples
  int samples = 0;
  int launchesPerSample = 0;
  int64_t rotatedBytes = 0; ///< of all the copies of the buffers that the launches go through
};

/// A vendor library on the same problem, in the same run.
struct LibraryTiming {
  std::string name; ///< cuBLASLt or hipBLASLt
  Timing timing;
  bool whole = true; ///< false if the library ran the product without the kernel's fused ops
};

/// What happened on a GPU.
struct Outcome {
  Gpu gpu;
  Tensor result;                        ///< after the first launch; only if asked for
  std::optional<Comparison> comparison; ///< without its map; only if the trial has expected values
  std::vector<std::string> strayWrites; ///< a sentence for each buffer changed where it must not be
  double flops = 0, bytes = 0; ///< of one launch: useful operations, and each argument once
  std::optional<Timing> timing;
  std::optional<LibraryTiming> library;
  std::vector<std::string> notes;

  bool correct() const { return strayWrites.empty() && (!comparison || comparison->wrong == 0); }
};

nlohmann::ordered_json toJson(const Gpu& gpu);
nlohmann::ordered_json toJson(const Timing& timing);
nlohmann::ordered_json toJson(const LibraryTiming& library);

/// "12.3 us (12.1 to 12.6), measured; cuBLASLt 12.9 us, so 1.05 times its throughput".
std::string describeTiming(const Timing& timing, const std::optional<LibraryTiming>& library);

} // namespace gs
