#include "import/logs/tool_words.h"

#include "import/logs/flags.h"
#include "import/logs/log_line.h"
#include "import/text/lines.h"
#include "support/text.h"

namespace gs {
namespace {

constexpr int64_t defaultSize = 128;
constexpr std::string_view sizeOptions = "m sizem, n sizen, k sizek";

BlasType parseType(std::string_view written) {
  std::string name = lowerCase(written);
  if (auto known = std::ranges::find(blasTypes, name, &BlasType::name); known != blasTypes.end())
    return *known;
  if (name == "c" || name == "z" || name.ends_with("_c"))
    unsupported("complex GEMMs ({}) are not supported", written);
  if (name == "f6_r" || name == "bf6_r" || name == "f4_r")
    unsupported("the type {} is not supported", written);
  if (auto type = findElementType(name))
    return {"", *type};
  badInput("'{}' is not a type", written);
}

bool isTransposed(const Flags& flags, std::string_view name) {
  std::string value = lowerCase(flags.text(name).value_or("n"));
  if (value != "n" && value != "t" && value != "c")
    badInput("--{} is '{}', which is none of N, T and C", name, *flags.text(name));
  return value != "n";
}

/// What both benches spell alike, column-major.
GemmSpec readGemm(const Flags& flags, std::string_view transpose, std::string_view defaultType) {
  std::string_view precision = flags.text("r precision").value_or(defaultType);
  GemmSpec gemm{.m = flags.integer("m sizem").value_or(defaultSize),
                .n = flags.integer("n sizen").value_or(defaultSize),
                .k = flags.integer("k sizek").value_or(defaultSize),
                .batch = flags.integer("batch_count batch").value_or(1),
                .alpha = flags.number("alpha").value_or(1),
                .beta = flags.number("beta").value_or(0)};
  for (auto [matrix, letter] : {std::pair(&gemm.a, "a"), std::pair(&gemm.b, "b"),
                                std::pair(&gemm.c, "c"), std::pair(&gemm.d, "d")}) {
    BlasType type = parseType(flags.text(letter + std::string("_type")).value_or(precision));
    *matrix = {.type = type.type,
               .leadingDimension = flags.integer(std::string("ld") + letter),
               .batchStride = flags.integer(std::string("stride_") + letter),
               .fp8ByTarget = type.byTarget};
  }
  gemm.a.transposed = isTransposed(flags, std::string(transpose) + "A");
  gemm.b.transposed = isTransposed(flags, std::string(transpose) + "B");
  return gemm;
}

/// The benches raise what is too small. A stride of 0 stays, as a shared operand.
void raiseStrides(GemmSpec& gemm, bool keepsBatchStrides, LoggedCall& call) {
  auto raise = [&](MatrixSpec& matrix, char letter, int64_t rows, int64_t columns) {
    if (matrix.transposed)
      std::swap(rows, columns);
    if (matrix.leadingDimension >= 0 && matrix.leadingDimension < rows) {
      call.notes.push_back(
          fmt::format("ld{} is too small, and is raised as the bench does", letter));
      matrix.leadingDimension.reset();
    }
    double dense = static_cast<double>(matrix.leadingDimension.value_or(rows)) * columns;
    if (!keepsBatchStrides && gemm.batch > 1 && matrix.batchStride > 0 &&
        static_cast<double>(*matrix.batchStride) < dense) {
      call.notes.push_back(fmt::format(
          "without --any_stride, stride_{} is too small, and is raised as the bench does", letter));
      matrix.batchStride.reset();
    }
  };
  raise(gemm.a, 'a', *gemm.m, *gemm.k);
  raise(gemm.b, 'b', *gemm.k, *gemm.n);
  raise(gemm.c, 'c', *gemm.m, *gemm.n);
  raise(gemm.d, 'd', *gemm.m, *gemm.n);
  if (gemm.d.batchStride == 0)
    gemm.d.batchStride.reset();
}

void readComputeType(GemmSpec& gemm, std::string_view written) {
  std::string name = lowerCase(written);
  if (name == "xf32_r" || name == "x") {
    gemm.allowsTf32 = true;
  } else if (name == "f32_bf16_r" || name == "f32_f16_r") {
    ElementType narrow = parseType(name.substr(4)).type;
    for (MatrixSpec* matrix : {&gemm.a, &gemm.b})
      if (bitsOf(matrix->type) > bitsOf(narrow))
        matrix->multipliedAs = narrow;
  } else {
    gemm.sum = parseType(written).type;
    if (bitsOf(*gemm.sum) < 16 || gemm.sum == ElementType::TF32)
      badInput("'{}' is not a compute type", written);
  }
}

void readOperandExtras(MatrixSpec& matrix, const Flags& flags, const std::string& letter) {
  if (auto name = flags.text("compute_input_type" + letter)) {
    if (BlasType type = parseType(*name); bitsOf(type.type) < bitsOf(matrix.type)) {
      matrix.multipliedAs = type.type;
      matrix.fp8ByTarget = type.byTarget;
    }
  }
  std::string_view scale = flags.optionalValue("scale" + letter).value_or("0");
  if (scale.empty() || scale == "1" || scale == "s")
    matrix.scale = MatrixSpec::Scale::Scalar;
  else if (scale == "2" || scale == "v")
    matrix.scale = MatrixSpec::Scale::Vector;
  else if (parseInteger(scale) > 2)
    unsupported("block scales (--scale{} {}) are not supported", letter, scale);
  else if (scale != "0")
    badInput("--scale{} is '{}', which is no kind of scale", letter, scale);
}

ElementType defaultBiasType(const GemmSpec& gemm) {
  using enum ElementType;
  if (!isFloat(gemm.a.type))
    return I32;
  if (bitsOf(gemm.a.type) == 8 && bitsOf(gemm.b.type) == 8)
    return gemm.d.type == F32 || gemm.d.type == BF16 ? BF16 : F16;
  return bitsOf(gemm.d.type) > 8 ? gemm.d.type : F32;
}

void readEpilogue(GemmSpec& gemm, const Flags& flags, LoggedCall& call) {
  if (flags.has("gradient")) {
    call.notes.emplace_back("the gradient epilogue (--gradient) is left out");
    return;
  }
  if (flags.has("bias_vector")) {
    gemm.bias = GemmSpec::Bias::AlongM;
    std::string_view type = flags.text("bias_type").value_or("default");
    gemm.biasType = type == "default" ? defaultBiasType(gemm) : parseType(type).type;
  }
  std::string activation = lowerCase(flags.text("activation_type").value_or("none"));
  auto known = std::ranges::find(activationNames, activation == "silu" ? "swish" : activation);
  if (known == activationNames.end())
    badInput("'{}' is not an activation", activation);
  gemm.activation = static_cast<GemmSpec::Activation>(known - activationNames.begin());
  if (gemm.activation == GemmSpec::Activation::Clamp) {
    gemm.clampLow = flags.number("activation_arg1").value_or(0);
    gemm.clampHigh = flags.number("activation_arg2").value_or(HUGE_VAL);
  }
  for (std::string_view extra : {"scaleC", "scaleD", "scaleAlpha_vector", "amaxD", "use_e"})
    if (flags.optionalValue(extra).value_or("0") != "0")
      call.notes.push_back(fmt::format("--{} is left out of the epilogue", extra));
}

void recordSolution(LoggedCall& call, const Flags& flags, std::string_view library) {
  if (auto index = flags.text("solution_index"); index && index != "0")
    call.recorded = {std::string(library), "", {{"solution_index", std::string(*index)}}};
}

} // namespace

LoggedCall parseHipblasltBench(const LogCommand& command) {
  if (contains(command.text, "--grouped_gemm"))
    unsupported("grouped GEMMs (--grouped_gemm) are not supported");
  Flags flags(command.text);
  if (flags.has("h help version yaml data"))
    return {};
  // The library's logger begins with --api_method, and the compute type is its last needed field.
  if (command.text.starts_with("--api_method") && (flags.has("lda") || !flags.has("r precision"))) {
    flags.require(sizeOptions);
    flags.require(flags.has("lda") ? "transA, transB, a_type, b_type, d_type, compute_type"
                                   : "a_type");
  }
  LoggedCall call;
  GemmSpec gemm = readGemm(flags, "trans", "f16_r");
  if (auto compute = flags.text("compute_type"))
    readComputeType(gemm, *compute);
  readOperandExtras(gemm.a, flags, "A");
  readOperandExtras(gemm.b, flags, "B");
  readEpilogue(gemm, flags, call);
  raiseStrides(gemm, flags.has("any_stride"), call);
  recordSolution(call, flags, "hipBLASLt");
  addColumnMajor(call, gemm);
  return call;
}

LoggedCall parseRocblasBench(const LogCommand& command) {
  Flags flags(command.text);
  std::string_view function = flags.text("f function").value_or("");
  if (!function.starts_with("gemm") || function.starts_with("gemmt"))
    return {};
  bool isExtended = function.ends_with("_ex");
  std::string_view kind = function.substr(0, function.size() - (isExtended ? 3 : 0));
  if (function.ends_with("_ex3"))
    unsupported("{} is not supported", function);
  if (kind != "gemm" && kind != "gemm_batched" && kind != "gemm_strided_batched")
    badInput("'{}' is not a function of rocBLAS", function);
  flags.require(sizeOptions);
  if (isExtended && !flags.has("r precision"))
    flags.require("a_type, b_type, c_type, d_type, compute_type");
  // The library's logger always has these, up to ldc.
  if (flags.has("transposeA") && flags.has("transposeB") && flags.has("alpha") && flags.has("lda"))
    flags.require("ldb, ldc");
  if (kind != "gemm")
    flags.require("batch_count batch");

  LoggedCall call;
  GemmSpec gemm = readGemm(flags, "transpose", "f32_r");
  if (isExtended && flags.has("compute_type"))
    readComputeType(gemm, *flags.text("compute_type"));
  else if (bitsOf(gemm.d.type) >= 16)
    gemm.sum = gemm.d.type;
  if (!isExtended)
    gemm.d = gemm.c;
  gemm.allowsTf32 |= flags.integer("math_mode") == 1;
  if (kind == "gemm")
    gemm.batch = 1;
  if (kind == "gemm_batched")
    call.notes.emplace_back("gemm_batched takes arrays of pointers; it is read as one dense batch");
  raiseStrides(gemm, true, call);
  recordSolution(call, flags, "rocBLAS");
  addColumnMajor(call, gemm);
  return call;
}

} // namespace gs
