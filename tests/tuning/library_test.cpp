#include "driver/run.h"
#include "driver/tuning_lookup.h"
#include "driver/tuning_space.h"
#include "driver/tuning_sweep.h"
#include "support/files.h"
#include "support/parallel.h"

#include <gmock/gmock.h>

#include <csignal>
#include <set>
#include <thread>

#include <sqlite3.h>
#include <sys/wait.h>

namespace gs::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using enum TuningStore::Mode;

std::shared_ptr<const Program> gemm(const char* sizes, const char* types = "f16,f16,f32",
                                    const char* trans = "nt") {
  return Program::read(sourceOf(parseGemm(sizes, types, trans)));
}

Setup setupOf(const char* target, const std::vector<std::string>& assignments = {}) {
  return {findTarget(target), Settings::parse(assignments)};
}

std::vector<Config> configsOf(const Program& program, const Setup& setup, int count) {
  std::vector<Config> configs;
  TargetedProblem work(program.ops[0].problem, setup.target);
  for (const RatedConfig& rated : shortlist(work, setup.settings, count).configs)
    configs.push_back(rated.config);
  return configs;
}

TEST(TuningSpace, StartsWithThePlannersChoiceAndGoesBeyondItsSpace) {
  auto program = gemm("1536x1152x1024");
  gs::Setup setup = setupOf("a100");
  std::vector<Config> configs = configsOf(*program, setup, 2000);
  EXPECT_EQ(configs.front(), plan(program->ops[0].problem, setup.target, {}).config);
  std::set<std::string> texts;
  for (const Config& config : configs)
    texts.insert(configText(config));
  EXPECT_EQ(texts.size(), configs.size());
  for (const char* part : {"workgroup=96x", "x192x", "subgroups=4x1", "stages=5", "copy=registers",
                           "copy=direct", "promote_operands=0,1,2", "swizzle=pad"})
    EXPECT_THAT(texts, testing::Contains(HasSubstr(part)));
}

TEST(TuningSpace, ObeysWhatIsSetAndKeepsThePrecision) {
  auto program = gemm("512x512x512", "f32,f32,f32");
  for (const Config& config : configsOf(*program, setupOf("mi300x", {"stages=1"}), 200)) {
    EXPECT_EQ(config.stages, 1);
    EXPECT_FALSE(config.tf32);
    EXPECT_EQ(config.intrinsic->a, ElementType::F32);
  }
  for (const Config& config :
       configsOf(*gemm("512x512x512", "f16,f16,f16"), setupOf("gfx1100"), 200))
    EXPECT_EQ(config.intrinsic->c, ElementType::F32);
}

TEST(TuningSpace, ItsKernelsAreRight) {
  auto program = gemm("200x180x136");
  for (const char* target : {"gfx950", "gfx1201", "sm_80", "pvc"}) {
    std::vector<Config> configs = configsOf(*program, setupOf(target), 500);
    for (size_t i = 1; i < configs.size(); i += 97) {
      gs::Setup setup{findTarget(target), Settings::pinning(configs[i])};
      EXPECT_TRUE(run(program, 0, setup, {}).passed()) << target << " " << configText(configs[i]);
    }
  }
}

TEST(Sweep, ShardsCoverEachProblemOnce) {
  std::string log;
  for (int m : {64, 128, 192, 256, 320})
    log += fmt::format(
        "-t f16 -out_datatype f16 -transA false -transB true -g 1 -m {} -n 64 -k 64\n", m);
  Program program = *Program::read({"log", log});
  program.ops.push_back(program.ops[1]);
  std::vector ops{0, 1, 2, 3, 4, 5};
  std::vector setups{setupOf("mi300x"), setupOf("a100")};
  std::multiset<std::pair<int, size_t>> seen;
  std::vector<size_t> counts;
  for (int index = 0; index < 3; ++index) {
    std::vector<SweepItem> items = sweepOf(program, ops, setups, {index, 3});
    counts.push_back(items.size());
    for (const SweepItem& item : items)
      for (int op : item.ops)
        seen.emplace(op, item.setup);
  }
  EXPECT_THAT(counts, ElementsAre(4, 3, 3));
  EXPECT_EQ(seen.size(), 12);
  EXPECT_EQ(std::set(seen.begin(), seen.end()).size(), 12);
  for (const char* text : {"3/3", "1", "-1/2", "0/0", "a/b", "0/2/4", ""})
    EXPECT_THROW(Shard::parse(text), Error) << text;
}

