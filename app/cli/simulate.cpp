#include "input_options.h"

#include "sim/output.h"
#include "support/error.h"
#include "support/files.h"
#include "support/npy.h"
#include "support/number.h"
#include "support/plural.h"
#include "support/text.h"

#include <charconv>

namespace gs::cli {
namespace {

std::vector<int64_t> parseSizes(std::string_view text, std::string_view what) {
  std::vector<int64_t> sizes;
  for (std::string_view field : split(text, ",x")) {
    std::optional<int64_t> size = parseInteger(field);
    if (!size || *size < 1)
      badInput("{} takes positive whole numbers, not '{}'", what, text);
    sizes.push_back(*size);
  }
  return sizes;
}

sim::Dim3 parseDim3(std::string_view text, std::string_view option) {
  std::vector<int64_t> sizes = parseSizes(text, option);
  if (sizes.size() > 3)
    badInput("{} has at most three dimensions, not '{}'", option, text);
  sizes.resize(3, 1);
  return {sizes[0], sizes[1], sizes[2]};
}

/// TYPE:VALUE. An integer may be written signed or unsigned.
sim::Scalar parseScalar(std::string_view text) {
  std::vector<std::string_view> fields = split(text, ":");
  if (fields.size() != 2)
    badInput("--arg takes a .npy file, null, a scalar such as i32:5 or map:BOX:SWIZZLE:FILE.npy, "
             "not '{}'",
             text);
  std::string typeName = lowerCase(fields[0]);
  if (typeName == "u16" || typeName == "u32" || typeName == "u64")
    typeName[0] = 'i';
  ElementType type = parseElementType(typeName);
  std::string_view digits = fields[1].substr(fields[1].starts_with('+'));
  auto read = [&](auto& number) {
    auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    return error == std::errc() && end == digits.end();
  };
  int width = type == ElementType::I1 ? 1 : bitsOf(type);
  if (double number = 0; isFloat(type) && read(number))
    return {FloatFormat(type).encode(number), width};
  uint64_t mask = ~uint64_t{0} >> (64 - width);
  if (uint64_t number = 0; !isFloat(type) && read(number) && number <= mask)
    return {number, width};
  if (int64_t number = 0; !isFloat(type) && read(number) && number < 0 && ~number <= mask / 2)
    return {number & mask, width};
  badInput("'{}' is not a value of {}", fields[1], fields[0]);
}

/// The array's own shape, with a box written in the same order.
sim::TensorMap tensorMapOf(const NpyArray& array, std::string_view box, std::string_view swizzle) {
  sim::TensorMap map{
      array.data.bytes(), array.itemBytes, array.shape, {}, parseSizes(box, "a box")};
  if (!array.fortranOrder) {
    std::ranges::reverse(map.shape);
    std::ranges::reverse(map.box);
  }
  int64_t stride = array.itemBytes;
  for (size_t d = 0; d + 1 < map.shape.size(); ++d)
    map.strideBytes.push_back(stride *= map.shape[d]);
  map.swizzleBytes = std::clamp<int64_t>(parseInteger(swizzle).value_or(-1), -1, INT32_MAX);
  return map;
}

class Simulate : public Command {
public:
  std::vector<Option> options() override {
    return {{"kernel", &file, "LLVM IR text, or - for standard input", "KERNEL.ll", true},
            {"--arch", &arch, "The chip whose instructions and banks apply, or native", "T", true},
            {"--grid", &grid, "Workgroups", "X[,Y,Z]", true},
            {"--block", &block, "Threads of a workgroup", "X[,Y,Z]", true},
            {"--shared", &sharedBytes, "Dynamic shared memory", "BYTES"},
            {"--arg", &argumentTexts,
             "The next argument: FILE.npy, null, a scalar such as i32:5, or a tensor map, "
             "map:BOX:SWIZZLE:FILE.npy",
             "A"},
            {"--save", &saves, "Write argument I, counted from 0, after the run", "I=Y.npy"},
            {"--name", &name, "The kernel to run, where the module has several", "NAME"},
            {"--max-iterations", &maxIterations,
             "Loop iterations after which a subgroup counts as never ending", "N"},
            {"--lines", &showsLines, "Show the counters of each line"}};
  }

