#pragma once

#include <chrono>
#include <span>
#include <stop_token>
#include <string>

#include <sys/types.h>

namespace gs {

/// A program that is spoken to through its standard input and output, and never waited for without
/// a limit. It is killed at the end of the scope.
class ChildProcess {
public:
  /// Thrown when nothing moves for the whole time limit.
  struct Silent {};
  /// Thrown when the program has closed its end.
  struct Ended {};

  /// Throws Error (Unavailable) if the program cannot be started.
  ChildProcess(std::span<const std::string> arguments, std::chrono::milliseconds limit);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Both throw Silent, Ended or Error (Cancelled).
  void write(std::string_view bytes, const std::stop_token& stop);
  void read(std::span<char> bytes, const std::stop_token& stop);

  /// After Ended: the status as waitpid() gives it, or -1 if the program lingers.
  int waitStatus();
  /// The end of what it has written to standard error.
  const std::string& errorOutput() const { return errorText; }

private:
  void await(short event, const std::stop_token& stop);
  void collectErrors();

  std::chrono::milliseconds limit;
  pid_t pid = 0;
  int socket = -1, errors = -1;
  std::string errorText;
};

} // namespace gs
