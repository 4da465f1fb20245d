#pragma once

#include "runtime/outcome.h"
#include "runtime/package.h"
#include "support/error.h"

namespace gs {

/// One exported folder, and what became of it.
struct FolderRun {
  std::filesystem::path folder;
  std::optional<Outcome> outcome;
  std::optional<Error> error;

  bool passed() const { return outcome && outcome->correct(); }
};

struct Report {
  std::vector<FolderRun> runs;
  std::optional<double> copyGbPerS;
};

std::string describe(const FolderRun& run);
/// The count of passes, and for each parent folder the geometric means of its ratios.
std::string summarize(const Report& report);
nlohmann::ordered_json toJson(const Report& report);

} // namespace gs
