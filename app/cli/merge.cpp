#include "command.h"

#include "driver/tuning_store.h"
#include "support/plural.h"

namespace gs::cli {
namespace {

class Merge : public Command {
public:
  std::vector<Option> options() override {
    return {{"files", &files, "Tuning results, such as those of a sweep's shards", "FILE", true},
            {"-o,--output", &output, "The file to add them to, if not your own results", "FILE"}};
  }

  ExitStatus run(Invocation& invocation) override {
    // A mistyped name is found before anything is written.
    for (const std::string& file : files)
      TuningStore(file, TuningStore::Mode::Existing).count();
    std::string path = output ? *output : defaultTuningFile().string();
    TuningStore store(path, TuningStore::Mode::CreateIfMissing);
    int64_t before = store.count();
    for (const std::string& file : files) {
      throwIfStopped(invocation.stop);
      store.merge(file);
    }
    int64_t after = store.count();
    if (invocation.json)
      printJson({{"results", path}, {"candidates", after}, {"added", after - before}});
    else
      fmt::print("{} has {}, {} of them new.\n", path, counted(after, "candidate"), after - before);
    return Fine;
  }

private:
  std::vector<std::string> files;
  std::optional<std::string> output;
};

const Registration<Merge> registration(75, "merge", "Join files of tuning results",
                                       "gemmscope merge shard-*.sqlite -o tuned.sqlite");

} // namespace
} // namespace gs::cli
