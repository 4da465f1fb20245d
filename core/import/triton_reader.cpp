#include "import/triton_reader.h"

#include "import/context.h"
#include "import/limits.h"
#include "import/text/lines.h"
#include "import/text/mlir_scanner.h"
#include "import/workload_module.h"
#include "support/text.h"

namespace gs {
namespace {

constexpr size_t npos = std::string_view::npos;
/// A kernel computes many tiles, and the planner is asked about such a launch.
constexpr int64_t tilesPerLaunch = 4096;

struct TileType {
  int64_t rows = 0, columns = 0;
  ElementType element{};
  std::string_view encoding;
};

/// tensor<32x16xf16, #encoding> or !ttg.memdesc<32x16xf16, ...>
TileType parseTileType(std::string_view text) {
  size_t open = text.find('<'), end = endOfGroup(text, open);
  auto parameters = end == npos ? std::vector<std::string_view>()
                                : splitOutsideGroups(text.substr(open + 1, end - open - 2));
  auto shape = split(parameters.empty() ? "" : parameters[0], "x");
  if (shape.size() < 3)
    badInput("'{}' is not the type of a tile", trimmed(text));
  return {parseInteger(shape[shape.size() - 3]).value_or(0),
          parseInteger(shape[shape.size() - 2]).value_or(0), parseElementType(shape.back()),
          parameters.size() > 1 ? parameters[1] : ""};
}

class TritonReader {
public:
  explicit TritonReader(std::string_view text) : arch(valueOfKey(text, "ttg.target")) {}

  void readLine(std::string_view line, int number) {
    line = trimmed(line);
    size_t equals = line.find('=');
    if (line.starts_with('#') && equals != npos)
      aliases[trimmed(line.substr(0, equals))] = trimmed(line.substr(equals + 1));
    if (line.starts_with("tt.func ") && contains(line, "@")) {
      function = line.substr(line.find('@') + 1);
      function = function.substr(0, function.find('('));
    }
    if (line.starts_with('%') && equals != npos)
      line = trimmed(line.substr(equals + 1));
    std::string_view name = line.substr(0, line.find(' '));
    if (name.ends_with("_scaled") && (contains(name, "dot") || contains(name, "mma")))
      contents.skipped.push_back(
          {{number}, fmt::format("{}: block scales are not supported", name)});
    else if (name == "tt.dot" || name == "ttng.warp_group_dot" || name == "ttng.tc_gen5_mma")
      try {
        readDot(name, line, number);
      } catch (const Error& error) {
        contents.skipped.push_back({{number}, fmt::format("{}: {}", name, error.what()), true});
      }
  }

  Contents contents;

private:
  void readDot(std::string_view name, std::string_view line, int number) {
    std::string_view rest = line.substr(std::min(findOutsideGroups(line, " : "), line.size()));
    std::array<TileType, 3> types;
    for (TileType& type : types) {
      type = parseTileType(rest);
      rest.remove_prefix(endOfGroup(rest, rest.find('<')));
    }
    auto [a, b, c] = types;
    if (a.columns != b.rows || a.rows != c.rows || b.columns != c.columns)
      badInput("the shapes of its tiles do not match");
    GemmSpec gemm{a.rows,      b.columns,   a.columns, tilesPerLaunch,
                  {a.element}, {b.element}, {},        {c.element}};
    // `inputPrecision = tf32` is printed for every type; as an attribute, 0 is tf32.
    std::string_view precision = valueOfKey(line, "inputPrecision");
    Op op{.function = std::string(function),
          .name = std::string(name),
          .place = {number},
          .problem = problemOf(gemm, *context),
          .allowsTf32 = a.element == ElementType::F32 && (precision == "tf32" || precision == "0"),
          .tile = TileShape{static_cast<int>(a.rows), static_cast<int>(b.columns),
                            static_cast<int>(a.columns)}};
    if (!c.encoding.empty())
      op.recorded = recordedChoice(name, c.encoding);
    contents.ops.push_back(std::move(op));
  }

  Recorded recordedChoice(std::string_view op, std::string_view encoding) const {
    if (auto alias = aliases.find(encoding); alias != aliases.end())
      encoding = alias->second;
    std::string_view kind = encoding.substr(0, encoding.find('<'));
    kind.remove_prefix(kind.find('.') + 1);
    bool usesMatrixUnit =
        op != "tt.dot" || kind.ends_with("mfma") || kind.ends_with("mma") || kind.ends_with("dpas");
    Recorded recorded{"Triton", std::string(arch.substr(arch.find(':') + 1))};
    if (arch.starts_with("cuda:"))
      recorded.arch.insert(0, "sm_");
    recorded.facts = {{"matrix_instruction", usesMatrixUnit ? "yes" : "no"},
                      {"encoding", std::string(kind)}};
    for (const char* key : {"version", "versionMajor", "instrShape", "warpsPerCTA"})
      if (std::string_view value = valueOfKey(encoding, key); !value.empty())
        recorded.facts.emplace_back(key, value);
    return recorded;
  }

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::string_view arch, function;
  std::map<std::string_view, std::string_view> aliases;
};

} // namespace

Contents readTriton(std::string_view text) {
  std::string code = condenseMlir(withoutByteOrderMark(text), true);
  if (std::ranges::count(code, '{') > std::ranges::count(code, '}'))
    throw Error(Error::Kind::BadInput, "the file ends within a function; it is cut off",
                placeAt(code, code.size()));
  TritonReader reader(code);
  int number = 0;
  for (std::string_view rest = code; !rest.empty();) {
    reader.readLine(takeLine(rest), ++number);
    if (reader.contents.ops.size() + reader.contents.skipped.size() > limits::ops)
      limits::refuseMoreOps({number});
  }
  return std::move(reader.contents);
}

} // namespace gs
