#include "import/workload.h"

#include "import/limits.h"
#include "support/error.h"
#include "support/text.h"

#include <utility>

namespace gs {
namespace {

void checkRange(std::string_view name, std::optional<int64_t> value, int64_t least = 1,
                int64_t most = limits::size) {
  if (value && (*value < least || *value > most))
    badInput("{} is {}; it must be from {} to {}", name, *value, least, most);
}

void checkElements(std::string_view name, double elements) {
  if (elements > limits::bufferElements)
    badInput("{} would span {:.3g} elements; the limit is {}", name, elements,
             limits::bufferElements);
}

void checkMatrix(std::string_view name, const MatrixSpec& matrix, std::optional<int64_t> batch,
                 std::optional<int64_t> rows, std::optional<int64_t> columns) {
  if (matrix.transposed)
    std::swap(rows, columns);
  checkRange(fmt::format("the leading dimension of {}", name), matrix.leadingDimension,
             columns.value_or(1));
  checkRange(fmt::format("the batch stride of {}", name), matrix.batchStride, 0,
             limits::bufferElements);
  if (matrix.hasGaps() &&
      ((!matrix.leadingDimension && !columns) || (batch != 1 && !matrix.batchStride && !rows)))
    badInput("{} has a dynamic size and one of its strides given; give the other one too", name);
  double one = static_cast<double>(rows.value_or(1)) *
               static_cast<double>(matrix.leadingDimension.value_or(columns.value_or(1)));
  double stride = matrix.batchStride ? static_cast<double>(*matrix.batchStride) : one;
  checkElements(name, one + stride * static_cast<double>(batch.value_or(1) - 1));
  if (matrix.type == ElementType::TF32)
    badInput("tf32 is not a stored type; give f32 and --set tf32=true");
  if (matrix.type == ElementType::I1)
    badInput("{} cannot be i1", name);
}

/// The batch's results lie one after another, or side by side within each row.
void checkEntriesApart(const GemmSpec& gemm) {
  if (gemm.batch == 1 || !gemm.d.batchStride)
    return;
  int64_t rows = gemm.m.value_or(1), columns = gemm.n.value_or(1), stride = *gemm.d.batchStride;
  if (gemm.d.transposed)
    std::swap(rows, columns);
  int64_t leading = gemm.d.leadingDimension.value_or(columns);
  if (stride < (rows - 1) * leading + columns &&
      (stride < columns || leading < (gemm.batch.value_or(2) - 1) * stride + columns))
    badInput("with a batch stride of {}, the results would overwrite each other", stride);
}

void check(const GemmSpec& gemm) {
  checkRange("M", gemm.m);
  checkRange("N", gemm.n);
  checkRange("K", gemm.k);
  checkRange("the batch", gemm.batch);
  checkMatrix("A", gemm.a, gemm.batch, gemm.m, gemm.k);
  checkMatrix("B", gemm.b, gemm.batch, gemm.k, gemm.n);
  if (gemm.beta != 0)
    checkMatrix("C", gemm.c, gemm.batch, gemm.m, gemm.n);
  checkMatrix("the result", gemm.d, gemm.batch, gemm.m, gemm.n);
  checkEntriesApart(gemm);
  if (gemm.sum && !isFloat(*gemm.sum) && (isFloat(gemm.a.type) || isFloat(gemm.b.type)))
    badInput("{} and {} cannot be summed in {}", nameOf(gemm.a.type), nameOf(gemm.b.type),
             nameOf(*gemm.sum));
}

void check(const ConvSpec& conv) {
  checkRange("the batch", conv.batch);
  checkRange("the number of input channels", conv.inputChannels);
  checkRange("the number of output channels", conv.outputChannels);
  checkRange("the number of groups", conv.groups);
  checkRange("the number of spatial dimensions", std::ssize(conv.axes), 1, 3);
  for (int64_t channels : {conv.inputChannels, conv.outputChannels})
    if (channels % conv.groups != 0)
      badInput("{} groups do not divide {} channels", conv.groups, channels);
  double image = static_cast<double>(conv.batch) *
                 static_cast<double>(std::max(conv.inputChannels, conv.outputChannels));
  for (const ConvAxis& axis : conv.axes) {
    checkRange("an input size", axis.input);
    checkRange("a filter size", axis.filter);
    checkRange("a padding", axis.padLow, 0);
    checkRange("a padding", axis.padHigh, 0);
    checkRange("a stride", axis.stride);
    checkRange("a dilation", axis.dilation);
    int64_t padded = axis.input + axis.padLow + axis.padHigh;
    if (axis.window() > padded)
      badInput("a filter that spans {} does not fit a padded input of {}", axis.window(), padded);
    image *= static_cast<double>(padded);
  }
  checkElements("an image", image);
  std::string letters = axisDigits(conv.axes.size()) + "cgn";
  for (const std::string* layout : {&conv.inputLayout, &conv.filterLayout, &conv.outputLayout})
    if (!std::ranges::is_permutation(*layout, letters))
      badInput("the layout '{}' is not an order of '{}'", *layout, letters);
}

std::optional<int64_t> parseSize(std::string_view name, std::string_view text) {
  if (text == "?")
    return std::nullopt;
  auto size = parseInteger(text);
  if (!size)
    badInput("{} is '{}'; it must be a number from 1 to {}, or ? for a dynamic size", name, text,
             limits::size);
  return size;
}

void useFnuz(ElementType& type) {
  if (type == ElementType::F8E4M3FN)
    type = ElementType::F8E4M3FNUZ;
  else if (type == ElementType::F8E5M2)
    type = ElementType::F8E5M2FNUZ;
}

} // namespace

std::string_view directionName(Problem::Kind kind) {
  constexpr std::array names{"matmul", "forward", "backward_data", "backward_weights"};
  return names[static_cast<size_t>(kind)];
}

void GemmSpec::mirror() {
  std::swap(m, n);
  std::swap(a, b);
  if (bias != Bias::None)
    bias = bias == Bias::AlongM ? Bias::AlongN : Bias::AlongM;
}

void GemmSpec::flipEachMatrix() {
  for (MatrixSpec* matrix : {&a, &b, &c, &d})
    matrix->transposed = !matrix->transposed;
}

std::string axisDigits(size_t axisCount) {
  return std::string("012").substr(0, axisCount);
}

std::string convLayout(std::string_view name, ConvTensor tensor, size_t axisCount) {
  std::string letters = lowerCase(trimmed(name));
  constexpr std::string_view image = "dhw", filter = "zyx";
  std::string layout;
  size_t present = std::ranges::count_if(
      letters, [](char c) { return std::string_view("dhwzyx").find(c) != std::string::npos; });
  for (char letter : letters) {
    size_t axis = std::min(image.find(letter), filter.find(letter));
    if (axis != std::string::npos)
      layout += static_cast<char>('0' + axis + present - image.size());
    else if (letter == 'k' || letter == 'f')
      layout += tensor == ConvTensor::Filter ? 'n' : 'c';
    else
      layout += letter;
  }
  // Groups divide the channels, which for a filter are the output channels.
  size_t channels = layout.find(tensor == ConvTensor::Filter ? 'n' : 'c');
  if (layout.find('g') == std::string::npos && channels != std::string::npos)
    layout.insert(channels, "g");
  if (!std::ranges::is_permutation(layout, axisDigits(axisCount) + "cgn"))
    badInput("'{}' is not a layout of a {}-D convolution, such as {}", name, axisCount,
             axisCount == 1   ? "NCW or NWC"
             : axisCount == 2 ? "NCHW or NHWC"
                              : "NCDHW or NDHWC");
  return layout;
}

GemmSpec parseGemm(std::string_view sizes, std::string_view types, std::string_view trans,
                   std::string_view batch) {
  std::string plain(sizes);
  constexpr std::string_view timesSign = "\u00d7";
  for (size_t at; (at = plain.find(timesSign)) != std::string::npos;)
    plain.replace(at, timesSign.size(), "x");
  auto mnk = split(plain, "xX*");
  if (mnk.size() != 3)
    badInput("the sizes '{}' are not MxNxK, such as 4096x4096x1024", sizes);
  auto abc = split(types, ",");
  if (abc.size() != 3)
    badInput("the types '{}' are not A,B,C, such as f16,f16,f32", types);
  std::string flags = lowerCase(trimmed(trans));
  if (flags.size() != 2 || flags.find_first_not_of("nt") != std::string::npos)
    badInput("the transposes '{}' are none of nn, nt, tn and tt", trans);

  GemmSpec gemm{.m = parseSize("M", mnk[0]),
                .n = parseSize("N", mnk[1]),
                .k = parseSize("K", mnk[2]),
                .batch = parseSize("the batch", trimmed(batch)),
                .a = {parseElementType(abc[0]), flags[0] == 't'},
                .b = {parseElementType(abc[1]), flags[1] == 't'},
                .d = {parseElementType(abc[2])}};
  check(gemm);
  return gemm;
}

void validate(const Workload& workload) {
  std::visit([](const auto& spec) { check(spec); }, workload);
}

ElementType sumTypeFor(ElementType a, ElementType b) {
  using enum ElementType;
  if (isFloat(a) || isFloat(b))
    return a == F64 || b == F64 ? F64 : F32;
  return a == I64 || b == I64 ? I64 : I32;
}

std::optional<Workload> withFnuz(Workload workload) {
  bool changed = false;
  if (auto* gemm = std::get_if<GemmSpec>(&workload)) {
    for (MatrixSpec* matrix : {&gemm->a, &gemm->b, &gemm->c, &gemm->d}) {
      if (!std::exchange(matrix->fp8ByTarget, false))
        continue;
      changed = true;
      useFnuz(matrix->type);
      if (matrix->multipliedAs)
        useFnuz(*matrix->multipliedAs);
    }
  } else if (auto& conv = std::get<ConvSpec>(workload); std::exchange(conv.fp8ByTarget, false)) {
    changed = true;
    for (ElementType* type : {&conv.inputType, &conv.filterType, &conv.outputType})
      useFnuz(*type);
  }
  return changed ? std::optional(std::move(workload)) : std::nullopt;
}

} // namespace gs
