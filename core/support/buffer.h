#pragma once

#include "support/element_type.h"
#include "support/size.h"

#include <string>

namespace gs {

/// A piece of device memory that a kernel takes as a pointer, and assumes to be aligned to 16
/// bytes.
struct Buffer {
  enum class Use { Input, Output, InputOutput, Workspace };

  std::string name; ///< a C identifier, unique among its kernel's buffers
  Use use = Use::Input;
  ElementType type = ElementType::F32;
  std::vector<Size> shape;   ///< empty for a scalar
  std::vector<Size> strides; ///< in elements, one per dimension
  int64_t offset = 0;        ///< elements before the first one

  /// A row-major buffer without gaps.
  static Buffer dense(std::string name, Use use, ElementType type, std::vector<Size> shape) {
    std::vector<Size> strides(shape.size());
    for (size_t i = shape.size(); i > 1; --i)
      strides[i - 2] = strides[i - 1] * shape[i - 1];
    return {std::move(name), use, type, std::move(shape), std::move(strides)};
  }

  /// From the pointer to the end of the last element.
  int64_t bytes(std::span<const int64_t> symbolValues) const {
    int64_t last = offset;
    for (size_t i = 0; i < shape.size(); ++i)
      last += (shape[i].evaluate(symbolValues) - 1) * strides[i].evaluate(symbolValues);
    return (last + 1) * bytesOf(type);
  }

  bool operator==(const Buffer&) const = default;
};

} // namespace gs
