#include "import/logs/log_reader.h"

#include "import/context.h"
#include "import/limits.h"
#include "import/logs/log_line.h"
#include "import/text/lines.h"
#include "import/workload_module.h"
#include "support/plural.h"
#include "support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

namespace gs {
namespace {

constexpr size_t maxRememberedBytes = size_t{32} << 20;

/// What became of a command.
struct Outcome {
  llvm::SmallVector<size_t, 1> ops;
  std::string refusal;
  bool damaged = false;
};

/// Removes the colours that loggers write to terminals.
void stripColours(std::string& line) {
  std::string plain;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '\x1b')
      at = std::min(line.find('m', at), line.size());
    else
      plain += line[at];
  }
  line = std::move(plain);
}

/// Blanks the addresses in a trace, which differ between calls of one problem.
void stripAddresses(std::string& key) {
  size_t kept = 0;
  for (size_t at = 0; at < key.size();) {
    bool isAddress = key[at] == '0' && at > 0 && key[at - 1] == '=' && (key[at + 1] | ' ') == 'x';
    key[kept++] = key[at++];
    while (isAddress && at < key.size() && llvm::isAlnum(key[at]))
      ++at;
  }
  key.resize(kept);
}

} // namespace

class LogReader::State {
public:
  explicit State(std::stop_token stop) : stop(std::move(stop)) {}

  void add(std::string_view bytes) {
    for (size_t end; (end = bytes.find('\n')) != std::string_view::npos;) {
      keep(bytes.substr(0, end));
      if (!joinsNextLine())
        endLine();
      bytes.remove_prefix(end + 1);
    }
    keep(bytes);
  }

  Contents finish() {
    endLine();
    if (!sawCommand)
      throw Error(Error::Kind::BadInput,
                  "found neither MLIR nor a GEMM or convolution from hipblaslt-bench, "
                  "rocblas-bench, MIOpenDriver, rocMLIR, TunableOp or cuBLASLt",
                  {1});
    if (unlisted)
      contents.notes.push_back({{},
                                fmt::format("the list leaves out {} that could not be read",
                                            counted(unlisted, "more line"))});
    for (Op& op : contents.ops) {
      // MIOpen searches for a kernel only when it is about to run one.
      op.calls = std::max<int64_t>(op.calls, 1);
      if (op.recorded && op.recorded->tool == "TunableOp")
        op.recorded->arch = tunedArch;
    }
    return std::move(contents);
  }

private:
  void keep(std::string_view piece) {
    line.append(piece.substr(0, limits::logLineBytes + 1 - line.size()));
    unbrokenBytes += piece.size();
    if (unbrokenBytes > limits::mlirBytes)
      throw Error(Error::Kind::BadInput, "this line never ends", {lineNumber + 1});
  }

  /// A pasted command may go on after a backslash.
  bool joinsNextLine() {
    std::string_view text = trimmed(line);
    if (!text.ends_with(" \\") || unbrokenBytes > limits::logLineBytes || !findCommand(text))
      return false;
    line.resize(text.end() - line.data() - 1);
    continuedAt = line.size();
    ++continuations;
    return true;
  }

  void endLine() {
    // Nothing followed the backslash, and a lone dash reads as a cut.
    if (continuations && trimmed(std::string_view(line).substr(continuedAt)).empty())
      line += " -";
    throwIfStopped(stop);
    if (++lineNumber >= INT32_MAX - limits::logLineBytes)
      throw Error(Error::Kind::BadInput, "the log has too many lines", {lineNumber});
    if (contains(line, "\x1b"))
      stripColours(line);
    // A progress bar redraws its line after a carriage return, and old files end lines with one.
    for (std::string_view rest = withoutByteOrderMark(line); !rest.empty();) {
      std::string_view piece = rest.substr(0, rest.find('\r'));
      rest.remove_prefix(std::min(piece.size() + 1, rest.size()));
      if (!trimmed(piece).empty())
        readLine(piece);
    }
    lineNumber += std::exchange(continuations, 0);
    line.clear();
    unbrokenBytes = 0;
  }

