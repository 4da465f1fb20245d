#include "runtime/child_process.h"

#include "support/error.h"

#include <csignal>
#include <cstring>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gs {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int stopCheckMilliseconds = 20;
constexpr size_t keptErrorBytes = 2000;

/// Returns 0 or an error number.
int spawn(pid_t& pid, std::span<const std::string> arguments, int stream, int errors) {
  std::vector<char*> argv;
  for (const std::string& argument : arguments)
    argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, stream, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, stream, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  // In a group of its own, the child does not see the terminal's Ctrl-C before its parent does.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&pid, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/// The bytes that send() or recv() moved.
size_t moved(ssize_t count) {
  if (count < 0 && (errno == EAGAIN || errno == EINTR))
    return 0;
  if (count <= 0)
    throw ChildProcess::Ended();
  return count;
}

} // namespace

ChildProcess::ChildProcess(std::span<const std::string> arguments, std::chrono::milliseconds limit)
    : limit(limit) {
  // A socket, because a write to a closed pipe would raise SIGPIPE.
  std::array<int, 2> stream{-1, -1}, pipe{-1, -1};
  const bool connected = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, stream.data()) == 0 &&
                         pipe2(pipe.data(), O_CLOEXEC) == 0;
  const int error = connected ? spawn(pid, arguments, stream[1], pipe[1]) : errno;
  close(stream[1]);
  close(pipe[1]);
  socket = stream[0];
  errors = pipe[0];
  if (error != 0) {
    close(socket);
    close(errors);
    throw Error(Error::Kind::Unavailable,
                fmt::format("cannot start {}: {}", arguments.front(), std::strerror(error)));
  }
  fcntl(errors, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
  close(socket);
  close(errors);
  if (pid == 0)
    return;
  kill(-pid, SIGKILL);
  // A process that is stuck in a GPU's kernel driver can take for ever to die.
  std::thread([child = pid] { waitpid(child, nullptr, 0); }).detach();
}

void ChildProcess::collectErrors() {
  std::array<char, 4096> piece;
  const ssize_t count = ::read(errors, piece.data(), piece.size());
  if (count == 0)
    close(std::exchange(errors, -1));
  errorText.append(piece.data(), std::max<ssize_t>(count, 0));
  errorText.erase(0, errorText.size() - std::min(errorText.size(), keptErrorBytes));
}

void ChildProcess::await(short event, const std::stop_token& stop) {
  const Clock::time_point deadline = Clock::now() + limit;
  for (;;) {
    throwIfStopped(stop);
    std::array<pollfd, 2> watched{{{socket, event}, {errors, POLLIN}}};
    poll(watched.data(), watched.size(), stopCheckMilliseconds);
    if (watched[1].revents != 0)
      collectErrors();
    if (watched[0].revents != 0)
      return;
    if (Clock::now() > deadline)
      throw Silent();
  }
}

void ChildProcess::write(std::string_view bytes, const std::stop_token& stop) {
  while (!bytes.empty()) {
    await(POLLOUT, stop);
    bytes.remove_prefix(
        moved(send(socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL)));
  }
}

void ChildProcess::read(std::span<char> bytes, const std::stop_token& stop) {
  while (!bytes.empty()) {
    await(POLLIN, stop);
    bytes = bytes.subspan(moved(recv(socket, bytes.data(), bytes.size(), MSG_DONTWAIT)));
  }
}

int ChildProcess::waitStatus() {
  int status = -1;
  for (const Clock::time_point deadline = Clock::now() + 2s; pid != 0 && Clock::now() < deadline;) {
    if (waitpid(pid, &status, WNOHANG) == pid)
      pid = 0;
    else
      std::this_thread::sleep_for(2ms);
    collectErrors();
  }
  return status;
}

} // namespace gs
