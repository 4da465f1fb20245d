#include "support/tensor.h"

#include "support/error.h"
#include "support/number.h"
#include "support/parallel.h"
#include "support/text.h"

#include <array>
#include <cmath>
#include <cstring>
#include <numeric>

#include <sys/mman.h>
#include <unistd.h>

namespace gs {
namespace {

/// The value of every encoding of an 8- or 16-bit float.
template <ElementType Type>
const float* decodingTable() {
  static const std::vector<float> table = [] {
    FloatFormat format(Type);
    std::vector<float> values(size_t{1} << bitsOf(Type));
    for (size_t bits = 0; bits < values.size(); ++bits)
      values[bits] = static_cast<float>(format.decode(bits));
    return values;
  }();
  return table.data();
}

template <typename To, typename From>
To convert(From value) {
  if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>)
    return static_cast<To>(std::llrint(value));
  else
    return static_cast<To>(value);
}

template <typename Stored, typename Value>
void gather(const std::byte* base, std::span<const int64_t> positions, std::span<Value> values) {
  const auto* elements = reinterpret_cast<const Stored*>(base);
  for (size_t i = 0; i < positions.size(); ++i)
    values[i] = convert<Value>(elements[positions[i]]);
}

template <ElementType Type, typename Bits, typename Value>
void gatherDecoded(const std::byte* base, std::span<const int64_t> positions,
                   std::span<Value> values) {
  const float* table = decodingTable<Type>();
  const auto* elements = reinterpret_cast<const Bits*>(base);
  for (size_t i = 0; i < positions.size(); ++i)
    values[i] = convert<Value>(table[elements[positions[i]]]);
}

template <typename Value>
auto gatherer(ElementType type) {
  using enum ElementType;
  switch (type) {
  case F64:
    return &gather<double, Value>;
  case F32:
  case TF32:
    return &gather<float, Value>;
  case F16:
    return &gatherDecoded<F16, uint16_t, Value>;
  case BF16:
    return &gatherDecoded<BF16, uint16_t, Value>;
  case F8E4M3FN:
    return &gatherDecoded<F8E4M3FN, uint8_t, Value>;
  case F8E5M2:
    return &gatherDecoded<F8E5M2, uint8_t, Value>;
  case F8E4M3FNUZ:
    return &gatherDecoded<F8E4M3FNUZ, uint8_t, Value>;
  case F8E5M2FNUZ:
    return &gatherDecoded<F8E5M2FNUZ, uint8_t, Value>;
  case I1:
  case U8:
    return &gather<uint8_t, Value>;
  case I8:
    return &gather<int8_t, Value>;
  case I16:
    return &gather<int16_t, Value>;
  case I32:
    return &gather<int32_t, Value>;
  case I64:
    break;
  }
  return &gather<int64_t, Value>;
}

template <typename Bits, typename Value>
void scatter(ElementType type, std::byte* base, std::span<const int64_t> positions,
             std::span<const Value> values) {
  auto* elements = reinterpret_cast<Bits*>(base);
  if (isFloat(type)) {
    FloatFormat format(type);
    for (size_t i = 0; i < positions.size(); ++i)
      elements[positions[i]] = static_cast<Bits>(format.encode(static_cast<double>(values[i])));
    return;
  }
  int64_t mask = type == ElementType::I1 ? 1 : -1;
  for (size_t i = 0; i < positions.size(); ++i)
    elements[positions[i]] = static_cast<Bits>(convert<int64_t>(values[i]) & mask);
}

template <typename Value>
auto scatterer(ElementType type) {
  switch (bitsOf(type)) {
  case 8:
    return &scatter<uint8_t, Value>;
  case 16:
    return &scatter<uint16_t, Value>;
  case 32:
    return &scatter<uint32_t, Value>;
  default:
    return &scatter<uint64_t, Value>;
  }
}

/// Storage positions, which in a dense array are the indices themselves.
class Positions {
public:
  Positions(const Strided& layout, std::span<const int64_t> indices) : all(indices) {
    if (layout.isDense())
      return;
    located.resize(indices.size());
    layout.locate(indices, located);
    all = located;
  }
  std::span<const int64_t> all;

private:
  std::vector<int64_t> located;
};

template <typename Value>
void copyElements(const Tensor& from, const Tensor& to) {
  parallelForRanges(from.count(), 1 << 13, [&](int64_t first, int64_t count) {
    std::vector<int64_t> indices(count);
    std::iota(indices.begin(), indices.end(), first);
    std::vector<Value> values(count);
    from.read(indices, values);
    to.write(indices, values);
  });
}

int64_t checkedProduct(int64_t left, int64_t right) {
  int64_t product = 0;
  if (__builtin_mul_overflow(left, right, &product) || product > int64_t{1} << 56)
    badInput("an array is too large to address");
  return product;
}

} // namespace

int64_t elementCount(std::span<const int64_t> shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, checkedProduct);
}

std::vector<int64_t> rowMajorStrides(std::span<const int64_t> shape) {
  std::vector<int64_t> strides(shape.size(), 1);
  for (size_t i = shape.size(); i > 1; --i)
    strides[i - 2] = checkedProduct(strides[i - 1], shape[i - 1]);
  return strides;
}

std::vector<int64_t> coordinatesOf(int64_t index, std::span<const int64_t> shape) {
  std::vector<int64_t> coordinates(shape.size());
  for (size_t i = shape.size(); i-- > 0; index /= shape[i])
    coordinates[i] = index % shape[i];
  return coordinates;
}

