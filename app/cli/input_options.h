#pragma once

#include "command.h"

#include "driver/analysis.h"

namespace gs::cli {

/// INPUT, `--arch` and `--set`, as every command that takes a problem has them.
class InputOptions {
public:
  std::vector<Option> options();
  /// options() and `--op`.
  std::vector<Option> optionsForOneOp();

  /// Reads the input and prints its notes.
  std::shared_ptr<const Program> program(Invocation& invocation) const;
  std::vector<Setup> setups() const;
  /// Throws unless exactly one target is named.
  Setup onlySetup() const;
  /// Throws, listing the ops, if `--op` is out of range or is needed and missing.
  int op(const Program& program) const;

private:
  std::optional<std::string> file, gemm, types, trans;
  std::optional<int64_t> batch, opIndex;
  std::string arch;
  std::vector<std::string> assignments;
};

} // namespace gs::cli
