#pragma once

#include "plan/problem.h"

#include <variant>

namespace gs {

/// A row-major matrix of a GEMM, or one per batch entry.
struct MatrixSpec {
  enum class Scale { None, Scalar, Vector }; ///< a vector runs along M for A and along N for B

  ElementType type = ElementType::F16;
  bool transposed = false;
  std::optional<int64_t> leadingDimension; ///< unset: no padding
  std::optional<int64_t> batchStride;      ///< unset: no gaps; 0: shared by the batch
  Scale scale = Scale::None;
  std::optional<ElementType> multipliedAs; ///< rounded to this before the product
  bool fp8ByTarget = false;                ///< an OCP fp8 type that means FNUZ on chips with FNUZ

  bool hasGaps() const { return leadingDimension || batchStride.value_or(0) != 0; }
  auto operator<=>(const MatrixSpec&) const = default;
};

/// D = activation(alpha * A * B + beta * C + bias), as BLAS libraries describe it, but row-major.
struct GemmSpec {
  enum class Bias { None, AlongM, AlongN };
  enum class Activation { None, Relu, Gelu, Swish, Sigmoid, Clamp };

  std::optional<int64_t> m, n, k; ///< unset: dynamic
  std::optional<int64_t> batch = 1;
  MatrixSpec a, b, c, d;
  std::optional<ElementType> sum; ///< unset: f32, i32 or f64, as the operands need
  bool allowsTf32 = false;
  std::optional<double> alpha = 1, beta = 0; ///< unset: an argument of the kernel
  Bias bias = Bias::None;
  ElementType biasType = ElementType::F32;
  Activation activation = Activation::None;
  double clampLow = 0, clampHigh = 0;

  /// Makes it the product of the transposes in the other order, which turns the column-major view
  /// of the same bytes into the row-major one, and back.
  void mirror();
  void flipEachMatrix();
  auto operator<=>(const GemmSpec&) const = default;
};

/// One spatial dimension of a convolution.
struct ConvAxis {
  int64_t input = 1, filter = 1, padLow = 0, padHigh = 0, stride = 1, dilation = 1;

  int64_t window() const { return dilation * (filter - 1) + 1; }
  int64_t output() const { return (input + padLow + padHigh - window()) / stride + 1; }
  auto operator<=>(const ConvAxis&) const = default;
};

/// Sizes, types and layouts describe the forward convolution, whatever the direction.
struct ConvSpec {
  Problem::Kind direction = Problem::Kind::ConvForward;
  ElementType inputType = ElementType::F16, filterType = ElementType::F16;
  ElementType outputType = ElementType::F16;
  bool fp8ByTarget = false;
  int64_t batch = 1, inputChannels = 1, outputChannels = 1, groups = 1; ///< channels of all groups
  std::vector<ConvAxis> axes; ///< one to three, the slowest first
  /// The order in memory of n, g, c and the axes 0, 1, 2, such as "n01gc". In the filter n stands
  /// for the output channels. See convLayout.
  std::string inputLayout, filterLayout, outputLayout;
  auto operator<=>(const ConvSpec&) const = default;
};

/// "forward", "backward_data" or "backward_weights"; "matmul" for one.
std::string_view directionName(Problem::Kind kind);

using Workload = std::variant<GemmSpec, ConvSpec>;

/// "01" for two axes.
std::string axisDigits(size_t axisCount);

enum class ConvTensor { Input, Filter, Output };
/// A layout as any tool spells it (NHWC, NCDHW, NGC01, gkyxc) in ConvSpec's form. Throws.
std::string convLayout(std::string_view name, ConvTensor tensor, size_t axisCount);

/// From the values of `--gemm`, `--types`, `--trans` and `--batch`. Throws.
GemmSpec parseGemm(std::string_view sizes, std::string_view types, std::string_view trans = "nn",
                   std::string_view batch = "1");

/// Throws, naming the value that cannot be.
void validate(const Workload& workload);

/// The type that the products are summed in.
ElementType sumTypeFor(ElementType a, ElementType b);

/// The workload for a chip with FNUZ fp8, if it leaves the kind of fp8 to the chip.
std::optional<Workload> withFnuz(Workload workload);

} // namespace gs
