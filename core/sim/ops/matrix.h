#pragma once

#include "sim/ops/builder.h"
#include "sim/ops/fragment.h"

namespace gs::sim {

/// D = A * B + C, on fragments that lie as the instruction's layouts say. Products and sums are in
/// f32 (f64 for f64), in the order of K, and integers are exact; those wrap unless `saturates`.
Value multiplyFragments(Builder& b, const Intrinsic& instruction, const Value& left,
                        const Value& right, const Value& accumulator, bool saturates = false);

/// C (m x n) += transpose(A (k x m)) * B (k x n); m and n are multiples of 8.
void multiplyDense(const float* a, const float* b, float* c, int m, int n, int k);

} // namespace gs::sim
