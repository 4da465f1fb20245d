#pragma once

#include "runtime/launch_plan.h"
#include "support/comparison.h"

#include <optional>

namespace gs {

/// The data of one run.
struct Trial {
  std::vector<int64_t> symbolValues;
  /// What the first buffers of the plan hold before the launch. The others are poisoned.
  std::vector<Tensor> buffers;
  int result = 0;    ///< into `buffers`
  Expected expected; ///< empty where the caller does the comparing
};

/// Overwrites a tensor's storage with copies of its beginning, so that it is stored and sent in a
/// few kilobytes. The period is a prime, so that neighbouring rows still differ.
void makeRepeating(const Tensor& tensor);
/// The bytes that a tensor's storage repeats: one element, one period, or all of it.
std::string_view patternOf(const Tensor& tensor);
/// `pattern` may be the beginning of the tensor's own storage.
void fillWithPattern(const Tensor& tensor, std::string_view pattern);

/// The same product as a BLAS library takes it, but row-major.
struct BlasProblem {
  struct Matrix {
    int buffer = 0;
    bool transposed = false;
    int64_t offset = 0, leadingDimension = 0, batchStride = 0; ///< in elements
  };
  enum class Activation { None, Relu, Gelu };

  int64_t batch = 1, m = 0, n = 0, k = 0;
  Matrix a, b, c;
  ElementType sum = ElementType::F32; ///< TF32 for f32 operands multiplied as tf32
  std::optional<int> bias;            ///< a buffer with one value per column
  Activation activation = Activation::None;
  bool whole = true; ///< false where the kernel fuses more than the library is asked to do
};

/// All that it takes to run one op on one architecture.
struct Bundle {
  std::string arch;
  std::string vendor;
  std::string format; ///< hsaco, cubin, ptx, zebin or spv
  std::string binary;
  std::string portableBinary; ///< the PTX of a cubin, or the SPIR-V of a zebin
  LaunchPlan launch;
  std::optional<Trial> trial;
  std::optional<BlasProblem> blas; ///< at the trial's sizes
  double flops = 0;                ///< useful ones, at the trial's sizes
};

} // namespace gs
