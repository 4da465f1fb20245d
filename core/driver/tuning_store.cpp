#include "driver/tuning_store.h"

#include "support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SHA1.h>

#include <sqlite3.h>

namespace gs {
namespace {

constexpr int applicationId = 0x67735475; // "gsTu"
constexpr int lockWaitMilliseconds = 60'000;

constexpr const char* schema = R"(CREATE TABLE candidates (
  problem TEXT NOT NULL, target TEXT NOT NULL, gpu TEXT NOT NULL, sizes TEXT NOT NULL,
  compiler TEXT NOT NULL, config TEXT NOT NULL, label TEXT NOT NULL, model_rank INTEGER NOT NULL,
  estimated_us REAL NOT NULL, bottleneck TEXT NOT NULL, registers INTEGER, spills INTEGER,
  shared_bytes INTEGER NOT NULL, occupancy REAL NOT NULL, measured_us REAL, failure TEXT NOT NULL,
  stored_at TEXT NOT NULL,
  PRIMARY KEY (problem, target, gpu, sizes, compiler, config)) STRICT, WITHOUT ROWID)";

/// Writes out every field but the names.
class ProblemText {
public:
  template <typename... Values>
  void operator()(const Values&... values) {
    text += '(';
    (add(values), ...);
    text += ')';
  }

  std::string text;

private:
  void add(int64_t value) { text += fmt::format("{} ", value); }
  void add(const std::string& words) { text += words + ';'; }
  void add(ElementType type) { add(std::string(nameOf(type))); }
  void add(const Size& size) { (*this)(size.factor, size.symbols); }
  void add(const Loop& loop) { (*this)(static_cast<int>(loop.role), loop.size); }
  void add(const Access& access) { (*this)(access.buffer, access.offset, access.dimensions); }
  void add(const Operand& operand) { (*this)(operand.type, operand.sources, operand.computed); }
  void add(const IndexedDimension& one) {
    (*this)(one.coefficients, one.constant, one.divisor, one.extent, one.stride, one.guarded);
  }
  void add(const Buffer& buffer) {
    (*this)(static_cast<int>(buffer.use), buffer.type, buffer.shape, buffer.strides, buffer.offset);
  }
  template <typename T>
  void add(const std::vector<T>& values) {
    add(std::ssize(values));
    for (const T& value : values)
      add(value);
  }
};

/// A stored config names its cluster only if it has one.
std::string storedText(const Config& config) {
  Settings settings = Settings::pinning(config);
  if (config.cluster.count() == 1)
    settings.cluster.reset();
  return fmt::to_string(fmt::join(settings.assignments(), " "));
}

std::optional<Config> parseConfig(std::string_view text, const Architecture& arch) {
  try {
    Settings settings{.cluster = WorkgroupGrid()};
    for (std::string_view assignment : split(text, " "))
      settings.set(assignment);
    return settings.asConfig(arch);
  } catch (const Error&) {
    return std::nullopt;
  }
}

} // namespace

std::string digestOf(const Problem& problem) {
  ProblemText all;
  all(static_cast<int>(problem.kind), problem.loops, problem.buffers, problem.a, problem.b,
      problem.accumulator, problem.declaredSum, problem.hasZeroPoints, problem.epilogueSources,
      problem.epilogue, problem.result);
  return llvm::toHex(llvm::SHA1::hash(llvm::arrayRefFromStringRef(all.text)), true);
}

std::string TuningConditions::thisCompiler() {
  // Kernels change between builds of one version.
  return "gemmscope " GEMMSCOPE_VERSION "+"
#include <gs/source_digest.inc>
      ;
}

class TuningStore::Statement {
public:
  template <typename... Values>
  Statement(TuningStore& store, const std::string& sql, const Values&... values) : store(store) {
    sqlite3_stmt* made = nullptr;
    check(sqlite3_prepare_v2(store.database.get(), sql.c_str(), -1, &made, nullptr));
    statement.reset(made);
    [[maybe_unused]] int index = 0;
    (check(bind(++index, values)), ...);
  }

  /// Whether there is another row.
  bool step() {
    int status = sqlite3_step(statement.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE)
      store.fail();
    return status == SQLITE_ROW;
  }

  template <typename... Values>
  void read(Values&... values) const {
    int column = 0;
    (get(column++, values), ...);
  }

private:
  void check(int status) const {
    if (status != SQLITE_OK)
      store.fail();
  }

  int bind(int index, const std::string& text) {
    return sqlite3_bind_text64(statement.get(), index, text.data(), text.size(), SQLITE_TRANSIENT,
                               SQLITE_UTF8);
  }
  int bind(int index, double value) { return sqlite3_bind_double(statement.get(), index, value); }
  int bind(int index, std::integral auto value) {
    return sqlite3_bind_int64(statement.get(), index, value);
  }
  template <typename T>
  int bind(int index, const std::optional<T>& value) {
    return value ? bind(index, *value) : sqlite3_bind_null(statement.get(), index);
  }

  void get(int column, std::string& text) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement.get(), column));
    text.assign(bytes, bytes + sqlite3_column_bytes(statement.get(), column));
  }
  void get(int column, double& value) const {
    value = sqlite3_column_double(statement.get(), column);
  }
  void get(int column, std::integral auto& value) const {
    value = sqlite3_column_int64(statement.get(), column);
  }
  template <typename T>
  void get(int column, std::optional<T>& value) const {
    if (sqlite3_column_type(statement.get(), column) != SQLITE_NULL)
      get(column, value.emplace());
  }

  TuningStore& store;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement{nullptr, sqlite3_finalize};
};