class Store : public testing::Test {
protected:
  /// The `index`th config of the shortlist.
  void add(TuningStore& store, int index, TunedCandidate candidate, const std::string& gpu = {}) {
    candidate.config = configs[index];
    store.add(op.problem, setup.target, "it's \"text\"", {{gpu}, candidate});
  }

  std::string sql(const std::string& statement) const {
    sqlite3* database = nullptr;
    sqlite3_open(file.c_str(), &database);
    std::string first;
    auto keep = [](void* text, int, char** values, char**) {
      *static_cast<std::string*>(text) = values[0];
      return 0;
    };
    EXPECT_EQ(sqlite3_exec(database, statement.c_str(), keep, &first, nullptr), SQLITE_OK);
    sqlite3_close(database);
    return first;
  }

  /// Adds `count` rows from a new process, and writes a byte to `acknowledgements` after each.
  pid_t startWriter(const std::string& name, int count, int acknowledgements = -1) {
    pid_t child = fork();
    if (child)
      return child;
    try {
      TuningStore store(file, CreateIfMissing);
      for (int i = 0; i < count; ++i) {
        add(store, 0, {}, fmt::format("{} {}", name, i));
        [[maybe_unused]] auto written = write(acknowledgements, "+", 1);
      }
    } catch (const Error&) {
      std::_Exit(1);
    }
    std::_Exit(0);
  }

  TemporaryFolder folder;
  std::filesystem::path file = folder / "results.sqlite";
  std::shared_ptr<const Program> program = gemm("256x256x256", "f32,f32,f32");
  const Op& op = program->ops[0];
  gs::Setup setup = setupOf("mi300x");
  std::vector<Config> configs = configsOf(*program, setup, 4);
};

TEST_F(Store, TellsProblemsApartByLayoutAndTypeButNotByName) {
  Problem renamed = op.problem;
  renamed.buffers[0].name = "other";
  EXPECT_EQ(digestOf(renamed), digestOf(op.problem));
  for (const auto& other : {gemm("256x256x256", "f32,f32,f32", "nn"), gemm("256x256x256"),
                            gemm("256x256x257", "f32,f32,f32"), gemm("?x256x256", "f32,f32,f32")})
    EXPECT_NE(digestOf(other->ops[0].problem), digestOf(op.problem));
}

TEST_F(Store, AMeasurementBeatsAnEstimateAndAFailedConfigIsNeverTaken) {
  TuningStore store(file, CreateIfMissing);
  add(store, 0, {.estimatedUs = 1, .spills = 4});
  add(store, 1, {.estimatedUs = 2, .spills = 0});
  add(store, 2, {.estimatedUs = 3, .spills = 0});
  EXPECT_EQ(bestStored(store, op, setup)->candidate.config, configs[1]);
  EXPECT_THAT(describeTime(*bestStored(store, op, setup)), HasSubstr("not measured"));
  add(store, 1, {.failure = "wrong"}, "GPU");
  EXPECT_EQ(bestStored(store, op, setup)->candidate.config, configs[2]);
  add(store, 3, {.estimatedUs = 9, .measuredUs = 50}, "GPU");
  add(store, 2, {.estimatedUs = 3});
  EXPECT_EQ(describeTime(*bestStored(store, op, setup)), "50 us, measured on GPU");
  EXPECT_FALSE(bestStored(store, op, setupOf("mi300a")));
  EXPECT_FALSE(bestStored(store, op, setupOf("mi300x", {"stages=7"})));
}

TEST_F(Store, AConfigOfLowerPrecisionIsTakenOnlyWhenAskedFor) {
  gs::Setup rounding = setupOf("mi300x", {"tf32=true"});
  configs = configsOf(*program, rounding, 1);
  TuningStore store(file, CreateIfMissing);
  add(store, 0, {.measuredUs = 1}, "GPU");
  EXPECT_FALSE(bestStored(store, op, setup));
  EXPECT_TRUE(bestStored(store, op, rounding));
}

TEST_F(Store, AConfigNamesItsClusterOnlyIfItHasOne) {
  TuningStore store(file, CreateIfMissing);
  add(store, 0, {});
  EXPECT_THAT(sql("SELECT config FROM candidates"), testing::EndsWith("tf32=false"));
  configs[1].cluster = {2, 1};
  add(store, 1, {});
  std::vector<Config> found;
  for (const StoredCandidate& stored : store.find(op.problem, setup.target))
    found.push_back(stored.candidate.config);
  EXPECT_THAT(found, testing::UnorderedElementsAre(configs[0], configs[1]));
}

