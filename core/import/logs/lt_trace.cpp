#include "import/logs/flags.h"
#include "import/logs/log_line.h"
#include "import/text/lines.h"
#include "support/text.h"

namespace gs {
namespace {

constexpr size_t npos = std::string_view::npos;

/// What follows `key=`, which begins a word. Empty if it is not there.
std::string_view after(std::string_view text, std::string_view key) {
  for (size_t at = text.find(key); at != npos; at = text.find(key, at + 1))
    if ((at == 0 || text[at - 1] == ' ' || text[at - 1] == '\t') &&
        text.substr(at + key.size()).starts_with('='))
      return text.substr(at + key.size() + 1);
  return {};
}

/// The value of a key as cuBLASLt or else as hipBLASLt spells it.
std::string_view field(std::string_view text, std::string_view key,
                       std::string_view otherKey = "") {
  std::string_view rest = after(text, key);
  if (rest.empty() && !otherKey.empty())
    rest = after(text, otherKey);
  return rest.substr(0, rest.find_first_of(" \t"));
}

std::string_view descriptor(std::string_view line, std::string_view name) {
  std::string_view rest = after(line, name);
  if (!rest.starts_with('[') || !contains(rest, "]"))
    badInput("{} is missing or incomplete; the line may be cut off", name);
  return rest.substr(1, rest.find(']') - 1);
}

ElementType parseType(std::string_view name) {
  using enum ElementType;
  constexpr auto types =
      std::to_array<std::pair<std::string_view, ElementType>>({{"R_16F", F16},
                                                               {"R_16BF", BF16},
                                                               {"R_32F", F32},
                                                               {"R_64F", F64},
                                                               {"R_8I", I8},
                                                               {"R_8U", U8},
                                                               {"R_32I", I32},
                                                               {"R_8F_E4M3", F8E4M3FN},
                                                               {"R_8F_E5M2", F8E5M2},
                                                               {"R_8F_E4M3_FNUZ", F8E4M3FNUZ},
                                                               {"R_8F_E5M2_FNUZ", F8E5M2FNUZ}});
  for (auto [known, type] : types)
    if (known == name)
      return type;
  if (name.starts_with("C_") || name.starts_with("R_4") || name.starts_with("R_6F"))
    unsupported("the type {} is not supported", name);
  badInput("'{}' is not a type", name);
}

/// A matrix with the rows and columns that the product sees.
struct Matrix {
  MatrixSpec spec; ///< transposed: column-major
  int64_t rows = 0, columns = 0, batch = 1;
};

Matrix readMatrix(std::string_view line, std::string_view name, std::string_view operation = "") {
  std::string_view text = descriptor(line, name);
  auto integer = [&](std::string_view key, std::string_view otherKey = "",
                     std::optional<int64_t> otherwise = {}) {
    std::string_view value = field(text, key, otherKey);
    if (auto number = value.empty() ? otherwise : parseInteger(value))
      return *number;
    badInput("{} of {} is '{}', which is not a size", key, name, value);
  };
  std::string_view order = field(text, "order");
  if (!order.empty() && order != "ORDER_ROW" && order != "ORDER_COL")
    unsupported("the layout {} is not supported", order);
  std::string_view type = field(text, "type");
  // hipBLASLt's logger has no name for i32.
  bool isSum = type == "Invalid" && contains(line, "computeType=COMPUTE_32I");
  Matrix matrix{{isSum ? ElementType::I32 : parseType(type), order != "ORDER_ROW", integer("ld"),
                 integer("stridedBatchOffset", "batch_stride", 0)},
                integer("rows"),
                integer("cols"),
                integer("batchCount", "batch_count", 1)};
  if (operation == "OP_T" || operation == "OP_C") {
    std::swap(matrix.rows, matrix.columns);
    matrix.spec.transposed = !matrix.spec.transposed;
  } else if (!operation.empty() && operation != "OP_N") {
    badInput("'{}' is none of OP_N, OP_T and OP_C", operation);
  }
  return matrix;
}

MatrixSpec::Scale readScale(std::string_view compute, std::string_view pointerKey,
                            std::string_view modeKey) {
  std::string_view mode = field(compute, modeKey);
  if (contains(mode, "OUTER_VEC"))
    return MatrixSpec::Scale::Vector;
  if (!mode.empty() && !contains(mode, "SCALAR"))
    unsupported("block scales ({}) are not supported", mode);
  return field(compute, pointerKey).empty() ? MatrixSpec::Scale::None : MatrixSpec::Scale::Scalar;
}

void readComputeType(GemmSpec& gemm, std::string_view name) {
  if (name.ends_with("TF32") || name.ends_with("32XF")) {
    gemm.allowsTf32 = true;
  } else if (name.starts_with("COMPUTE_32F_") &&
             (name.ends_with("_16F") || name.ends_with("_16BF"))) {
    for (MatrixSpec* matrix : {&gemm.a, &gemm.b})
      if (matrix->type == ElementType::F32)
        matrix->multipliedAs = name.ends_with("BF") ? ElementType::BF16 : ElementType::F16;
  } else if (name.starts_with("COMPUTE_16F")) {
    gemm.sum = ElementType::F16;
  } else if (!name.starts_with("COMPUTE_")) {
    badInput("'{}' is not a compute type", name);
  }
}

void readEpilogue(GemmSpec& gemm, std::string_view compute, LoggedCall& call) {
  std::string_view epilogue = field(compute, "epilogue");
  for (std::string_view step : split(epilogue, "_")) {
    if (step == "BIAS")
      gemm.bias = GemmSpec::Bias::AlongM;
    else if (step == "RELU")
      gemm.activation = GemmSpec::Activation::Relu;
    else if (step == "GELU")
      gemm.activation = GemmSpec::Activation::Gelu;
    else if (step == "SWISH")
      gemm.activation = GemmSpec::Activation::Swish;
    else if (!step.empty() && step != "ROCBLASLT" && step != "EPILOGUE" && step != "DEFAULT" &&
             step != "EXT")
      call.notes.push_back(fmt::format("{} of {} is left out", step, epilogue));
  }
  std::string_view type = field(compute, "biasDataType", "biasType");
  gemm.biasType = type.starts_with("R_")    ? parseType(type)
                  : bitsOf(gemm.d.type) > 8 ? gemm.d.type
                  : isFloat(gemm.d.type)    ? ElementType::BF16
                                            : ElementType::F32;
}

std::optional<double> readScalar(std::string_view line, std::string_view name,
                                 std::optional<double> otherwise = {}) {
  std::string_view text = field(line, name);
  if (text == "?")
    return std::nullopt;
  if (auto value = text.empty() ? otherwise : parseNumber(text))
    return value;
  badInput("{} is missing or not a number; the line may be cut off", name);
}

/// What hipBLASLt's logger leaves open or garbles.
void allowForHipblaslt(GemmSpec& gemm, std::string_view line, LoggedCall& call) {
  // Before ROCm 7 it has one name for both kinds of fp8.
  for (MatrixSpec* matrix : {&gemm.a, &gemm.b, &gemm.c, &gemm.d})
    matrix->fp8ByTarget =
        matrix->type == ElementType::F8E4M3FN || matrix->type == ElementType::F8E5M2;
  if (!field(line, "alphaVector").empty())
    call.notes.emplace_back("the vector of alphas is left out");
  if (contains(line, "computeType=COMPUTE_32I") || contains(line, "computeType=COMPUTE_64F")) {
    gemm.alpha = gemm.beta = std::nullopt;
    call.notes.emplace_back("hipBLASLt logs i32 and f64 scalars as if they were f32, so alpha and "
                            "beta become arguments");
  }
}

} // namespace

LoggedCall parseLtTrace(const LogCommand& command) {
  std::string_view line = command.text, compute = descriptor(line, "computeDesc");
  Matrix a = readMatrix(line, "Adesc", field(compute, "transa", "transA"));
  Matrix b = readMatrix(line, "Bdesc", field(compute, "transb", "transB"));
  Matrix c = readMatrix(line, "Cdesc"), d = readMatrix(line, "Ddesc");
  if (a.rows != d.rows || b.columns != d.columns || a.columns != b.rows)
    badInput("op(A) is {}x{} and op(B) is {}x{}, which do not make a D of {}x{}", a.rows, a.columns,
             b.rows, b.columns, d.rows, d.columns);
  GemmSpec gemm{d.rows, d.columns, a.columns, d.batch, a.spec, b.spec, c.spec, d.spec};
  gemm.alpha = readScalar(line, "alpha", 1);
  gemm.beta = readScalar(line, "beta");
  gemm.a.scale = readScale(compute, "aScalePointer", "aScaleMode");
  gemm.b.scale = readScale(compute, "bScalePointer", "bScaleMode");
  readComputeType(gemm, field(compute, "computeType"));
  LoggedCall call;
  readEpilogue(gemm, compute, call);
  if (command.tool == LogTool::HipblasltTrace)
    allowForHipblaslt(gemm, line, call);
  if (!d.spec.transposed) {
    addRowMajor(call, gemm);
    return call;
  }
  gemm.flipEachMatrix();
  addColumnMajor(call, gemm);
  return call;
}

} // namespace gs
