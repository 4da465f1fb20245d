#pragma once

#include "support/error.h"

#include <nlohmann/json.hpp>

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace gs::cli {

enum ExitStatus { Fine = 0, CheckFailed = 1, BadInput = 2, Unavailable = 3 };

ExitStatus statusFor(Error::Kind kind);

/// Writes each as a line of standard error.
void printNotes(const std::vector<std::string>& notes);

/// What every command is given.
struct Invocation {
  bool json = false;
  std::stop_token stop;   ///< requested by Ctrl-C
  std::string sourceName; ///< set by whoever reads the input, for errors with a place
};

/// Prints the one object of a `--json` run, with its schema number.
void printJson(nlohmann::ordered_json object);

/// An option (`--arch`, `-o,--output`) or, without a dash, a positional argument.
struct Option {
  std::string names;
  std::variant<bool*, std::string*, std::optional<std::string>*, std::optional<int64_t>*,
               std::vector<std::string>*>
      value; ///< a bool is a flag, and a vector repeats
  std::string help;
  std::string placeholder; ///< FILE, N, ...
  bool required = false;
};

class Command {
public:
  virtual ~Command() = default;
  /// Bound to this object's members.
  virtual std::vector<Option> options() = 0;
  /// May throw Error.
  virtual ExitStatus run(Invocation& invocation) = 0;
};

struct CommandEntry {
  int order = 0; ///< in the help
  std::string name;
  std::string summary;
  std::string example;
  std::function<std::unique_ptr<Command>()> create;
};
std::vector<CommandEntry>& commands();

/// A command's file defines one of these.
template <typename T>
struct Registration {
  Registration(int order, const char* name, const char* summary, const char* example) {
    commands().push_back({order, name, summary, example, [] { return std::make_unique<T>(); }});
  }
};

} // namespace gs::cli
