#pragma once

#include "command.h"

#include "driver/analysis.h"

namespace gs::cli {

/// What `--arch` names, which may be `native`. Throws unless that is one target.
Target onlyTarget(std::string_view names, const std::stop_token& stop = {},
                  std::string_view device = "sim");

/// INPUT, `--arch` and `--set`, as every command that takes a problem has them.
class InputOptions {
public:
  std::vector<Option> options();
  /// options() and `--op`.
  std::vector<Option> optionsForOneOp();

  /// Reads the input, and prints its notes and its damaged lines.
  std::shared_ptr<const Program> program(Invocation& invocation,
                                         std::string_view device = "sim") const;
  /// `device` is what `--arch native` asks.
  std::vector<Setup> setups(std::string_view device = "sim") const;
  /// Throws unless exactly one target is named.
  Setup onlySetup(std::string_view device = "sim") const;
  /// Throws, listing the ops, if `--op` is out of range or is needed and missing.
  int op(const Program& program) const;
  bool namesOp() const { return opIndex.has_value(); }
  /// The arguments that name the input again; none for standard input.
  std::vector<std::string> inputArguments() const;

private:
  std::optional<std::string> file, gemm, types, trans, batch, conv, tunedFile;
  std::optional<int64_t> opIndex;
  bool recorded = false, tuned = false;
  std::vector<std::string> arch, assignments;
};

} // namespace gs::cli
