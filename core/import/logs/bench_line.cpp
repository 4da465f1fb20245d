#include "import/logs/bench_line.h"

#include "import/logs/tool_words.h"

namespace gs {
namespace {

using Kind = Problem::Kind;

/// One step of the role's loop in memory; 0 if it has none.
int64_t strideOf(const Problem& problem, const Access& access, Role role) {
  int64_t stride = 0;
  for (size_t i = 0; i < problem.loops.size(); ++i)
    for (const IndexedDimension& dimension : access.dimensions)
      if (problem.loops[i].role == role)
        stride += dimension.coefficients[i] * dimension.stride.factor;
  return stride;
}

MatrixSpec matrixOf(const Problem& problem, const Access& access, ElementType type, Role rows,
                    Role columns) {
  int64_t rowStride = strideOf(problem, access, rows);
  int64_t columnStride = strideOf(problem, access, columns);
  bool transposed = columnStride > 1;
  int64_t leading = transposed ? columnStride : rowStride;
  if ((transposed && rowStride > 1) ||
      std::ranges::count(access.dimensions, true, &IndexedDimension::guarded))
    badInput("an operand is padded, or is contiguous in neither dimension");
  return {type, transposed, leading ? std::optional(leading) : std::nullopt,
          strideOf(problem, access, Role::Batch)};
}

GemmSpec gemmOf(const Problem& problem, BenchLine& line) {
  if (problem.symbolCount != 0)
    badInput("it has a dynamic size");
  if (std::ranges::adjacent_find(problem.loops, {}, &Loop::role) != problem.loops.end())
    badInput("its M, N, K or batch is several dimensions that lie apart in memory");
  auto size = [&](Role role) { return problem.size(role).factor; };
  GemmSpec gemm{size(Role::M),
                size(Role::N),
                size(Role::K),
                size(Role::Batch),
                matrixOf(problem, problem.a.sources[0], problem.a.type, Role::M, Role::K),
                matrixOf(problem, problem.b.sources[0], problem.b.type, Role::K, Role::N)};
  gemm.c = gemm.d =
      matrixOf(problem, problem.result, problem.storedType(problem.result), Role::M, Role::N);
  auto source = problem.epilogueSources.begin();
  for (const std::string& step : problem.epilogue) {
    bool isOpen = gemm.activation == GemmSpec::Activation::None && line.leftOut.empty();
    bool hasSource = isOpen && source != problem.epilogueSources.end();
    if (step == "initial value" && hasSource) {
      gemm.c = matrixOf(problem, *source, problem.storedType(*source), Role::M, Role::N);
      gemm.beta = 1;
      ++source;
    } else if (step == "bias" && hasSource && gemm.bias == GemmSpec::Bias::None) {
      gemm.bias =
          strideOf(problem, *source, Role::M) ? GemmSpec::Bias::AlongM : GemmSpec::Bias::AlongN;
      gemm.biasType = problem.storedType(*source++);
    } else if (step == "ReLU" && isOpen) {
      gemm.activation = GemmSpec::Activation::Relu;
    } else if (!step.starts_with("truncate")) {
      line.leftOut.push_back(step);
    }
  }
  LoggedCall call;
  addRowMajor(call, gemm);
  return std::get<GemmSpec>(call.workloads.front());
}

std::string_view blasName(ElementType type) {
  auto known = std::ranges::find(blasTypes, type, &BlasType::type);
  if (known == blasTypes.end())
    badInput("it has no type {}", nameOf(type));
  return known->name;
}

void writeHipblasltEpilogue(const GemmSpec& gemm, BenchLine& line) {
  for (auto [matrix, letter] : {std::pair(&gemm.a, 'A'), std::pair(&gemm.b, 'B')}) {
    if (matrix->scale != MatrixSpec::Scale::None)
      line.text += fmt::format(" --scale{} {}", letter, static_cast<int>(matrix->scale));
    if (matrix->multipliedAs)
      line.text +=
          fmt::format(" --compute_input_type{} {}", letter, blasName(*matrix->multipliedAs));
  }
  if (gemm.bias == GemmSpec::Bias::AlongM)
    line.text += fmt::format(" --bias_vector --bias_type {}", blasName(gemm.biasType));
  else if (gemm.bias == GemmSpec::Bias::AlongN)
    line.leftOut.emplace_back("a bias along the result's slow dimension");
  if (gemm.activation != GemmSpec::Activation::None)
    line.text +=
        fmt::format(" --activation_type {}", activationNames[static_cast<size_t>(gemm.activation)]);
  if (gemm.activation == GemmSpec::Activation::Clamp)
    line.text += fmt::format(" --activation_arg1 {} --activation_arg2 {}", gemm.clampLow,
                             std::min<double>(gemm.clampHigh, std::numeric_limits<float>::max()));
}

void writeHipblaslt(GemmSpec gemm, BenchLine& line) {
  if (gemm.beta == 0)
    gemm.c = gemm.d;
  if (gemm.c.transposed != gemm.d.transposed)
    badInput("C and the result differ in order");
  if (gemm.d.transposed)
    gemm.flipEachMatrix();
  else
    gemm.mirror();
  if (!gemm.alpha || !gemm.beta)
    line.leftOut.emplace_back("the run-time alpha or beta, for which 1 stands");
  line.text =
      fmt::format("hipblaslt-bench -m {} -n {} -k {} --transA {} --transB {} --alpha {} --beta {}",
                  *gemm.m, *gemm.n, *gemm.k, gemm.a.transposed ? 'T' : 'N',
                  gemm.b.transposed ? 'T' : 'N', gemm.alpha.value_or(1), gemm.beta.value_or(1));
  auto write = [&](const MatrixSpec& matrix, char letter, int64_t rows, int64_t columns) {
    if (matrix.transposed)
      std::swap(rows, columns);
    int64_t leading = matrix.leadingDimension.value_or(rows);
    line.text += fmt::format(" --{0}_type {1} --ld{0} {2}", letter, blasName(matrix.type), leading);
    if (gemm.batch != 1)
      line.text +=
          fmt::format(" --stride_{} {}", letter, matrix.batchStride.value_or(leading * columns));
  };
  write(gemm.a, 'a', *gemm.m, *gemm.k);
  write(gemm.b, 'b', *gemm.k, *gemm.n);
  write(gemm.c, 'c', *gemm.m, *gemm.n);
  write(gemm.d, 'd', *gemm.m, *gemm.n);
  if (gemm.batch != 1)
    line.text += fmt::format(" --batch_count {} --any_stride", *gemm.batch);
  ElementType sum = gemm.sum.value_or(sumTypeFor(gemm.a.type, gemm.b.type));
  line.text += fmt::format(" --compute_type {}", gemm.allowsTf32 ? "xf32_r" : blasName(sum));
  writeHipblasltEpilogue(gemm, line);
}

std::string rocmlirTypes(ElementType a, ElementType b, ElementType result) {
  return fmt::format("-t {}{} -out_datatype {}", nameOf(a),
                     a == b ? "" : fmt::format("_{}", nameOf(b)), nameOf(result));
}

void writeRocmlir(const GemmSpec& gemm, BenchLine& line) {
  line.text +=
      fmt::format("gemm {} -g {} -m {} -n {} -k {} -transA={} -transB={} -transC={}",
                  rocmlirTypes(gemm.a.type, gemm.b.type, gemm.d.type), *gemm.batch, *gemm.m,
                  *gemm.n, *gemm.k, gemm.a.transposed, gemm.b.transposed, gemm.d.transposed);
  auto any = [&](auto test) { return test(gemm.a) || test(gemm.b) || test(gemm.d); };
  if (any([](const MatrixSpec& matrix) { return matrix.leadingDimension || matrix.batchStride; }))
    line.leftOut.emplace_back("leading dimensions and batch strides");
  if (gemm.alpha != 1 || gemm.beta != 0 || gemm.bias != GemmSpec::Bias::None ||
      gemm.activation != GemmSpec::Activation::None ||
      any([](const MatrixSpec& matrix) { return matrix.scale != MatrixSpec::Scale::None; }))
    line.leftOut.emplace_back("the epilogue");
  if (gemm.allowsTf32 || any([](const MatrixSpec& m) { return m.multipliedAs.has_value(); }))
    line.leftOut.emplace_back("the reduced precision");
}

/// The types of the two tensors that the direction reads, and of the one it writes.
std::array<ElementType, 3> typesOf(const ConvSpec& conv) {
  if (conv.direction == Kind::ConvForward)
    return {conv.inputType, conv.filterType, conv.outputType};
  if (conv.direction == Kind::ConvBackwardData)
    return {conv.outputType, conv.filterType, conv.inputType};
  return {conv.inputType, conv.outputType, conv.filterType};
}

/// Both tools take a 1-D convolution as one of height 1.
void giveTwoAxes(ConvSpec& conv) {
  if (conv.axes.size() != 1)
    return;
  conv.axes.insert(conv.axes.begin(), ConvAxis());
  for (std::string* layout : {&conv.inputLayout, &conv.filterLayout, &conv.outputLayout})
    layout->replace(layout->find('0'), 1, "01");
}

void writeRocmlir(const ConvSpec& conv, BenchLine& line) {
  std::string filter = conv.filterLayout, output = conv.outputLayout;
  std::ranges::replace(filter, 'n', 'k');
  std::ranges::replace(output, 'c', 'k');
  line.text += fmt::format(
      "{} {} --fil_layout {} --in_layout {} --out_layout {} --batchsize {} --in_channels {} "
      "--out_channels {} --groupsize {}",
      conv.direction == Kind::ConvForward        ? "conv"
      : conv.direction == Kind::ConvBackwardData ? "conv_bwd_data"
                                                 : "conv_bwd_weight",
      rocmlirTypes(conv.filterType, conv.inputType, conv.outputType), filter, conv.inputLayout,
      output, conv.batch, conv.inputChannels, conv.outputChannels, conv.groups);
  for (size_t i = 0; i < conv.axes.size(); ++i) {
    const ConvAxis& axis = conv.axes[i];
    line.text += fmt::format(" --in_{0} {1} --fil_{0} {2} --conv_stride_{0} {3} --dilation_{0} {4} "
                             "--padding_{0}_l {5} --padding_{0}_r {6}",
                             "hwd"[i], axis.input, axis.filter, axis.stride, axis.dilation,
                             axis.padLow, axis.padHigh);
  }
}

void writeMiopenLayout(std::string layout, std::string_view option, const ConvSpec& conv,
                       BenchLine& line) {
  std::erase(layout, 'g');
  std::string axes = axisDigits(conv.axes.size());
  if (layout == "nc" + axes)
    return;
  line.text += fmt::format(" --{}_layout {}", option, conv.axes.size() == 2 ? "NHWC" : "NDHWC");
  if (layout != "n" + axes + "c")
    line.leftOut.push_back(
        fmt::format("the {}_layout {}, for which channels-last stands", option, layout));
}

void writeMiopen(const ConvSpec& conv, BenchLine& line) {
  auto [a, b, result] = typesOf(conv);
  auto type = std::ranges::find(miopenTypes, a, &MiopenType::type);
  if (a != b || type == miopenTypes.end())
    badInput("it has no convolution of {} and {}", nameOf(a), nameOf(b));
  if (result != (bitsOf(a) == 8 ? sumTypeFor(a, b) : a))
    line.leftOut.push_back(fmt::format("the result's type {}", nameOf(result)));
  line.text = fmt::format("MIOpenDriver conv{} -n {} -c {} -k {} -g {}", type->name, conv.batch,
                          conv.inputChannels, conv.outputChannels, conv.groups);
  auto options = miopenAxisOptions.end() - conv.axes.size();
  for (const ConvAxis& axis : conv.axes) {
    ConvAxis even = axis;
    even.padHigh = axis.padLow;
    if (even.window() > axis.input + 2 * axis.padLow || even.output() != axis.output())
      badInput("it pads both sides alike, and this op pads {} and {}; rocmlir-gen can do that",
               axis.padLow, axis.padHigh);
    for (auto [names, value] :
         {std::pair(options->input, axis.input), std::pair(options->filter, axis.filter),
          std::pair(options->pad, axis.padLow), std::pair(options->stride, axis.stride),
          std::pair(options->dilation, axis.dilation)}) {
      std::string_view name = names.substr(0, names.find(' '));
      line.text += fmt::format(" {}{} {}", name.size() == 1 ? "-" : "--", name, value);
    }
    ++options;
  }
  if (conv.axes.size() == 3)
    line.text += " --spatial_dim 3";
  writeMiopenLayout(conv.inputLayout, "in", conv, line);
  writeMiopenLayout(conv.filterLayout, "fil", conv, line);
  writeMiopenLayout(conv.outputLayout, "out", conv, line);
  line.text += fmt::format(" -m conv -F {} -t 1", 1 << (static_cast<int>(conv.direction) - 1));
}

} // namespace

BenchLine benchLine(const Op& op, LogTool tool, const Architecture& arch) {
  bool isConvolution = op.problem.kind != Kind::Matmul;
  if (op.tile)
    badInput("a Triton dot has no GEMM sizes");
  if (tool == (isConvolution ? LogTool::HipblasltBench : LogTool::MiopenDriver))
    badInput("it runs no {}", isConvolution ? "convolutions" : "GEMMs");
  if (isConvolution && !op.workload)
    badInput("from MLIR, only a forward convolution of static size can be written as a line");

  BenchLine line;
  if (op.problem.a.computed || op.problem.b.computed)
    if (!op.workload || isConvolution)
      line.leftOut.emplace_back("the ops fused into the operands");
  if (op.problem.hasZeroPoints)
    line.leftOut.emplace_back("the zero points");
  if (tool == LogTool::RocmlirGen)
    line.text = fmt::format("rocmlir-gen --arch {} --operation ", arch.name);
  if (isConvolution) {
    auto conv = std::get<ConvSpec>(op.workloadFor(arch));
    giveTwoAxes(conv);
    std::ranges::copy_if(op.problem.epilogue, std::back_inserter(line.leftOut),
                         [](const std::string& step) { return !step.starts_with("truncate"); });
    if (tool == LogTool::RocmlirGen)
      writeRocmlir(conv, line);
    else
      writeMiopen(conv, line);
    return line;
  }
  GemmSpec gemm = op.workload ? std::get<GemmSpec>(op.workloadFor(arch)) : gemmOf(op.problem, line);
  if (tool == LogTool::RocmlirGen)
    writeRocmlir(gemm, line);
  else
    writeHipblaslt(gemm, line);
  return line;
}

} // namespace gs
