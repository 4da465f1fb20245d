#include "input_options.h"

#include "driver/packing.h"

#include <fmt/ranges.h>

namespace gs::cli {
namespace {

class Pack : public Command {
public:
  std::vector<Option> options() override {
    std::vector<Option> all = input.optionsForOneOp();
    all.insert(all.end(),
               {{"--operand", &operand, "Which operand to pack; b if not given", "a|b"},
                {"--input", &inputFile, "Its values, in its stored shape", "X.npy", true},
                {"-o,--output", &outputFile, "Where to write them packed", "Y.npy", true}});
    return all;
  }

  ExitStatus run(Invocation& invocation) override {
    Setup setup = input.onlySetup();
    std::shared_ptr<const Program> program = input.program(invocation);
    int index = input.op(*program);
    const Op& op = program->ops[index];
    setup.settings = program->settingsFor(index, setup.target, setup.settings);
    OperandSet chosen = parsePackedOperands(operand);
    if (chosen[0] && chosen[1])
      badInput("--operand takes one operand at a time");
    std::error_code missing;
    if (std::filesystem::equivalent(inputFile, outputFile, missing))
      badInput("--output would overwrite the plain values in {}", inputFile);

    PackResult result = packOperand(op, setup, chosen[1], {inputFile, readNpy(inputFile)});
    printNotes(result.notes);
    writeNpy(outputFile, result.packed);
    std::string name = packedOperandNames(chosen);
    if (invocation.json)
      printJson({{"operand", name},
                 {"file", outputFile},
                 {"arch", setup.target.arch->name},
                 {"type", nameOf(result.packed.type())},
                 {"shape", result.packed.shape()},
                 {"settings", result.layout}});
    else
      fmt::print("Packed {} as {} of {} into {}.\nGive `run` or `export` the same order with:\n"
                 "  --arch {} --packed {} --set {}\n",
                 operandName(chosen[1]), formatShape(result.packed.shape()),
                 nameOf(result.packed.type()), outputFile, setup.target.name(), name,
                 fmt::join(result.layout, " --set "));
    return Fine;
  }

private:
  InputOptions input;
  std::string operand = "b", inputFile, outputFile;
};

const Registration<Pack>
    registration(85, "pack", "Put weights into the order of a data-tiled kernel, once",
                 "gemmscope pack --gemm 512x4096x4096 --types f16,f16,f16 --arch mi300x "
                 "--input w.npy -o w_packed.npy");

} // namespace
} // namespace gs::cli
