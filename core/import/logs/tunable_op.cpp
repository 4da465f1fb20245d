#include "import/logs/flags.h"
#include "import/logs/log_line.h"
#include "import/text/lines.h"
#include "support/text.h"

namespace gs {
namespace {

/// The parts of a name between underscores, from left to right.
class Parts {
public:
  explicit Parts(std::string_view name) : name(name), parts(split(name, "_")) {}

  bool atEnd() const { return next == parts.size(); }
  bool take(std::string_view word) {
    bool matches = !atEnd() && parts[next] == word;
    next += matches;
    return matches;
  }
  std::string_view word() {
    if (atEnd())
      badInput("'{}' is cut off", name);
    return parts[next++];
  }
  int64_t integer() {
    std::string_view text = word();
    if (auto value = parseInteger(text))
      return *value;
    badInput("'{}' in '{}' is not a size", text, name);
  }
  ElementType type() {
    std::string text(word());
    if (text == "Float4" || contains(text, "complex"))
      unsupported("the type {} is not supported", text);
    return parseElementType(text == "Float8" ? "f8" + std::string(word()) : text);
  }

private:
  std::string_view name;
  std::vector<std::string_view> parts;
  size_t next = 0;
};

void readKey(GemmSpec& gemm, std::string_view key, std::string_view transposes) {
  Parts parts(key);
  if (!parts.take(transposes) || transposes.size() != 2 ||
      transposes.find_first_not_of("nt") != std::string_view::npos)
    badInput("'{}' does not begin with the op's transposes, '{}'", key, transposes);
  gemm.a.transposed = transposes[0] == 't';
  gemm.b.transposed = transposes[1] == 't';
  gemm.m = parts.integer();
  gemm.n = parts.integer();
  gemm.k = parts.integer();
  while (!parts.atEnd()) {
    if (parts.take("B")) {
      gemm.batch = parts.integer();
    } else if (parts.take("ld")) {
      for (MatrixSpec* matrix : {&gemm.a, &gemm.b, &gemm.d})
        matrix->leadingDimension = parts.integer();
    } else if (parts.take("rw")) {
      if (parts.integer() != 0)
        gemm.a.scale = gemm.b.scale = MatrixSpec::Scale::Vector;
    } else if (!parts.take("bias")) {
      badInput("'{}' has the unknown part '{}'", key, parts.word());
    } else if (!parts.take("None")) {
      gemm.bias = GemmSpec::Bias::AlongM;
      gemm.biasType = parts.type();
    }
  }
}

} // namespace

LoggedCall parseTunableOp(const LogCommand& command) {
  // Spreadsheets save with quotes, and with semicolons or tabs where the comma is the decimal sign.
  std::string row(command.text);
  std::erase(row, '"');
  size_t separator = row.find_first_of(",;\t");
  if (separator == std::string::npos)
    badInput("the row has no sizes; it may be cut off");
  auto fields = split(row, row.substr(separator, 1));

  Parts op(fields[0]);
  std::string_view kind = op.word();
  bool isScaled = kind == "ScaledGemmTunableOp", isBatched = kind == "GemmStridedBatchedTunableOp";
  bool hasBias = kind == "GemmAndBiasTunableOp";
  if (!kind.ends_with("TunableOp"))
    badInput("'{}' is not the name of an op", fields[0]);
  if (!isScaled && !isBatched && !hasBias && kind != "GemmTunableOp")
    unsupported("{} is not supported", kind);
  LoggedCall call;
  GemmSpec gemm;
  ElementType type = op.type();
  gemm.allowsTf32 = type == ElementType::TF32;
  gemm.a.type = gemm.b.type = gemm.d.type = gemm.allowsTf32 ? ElementType::F32 : type;
  if (isScaled) {
    gemm.b.type = op.type();
    gemm.d.type = op.type();
    gemm.a.scale = gemm.b.scale = MatrixSpec::Scale::Scalar;
    if (gemm.a.type != gemm.b.type)
      call.notes.emplace_back("of a scaled row's two fp8 types, the first is taken as BLAS's A");
  }
  if (hasBias) {
    gemm.bias = GemmSpec::Bias::AlongM;
    gemm.biasType = gemm.d.type;
  }
  readKey(gemm, fields[1], lowerCase(op.word()));
  if (isBatched && !contains(fields[1], "_B_"))
    badInput("'{}' has no batch count; it may be cut off", fields[1]);
  if (fields.size() > 2 && !fields[2].empty()) {
    call.recorded = {"TunableOp", "", {{"solution", std::string(fields[2])}}};
    if (fields.size() > 3 && !fields[3].empty())
      call.recorded->facts.emplace_back("time_ms", fields[3]);
  }
  addColumnMajor(call, gemm);
  return call;
}

} // namespace gs
