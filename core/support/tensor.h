#pragma once

#include "support/buffer.h"

#include <cstddef>
#include <memory>

namespace gs {

using Shape = std::vector<int64_t>;

/// Throws if the count overflows.
int64_t elementCount(std::span<const int64_t> shape);
std::vector<int64_t> rowMajorStrides(std::span<const int64_t> shape);
/// The coordinates of the element with this row-major index.
std::vector<int64_t> coordinatesOf(int64_t index, std::span<const int64_t> shape);
/// "67x129", or "scalar".
std::string formatShape(std::span<const int64_t> shape);

/// Where the elements of an array lie in its storage, all counted in elements.
struct Strided {
  Shape shape;
  std::vector<int64_t> strides; ///< none is negative
  int64_t offset = 0;

  static Strided dense(Shape shape);
  static Strided of(const Buffer& buffer, std::span<const int64_t> symbolValues);

  bool isDense() const;
  /// From the start of the storage to the end of the last element.
  int64_t extent() const;
  /// The storage position of each row-major index.
  void locate(std::span<const int64_t> indices, std::span<int64_t> positions) const;
  /// The inverse of locate(), with -1 for a position that holds no element.
  void find(std::span<const int64_t> positions, std::span<int64_t> indices) const;

  bool operator==(const Strided&) const = default;
};

/// An array in host memory. Copies share the storage. An index is always the row-major number of an
/// element, wherever the strides put it.
class Tensor {
public:
  Tensor() = default;
  /// Zeros, which take no memory until they are written.
  Tensor(ElementType type, Strided layout);
  Tensor(ElementType type, Shape shape) : Tensor(type, Strided::dense(std::move(shape))) {}
  /// For a kernel's buffer.
  Tensor(const Buffer& buffer, std::span<const int64_t> symbolValues)
      : Tensor(buffer.type, Strided::of(buffer, symbolValues)) {}

  ElementType type() const { return elementType; }
  const Strided& layout() const { return placement; }
  const Shape& shape() const { return placement.shape; }
  int64_t count() const { return elementCount(shape()); }
  /// The whole storage, gaps included, aligned to a page.
  std::span<std::byte> bytes() const { return {storage.get(), storageBytes}; }

  /// The same storage, seen as other elements.
  Tensor view(ElementType type, Strided layout) const;
  /// A copy with storage of its own. Floats round to nearest; see write().
  Tensor converted(ElementType type, Strided layout) const;
  Tensor converted(ElementType type) const { return converted(type, Strided::dense(shape())); }
  /// Writes the elements of a tensor that has as many.
  void assign(const Tensor& source) const;
  /// Says that all of the storage is about to be written, which makes that much faster. Throws if
  /// the machine has less memory.
  void prepareToFill() const;

  /// Integers are exact as int64_t. A float read as int64_t is rounded to nearest.
  void read(std::span<const int64_t> indices, std::span<double> values) const;
  void read(std::span<const int64_t> indices, std::span<int64_t> values) const;
  /// Rounds to nearest; an integer type keeps the low bits.
  void write(std::span<const int64_t> indices, std::span<const double> values) const;
  void write(std::span<const int64_t> indices, std::span<const int64_t> values) const;

  double at(int64_t index) const;
  void set(int64_t index, double value) const;

private:
  ElementType elementType = ElementType::F32;
  Strided placement;
  std::shared_ptr<std::byte> storage;
  size_t storageBytes = 0;
};

/// Throws Error (Unavailable) if arrays of this size would not fit into the machine's memory.
void requireMemory(int64_t bytes);

} // namespace gs
