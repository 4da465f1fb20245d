#include "runtime/runner.h"

#include "runtime/protocol.h"
#include "support/text.h"

#include <cstring>

#include <sys/wait.h>

namespace gs {
namespace {

constexpr std::string_view sshScheme = "ssh://";
constexpr int sshFailed = 255, commandNotFound = 127;

/// A login that runs one command often lacks the user's own folders on its path.
constexpr std::string_view remoteCommand =
    R"(sh -c 'PATH="$PATH:$HOME/.local/bin:$HOME/bin:$HOME" exec gemmscope-run --serve')";

std::vector<std::string> commandFor(const DeviceName& device) {
  if (device.machine.empty()) {
    if (const char* chosen = std::getenv("GEMMSCOPE_RUN"))
      return {chosen, "--serve"};
    const std::filesystem::path beside =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("gemmscope-run");
    return {std::filesystem::exists(beside) ? beside : beside.filename(), "--serve"};
  }
  // Nobody could answer a prompt, so ssh must fail instead of asking.
  std::vector<std::string> command{"ssh", "-T", "-o", "BatchMode=yes", "-o", "ConnectTimeout=15"};
  if (const char* config = std::getenv("GEMMSCOPE_SSH_CONFIG"))
    command.insert(command.end(), {"-F", config});
  command.insert(command.end(), {"--", device.machine, std::string(remoteCommand)});
  return command;
}

bool isHost(std::string_view host) {
  return !host.empty() && !host.starts_with('-') && host.find("@-") == std::string_view::npos &&
         std::ranges::all_of(host, [](unsigned char letter) {
           return std::isalnum(letter) ||
                  std::string_view("-._@:[]").find(letter) != std::string_view::npos;
         });
}

} // namespace

DeviceName DeviceName::parse(std::string_view text) {
  auto refuse = [text] {
    badInput("'{}' is not a GPU; write hip:N, cuda:N, ssh://HOST/hip:N or ssh://HOST/cuda:N", text);
  };
  DeviceName name;
  text = trimmed(text);
  if (lowerCase(text).starts_with(sshScheme)) {
    text.remove_prefix(sshScheme.size());
    const std::string_view host = text.substr(0, text.find('/'));
    if (!isHost(host))
      refuse();
    name.machine = fmt::format("{}{}", sshScheme, host);
    text.remove_prefix(std::min(host.size() + 1, text.size()));
  }
  if (text.empty())
    return name;
  const std::vector<std::string_view> parts = split(text, ":");
  const std::string api = lowerCase(parts.front());
  const int64_t index = parts.size() == 2 ? parseInteger(parts[1]).value_or(-1) : -1;
  if ((api != "hip" && api != "cuda") || index < 0)
    refuse();
  name.gpu = fmt::format("{}:{}", api, index);
  return name;
}

Runner::Runner(DeviceName device, std::chrono::milliseconds timeout)
    : device(std::move(device)), timeout(timeout) {}

Gpu Runner::located(Gpu gpu) const {
  if (!device.machine.empty())
    gpu.device = device.machine + "/" + gpu.device;
  return gpu;
}

GpuList Runner::list(const std::stop_token& stop) {
  GpuList found = unpackGpus(ask("list", {}, stop));
  for (Gpu& gpu : found.gpus)
    gpu = located(gpu);
  return found;
}

Gpu Runner::find(const std::stop_token& stop) {
  return located(unpackGpus(ask("find", {}, stop)).gpus.at(0));
}

Outcome Runner::run(Package package, Options options, const std::stop_token& stop) {
  package.json["timed"] = options.timed;
  package.json["with_result"] = options.withResult;
  Outcome outcome = unpackOutcome(ask("run", std::move(package), stop));
  outcome.gpu = located(outcome.gpu);
  return outcome;
}

double Runner::copyBandwidth(const std::stop_token& stop) {
  return ask("bandwidth", {}, stop).json.at("gb_per_s");
}

Package Runner::ask(std::string_view request, Package message, const std::stop_token& stop) {
  message.json["request"] = request;
  message.json["device"] = device.gpu;
  if (!child) {
    step.clear();
    child.emplace(commandFor(device), timeout);
  }
  try {
    return exchange(message, stop);
  } catch (...) {
    child.reset();
    throw;
  }
}

Package Runner::exchange(const Package& message, const std::stop_token& stop) {
  const Channel channel{.write = [&](std::string_view bytes) { child->write(bytes, stop); },
                        .read = [&](std::span<char> bytes) { child->read(bytes, stop); }};
  try {
    send(channel, message);
    for (;;) {
      Package answer = receive(channel);
      if (answer.json.contains("error"))
        throw Error(answer.json.at("kind"), answer.json["error"]);
      if (!answer.json.contains("step"))
        return answer;
      step = answer.json["step"];
    }
  } catch (const ChildProcess::Silent&) {
    const double seconds = std::chrono::duration<double>(timeout).count();
    if (step.empty())
      throw Error(Error::Kind::Unavailable,
                  fmt::format("{} did not answer in {:g} s",
                              device.machine.empty() ? "gemmscope-run" : device.machine, seconds));
    internalError("timed out after {:g} s while {}; if it is only slow, raise --timeout", seconds,
                  step);
  } catch (const ChildProcess::Ended&) {
    throw explainEnd();
  }
}

Error Runner::explainEnd() {
  const int status = child->waitStatus();
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  std::string said(trimmed(child->errorOutput()));
  if (said.empty())
    said = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : fmt::format("exit status {}", code);
  if (!step.empty())
    return {Error::Kind::Internal, fmt::format("gemmscope-run ended while {}: {}", step, said)};
  if (!device.machine.empty() && code == sshFailed)
    return {Error::Kind::Unavailable,
            fmt::format("cannot log in to {} without a prompt: {}", device.machine, said)};
  if (!device.machine.empty() && code == commandNotFound)
    return {Error::Kind::Unavailable,
            fmt::format("{} has no gemmscope-run; copy that one file to the home folder there",
                        device.machine)};
  return {Error::Kind::Unavailable, fmt::format("gemmscope-run did not start: {}", said)};
}

} // namespace gs