  void readLine(std::string_view text) {
    std::optional<LogCommand> command = findCommand(text);
    if (!command) {
      ++contents.otherLines;
      constexpr std::string_view archKey = "GCN_ARCH_NAME";
      if (size_t at = text.find(archKey); at != std::string_view::npos)
        tunedArch = llvm::StringRef(text.substr(at + archKey.size())).trim("\",; \t").str();
      return;
    }
    if (unbrokenBytes > limits::logLineBytes) {
      sawCommand = true;
      skip(fmt::format("the line is longer than {}", formatBytes(limits::logLineBytes)), true);
      return;
    }
    if (command->count)
      note("the number that begins a line is taken as its count of calls, as from uniq -c");

    key.assign({static_cast<char>(command->tool), static_cast<char>(command->isLogged)});
    key.append(command->text);
    if (command->tool == LogTool::CublasltTrace || command->tool == LogTool::HipblasltTrace)
      stripAddresses(key);
    if (rememberedBytes > maxRememberedBytes) {
      remembered.clear();
      rememberedBytes = 0;
    }
    auto [entry, isNew] = remembered.try_emplace(key);
    Outcome& outcome = entry->second;
    if (isNew) {
      outcome = interpret(*command);
      rememberedBytes += key.size() + outcome.refusal.size() + sizeof(Outcome);
    }
    if (contents.ops.size() > limits::ops)
      throw Error(Error::Kind::BadInput,
                  fmt::format("the log has more than {} distinct problems", limits::ops),
                  {lineNumber});
    if (outcome.ops.empty() && outcome.refusal.empty()) {
      ++contents.otherLines;
      return;
    }
    sawCommand = true;
    if (!outcome.refusal.empty())
      skip(outcome.refusal, outcome.damaged);
    for (size_t op : outcome.ops)
      contents.ops[op].calls += command->isSearch ? 0 : command->count.value_or(1);
  }

  Outcome interpret(const LogCommand& command) {
    try {
      LoggedCall call = parseCommand(command);
      Outcome outcome;
      for (const Workload& workload : call.workloads)
        outcome.ops.push_back(opFor(workload, call, command.tool));
      for (const std::string& text : call.notes)
        note(text);
      return outcome;
    } catch (const Error& error) {
      return {{},
              fmt::format("{}: {}", nameOf(command.tool), error.what()),
              error.kind == Error::Kind::BadInput};
    }
  }

  size_t opFor(const Workload& workload, const LoggedCall& call, LogTool tool) {
    if (auto known = opByWorkload.find(workload); known != opByWorkload.end())
      return known->second;
    const auto* gemm = std::get_if<GemmSpec>(&workload);
    Op op{.function = fmt::format("{}_{}", gemm ? "gemm" : "conv", contents.ops.size()),
          .name = std::string(nameOf(tool)),
          .place = {lineNumber},
          .calls = 0,
          .problem = problemOf(workload, *context),
          .allowsTf32 = gemm && gemm->allowsTf32,
          .asLogged = call.asLogged,
          .workload = workload,
          .recorded = call.recorded};
    if (auto fnuz = withFnuz(workload)) {
      op.fnuzProblem = problemOf(*fnuz, *context);
      note("the line does not say which kind of fp8 it means; FNUZ is assumed for a chip whose "
           "matrix unit takes that, and OCP for the others");
    }
    contents.ops.push_back(std::move(op));
    return opByWorkload[workload] = contents.ops.size() - 1;
  }

  void skip(const std::string& reason, bool damaged) {
    if (contents.skipped.size() < limits::listedLines)
      contents.skipped.push_back({{lineNumber}, reason, damaged});
    else
      ++unlisted;
  }

  /// Once, at the first line that it is true of.
  void note(const std::string& text) {
    if (noted.size() < limits::listedLines && noted.insert(text).second)
      contents.notes.push_back({{lineNumber}, text});
  }

  std::stop_token stop;
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Contents contents;
  std::string line, key, tunedArch;
  int lineNumber = 0, continuations = 0;
  size_t unbrokenBytes = 0, continuedAt = 0, rememberedBytes = 0;
  int64_t unlisted = 0;
  bool sawCommand = false;
  llvm::StringMap<Outcome> remembered;
  std::map<Workload, size_t> opByWorkload;
  llvm::StringSet<> noted;
};

LogReader::LogReader(std::stop_token stop) : state(std::make_unique<State>(std::move(stop))) {}
LogReader::~LogReader() = default;

void LogReader::add(std::string_view bytes) {
  state->add(bytes);
}

Contents LogReader::finish() {
  return state->finish();
}

} // namespace gs
