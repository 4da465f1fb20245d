#pragma once

#include "driver/analysis.h"

#include <filesystem>

namespace gs {

struct ExportRequest {
  int op = 0;
  std::vector<Setup> setups; ///< at most one per architecture
  std::filesystem::path folder;
  std::string name; ///< of the C and Python functions; empty for one made from the op's function
  /// How the input was named on the command line (a file, or --gemm and its companions), for the
  /// manifest's command. If empty, the command names the copy of the op in the folder.
  std::vector<std::string> inputArguments;
  OperandSet packed{}; ///< the operands that the caller of the kernels brings packed
};

struct ExportResult {
  std::string name;
  std::vector<std::string> files; ///< relative to the folder
  std::vector<std::string> notes;
};

/// Compiles the op for each setup and writes a folder that stands alone. The folder appears whole
/// or not at all, and must be new, empty, or an earlier export that nobody has changed. Blocks;
/// throws Error.
ExportResult exportKernels(const std::shared_ptr<const Program>& program,
                           const ExportRequest& request, const std::stop_token& stop = {});

} // namespace gs
