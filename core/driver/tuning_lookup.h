#pragma once

#include "driver/tuning_store.h"

namespace gs {

/// The best stored config that obeys the settings and has never failed. It comes from the newest
/// run that measured or, if none did, from the newest run.
std::optional<StoredCandidate> bestStored(TuningStore& store, const Op& op, const Setup& setup);

/// "12.3 us, measured on ..." or "about 12.3 us by estimate, not measured".
std::string describeTime(const StoredCandidate& stored);

struct TunedProgram {
  std::shared_ptr<const Program> program;
  std::vector<std::string> notes; ///< what was found, for each target
};

/// The program with the file's best configs, for one op or else for all. Throws Error.
TunedProgram withTunedConfigs(const Program& program, std::optional<int> onlyOp,
                              std::span<const Setup> setups, const std::filesystem::path& file);

} // namespace gs
