#include "import/building/function_builder.h"

#include <mlir/IR/TypeUtilities.h>

#include <numbers>

namespace gs {
namespace {

using namespace mlir;

/// A loop with its size.
struct Axis {
  AffineExpr loop;
  std::optional<int64_t> size;
};

bool isInteger(std::optional<double> value) {
  return value && std::abs(*value) < INT32_MAX && *value == std::trunc(*value);
}

/// Tensors cannot have leading dimensions or batch strides, so a GEMM with any works on memrefs.
class GemmFunction {
public:
  GemmFunction(FunctionBuilder& builder, const GemmSpec& gemm)
      : builder(builder), gemm(gemm), batched(gemm.batch != 1), loopCount(batched ? 4 : 3),
        inMemory(gemm.a.hasGaps() || gemm.b.hasGaps() || gemm.d.hasGaps() ||
                 (gemm.beta != 0 && gemm.c.hasGaps())),
        aType(gemm.a.multipliedAs.value_or(gemm.a.type)),
        bType(gemm.b.multipliedAs.value_or(gemm.b.type)),
        sumType(gemm.sum.value_or(sumTypeFor(aType, bType))),
        batch{builder.getAffineDimExpr(0), gemm.batch},
        m{builder.getAffineDimExpr(loopCount - 3), gemm.m},
        n{builder.getAffineDimExpr(loopCount - 2), gemm.n},
        k{builder.getAffineDimExpr(loopCount - 1), gemm.k} {}

  Operation* build() {
    Mapped a = argument(gemm.a, m, k), b = argument(gemm.b, k, n);
    SmallVector<OpFoldResult> shape;
    if (batched)
      shape.push_back(sizeOf(batch, a));
    shape.push_back(sizeOf(m, a));
    shape.push_back(sizeOf(n, b));
    Mapped sums{builder.zeros(shape, sumType, inMemory),
                builder.getMultiDimIdentityMap(loopCount).dropResult(loopCount - 1)};
    Operation* op = product(a, b, sums);
    if (inMemory) {
      addEpilogue(sums, shape);
      memref::DeallocOp::create(builder, sums.value);
      builder.finish({});
    } else {
      sums.value = op->getResult(0);
      builder.finish(storesSums() ? sums.value : addEpilogue(sums, shape));
    }
    return op;
  }

private:
  OpFoldResult sizeOf(const Axis& axis, const Mapped& operand) {
    if (axis.size)
      return builder.getIndexAttr(*axis.size);
    return linalg::createFoldedDimOp(builder, builder.getLoc(), operand.value,
                                     *operand.map.getResultPosition(axis.loop));
  }

  Mapped argument(ArrayRef<Axis> axes, ElementType type, ArrayRef<int64_t> strides = {}) {
    SmallVector<int64_t> shape;
    SmallVector<AffineExpr> loops;
    for (const Axis& axis : axes) {
      shape.push_back(axis.size.value_or(ShapedType::kDynamic));
      loops.push_back(axis.loop);
    }
    Type element = builder.typeOf(type);
    MemRefLayoutAttrInterface layout;
    if (!strides.empty())
      layout = StridedLayoutAttr::get(builder.getContext(), 0, strides);
    return {builder.addArgument(inMemory ? Type(MemRefType::get(shape, element, layout))
                                         : RankedTensorType::get(shape, element)),
            builder.mapOf(loopCount, loops)};
  }

  SmallVector<Axis> axesOf(const MatrixSpec& matrix, Axis rows, Axis columns) const {
    if (matrix.transposed)
      std::swap(rows, columns);
    if (batched && matrix.batchStride != 0)
      return {batch, rows, columns};
    return {rows, columns};
  }

