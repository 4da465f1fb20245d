#include "import/logs/log_line.h"
#include "import/logs/log_reader.h"
#include "import/text/input_format.h"
#include "import/text/iree_ops.h"
#include "import/text/mlir_scanner.h"
#include "import/text/older_spellings.h"
#include "import/triton_reader.h"

#include <cstdlib>

using namespace gs;

namespace {

void readLog(std::string_view text) {
  // The reader makes an MLIR context, which is slow, so most lines stop at their parser.
  if (auto command = findCommand(text); command && parseCommand(*command).workloads.empty())
    return;
  if (text.size() % 8 != 0)
    return;
  LogReader reader;
  reader.add(text);
  reader.finish();
}

void prepareMlir(std::string_view text) {
  std::vector<Remark> notes;
  std::string code = replaceIreeOps(upgradeSpellings(condenseMlir(text, true), notes), notes);
  if (std::ranges::count(code, '\n') != std::ranges::count(text, '\n'))
    std::abort();
}

} // namespace

/// Anything but a result or an Error is a find. MLIR's own parser is not run.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
  std::string_view text(reinterpret_cast<const char*>(data), size);
  switch (detectFormat(text)) {
  case InputFormat::Log:
    readLog(text);
    break;
  case InputFormat::Mlir:
    prepareMlir(text);
    break;
  case InputFormat::Triton:
    readTriton(text);
    break;
  }
  return 0;
} catch (const Error&) {
  return 0;
}
