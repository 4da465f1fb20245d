#pragma once

#include "support/tensor.h"

#include <filesystem>

namespace gs {

/// A NumPy array with its own dtype.
struct NpyArray {
  char kind = 'f';           ///< NumPy's: b, i, u, f, or V for plain bytes (bfloat16 is saved so)
  int itemBytes = 4;         ///< 1, 2, 4 or 8; 16 for a long double
  Shape shape;               ///< empty for a scalar
  bool fortranOrder = false; ///< the first dimension is the fastest in `data`
  Tensor data; ///< its bytes() are the elements as the file orders them, little-endian

  /// NumPy's name: float32, uint8, ...
  std::string dtype() const;
};

/// Throws Error (BadInput), naming the file and what is wrong with it.
NpyArray readNpy(const std::filesystem::path& path);
void writeNpy(const std::filesystem::path& path, const NpyArray& array);

/// Types that NumPy lacks are written as float32.
void writeNpy(const std::filesystem::path& path, const Tensor& tensor);

struct NpyConversion {
  Tensor tensor;                  ///< dense; it shares the array's storage if nothing changes
  std::vector<std::string> notes; ///< on values that changed by more than a float's rounding
};

/// The values of `array` as `type`; plain bytes of the type's size are taken as its encodings. An
/// integer type takes both signed and unsigned values of its width, and throws on any other.
/// Messages begin with `name`.
NpyConversion convertNpy(const NpyArray& array, ElementType type, std::string_view name);

} // namespace gs
