#include "import/text/input_format.h"

#include "import/logs/log_line.h"
#include "import/text/lines.h"
#include "support/text.h"

namespace gs {
namespace {

void refuseBinary(std::string_view text) {
  if (text.starts_with("ML\xefR"))
    badInput("this is MLIR bytecode; print it as text first: mlir-opt FILE");
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    badInput("this is UTF-16 text; convert it first: iconv -f UTF-16 -t UTF-8 FILE");
  constexpr size_t inspected = 1024;
  if (text.starts_with("{") && contains(text.substr(0, inspected), "\"gemmscope_workspace\""))
    badInput("this is a workspace; open it in gemmscope-gui, from a file that ends in .gemmscope");
  if (size_t at = text.substr(0, inspected).find('\0'); at != std::string_view::npos)
    throw Error(Error::Kind::BadInput, "this is a binary file, not MLIR or a log",
                placeAt(text, at));
}

bool beginsMlir(std::string_view line) {
  constexpr std::array starts{"func.func ",        "module {",   "module @",
                              "module attributes", "builtin.",   "\"builtin.module",
                              "\"func.func",       "util.func ", "hal.executable",
                              "tt.func ",          "module{",    "func @"};
  if (std::ranges::any_of(starts, [&](const char* start) { return line.starts_with(start); }))
    return true;
  // An alias or a value: #map = affine_map<...>, %0 = linalg.matmul ...
  size_t equals = line.find('=');
  return equals != std::string_view::npos && contains("#!%", line.substr(0, 1)) &&
         !contains(trimmed(line.substr(0, equals)), " ") &&
         (contains(line, "<") || contains(line, "loc("));
}

} // namespace

InputFormat detectFormat(std::string_view text) {
  refuseBinary(text);
  for (std::string_view rest = withoutByteOrderMark(text); !rest.empty();) {
    std::string_view line = trimmed(takeLine(rest));
    if (line.starts_with("//"))
      continue;
    if (beginsMlir(line))
      return contains(text, " tt.func ") || contains(text, "\ntt.func ") ||
                     line.starts_with("tt.func ")
                 ? InputFormat::Triton
                 : InputFormat::Mlir;
    if (findCommand(line))
      break;
  }
  return InputFormat::Log;
}

} // namespace gs
