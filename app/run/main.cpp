#include "report.h"

#include "runtime/protocol.h"
#include "runtime/runner.h"
#include "runtime/server.h"
#include "support/columns.h"
#include "support/text.h"

#include <getopt.h>

using namespace gs;
namespace fs = std::filesystem;

namespace {

constexpr std::string_view usage = R"(Checks and times exported kernels on a GPU.

Usage: gemmscope-run DIR... [OPTIONS]
       gemmscope-run --list [--device ssh://HOST]

DIR is a folder from `gemmscope export`, or has such folders anywhere below it.

  --device D         hip:N, cuda:N or ssh://HOST/cuda:N; by default the first GPU that fits
  --list             List the GPUs
  --no-timing        Only check the results
  --bandwidth        Also measure a plain copy, and give each kernel's share of its bandwidth
  --timeout SECONDS  Give up on a step, such as one launch, after this long (30)
  --json             Print one JSON object

Example:
  gemmscope-run my_gemm --device cuda:0
)";

struct Arguments {
  std::vector<fs::path> folders;
  std::string device;
  std::chrono::seconds timeout = Runner::defaultTimeout;
  int list = 0, untimed = 0, bandwidth = 0, json = 0, serve = 0, help = 0, version = 0;
};

void parse(int argc, char** argv, Arguments& arguments) {
  const auto options = std::to_array<option>({
      {"device", required_argument, nullptr, 'd'},
      {"timeout", required_argument, nullptr, 't'},
      {"list", no_argument, &arguments.list, 1},
      {"no-timing", no_argument, &arguments.untimed, 1},
      {"bandwidth", no_argument, &arguments.bandwidth, 1},
      {"json", no_argument, &arguments.json, 1},
      {"serve", no_argument, &arguments.serve, 1},
      {"help", no_argument, nullptr, 'h'},
      {"version", no_argument, &arguments.version, 1},
      {},
  });
  constexpr int64_t oneDay = 86400;
  for (int found = 0; (found = getopt_long(argc, argv, ":h", options.data(), nullptr)) != -1;) {
    if (found == 'd') {
      arguments.device = optarg;
    } else if (found == 't') {
      const int64_t seconds = parseInteger(optarg).value_or(0);
      if (seconds < 1 || seconds > oneDay)
        badInput("--timeout takes 1 to {} seconds, not '{}'", oneDay, optarg);
      arguments.timeout = std::chrono::seconds(seconds);
    } else if (found == 'h') {
      arguments.help = 1;
    } else if (found != 0) {
      badInput("{} {}; see --help", argv[optind - 1],
               found == ':' ? "needs a value" : "is not an option");
    }
  }
  arguments.folders.assign(argv + optind, argv + argc);
}

void printJson(const nlohmann::ordered_json& fields) {
  nlohmann::ordered_json object = {{"schema", 1}};
  object.update(fields);
  fmt::print("{}\n", object.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

int exitStatusOf(const Error& error) {
  return error.kind == Error::Kind::BadInput ? 2 : error.kind == Error::Kind::Unavailable ? 3 : 1;
}

int listGpus(Runner& runner, bool json) {
  const GpuList list = runner.list();
  TextRows rows;
  for (const Gpu& gpu : list.gpus)
    rows.push_back({gpu.device, gpu.arch, gpu.name, formatBytes(gpu.memoryBytes)});
  if (json)
    printJson(packGpus(list).json);
  else
    fmt::print("{}", formatColumns(rows));
  if (!list.gpus.empty())
    return 0;
  for (const std::string& note : list.notes)
    fmt::print(stderr, "gemmscope-run: no GPU: {}\n", note);
  return 3;
}

std::vector<fs::path> exportsBelow(const fs::path& root) {
  if (!fs::is_directory(root))
    badInput("{} is not a folder", root.string());
  if (fs::exists(root / manifestName))
    return {root.has_filename() ? root : root.parent_path()};
  std::vector<fs::path> found;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root))
    if (entry.path().filename() == manifestName)
      found.push_back(entry.path().parent_path());
  if (found.empty())
    badInput("there is no {} in or below {}; `gemmscope export` writes one", manifestName,
             root.string());
  std::ranges::sort(found);
  return found;
}

int runFolders(Runner& runner, const Arguments& arguments) {
  Report report;
  for (const fs::path& root : arguments.folders)
    for (const fs::path& folder : exportsBelow(root))
      report.runs.push_back({folder});
  int status = 0;
  for (FolderRun& run : report.runs) {
    try {
      run.outcome = runner.run(loadPackage(run.folder), {.timed = !arguments.untimed});
      if (arguments.bandwidth && !report.copyGbPerS)
        report.copyGbPerS =
            Runner(DeviceName::parse(run.outcome->gpu.device), arguments.timeout).copyBandwidth();
    } catch (const Error& error) {
      if (report.runs.size() == 1)
        throw;
      // Without a GPU this throws, which saves saying so for every folder.
      if (error.kind == Error::Kind::Unavailable)
        runner.find();
      run = {.folder = run.folder, .error = error};
    }
    if (!run.passed() && status != 1)
      status = run.error ? exitStatusOf(*run.error) : 1;
    fmt::print(arguments.json ? stderr : stdout, "{}", describe(run));
    std::fflush(stdout);
  }
  if (arguments.json)
    printJson(toJson(report));
  else if (report.runs.size() > 1 || report.copyGbPerS)
    fmt::print("\n{}", summarize(report));
  return status;
}

int dispatch(const Arguments& arguments) {
  if (arguments.serve)
    serveRunner();
  if (arguments.help || arguments.version) {
    fmt::print("{}", arguments.help ? usage : "gemmscope-run " GEMMSCOPE_VERSION "\n");
    return 0;
  }
  if (arguments.list == !arguments.folders.empty())
    badInput("give either a folder from `gemmscope export` or --list; see --help");
  // The child that touches the GPU is this very file, whatever it has been renamed to.
  setenv("GEMMSCOPE_RUN", fs::read_symlink("/proc/self/exe").c_str(), 1);
  Runner runner(DeviceName::parse(arguments.device), arguments.timeout);
  return arguments.list ? listGpus(runner, arguments.json) : runFolders(runner, arguments);
}

} // namespace

int main(int argc, char** argv) {
  auto fail = [&](const Error& error) {
    fmt::print(stderr, "gemmscope-run: error: {}\n", error.what());
    if (std::find(argv, argv + argc, std::string_view("--json")) != argv + argc)
      printJson({{"error", {{"message", error.what()}}}});
    return exitStatusOf(error);
  };
  try {
    Arguments arguments;
    parse(argc, argv, arguments);
    return dispatch(arguments);
  } catch (const Error& error) {
    return fail(error);
  } catch (const fs::filesystem_error& error) {
    return fail({Error::Kind::BadInput, error.what()});
  } catch (const std::exception& error) {
    return fail({Error::Kind::Internal, error.what()});
  }
}