  Mapped argument(const MatrixSpec& matrix, const Axis& rows, const Axis& columns) {
    SmallVector<Axis> axes = axesOf(matrix, rows, columns);
    if (!matrix.hasGaps())
      return argument(axes, matrix.type);
    int64_t leading = matrix.leadingDimension.value_or(axes.back().size.value_or(1));
    int64_t batchStride =
        matrix.batchStride.value_or(leading * axes[axes.size() - 2].size.value_or(1));
    return argument(axes, matrix.type,
                    ArrayRef<int64_t>{batchStride, leading, 1}.take_back(axes.size()));
  }

  Mapped scalarArgument() {
    return {builder.addArgument(builder.getF32Type()), builder.mapOf(loopCount, {})};
  }

  Operation* product(const Mapped& a, const Mapped& b, const Mapped& sums) {
    // Where both operands are shared, only the result says how long the batch is.
    bool hasBatch = !batched || a.map.getNumResults() + b.map.getNumResults() > 4;
    // linalg.batch_matmul takes a shared operand only if it is not transposed.
    auto isSharedTranspose = [&](const MatrixSpec& matrix) {
      return batched && matrix.batchStride == 0 && matrix.transposed;
    };
    if (isSharedTranspose(gemm.a) || isSharedTranspose(gemm.b) || aType == ElementType::U8 ||
        bType == ElementType::U8 || aType != gemm.a.type || bType != gemm.b.type || gemm.sum ||
        !hasBatch)
      return builder.product(a, aType, b, bType, sums);
    NamedAttribute maps("indexing_maps", builder.getAffineMapArrayAttr({a.map, b.map, sums.map}));
    SmallVector<Value> inputs{a.value, b.value};
    if (batched)
      return linalg::BatchMatmulOp::create(builder, inputs, sums.value, maps);
    return linalg::MatmulOp::create(builder, inputs, sums.value, maps);
  }

  bool hasScales() const {
    return gemm.a.scale != MatrixSpec::Scale::None || gemm.b.scale != MatrixSpec::Scale::None;
  }

  bool storesSums() const {
    return gemm.alpha == 1 && gemm.beta == 0 && !hasScales() && gemm.bias == GemmSpec::Bias::None &&
           gemm.activation == GemmSpec::Activation::None && !gemm.d.transposed &&
           builder.typeOf(gemm.d.type) == builder.typeOf(sumType);
  }

  Type epilogueType() const {
    bool staysInteger = !isFloat(sumType) && isInteger(gemm.alpha) && isInteger(gemm.beta) &&
                        (gemm.beta == 0 || !isFloat(gemm.c.type)) && !hasScales() &&
                        gemm.bias == GemmSpec::Bias::None &&
                        gemm.activation == GemmSpec::Activation::None;
    return builder.typeOf(staysInteger || sumType == ElementType::F64 ? sumType : ElementType::F32);
  }

  Value clamp(Value x, double low, double high) {
    x = arith::MaximumFOp::create(builder, x, builder.constant(x.getType(), low));
    return arith::MinimumFOp::create(builder, x, builder.constant(x.getType(), high));
  }

  Value activate(Value x) {
    auto number = [&](double value) { return builder.constant(x.getType(), value); };
    auto overOnePlusExp = [&](Value numerator) -> Value {
      Value exp = math::ExpOp::create(builder, arith::NegFOp::create(builder, x));
      return arith::DivFOp::create(builder, numerator, builder.add(exp, number(1)));
    };
    switch (gemm.activation) {
    case GemmSpec::Activation::None:
      break;
    case GemmSpec::Activation::Relu:
      return arith::MaximumFOp::create(builder, x, number(0));
    case GemmSpec::Activation::Clamp:
      return clamp(x, gemm.clampLow, gemm.clampHigh);
    case GemmSpec::Activation::Sigmoid:
      return overOnePlusExp(number(1));
    case GemmSpec::Activation::Swish:
      return overOnePlusExp(x);
    case GemmSpec::Activation::Gelu: {
      // The tanh form: x / 2 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 x^3)))
      Value cube = builder.multiply(builder.multiply(x, x), x);
      Value inner = builder.add(x, builder.multiply(cube, number(0.044715)));
      Value tanh = math::TanhOp::create(
          builder, builder.multiply(inner, number(std::sqrt(2 / std::numbers::pi))));
      Value gate = builder.add(tanh, number(1));
      return builder.multiply(builder.multiply(x, number(0.5)), gate);
    }
    }
    return x;
  }

