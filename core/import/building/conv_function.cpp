#include "import/building/function_builder.h"
#include "import/implicit_gemm.h"

namespace gs {
namespace {

using namespace mlir;

/// One dimension of one of the three tensors.
struct Dimension {
  int64_t size = 1;
  AffineExpr index;
  const ConvAxis* axis = nullptr; ///< if it is spatial
};

struct ConvOperand {
  ElementType type{};
  SmallVector<Dimension> dimensions;
};

/// All three directions share their loops: n, g, k, c, the image's axes and the filter's. The
/// image is the input's for backward data, and otherwise the output's.
class ConvFunction {
public:
  ConvFunction(FunctionBuilder& builder, const ConvSpec& conv) : builder(builder), conv(conv) {
    auto loop = [&](int64_t size) {
      return Dimension{size, builder.getAffineDimExpr(loopCount++)};
    };
    Dimension n = loop(conv.batch), g = conv.groups > 1 ? loop(conv.groups) : Dimension();
    Dimension k = loop(conv.outputChannels / conv.groups);
    Dimension c = loop(conv.inputChannels / conv.groups);
    SmallVector<Dimension> inputAxes, filterAxes, outputAxes;
    for (const ConvAxis& axis : conv.axes) {
      AffineExpr image = loop(0).index, tap = loop(0).index;
      bool backward = conv.direction == Problem::Kind::ConvBackwardData;
      AffineExpr flipped = image - tap * axis.dilation + (axis.window() - 1 + shift(axis));
      inputAxes.push_back(
          {axis.input, backward ? image : image * axis.stride + tap * axis.dilation, &axis});
      filterAxes.push_back({axis.filter, tap, &axis});
      outputAxes.push_back({axis.output(), backward ? flipped : image, &axis});
    }
    input = {conv.inputType, arrange(conv.inputLayout, n, g, c, inputAxes)};
    filter = {conv.filterType, arrange(conv.filterLayout, k, g, c, filterAxes)};
    output = {conv.outputType, arrange(conv.outputLayout, n, g, k, outputAxes)};
  }

  Operation* build() {
    const ConvOperand *a = &input, *b = &filter, *result = &output;
    if (conv.direction == Problem::Kind::ConvBackwardData)
      std::swap(a, result);
    else if (conv.direction == Problem::Kind::ConvBackwardWeights)
      std::tie(a, b, result) = std::tuple(&output, &input, &filter);
    Mapped left = argument(*a), right = argument(*b);
    Mapped sums{builder.zeros(getAsIndexOpFoldResult(builder.getContext(), shapeOf(*result)),
                              sumTypeFor(a->type, b->type)),
                mapOf(*result)};
    Operation* op = builder.product(left, a->type, right, b->type, sums);
    op->setAttr(convolutionAttribute, builder.getStringAttr(directionName(conv.direction)));
    builder.finish(builder.converted(op->getResult(0), result->type));
    return op;
  }

private:
  /// Zeros before the spread output gradient that only padding wider than the filter reaches.
  static int64_t shift(const ConvAxis& axis) {
    return std::max<int64_t>(0, axis.padLow - (axis.window() - 1));
  }

  static SmallVector<Dimension> arrange(std::string_view layout, Dimension n, Dimension g,
                                        Dimension c, ArrayRef<Dimension> axes) {
    SmallVector<Dimension> dimensions;
    for (char letter : layout)
      if (letter != 'g' || g.index)
        dimensions.push_back(letter == 'n'   ? n
                             : letter == 'g' ? g
                             : letter == 'c' ? c
                                             : axes[letter - '0']);
    return dimensions;
  }

  static SmallVector<int64_t> shapeOf(const ConvOperand& operand) {
    return llvm::map_to_vector(operand.dimensions, [](const Dimension& d) { return d.size; });
  }

  AffineMap mapOf(const ConvOperand& operand) {
    return builder.mapOf(loopCount, llvm::map_to_vector(operand.dimensions, [](const Dimension& d) {
                           return d.index;
                         }));
  }

  /// One value per dimension: `spatial(axis)`, or `other(size)`.
  SmallVector<OpFoldResult> perDimension(const ConvOperand& operand, auto spatial, auto other) {
    SmallVector<OpFoldResult> values;
    for (const Dimension& d : operand.dimensions)
      values.push_back(
          builder.getIndexAttr(d.axis ? std::invoke(spatial, *d.axis) : other(d.size)));
    return values;
  }

  Value padded(Value image) {
    if (llvm::none_of(conv.axes, [](const ConvAxis& axis) { return axis.padLow || axis.padHigh; }))
      return image;
    auto none = [](int64_t) { return 0; };
    return tensor::PadOp::create(builder, Type(), image,
                                 perDimension(input, &ConvAxis::padLow, none),
                                 perDimension(input, &ConvAxis::padHigh, none),
                                 builder.constant(builder.typeOf(input.type), 0));
  }

  /// The output gradient with zeros around it and, for a stride, between its elements.
  Value spread(Value gradient) {
    auto first = [](const ConvAxis& axis) { return axis.window() - 1 - axis.padLow + shift(axis); };
    auto extent = [&](const ConvAxis& axis) {
      return std::max(axis.input + axis.window() - 1 + shift(axis),
                      first(axis) + (axis.output() - 1) * axis.stride + 1);
    };
    Value zeros = builder.zeros(perDimension(output, extent, std::identity()), output.type);
    return tensor::InsertSliceOp::create(
        builder, gradient, zeros, perDimension(output, first, [](int64_t) { return 0; }),
        perDimension(output, &ConvAxis::output, std::identity()),
        perDimension(output, &ConvAxis::stride, [](int64_t) { return 1; }));
  }

  Mapped argument(const ConvOperand& operand) {
    Value value =
        builder.addArgument(RankedTensorType::get(shapeOf(operand), builder.typeOf(operand.type)));
    if (&operand == &input)
      value = padded(value);
    else if (&operand == &output && conv.direction == Problem::Kind::ConvBackwardData)
      value = spread(value);
    return {value, mapOf(operand)};
  }

  FunctionBuilder& builder;
  const ConvSpec& conv;
  unsigned loopCount = 0;
  ConvOperand input, filter, output;
};

} // namespace

Operation* buildFunction(FunctionBuilder& builder, const ConvSpec& conv) {
  return ConvFunction(builder, conv).build();
}

} // namespace gs
