#pragma once

#include "support/error.h"
#include "support/number.h"

#include <mlir/IR/Operation.h>

#include <vector>

namespace gs::reference {

/// One SSA value at many points.
struct Values {
  std::vector<double> reals;     ///< if it is a float
  std::vector<int64_t> integers; ///< otherwise: sign-extended, but an i1 is 0 or 1
  /// How far from each value a right kernel's may lie. Empty where all are 0.
  std::vector<double> errors;

  size_t size() const { return std::max(reals.size(), integers.size()); }
  double number(size_t i) const {
    return reals.empty() ? static_cast<double>(integers[i]) : reals[i];
  }
  double error(size_t i) const { return errors.empty() ? 0 : errors[i]; }
  void setError(size_t i, double error) {
    if (error != 0 && errors.empty())
      errors.resize(size());
    if (!errors.empty())
      errors[i] = error;
  }

  /// `count` copies of the first.
  Values repeated(size_t count) const;
  /// Puts part[i] at places[i], in values of which there are `count`.
  void place(const Values& part, std::span<const size_t> places, size_t count);
};

/// The type that holds a scalar, or a tensor's elements; an index is an i64. Throws for others.
ElementType storageType(mlir::Type type);

/// "cannot evaluate NAME: why", at the op's place.
Error evaluationError(mlir::Operation* op, std::string_view why);

} // namespace gs::reference