  Value store(Value x) {
    bool isUnsigned = gemm.d.type == ElementType::U8;
    if (isa<FloatType>(x.getType()) && !isFloat(gemm.d.type)) {
      // The largest integer of the type that f32 holds.
      double end = std::ldexp(1, bitsOf(gemm.d.type) - (isUnsigned ? 0 : 1));
      double high = std::floor(std::nextafter(static_cast<float>(end), 0.0F));
      x = clamp(math::RoundEvenOp::create(builder, x), isUnsigned ? 0 : -end, high);
    }
    return builder.convert(x, builder.typeOf(gemm.d.type), isUnsigned);
  }

  Value addEpilogue(const Mapped& sums, SmallVector<OpFoldResult> shape) {
    SmallVector<Mapped> inputs{sums};
    SmallVector<size_t> scales;
    auto input = [&](const Mapped& mapped) {
      inputs.push_back(mapped);
      return inputs.size() - 1;
    };
    size_t c = gemm.beta == 0 ? 0 : input(argument(gemm.c, m, n));
    size_t bias =
        gemm.bias == GemmSpec::Bias::None
            ? 0
            : input(argument({gemm.bias == GemmSpec::Bias::AlongM ? m : n}, gemm.biasType));
    for (auto [scale, axis] : {std::pair(gemm.a.scale, m), std::pair(gemm.b.scale, n)})
      if (scale != MatrixSpec::Scale::None)
        scales.push_back(input(scale == MatrixSpec::Scale::Vector
                                   ? argument({axis}, ElementType::F32)
                                   : scalarArgument()));
    if (!gemm.alpha)
      scales.push_back(input(scalarArgument()));
    size_t beta = gemm.beta ? 0 : input(scalarArgument());

    Mapped result{nullptr, sums.map};
    if (inMemory) {
      result = argument(gemm.d, m, n);
    } else {
      if (gemm.d.transposed)
        std::swap(shape[shape.size() - 2], shape.back());
      result = {builder.allocate(shape, gemm.d.type),
                builder.mapOf(loopCount, llvm::map_to_vector(axesOf(gemm.d, m, n),
                                                             [](Axis axis) { return axis.loop; }))};
    }
    auto dropK = [&](Mapped& mapped) {
      mapped.map = builder.mapOf(loopCount - 1, mapped.map.getResults());
    };
    llvm::for_each(inputs, dropK);
    dropK(result);

    return builder.elementwise(inputs, result, [&](ValueRange elements) {
      auto element = [&](size_t i) { return builder.convert(elements[i], epilogueType()); };
      auto times = [&](Value value, std::optional<double> factor) {
        return factor.value_or(1) == 1
                   ? value
                   : builder.multiply(value, builder.constant(value.getType(), *factor));
      };
      Value x = element(0);
      for (size_t scale : scales)
        x = builder.multiply(x, element(scale));
      x = times(x, gemm.alpha);
      if (c) {
        Value old = times(element(c), gemm.beta);
        x = builder.add(x, beta ? builder.multiply(old, element(beta)) : old);
      }
      if (bias)
        x = builder.add(x, element(bias));
      return store(activate(x));
    });
  }

  FunctionBuilder& builder;
  const GemmSpec& gemm;
  bool batched;
  unsigned loopCount;
  bool inMemory;
  ElementType aType, bType, sumType;
  Axis batch, m, n, k;
};

} // namespace

Operation* buildFunction(FunctionBuilder& builder, const GemmSpec& gemm) {
  return GemmFunction(builder, gemm).build();
}

} // namespace gs
