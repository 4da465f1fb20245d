#include "widgets/workload_form.h"

#include "style/strings.h"
#include "support/text.h"

namespace gs::ui {
namespace {

const QStringList operandTypes = {"f64",    "f32",        "f16",        "bf16", "f8E4M3FN",
                                  "f8E5M2", "f8E4M3FNUZ", "f8E5M2FNUZ", "i8",   "u8"};
const QStringList resultTypes = {"f64", "f32", "f16", "bf16", "i32"};
const QStringList directions = {"forward", "backward data", "backward weights"};

} // namespace

WorkloadForm::WorkloadForm(Kind kind) : kind(kind) {
  setObjectName("bar");
  QVBoxLayout* rows = nullptr;
  if (kind == Kind::Gemm)
    rows = stack({row({field("M", "1024"), field("N", "1024"), field("K", "1024"),
                       field("Batch", "1"), choice("Stored", {"nn", "nt", "tn", "tt"}, "nt")}),
                  row({choice("A", operandTypes, "f16"), choice("B", operandTypes, "f16"),
                       choice("C", resultTypes, "f32")}),
                  problem});
  else
    rows = stack({row({field("Batch", "8"), field("Image", "56x56"), field("Channels", "64"),
                       field("Filters", "128"), field("Groups", "1")}),
                  row({field("Window", "3x3"), field("Stride", "1"), field("Padding", "1"),
                       field("Dilation", "1"), choice("Layout", {"NHWC", "NCHW"})}),
                  row({choice("Direction", directions), choice("Operands", operandTypes, "f16"),
                       choice("Result", resultTypes, "f16")}),
                  problem});
  rows->setSpacing(5);
  rows->setContentsMargins(10, 6, 10, 8);
  setLayout(rows);
  setFocusProxy(findChild<QLineEdit*>());
}

QLayout* WorkloadForm::field(const QString& name, const QString& value) {
  auto* edit = new QLineEdit(value);
  edit->setAccessibleName(name);
  connect(edit, &QLineEdit::textEdited, this, [this] { changed(); });
  values[name] = [edit] { return edit->text().trimmed(); };
  return stack({label(name, "key"), edit}, 2);
}

QLayout* WorkloadForm::choice(const QString& name, const QStringList& items, const QString& value) {
  QComboBox* combo = comboBox(name, items);
  combo->setCurrentText(value);
  connect(combo, &QComboBox::activated, this, [this] { changed(); });
  values[name] = [combo] { return combo->currentText(); };
  return stack({label(name, "key"), combo}, 2);
}

std::string WorkloadForm::text(const QString& name) const {
  return values.at(name)().toStdString();
}

int64_t WorkloadForm::number(const QString& name) const {
  if (std::optional<int64_t> value = parseInteger(text(name)))
    return *value;
  badInput("{} must be a whole number", name);
}

std::string WorkloadForm::gemmSizes() const {
  return fmt::format("{}x{}x{}", text("M"), text("N"), text("K"));
}

std::string WorkloadForm::gemmTypes() const {
  return fmt::format("{},{},{}", text("A"), text("B"), text("C"));
}

ConvSpec WorkloadForm::convolution() const {
  ElementType operands = parseElementType(text("Operands")),
              result = parseElementType(text("Result"));
  ConvSpec spec{.inputType = operands,
                .filterType = operands,
                .outputType = operands,
                .batch = number("Batch"),
                .inputChannels = number("Channels"),
                .outputChannels = number("Filters"),
                .groups = number("Groups")};
  int direction = directions.indexOf(qs(text("Direction")));
  spec.direction = std::array{Problem::Kind::ConvForward, Problem::Kind::ConvBackwardData,
                              Problem::Kind::ConvBackwardWeights}[direction];
  *std::array{&spec.outputType, &spec.inputType, &spec.filterType}[direction] = result;

  size_t axes = std::ranges::count(lowerCase(text("Image")), 'x') + 1;
  if (axes > 3)
    badInput("an image has one to three sizes, such as 56x56");
  spec.axes.resize(axes);
  for (auto [name, member] : {std::pair{"Image", &ConvAxis::input},
                              {"Window", &ConvAxis::filter},
                              {"Stride", &ConvAxis::stride},
                              {"Padding", &ConvAxis::padLow},
                              {"Padding", &ConvAxis::padHigh},
                              {"Dilation", &ConvAxis::dilation}}) {
    std::string typed = text(name);
    std::vector<std::string_view> parts = split(typed, "xX");
    for (size_t axis = 0; axis < axes; ++axis) {
      std::optional<int64_t> value = parseInteger(parts[axis % parts.size()]);
      if (!value || (parts.size() != 1 && parts.size() != axes))
        badInput("{} must be one whole number, or {} joined by x", name, axes);
      spec.axes[axis].*member = *value;
    }
  }
  std::string spatial = axisDigits(axes);
  std::string order = text("Layout") == "NHWC" ? spatial + "c" : "c" + spatial;
  spec.inputLayout = spec.outputLayout = "n" + QString(qs(order)).replace("c", "gc").toStdString();
  spec.filterLayout = "gn" + order;
  return spec;
}

std::optional<Source> WorkloadForm::source() {
  try {
    Source made = kind == Kind::Gemm
                      ? sourceOf(parseGemm(gemmSizes(), gemmTypes(), text("Stored"), text("Batch")))
                      : sourceOf(convolution());
    made.name = kind == Kind::Gemm ? "gemm.mlir" : "convolution.mlir";
    problem->hide();
    return made;
  } catch (const Error& error) {
    problem->tell(failureBadge, sentence(error.what()));
    return std::nullopt;
  }
}

QStringList WorkloadForm::options() const {
  if (kind != Kind::Gemm)
    return {};
  QStringList options = {"--gemm",        qs(gemmSizes()), "--types",
                         qs(gemmTypes()), "--trans",       qs(text("Stored"))};
  if (text("Batch") != "1")
    options << "--batch" << qs(text("Batch"));
  return options;
}

} // namespace gs::ui