  ExitStatus run(Invocation& invocation) override {
    const Architecture& architecture = *onlyTarget(arch, invocation.stop).arch;
    sim::Launch launch{.kernel = name,
                       .grid = parseDim3(grid, "--grid"),
                       .block = parseDim3(block, "--block"),
                       .dynamicSharedBytes = sharedBytes.value_or(0),
                       .stop = invocation.stop};
    launch.maxLoopIterations = maxIterations.value_or(launch.maxLoopIterations);
    if (launch.maxLoopIterations < 1)
      badInput("--max-iterations must be positive");
    for (const std::string& text : argumentTexts)
      launch.arguments.push_back(parseArgument(text, launch.arguments.size()));
    std::vector<std::pair<const NpyArray*, std::string>> outputs;
    for (const std::string& text : saves)
      outputs.push_back(parseSave(text));

    invocation.sourceName = file == "-" ? "<stdin>" : file;
    std::string text = readFile(file == "-" ? "/dev/stdin" : file);
    sim::Simulator simulator(text, architecture);
    sim::Result result = simulator.launch(launch);
    for (const auto& [array, path] : outputs)
      writeNpy(path, *array);

    printNotes(result.notes);
    if (invocation.json) {
      printJson(toJson(result, simulator));
    } else {
      fmt::print("{}", formatFindings(result.findings));
      size_t count = result.findings.size();
      fmt::print("{}Simulated {} of {} on {}: {}.\n", count ? "\n" : "", result.workgroups,
                 counted(launch.grid[0] * launch.grid[1] * launch.grid[2], "workgroup"),
                 architecture.name, countedOrNo(count, "finding"));
      fmt::print("{}", formatTotals(result.total));
      if (showsLines)
        fmt::print("\n{}", formatLines(result, simulator));
    }
    return result.findings.empty() ? Fine : CheckFailed;
  }

private:
  sim::Argument parseArgument(const std::string& text, size_t index) {
    if (lowerCase(text) == "null")
      return sim::Null{};
    std::vector<std::string_view> fields = split(text, ":");
    if (fields.size() >= 4 && fields[0] == "map") {
      arrays[index] = readNpy(text.substr(fields[3].data() - text.data()));
      return tensorMapOf(arrays[index], fields[1], fields[2]);
    }
    std::error_code ignored;
    if (!lowerCase(text).ends_with(".npy") && !std::filesystem::exists(text, ignored))
      return parseScalar(text);
    const NpyArray& array = arrays[index] = readNpy(text);
    if (array.fortranOrder && array.shape.size() > 1)
      fmt::print(stderr,
                 "note: {} is in Fortran order, and the kernel sees its bytes as they are\n", text);
    return array.data.bytes();
  }

  std::pair<const NpyArray*, std::string> parseSave(const std::string& text) const {
    size_t equals = text.find('=');
    std::optional<int64_t> index = parseInteger(trimmed(std::string_view(text).substr(0, equals)));
    if (!index || equals == text.npos || equals + 1 == text.size())
      badInput("--save takes an argument's number and a file, as in 2=c.npy, not '{}'", text);
    auto array = arrays.find(*index);
    if (array == arrays.end())
      badInput("--save {}: argument {}, counted from 0, is not a .npy file", text, *index);
    return {&array->second, text.substr(equals + 1)};
  }

  std::string file, arch, grid, block, name;
  std::optional<int64_t> sharedBytes, maxIterations;
  std::vector<std::string> argumentTexts, saves;
  bool showsLines = false;
  std::map<int64_t, NpyArray> arrays; ///< by argument
};

const Registration<Simulate> registration(
    70, "simulate", "Run any compiler's LLVM IR kernel on the CPU and check it",
    "gemmscope simulate gemm.ll --arch gfx942 --grid 64 --block 256 --shared 32768 \\\n"
    "    --arg a.npy --arg b.npy --arg c.npy --save 2=c.npy");

} // namespace
} // namespace gs::cli