std::string formatShape(std::span<const int64_t> shape) {
  return shape.empty() ? "scalar" : fmt::format("{}", fmt::join(shape, "x"));
}

Strided Strided::dense(Shape shape) {
  std::vector<int64_t> strides = rowMajorStrides(shape);
  return {std::move(shape), std::move(strides)};
}

Strided Strided::of(const Buffer& buffer, std::span<const int64_t> symbolValues) {
  Strided layout{.offset = buffer.offset};
  for (size_t i = 0; i < buffer.shape.size(); ++i) {
    layout.shape.push_back(buffer.shape[i].evaluate(symbolValues));
    layout.strides.push_back(buffer.strides[i].evaluate(symbolValues));
  }
  return layout;
}

bool Strided::isDense() const {
  int64_t expected = 1;
  for (size_t i = shape.size(); i-- > 0; expected *= shape[i])
    if (shape[i] != 1 && strides[i] != expected)
      return false;
  return offset == 0;
}

int64_t Strided::extent() const {
  if (elementCount(shape) == 0)
    return 0;
  int64_t last = offset;
  for (size_t i = 0; i < shape.size(); ++i)
    last += checkedProduct(shape[i] - 1, strides[i]);
  return last + 1;
}

void Strided::locate(std::span<const int64_t> indices, std::span<int64_t> positions) const {
  for (size_t i = 0; i < indices.size(); ++i) {
    int64_t rest = indices[i], position = offset;
    for (size_t d = shape.size(); d-- > 1; rest /= shape[d])
      position += rest % shape[d] * strides[d];
    positions[i] = shape.empty() ? position : position + rest * strides[0];
  }
}

void Strided::find(std::span<const int64_t> positions, std::span<int64_t> indices) const {
  std::vector<size_t> widestFirst;
  for (size_t d = 0; d < shape.size(); ++d)
    if (shape[d] > 1 && strides[d] > 0)
      widestFirst.push_back(d);
  std::ranges::sort(widestFirst, std::greater(), [&](size_t d) { return strides[d]; });
  std::vector<int64_t> weights = rowMajorStrides(shape);
  int64_t end = extent();
  for (size_t i = 0; i < positions.size(); ++i) {
    int64_t rest = positions[i] - offset, index = 0;
    bool inside = rest >= 0 && positions[i] < end;
    for (size_t d : widestFirst) {
      int64_t coordinate = std::min(rest / strides[d], shape[d] - 1);
      rest -= coordinate * strides[d];
      index += coordinate * weights[d];
    }
    indices[i] = inside && rest == 0 ? index : -1;
  }
}

Tensor::Tensor(ElementType type, Strided layout)
    : elementType(type), placement(std::move(layout)),
      storageBytes(placement.extent() * bytesOf(type)) {
  size_t mapped = std::max<size_t>(storageBytes, 1);
  void* memory = mmap(nullptr, mapped, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    throw Error(Error::Kind::Unavailable, fmt::format("no memory for an array of {}",
                                                      formatBytes(static_cast<int64_t>(mapped))));
  storage.reset(static_cast<std::byte*>(memory), [mapped](void* start) { munmap(start, mapped); });
}

Tensor Tensor::view(ElementType type, Strided layout) const {
  if (layout.extent() * bytesOf(type) > storageBytes)
    internalError("a view of {} elements exceeds its storage", formatShape(layout.shape));
  Tensor other = *this;
  other.elementType = type;
  other.placement = std::move(layout);
  return other;
}

Tensor Tensor::converted(ElementType type, Strided layout) const {
  Tensor copy(type, std::move(layout));
  copy.prepareToFill();
  copy.assign(*this);
  return copy;
}

void Tensor::assign(const Tensor& source) const {
  if (source.count() != count())
    internalError("cannot copy {} elements to {}", formatShape(source.shape()),
                  formatShape(shape()));
  if (source.type() == type() && source.layout().isDense() && layout().isDense())
    std::memcpy(storage.get(), source.storage.get(), count() * bytesOf(type()));
  else if (isFloat(source.type()))
    copyElements<double>(source, *this);
  else
    copyElements<int64_t>(source, *this);
}

void Tensor::prepareToFill() const {
  requireMemory(static_cast<int64_t>(storageBytes));
  madvise(storage.get(), storageBytes, MADV_HUGEPAGE);
}

void Tensor::read(std::span<const int64_t> indices, std::span<double> values) const {
  gatherer<double>(elementType)(storage.get(), Positions(placement, indices).all, values);
}

void Tensor::read(std::span<const int64_t> indices, std::span<int64_t> values) const {
  gatherer<int64_t>(elementType)(storage.get(), Positions(placement, indices).all, values);
}

void Tensor::write(std::span<const int64_t> indices, std::span<const double> values) const {
  scatterer<double>(elementType)(elementType, storage.get(), Positions(placement, indices).all,
                                 values);
}

void Tensor::write(std::span<const int64_t> indices, std::span<const int64_t> values) const {
  scatterer<int64_t>(elementType)(elementType, storage.get(), Positions(placement, indices).all,
                                  values);
}

double Tensor::at(int64_t index) const {
  double value = 0;
  read(std::span(&index, 1), std::span(&value, 1));
  return value;
}

void Tensor::set(int64_t index, double value) const {
  write(std::span(&index, 1), std::span(&value, 1));
}

void requireMemory(int64_t bytes) {
  int64_t present = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (bytes > present)
    throw Error(Error::Kind::Unavailable,
                fmt::format("the arrays take {}, and this machine has {} of memory",
                            formatBytes(bytes), formatBytes(present)));
}

} // namespace gs