TuningStore::TuningStore(std::filesystem::path file, Mode mode)
    : path(std::move(file)), database(nullptr, sqlite3_close) {
  bool creates = mode == Mode::CreateIfMissing;
  if (path.empty())
    badInput("the name of the tuning file is empty");
  // An absolute name is never taken for a URI or for ":memory:".
  std::filesystem::path absolute = std::filesystem::absolute(path);
  std::error_code reportedByOpen;
  if (creates)
    std::filesystem::create_directories(absolute.parent_path(), reportedByOpen);
  else if (!std::filesystem::exists(path, reportedByOpen))
    badInput("cannot read {}: No such file; `gemmscope tune` makes one", path.string());

  // Even a reader asks to write, to roll back what a killed writer left. The journal is SQLite's
  // default, as a write-ahead log does not work on a cluster's shared file system.
  sqlite3* opened = nullptr;
  int status = sqlite3_open_v2(absolute.c_str(), &opened,
                               SQLITE_OPEN_READWRITE | (creates ? SQLITE_OPEN_CREATE : 0), nullptr);
  database.reset(opened);
  if (status != SQLITE_OK)
    fail();
  sqlite3_busy_timeout(opened, lockWaitMilliseconds);

  if (isBlank()) {
    execute("BEGIN IMMEDIATE");
    if (isBlank())
      execute(fmt::format("{}; PRAGMA application_id = {}; PRAGMA user_version = {}", schema,
                          applicationId, version));
    execute("COMMIT");
  }
  if (number("PRAGMA application_id") != applicationId)
    badInput("{} is a database, but not one of tuning results", path.string());
  if (int64_t found = number("PRAGMA user_version"); found != version)
    badInput("{} has tuning results of version {}, and this gemmscope reads version {}",
             path.string(), found, version);
}

/// New, or left by a process that was killed before its first write.
bool TuningStore::isBlank() {
  return number("SELECT count(*) FROM sqlite_schema") == 0 && number("PRAGMA application_id") == 0;
}

std::vector<StoredCandidate> TuningStore::find(const Problem& problem, const Target& target) {
  std::scoped_lock lock(mutex);
  Statement rows(*this,
                 "SELECT gpu, sizes, compiler, config, model_rank, estimated_us, bottleneck, "
                 "registers, spills, shared_bytes, occupancy, measured_us, failure FROM candidates "
                 "WHERE problem = ? AND target = ? ORDER BY stored_at DESC, config",
                 digestOf(problem), target.device->name);
  std::vector<StoredCandidate> found;
  while (rows.step()) {
    StoredCandidate stored;
    auto& [conditions, one] = stored;
    std::string text;
    rows.read(conditions.gpu, conditions.sizes, conditions.compiler, text, one.modelRank,
              one.estimatedUs, one.bottleneck, one.registers, one.spills, one.sharedBytes,
              one.occupancy, one.measuredUs, one.failure);
    if (std::optional<Config> config = parseConfig(text, *target.arch)) {
      one.config = *config;
      found.push_back(std::move(stored));
    }
  }
  return found;
}

void TuningStore::add(const Problem& problem, const Target& target, const std::string& label,
                      const StoredCandidate& stored) {
  std::scoped_lock lock(mutex);
  const auto& [conditions, one] = stored;
  Statement(*this,
            "REPLACE INTO candidates VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
            "strftime('%Y-%m-%dT%H:%M:%fZ'))",
            digestOf(problem), target.device->name, conditions.gpu, conditions.sizes,
            conditions.compiler, storedText(one.config), label, one.modelRank, one.estimatedUs,
            one.bottleneck, one.registers, one.spills, one.sharedBytes, one.occupancy,
            one.measuredUs, one.failure)
      .step();
}

void TuningStore::merge(const std::filesystem::path& other) {
  const TuningStore checked(other, Mode::Existing);
  if (std::filesystem::equivalent(path, other))
    return;
  std::scoped_lock lock(mutex);
  Statement(*this, "ATTACH ? AS other", std::filesystem::absolute(other).string()).step();
  execute("REPLACE INTO main.candidates SELECT theirs.* FROM other.candidates AS theirs "
          "LEFT JOIN main.candidates AS ours USING (problem, target, gpu, sizes, compiler, config) "
          "WHERE ours.stored_at IS NULL OR ours.stored_at < theirs.stored_at; DETACH other");
}

int64_t TuningStore::count() {
  std::scoped_lock lock(mutex);
  return number("SELECT count(*) FROM candidates");
}

void TuningStore::execute(const std::string& sql) {
  if (sqlite3_exec(database.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
    fail();
}

int64_t TuningStore::number(const std::string& sql) {
  Statement row(*this, sql);
  int64_t value = 0;
  if (row.step())
    row.read(value);
  return value;
}

void TuningStore::fail() const {
  bool isBusy = sqlite3_errcode(database.get()) == SQLITE_BUSY;
  throw Error(isBusy ? Error::Kind::Unavailable : Error::Kind::BadInput,
              fmt::format("cannot use {} for tuning results: {}", path.string(),
                          sqlite3_errmsg(database.get())));
}

} // namespace gs