TEST_F(Store, MergingKeepsTheNewerInEitherOrder) {
  std::array<std::filesystem::path, 2> parts{folder / "old's.sqlite", folder / "new.sqlite"};
  for (int i : {0, 1}) {
    TuningStore part(parts[i], CreateIfMissing);
    add(part, 0, {.measuredUs = 10 + i}, "GPU");
    add(part, 1 + i, {.measuredUs = 20}, "GPU");
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  for (int first : {0, 1}) {
    TuningStore whole(folder / fmt::format("whole{}", first), CreateIfMissing);
    for (int i : {first, 1 - first, first})
      whole.merge(parts[i]);
    EXPECT_EQ(whole.count(), 3);
    EXPECT_EQ(bestStored(whole, op, setup)->candidate.measuredUs, 11);
  }
}

TEST_F(Store, OtherFilesAreRefusedAndLeftAsTheyAre) {
  auto expectRefused = [&](const char* why) {
    std::string before = readFile(file);
    EXPECT_THAT([&] { TuningStore(file, CreateIfMissing).count(); },
                ThrowsMessage<Error>(HasSubstr(why)));
    EXPECT_EQ(readFile(file), before);
    std::filesystem::remove(file);
  };
  writeFile(file, "func.func @precious()");
  expectRefused("not a database");
  sql("CREATE TABLE mine (x)");
  expectRefused("not one of tuning results");
  TuningStore(file, CreateIfMissing).count();
  sql("PRAGMA user_version = 99");
  expectRefused("version 99");
  EXPECT_THROW(TuningStore(file, Existing), Error);
  EXPECT_FALSE(std::filesystem::exists(file));
}

TEST_F(Store, ConcurrentWritersLoseNothing) {
  std::vector<pid_t> writers(6);
  for (size_t i = 0; i < writers.size(); ++i)
    writers[i] = startWriter(std::to_string(i), 20);
  for (pid_t writer : writers) {
    int status = -1;
    waitpid(writer, &status, 0);
    EXPECT_EQ(status, 0);
  }
  EXPECT_EQ(TuningStore(file, Existing).count(), 120);
}

TEST_F(Store, AKillKeepsEveryAcknowledgedResult) {
  int64_t acknowledged = 0;
  for (int round = 0; round < 12; ++round) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    pid_t writer = startWriter(std::to_string(round), INT_MAX, ends[1]);
    close(ends[1]);
    char byte = 0;
    acknowledged += read(ends[0], &byte, 1);
    std::this_thread::sleep_for(std::chrono::microseconds(170 * round));
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);
    while (read(ends[0], &byte, 1) == 1)
      ++acknowledged;
    close(ends[0]);
    EXPECT_GE(TuningStore(file, Existing).count(), acknowledged);
    EXPECT_EQ(sql("PRAGMA integrity_check"), "ok");
  }
  EXPECT_GE(acknowledged, 12);
}

TEST_F(Store, AStoppedTuningResumesWhereItWas) {
  std::stop_source source;
  TuneOptions options{.top = 6, .resultsFile = file};
  // On one thread, so that the others are not all under way when the second is done.
  detail::inParallelFor = true;
  EXPECT_THROW(Tuner(options, source.get_token())
                   .tune(program, 0, setup,
                         [&](std::string_view, int done, int) {
                           if (done == 2)
                             source.request_stop();
                         }),
               Error);
  detail::inParallelFor = false;
  Tuning tuning = Tuner(options).tune(program, 0, setup);
  EXPECT_EQ(tuning.resumed, 2);
  EXPECT_EQ(tuning.candidates.size(), 6);
  EXPECT_EQ(TuningStore(file, Existing).count(), 6);
}

TEST_F(Store, ResultsOfAnotherBuildAreKeptAndNamedButNotResumed) {
  TuneOptions options{.top = 2, .resultsFile = file};
  Tuner(options).tune(program, 0, setup);
  sql("UPDATE candidates SET compiler = substr(compiler, 1, instr(compiler, '+') - 1)");
  TuningStore store(file, Existing);
  EXPECT_THAT(describeTime(bestStored(store, op, setup).value()),
              testing::ContainsRegex("with the kernel of gemmscope [0-9.]+$"));
  EXPECT_EQ(Tuner(options).tune(program, 0, setup).resumed, 0);
  EXPECT_EQ(store.count(), 4);
}

} // namespace
} // namespace gs::test
