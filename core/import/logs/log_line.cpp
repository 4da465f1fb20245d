#include "import/logs/log_line.h"

#include "import/text/lines.h"
#include "support/text.h"

namespace gs {
namespace {

constexpr size_t npos = std::string_view::npos;

std::string_view takeWord(std::string_view& text) {
  text = trimmed(text);
  std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text.remove_prefix(word.size());
  return word;
}

/// Passes over time stamps, ranks and tags such as "[rank0]:", "12:00:01" and "INFO".
std::string_view withoutPrefix(std::string_view line) {
  while (true) {
    line = trimmed(line);
    std::string_view rest = line, word = takeWord(rest);
    if (size_t close = line.find(']'); line.starts_with('[') && close != npos)
      line.remove_prefix(close + 1);
    else if (!word.empty() && (std::isdigit(static_cast<unsigned char>(word[0])) ||
                               contains(":|)$", word.substr(word.size() - 1)) || word == "-" ||
                               word.starts_with('(') || std::ranges::all_of(word, [](char c) {
                                 return c >= 'A' && c <= 'Z';
                               })))
      line = rest;
    else
      return line;
  }
}

bool isPerfRunnerGemm(std::string_view text) {
  constexpr std::array<std::string_view, 9> flags{
      "-t", "-out_datatype", "-transA", "-transB", "-transC", "-g", "-m", "-n", "-k"};
  auto isKnown = [&](std::string_view word) {
    return std::ranges::count(flags, word.substr(0, word.find('='))) != 0;
  };
  std::string_view first = takeWord(text);
  if (!contains(first, "="))
    takeWord(text);
  return isKnown(first) && isKnown(takeWord(text));
}

std::optional<LogCommand> findTool(std::string_view line) {
  constexpr auto programs = std::to_array<std::pair<std::string_view, LogTool>>({
      {"hipblaslt-bench", LogTool::HipblasltBench},
      {"rocblas-bench", LogTool::RocblasBench},
      {"MIOpenDriver", LogTool::MiopenDriver},
      {"rocmlir-gen", LogTool::RocmlirGen},
  });
  for (auto [program, tool] : programs) {
    for (size_t at = line.find(program); at != npos; at = line.find(program, at + 1)) {
      std::string_view before = line.substr(0, at), rest = line.substr(at + program.size());
      if (rest.starts_with(".exe"))
        rest.remove_prefix(4);
      bool takesFlags =
          tool == LogTool::MiopenDriver || trimmed(rest).starts_with('-') || trimmed(rest) == "\\";
      if ((rest.starts_with(' ') || rest.starts_with('\t')) && takesFlags)
        return LogCommand{tool, trimmed(rest), contains(before, "[LogCmd"),
                          contains(before, "[LogCmdFind")};
    }
  }
  if (size_t at = line.find("[Trace]["); at != npos) {
    std::string_view rest = line.substr(at + 8);
    std::string function = lowerCase(rest.substr(0, rest.find(']')));
    if (function.ends_with("matmul"))
      return LogCommand{function.starts_with("roc") || function.starts_with("hip")
                            ? LogTool::HipblasltTrace
                            : LogTool::CublasltTrace,
                        rest, true};
  }
  if (size_t at = line.find("TunableOp_"); at != npos) {
    while (at > 0 && std::isalpha(static_cast<unsigned char>(line[at - 1])))
      --at;
    return LogCommand{LogTool::TunableOp, line.substr(at), true};
  }
  for (std::string_view key : {",nn_", ",nt_", ",tn_", ",tt_"})
    if (size_t at = line.find(key); at != npos && parseInteger(line.substr(at + key.size(), 1)))
      return LogCommand{LogTool::TunableOp, line, true};
  std::string_view text = withoutPrefix(line), rest = text;
  if (takeWord(rest).starts_with("conv") && takeWord(rest).starts_with('-') && contains(rest, " -"))
    return LogCommand{LogTool::MiopenDriver, text};
  if (isPerfRunnerGemm(text))
    return LogCommand{LogTool::PerfRunner, text};
  return std::nullopt;
}

void dropWhatIsDense(MatrixSpec& matrix, int64_t batch, int64_t rows, int64_t columns) {
  if (matrix.transposed)
    std::swap(rows, columns);
  if (batch == 1 || matrix.batchStride == rows * matrix.leadingDimension.value_or(columns))
    matrix.batchStride.reset();
  if (matrix.leadingDimension == columns)
    matrix.leadingDimension.reset();
}

} // namespace

std::string_view nameOf(LogTool tool) {
  constexpr std::array names{"hipblaslt-bench", "rocblas-bench", "MIOpenDriver", "rocmlir-gen",
                             "perfRunner",      "TunableOp",     "cuBLASLt",     "hipBLASLt"};
  return names[static_cast<size_t>(tool)];
}

std::optional<LogCommand> findCommand(std::string_view line) {
  if (trimmed(line).starts_with('#'))
    return std::nullopt;
  std::optional<LogCommand> command = findTool(trimmed(line));
  constexpr size_t countWidth = 7;
  if (command && line.size() > countWidth + 1 && line[0] == ' ' && line[countWidth - 1] != ' ' &&
      line[countWidth] == ' ')
    if (auto count = parseInteger(trimmed(line.substr(0, countWidth))); count > 0)
      command->count = count;
  return command;
}

LoggedCall parseCommand(const LogCommand& command) {
  constexpr std::array parsers{parseHipblasltBench, parseRocblasBench, parseMiopenDriver,
                               parseRocmlir,        parseRocmlir,      parseTunableOp,
                               parseLtTrace,        parseLtTrace};
  return parsers[static_cast<size_t>(command.tool)](command);
}

void addRowMajor(LoggedCall& call, GemmSpec gemm) {
  validate(gemm);
  dropWhatIsDense(gemm.a, *gemm.batch, *gemm.m, *gemm.k);
  dropWhatIsDense(gemm.b, *gemm.batch, *gemm.k, *gemm.n);
  dropWhatIsDense(gemm.d, *gemm.batch, *gemm.m, *gemm.n);
  if (gemm.beta == 0)
    gemm.c = {};
  else
    dropWhatIsDense(gemm.c, *gemm.batch, *gemm.m, *gemm.n);
  if (gemm.bias == GemmSpec::Bias::None)
    gemm.biasType = GemmSpec().biasType;
  if (gemm.sum == sumTypeFor(gemm.a.type, gemm.b.type))
    gemm.sum.reset();
  call.workloads.emplace_back(gemm);
}

void addColumnMajor(LoggedCall& call, GemmSpec gemm) {
  call.asLogged = fmt::format("column-major {}{} m={} n={} k={}", gemm.a.transposed ? 'T' : 'N',
                              gemm.b.transposed ? 'T' : 'N', *gemm.m, *gemm.n, *gemm.k);
  gemm.mirror();
  try {
    addRowMajor(call, gemm);
  } catch (const Error& error) {
    badInput("read row-major, with m and n and with A and B swapped, {}", error.what());
  }
}

} // namespace gs
