#include "import/limits.h"
#include "import/logs/flags.h"
#include "import/logs/log_line.h"
#include "import/logs/tool_words.h"
#include "support/text.h"

#include <utility>

namespace gs {
namespace {

using Kind = Problem::Kind;

/// A value that further arithmetic cannot overflow.
int64_t bounded(const Flags& flags, std::string_view names, int64_t otherwise) {
  int64_t value = flags.integer(names).value_or(otherwise);
  if (value < 0 || value > limits::size)
    badInput("'{}' is {}; it must be from 0 to {}", names.substr(0, names.find(' ')), value,
             limits::size);
  return value;
}

void readTypes(ConvSpec& conv, std::string_view word) {
  auto typeOf = [&](std::string_view name) {
    for (auto [known, type] : miopenTypes)
      if (known == name)
        return type;
    badInput("'{}' is not a convolution of a known type", word);
  };
  auto names = split(word.substr(std::string_view("conv").size()), "_");
  conv.filterType = typeOf(names.front());
  conv.inputType = typeOf(names.back());
  bool isNarrow = bitsOf(conv.inputType) == 8;
  conv.outputType = isNarrow ? sumTypeFor(conv.inputType, conv.filterType) : conv.inputType;
  conv.fp8ByTarget = isNarrow && isFloat(conv.inputType);
}

ConvAxis readAxis(const Flags& flags, const MiopenAxisOptions& options, bool isTransposed) {
  int64_t pad = bounded(flags, options.pad, 0);
  ConvAxis axis{bounded(flags, options.input, 32), bounded(flags, options.filter, 3),  pad, pad,
                bounded(flags, options.stride, 1), bounded(flags, options.dilation, 1)};
  if (isTransposed) {
    int64_t outputPad = bounded(flags, options.outputPad, 0);
    if (axis.input == 0 || outputPad >= axis.stride)
      badInput("a transposed convolution needs an input, and an output pad below its stride");
    axis.input = (axis.input - 1) * axis.stride - 2 * pad + outputPad + axis.window();
  }
  return axis;
}

void applyPadMode(ConvSpec& conv, std::string_view mode, bool isTransposed, LoggedCall& call) {
  if (mode == "default")
    return;
  if (mode != "same" && mode != "valid")
    badInput("the padding mode '{}' is none of default, same and valid", mode);
  auto allOnes = [&](auto member) {
    return std::ranges::count(conv.axes, 1, member) == conv.axes.size();
  };
  if (isTransposed || !(allOnes(&ConvAxis::dilation) || allOnes(&ConvAxis::filter))) {
    call.notes.emplace_back("the padding mode has no effect on a dilated or transposed "
                            "convolution, as in MIOpenDriver");
    return;
  }
  for (ConvAxis& axis : conv.axes) {
    int64_t lastStep = (axis.input - 1) % std::max<int64_t>(axis.stride, 1) + 1;
    axis.padLow = axis.padHigh =
        mode == "same" ? std::max<int64_t>(axis.filter - lastStep, 0) / 2 : 0;
  }
}

void readLayouts(ConvSpec& conv, const Flags& flags) {
  std::string channelsFirst = "nc" + axisDigits(conv.axes.size());
  auto layout = [&](std::string_view names, ConvTensor tensor) {
    return convLayout(flags.text(names).value_or(channelsFirst), tensor, conv.axes.size());
  };
  conv.inputLayout = layout("I in_layout", ConvTensor::Input);
  conv.filterLayout = layout("f fil_layout", ConvTensor::Filter);
  conv.outputLayout = layout("O out_layout", ConvTensor::Output);
}

} // namespace

LoggedCall parseMiopenDriver(const LogCommand& command) {
  std::string_view word = command.text.substr(0, command.text.find_first_of(" \t"));
  if (!word.starts_with("conv"))
    return {};
  Flags flags(command.text);
  // The logger and perfRunner write every size, and the logger writes the direction last.
  if (command.isLogged || flags.text("f").value_or("").starts_with('G'))
    flags.require("n, c, H, W, k, y, x, p, q, u, v, l, j, g, F");

  std::string_view mode = flags.text("m mode").value_or("conv");
  bool isTransposed = mode == "trans";
  if (!isTransposed && mode != "conv")
    badInput("the mode '{}' is neither conv nor trans", mode);
  ConvSpec conv{.batch = bounded(flags, "n batchsize", 100),
                .inputChannels = bounded(flags, "c in_channels", 3),
                .outputChannels = bounded(flags, "k out_channels", 32),
                .groups = std::max<int64_t>(bounded(flags, "g group_count", 1), 1)};
  readTypes(conv, word);
  int64_t rank = flags.integer("spatial_dim _").value_or(2);
  if (rank < 1 || rank > 3)
    badInput("--spatial_dim is {}; it must be 1, 2 or 3", rank);
  for (const MiopenAxisOptions& options : std::span(miopenAxisOptions).last(rank))
    conv.axes.push_back(readAxis(flags, options, isTransposed));
  readLayouts(conv, flags);

  LoggedCall call;
  applyPadMode(conv, flags.text("z pad_mode").value_or("default"), isTransposed, call);
  for (std::string_view cast : {"U in_cast_type", "T out_cast_type", "R wei_cast_type"})
    if (flags.text(cast).value_or("-1") != "-1")
      call.notes.push_back(fmt::format("--{} is left out", cast.substr(2)));
  std::array directions{Kind::ConvForward, Kind::ConvBackwardData, Kind::ConvBackwardWeights};
  if (isTransposed) {
    // It is the backward pass of the convolution from its output to its input.
    conv.outputChannels *= command.isLogged ? conv.groups : 1;
    std::swap(conv.inputChannels, conv.outputChannels);
    std::swap(conv.inputLayout, conv.outputLayout);
    std::swap(conv.inputType, conv.outputType);
    std::swap(directions[0], directions[1]);
    call.asLogged = "a transposed convolution (-m trans)";
  }
  if (flags.integer("b bias").value_or(0) != 0)
    call.notes.emplace_back("MIOpen adds a bias (-b) in a kernel of its own; it is left out");
  int64_t mask = flags.integer("F forw").value_or(0);
  if (mask < 0 || mask > 7)
    badInput("-F is {}; it must be a sum of 1, 2 and 4, or 0 for all three", mask);
  for (size_t bit = 0; bit < directions.size(); ++bit) {
    if (mask != 0 && !(mask >> bit & 1))
      continue;
    ConvSpec pass = conv;
    pass.direction = directions[bit];
    // A gradient is read in the narrow type and written in the wide one.
    if (bit != 0 && conv.inputType != conv.outputType) {
      ElementType& forwardResult = isTransposed ? pass.inputType : pass.outputType;
      ElementType& forwardInput = isTransposed ? pass.outputType : pass.inputType;
      ElementType wide = std::exchange(forwardResult, forwardInput);
      (bit == 1 ? forwardInput : pass.filterType) = wide;
    }
    validate(pass);
    call.workloads.emplace_back(std::move(pass));
  }
  return call;
}

} // namespace gs
