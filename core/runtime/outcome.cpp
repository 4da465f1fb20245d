#include "runtime/outcome.h"

#include <fmt/format.h>

namespace gs {

using Json = nlohmann::ordered_json;

bool isChipOf(const Gpu& gpu, std::string_view arch) {
  return arch == gpu.arch || (arch.starts_with("sm_") && arch == gpu.arch + "a");
}

Json toJson(const Gpu& gpu) {
  return {{"device", gpu.device},
          {"name", gpu.name},
          {"arch", gpu.arch},
          {"memory_bytes", gpu.memoryBytes}};
}

Json toJson(const Timing& timing) {
  return {{"median_us", timing.medianUs},
          {"low_us", timing.lowUs},
          {"high_us", timing.highUs},
          {"samples", timing.samples},
          {"launches_per_sample", timing.launchesPerSample},
          {"rotated_bytes", timing.rotatedBytes}};
}

Json toJson(const LibraryTiming& library) {
  return {{"name", library.name}, {"timing", toJson(library.timing)}, {"whole", library.whole}};
}

std::string describeTiming(const Timing& timing, const std::optional<LibraryTiming>& library) {
  std::string text = fmt::format("{:.1f} us ({:.1f} to {:.1f}), measured", timing.medianUs,
                                 timing.lowUs, timing.highUs);
  if (library)
    text += fmt::format("; {} {:.1f} us{}, so {:.2f} times its throughput", library->name,
                        library->timing.medianUs, library->whole ? "" : " for the bare product",
                        library->timing.medianUs / timing.medianUs);
  return text;
}

} // namespace gs
