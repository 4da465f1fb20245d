#include "import/logs/flags.h"
#include "import/logs/log_line.h"
#include "support/text.h"

namespace gs {
namespace {

MatrixSpec parseType(std::string_view name) {
  if (name == "fp8" || name == "bf8")
    return {.type = name == "fp8" ? ElementType::F8E4M3FN : ElementType::F8E5M2,
            .fp8ByTarget = true};
  if (name.starts_with("f4") || name.starts_with("f6"))
    unsupported("the type {} is not supported", name);
  return {parseElementType(name)};
}

constexpr std::string_view typeOptions = "t dtype";

/// A, B and C, or the filter, input and output: from `-t A` or `-t A_B`, and the options for each.
std::array<MatrixSpec, 3> readTypes(const Flags& flags, std::string_view operands) {
  auto names = split(operands, "_");
  if (names.size() > 2)
    badInput("'{}' is not a type or a pair of types", operands);
  MatrixSpec a = parseType(flags.text("a_dtype fil_dtype ta tf").value_or(names.front()));
  MatrixSpec b = parseType(flags.text("b_dtype in_dtype tb ti").value_or(names.back()));
  if (auto result = flags.text("out_datatype out_dtype c_dtype tc to"))
    return {a, b, parseType(*result)};
  return {a, b, bitsOf(a.type) == 8 ? MatrixSpec{sumTypeFor(a.type, b.type)} : a};
}

void readGemm(LoggedCall& call, const Flags& flags, bool sweeps) {
  flags.require("m, n, k");
  std::vector<std::string_view> types{flags.text(typeOptions).value_or("f32")}, swept;
  if (sweeps && !flags.has(typeOptions)) {
    types = {"f32", "f16", "bf16", "i8", "fp8"};
    swept.emplace_back("-t");
  }
  auto transposes = [&](std::string_view option) -> std::vector<bool> {
    if (auto value = flags.boolean(option.substr(1)); value || !sweeps)
      return {value.value_or(false)};
    swept.push_back(option);
    return {false, true};
  };
  std::vector<bool> aChoices = transposes("-transA"), bChoices = transposes("-transB");
  for (std::string_view type : types) {
    auto [a, b, d] = readTypes(flags, type);
    GemmSpec gemm{flags.integer("m"),
                  flags.integer("n"),
                  flags.integer("k"),
                  flags.integer("g groupsize").value_or(1),
                  a,
                  b,
                  {},
                  d};
    gemm.d.transposed = flags.boolean("transC").value_or(false);
    for (bool aTransposed : aChoices) {
      for (bool bTransposed : bChoices) {
        gemm.a.transposed = aTransposed;
        gemm.b.transposed = bTransposed;
        addRowMajor(call, gemm);
      }
    }
  }
  if (!swept.empty())
    call.notes.push_back(fmt::format("a config line without {} stands for every value: {} ops",
                                     fmt::join(swept, ", "), call.workloads.size()));
}

void readConvolution(LoggedCall& call, const Flags& flags, Problem::Kind direction) {
  flags.require("batchsize, in_channels, out_channels, in_h, in_w, fil_h, fil_w");
  auto [filter, input, output] = readTypes(flags, flags.text(typeOptions).value_or("f32"));
  ConvSpec conv{direction,
                input.type,
                filter.type,
                output.type,
                filter.fp8ByTarget || input.fp8ByTarget,
                *flags.integer("batchsize"),
                *flags.integer("in_channels"),
                *flags.integer("out_channels"),
                flags.integer("g groupsize").value_or(1)};
  // rocMLIR numbers the axes h, w, d.
  for (char letter : std::string_view(flags.has("in_d") ? "hwd" : "hw")) {
    auto value = [&](std::string_view stem, int64_t otherwise, std::string_view side = "") {
      return flags.integer(fmt::format("{}_{}{}", stem, letter, side)).value_or(otherwise);
    };
    int64_t pad = value("padding", 0);
    conv.axes.push_back({value("in", 0), value("fil", 0), value("padding", pad, "_l"),
                         value("padding", pad, "_r"), value("conv_stride", 1),
                         value("dilation", 1)});
  }
  auto layout = [&](std::string_view name, ConvTensor tensor) {
    std::string written(flags.text(name).value_or(conv.axes.size() == 2 ? "nc01" : "nc012"));
    for (char& letter : written)
      letter = letter == 'h' || letter == 'y'   ? '0'
               : letter == 'w' || letter == 'x' ? '1'
               : letter == 'd' || letter == 'z' ? '2'
                                                : letter;
    return convLayout(written, tensor, conv.axes.size());
  };
  conv.inputLayout = layout("in_layout", ConvTensor::Input);
  conv.filterLayout = layout("fil_layout", ConvTensor::Filter);
  conv.outputLayout = layout("out_layout", ConvTensor::Output);
  validate(conv);
  call.workloads.emplace_back(std::move(conv));
}

void readChoices(LoggedCall& call, const Flags& flags) {
  Recorded recorded{"rocMLIR", std::string(flags.text("arch").value_or(""))};
  if (auto config = flags.optionalValue("perf_config"); config && !config->empty())
    recorded.facts.emplace_back("perf_config", *config);
  constexpr auto features = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"mfma", "intrinsic=none"},
       {"wmma", "intrinsic=none"},
       {"direct_to_lds_32b", "copy=registers"},
       {"direct_to_lds_128b", "copy=registers"},
       {"atomic_add", "split_k=1"},
       {"atomic_add_f16", "split_k=1"},
       {"atomic_add_bf16", "split_k=1"},
       {"atomic_fmax_f32", ""},
       {"dot", ""}});
  for (auto [feature, assignment] : features) {
    std::string_view value = flags.text(feature).value_or("infer");
    if (value == "infer")
      continue;
    recorded.facts.emplace_back(feature, value);
    bool translates = value == "off" && !assignment.empty();
    call.notes.push_back(fmt::format(
        "-{}={} is not applied, as capabilities come from --arch alone; {}", feature, value,
        translates ? fmt::format("to do without it, use --set {}", assignment)
                   : "it needs no --set"));
    if (translates && !std::ranges::count(recorded.assignments, assignment))
      recorded.assignments.emplace_back(assignment);
  }
  if (!recorded.arch.empty() || !recorded.facts.empty())
    call.recorded = std::move(recorded);
}

} // namespace

