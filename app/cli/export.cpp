#include "input_options.h"

#include "driver/export.h"
#include "driver/packing.h"

#include <fmt/ranges.h>

namespace gs::cli {
namespace {

class Export : public Command {
public:
  std::vector<Option> options() override {
    std::vector<Option> all = input.optionsForOneOp();
    all.push_back(
        {"-o,--output", &folder, "A new or empty folder, or an earlier export", "DIR", true});
    all.push_back({"--name", &name, "The name of the C functions and the Python module", "NAME"});
    all.push_back(
        {"--packed", &packed, "Operands that come packed, as `pack` writes them", "a|b|a,b"});
    return all;
  }

  ExitStatus run(Invocation& invocation) override {
    std::shared_ptr<const Program> program = input.program(invocation);
    ExportRequest request{input.op(*program),
                          input.setups(),
                          folder,
                          name,
                          input.inputArguments(),
                          packed ? parsePackedOperands(*packed) : OperandSet{}};
    // The manifest's command then remakes a tuned kernel without the tuning file.
    for (Setup& setup : request.setups)
      setup.settings = program->settingsFor(request.op, setup.target, setup.settings);
    const ExportResult result = exportKernels(program, request, invocation.stop);
    printNotes(result.notes);
    if (invocation.json) {
      printJson({{"folder", folder},
                 {"name", result.name},
                 {"files", result.files},
                 {"notes", result.notes}});
      return Fine;
    }
    fmt::print("Exported {} to {}:\n", result.name, folder);
    for (const std::string& file : result.files)
      if (file.find("/check/") == std::string::npos)
        fmt::print("  {}\n", file);
    return Fine;
  }

private:
  InputOptions input;
  std::string folder, name;
  std::optional<std::string> packed;
};

const Registration<Export> registration(
    80, "export", "Write kernels with a C launcher and a PyTorch module to a folder",
    "gemmscope export --gemm 4096x4096x4096 --types f16,f16,f16 --arch mi300x,a100 -o my_gemm");

} // namespace
} // namespace gs::cli
