#pragma once

#include "import/imported_op.h"

namespace gs {

enum class LogTool {
  HipblasltBench,
  RocblasBench,
  MiopenDriver,
  RocmlirGen,
  PerfRunner,
  TunableOp,
  CublasltTrace,
  HipblasltTrace
};
std::string_view nameOf(LogTool tool);

/// The part of a line that describes a call, without time stamps and other prefixes.
struct LogCommand {
  LogTool tool{};
  std::string_view text;
  bool isLogged = false;        ///< a library wrote it, so it is complete unless it was damaged
  bool isSearch = false;        ///< a search for a kernel, not a launch
  std::optional<int64_t> count; ///< as `uniq -c` puts it first
};
std::optional<LogCommand> findCommand(std::string_view line);

/// What a command asks for. No workloads: it is about something else.
struct LoggedCall {
  std::vector<Workload> workloads;
  std::string asLogged;
  std::optional<Recorded> recorded;
  std::vector<std::string> notes;
};

/// Throws Error: BadInput if the command is damaged, Unavailable if it is sound but not supported.
LoggedCall parseCommand(const LogCommand& command);

LoggedCall parseHipblasltBench(const LogCommand& command);
LoggedCall parseRocblasBench(const LogCommand& command);
LoggedCall parseMiopenDriver(const LogCommand& command);
LoggedCall parseRocmlir(const LogCommand& command);
LoggedCall parseTunableOp(const LogCommand& command);
LoggedCall parseLtTrace(const LogCommand& command);

template <typename... Args>
[[noreturn]] void unsupported(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Kind::Unavailable, fmt::format(format, std::forward<Args>(args)...));
}

/// Adds a GEMM in one form for all its spellings: what is dense or unused is unset.
void addRowMajor(LoggedCall& call, GemmSpec gemm);
/// The same for a GEMM whose fields are filled in as a column-major library names them.
void addColumnMajor(LoggedCall& call, GemmSpec gemm);

} // namespace gs
