#include "cli.h"

#include "harness/paths.h"
#include "support/shell.h"
#include "support/text.h"

#include <sys/wait.h>

namespace gs::test {

std::ostream& operator<<(std::ostream& stream, const Ended& ended) {
  return stream << "status " << ended.status << "\n" << ended.out << ended.err;
}

Ended Cli::gemmscope(std::string_view words, const std::vector<std::string>& more,
                     std::string_view standardInput) const {
  std::vector<std::string> command = {programPath("gemmscope")};
  for (std::string_view word : split(words, " "))
    if (!word.empty())
      command.emplace_back(word);
  command.insert(command.end(), more.begin(), more.end());
  return execute(command, standardInput);
}

Ended Cli::execute(const std::vector<std::string>& command, std::string_view standardInput) const {
  TemporaryFolder streams;
  writeFile(streams / "in", standardInput);
  auto quoted = [](const std::string& path) { return shellCommand(std::span(&path, 1)); };
  std::string line =
      fmt::format("cd {} && {} <{} >{} 2>{}", quoted(folder.path()), shellCommand(command),
                  quoted(streams / "in"), quoted(streams / "out"), quoted(streams / "err"));
  int status =
      std::system(line.c_str()); // NOLINT(bugprone-command-processor): every word is quoted
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          readFile(streams / "out"), readFile(streams / "err")};
}

} // namespace gs::test
