#pragma once

#include "driver/tuning.h"

#include <mutex>

struct sqlite3;

namespace gs {

/// The same for problems that get the same kernels, whatever their names and their source.
std::string digestOf(const Problem& problem);

/// What the candidates of one run share. Only their times can be compared.
struct TuningConditions {
  std::string gpu;   ///< empty if nothing was measured
  std::string sizes; ///< the values of the dynamic sizes that were measured
  std::string compiler = thisCompiler();

  static std::string thisCompiler();
  bool operator==(const TuningConditions&) const = default;
};

struct StoredCandidate {
  TuningConditions conditions;
  TunedCandidate candidate;
};

/// A SQLite file of candidates. Each write is one transaction, so the file survives a kill, and
/// any number of threads and processes may use it at once. Everything throws Error.
class TuningStore {
public:
  static constexpr int version = 1;
  enum class Mode { Existing, CreateIfMissing };

  /// Refuses, and leaves as it is, a file of another kind or version.
  TuningStore(std::filesystem::path path, Mode mode);

  /// The newest first. Configs that this compiler no longer knows are left out.
  std::vector<StoredCandidate> find(const Problem& problem, const Target& target);
  /// `label` names the op for people who read the file.
  void add(const Problem& problem, const Target& target, const std::string& label,
           const StoredCandidate& stored);
  /// Takes over the other file's results, all or none. Of two for the same kernel under the same
  /// conditions, the newer stays.
  void merge(const std::filesystem::path& other);
  int64_t count();

private:
  class Statement;

  void execute(const std::string& sql);
  int64_t number(const std::string& sql);
  bool isBlank();
  [[noreturn]] void fail() const;

  std::filesystem::path path;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database;
  std::mutex mutex;
};

} // namespace gs
