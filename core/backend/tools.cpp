#include "backend/tools.h"

#include "support/error.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

namespace gs {

std::optional<std::string> findTool(llvm::StringRef name,
                                    llvm::ArrayRef<llvm::StringRef> usualFolders) {
  llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(name);
  if (!found && !usualFolders.empty())
    found = llvm::sys::findProgramByName(name, usualFolders);
  return found ? std::optional(*found) : std::nullopt;
}

ToolRun runTool(const TemporaryFolder& folder, const std::string& tool,
                const std::vector<std::string>& arguments) {
  std::vector<llvm::StringRef> line{tool};
  line.insert(line.end(), arguments.begin(), arguments.end());
  std::string log = toolInput(folder, "log", "");
  int status = llvm::sys::ExecuteAndWait(tool, line, std::nullopt, {{""}, {log}, {log}});
  return {status == 0, readFile(log)};
}

std::string toolInput(const TemporaryFolder& folder, std::string_view name,
                      std::string_view bytes) {
  writeFile(folder / name, bytes);
  return folder / name;
}

std::optional<int> numberIn(llvm::StringRef text, llvm::StringRef pattern) {
  llvm::SmallVector<llvm::StringRef> groups;
  int number = 0;
  if (!llvm::Regex(pattern).match(text, &groups) || groups[1].getAsInteger(10, number))
    return std::nullopt;
  return number;
}

InstructionKind
classifyByPrefix(llvm::StringRef line,
                 std::initializer_list<std::pair<llvm::StringRef, InstructionKind>> prefixes) {
  for (auto [prefix, kind] : prefixes)
    if (line.starts_with(prefix))
      return kind;
  return InstructionKind::None;
}

void setLlvmOption(llvm::StringRef name, llvm::StringRef value) {
  llvm::cl::Option* option = llvm::cl::getRegisteredOptions().lookup(name);
  if (!option || option->addOccurrence(0, name, value))
    internalError("LLVM does not take -{}={}", name.str(), value.str());
  // lld resets every option that it can find, on each link.
  option->removeArgument();
}

} // namespace gs
