#include "command.h"

#include "support/error.h"
#include "support/text.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include <csignal>
#include <thread>

using namespace gs;
using namespace gs::cli;

namespace {

constexpr int interruptedStatus = 128 + SIGINT;

void addOption(CLI::App& app, const Option& option) {
  CLI::Option* added = std::visit(
      [&]<typename T>(T* value) {
        if constexpr (std::is_same_v<T, bool>)
          return app.add_flag(option.names, *value, option.help);
        else
          return app.add_option(option.names, *value, option.help)
              ->type_name(option.placeholder)
              ->allow_extra_args(!option.names.starts_with('-') &&
                                 std::is_same_v<T, std::vector<std::string>>);
      },
      option.value);
  added->required(option.required);
}

/// The first Ctrl-C asks the command to stop; a second one ends the process.
std::stop_token stopOnInterrupt() {
  sigset_t interrupt;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  pthread_sigmask(SIG_BLOCK, &interrupt, nullptr);
  std::stop_source source;
  std::thread([interrupt, source]() mutable {
    int signal = 0;
    sigwait(&interrupt, &signal);
    source.request_stop();
    // Whatever does not stop by itself, such as a read from a terminal, gets a moment.
    timespec grace{.tv_sec = 2, .tv_nsec = 0};
    sigtimedwait(&interrupt, nullptr, &grace);
    std::_Exit(interruptedStatus);
  }).detach();
  return source.get_token();
}

/// For a line that names no command, where CLI11 says only that one is required.
std::string commandAdvice(std::string_view word) {
  std::vector<std::string> names;
  for (const CommandEntry& entry : commands())
    if (!entry.summary.empty())
      names.push_back(entry.name);
  if (std::vector<std::string> near = nearNames(word, names); !word.empty() && !near.empty())
    return fmt::format("unknown command '{}'; did you mean {}?", word, near.front());
  return fmt::format("begin with a command: {}; see --help", fmt::join(names, ", "));
}

int report(const Error& error, const Invocation& invocation) {
  std::string where = "gemmscope";
  if (error.place.line)
    where = fmt::format("{}:{}", invocation.sourceName, error.place.line);
  if (error.place.column)
    where += fmt::format(":{}", error.place.column);
  fmt::print(stderr, "{}: error: {}\n", where, error.what());
  if (invocation.json) {
    nlohmann::ordered_json details = {{"message", error.what()}};
    if (error.place.line)
      details["line"] = error.place.line;
    printJson({{"error", details}});
  }
  return error.kind == Error::Kind::Cancelled ? interruptedStatus : statusFor(error.kind);
}

} // namespace

int main(int argc, char** argv) {
  CLI::App app("Shows which GEMMs and convolutions get matrix instructions on a GPU, and why;\n"
               "compiles, simulates and exports their kernels.",
               "gemmscope");
  app.set_version_flag("--version", "gemmscope " GEMMSCOPE_VERSION);
  app.require_subcommand(1);
  app.footer("Example:\n  gemmscope analyze --gemm 4096x4096x4096 --types f16,f16,f32 --arch all");

  Invocation invocation{.stop = stopOnInterrupt()};
  std::ranges::sort(commands(), {}, &CommandEntry::order);
  std::map<CLI::App*, std::unique_ptr<Command>> bound;
  for (const CommandEntry& entry : commands()) {
    CLI::App* sub = app.add_subcommand(entry.name, entry.summary);
    sub->footer("Example:\n  " + entry.example);
    if (entry.summary.empty())
      sub->group("");
    bound[sub] = entry.create();
    for (const Option& option : bound[sub]->options())
      addOption(*sub, option);
    sub->add_flag("--json", invocation.json, "Print one JSON object");
  }

  try {
    app.parse(argc, argv);
    ExitStatus status = bound.at(app.get_subcommands().front())->run(invocation);
    if (std::fflush(stdout) || std::ferror(stdout))
      badInput("cannot write to standard output: {}", std::strerror(errno));
    return status;
  } catch (const CLI::Success& success) {
    return app.exit(success);
  } catch (const CLI::ParseError& error) {
    invocation.json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
    std::string message = app.get_subcommands().empty()
                              ? commandAdvice(argc > 1 ? argv[1] : "")
                              : fmt::format("{}; see --help", error.what());
    return report({Error::Kind::BadInput, message}, invocation);
  } catch (const Error& error) {
    return report(error, invocation);
  } catch (const std::bad_alloc&) {
    return report({Error::Kind::Unavailable, "out of memory"}, invocation);
  } catch (const std::exception& error) {
    return report({Error::Kind::Internal, error.what()}, invocation);
  }
}