LoggedCall parseRocmlir(const LogCommand& command) {
  Flags flags(command.text);
  bool isConfig = command.tool == LogTool::PerfRunner;
  std::string_view operation = flags.text("operation").value_or(isConfig ? "gemm" : "conv");
  LoggedCall call;
  if (flags.has("gemmO"))
    unsupported("fused pairs of GEMMs are not supported");
  if (flags.boolean("scaledGemm").value_or(false))
    unsupported("block scales (-scaledGemm) are not supported");
  if (flags.text("store-method").value_or("set") != "set")
    call.notes.emplace_back("--store-method is left out; the result is overwritten");
  if (operation == "gemm")
    readGemm(call, flags, isConfig);
  else if (operation == "conv" || operation == "conv2d")
    readConvolution(call, flags, Problem::Kind::ConvForward);
  else if (operation.ends_with("_bwd_data"))
    readConvolution(call, flags, Problem::Kind::ConvBackwardData);
  else if (operation.ends_with("_bwd_weight"))
    readConvolution(call, flags, Problem::Kind::ConvBackwardWeights);
  else if (operation == "attention" || operation.ends_with("_gemm"))
    unsupported("the operation {} is not supported", operation);
  else
    badInput("'{}' is not an operation of rocmlir-gen", operation);
  readChoices(call, flags);
  return call;
}

} // namespace gs
