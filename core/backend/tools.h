// What the back ends share in running assemblers and reading their output.
#pragma once

#include "backend/backend.h"
#include "support/files.h"

namespace gs {

/// On the PATH, or else in one of the usual folders.
std::optional<std::string> findTool(llvm::StringRef name,
                                    llvm::ArrayRef<llvm::StringRef> usualFolders = {});

struct ToolRun {
  bool succeeded = false;
  std::string log; ///< standard output and error
};

/// The log passes through a file in `folder`.
ToolRun runTool(const TemporaryFolder& folder, const std::string& tool,
                const std::vector<std::string>& arguments);

/// Writes a tool's input, and returns its path.
std::string toolInput(const TemporaryFolder& folder, std::string_view name, std::string_view bytes);

/// The first group of the first match.
std::optional<int> numberIn(llvm::StringRef text, llvm::StringRef pattern);

/// By the first prefix that matches.
InstructionKind
classifyByPrefix(llvm::StringRef line,
                 std::initializer_list<std::pair<llvm::StringRef, InstructionKind>> prefixes);

/// For the settings of LLVM's back ends that exist only as command-line options.
void setLlvmOption(llvm::StringRef name, llvm::StringRef value);

} // namespace gs
