#include "support/random_tensor.h"

#include "support/number.h"
#include "support/parallel.h"

#include <cmath>
#include <cstring>

namespace gs {
namespace {

/// SplitMix64, which gives any position of its sequence at once.
uint64_t randomBits(uint64_t seed, uint64_t position) {
  uint64_t bits = seed + position * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

double randomFloat(uint64_t bits, double magnitude) {
  double fraction = static_cast<double>(static_cast<int64_t>(bits)) * 0x1p-63;
  return magnitude * (std::copysign(0.125, fraction) + 1.875 * fraction * std::abs(fraction));
}

int64_t randomInteger(uint64_t bits, ElementType type, int width) {
  if (type == ElementType::I1)
    return static_cast<int64_t>(bits >> 63);
  int dropped = 64 - std::min(width, bitsOf(type));
  return type == ElementType::U8 ? static_cast<int64_t>(bits >> dropped)
                                 : static_cast<int64_t>(bits) >> dropped;
}

template <typename Stored, typename Make>
void generate(const Tensor& tensor, const Make& make) {
  auto* elements = reinterpret_cast<Stored*>(tensor.bytes().data());
  tensor.prepareToFill();
  parallelForRanges(tensor.bytes().size() / sizeof(Stored), 1 << 18,
                    [&](int64_t first, int64_t count) {
                      Make local = make; // the stores cannot alias a copy
                      Stored* piece = elements;
                      for (int64_t i = first; i < first + count; ++i)
                        piece[i] = static_cast<Stored>(local(i));
                    });
}

/// Narrow types draw several elements per random number, from a table of encodings.
template <typename Stored>
void fillFromTable(const Tensor& tensor, const RandomValues& values, uint64_t seed) {
  constexpr int indexBits = 12, perDraw = 4;
  std::array<Stored, 1 << indexBits> table;
  ElementType type = tensor.type();
  for (uint64_t i = 0; i < table.size(); ++i) {
    uint64_t bits = (2 * i + 1) << (63 - indexBits);
    table[i] = static_cast<Stored>(randomInteger(bits, type, values.integerBits));
  }
  if (isFloat(type)) {
    FloatFormat format(type);
    for (uint64_t i = 0; i < table.size(); ++i) {
      double value = randomFloat((2 * i + 1) << (63 - indexBits), values.magnitude);
      // Some matrix instructions flush subnormal operands.
      double magnitude = std::max(std::abs(value), format.smallestNormal());
      table[i] = static_cast<Stored>(format.encode(std::copysign(magnitude, value)));
    }
  }
  auto* elements = reinterpret_cast<Stored*>(tensor.bytes().data());
  tensor.prepareToFill();
  parallelForRanges(tensor.bytes().size() / sizeof(Stored), 1 << 18,
                    [&](int64_t first, int64_t count) {
                      Stored* piece = elements + first;
                      for (int64_t i = 0; i < count; i += perDraw) {
                        uint64_t bits = randomBits(seed, first + i);
                        for (int j = 0; j < perDraw; ++j)
                          if (i + j < count)
                            piece[i + j] = table[bits >> j * 16 & (table.size() - 1)];
                      }
                    });
}

/// A float's is a NaN that no arithmetic produces, where the type has several.
uint64_t poisonBits(ElementType type) {
  if (!isFloat(type))
    return 0xa5a5a5a5a5a5a5a5;
  if (info(type).specials == Specials::NanAtMinusZero)
    return 0x8080808080808080;
  return ~uint64_t{0};
}

} // namespace

RandomValues RandomValues::forSumsOf(int64_t terms, uint64_t seed) {
  return {.seed = seed, .magnitude = std::pow(static_cast<double>(terms), -0.25)};
}

void fillRandom(const Tensor& tensor, const RandomValues& values) {
  uint64_t seed = randomBits(values.seed, 1);
  auto floats = [seed, magnitude = values.magnitude](int64_t i) {
    return randomFloat(randomBits(seed, i), magnitude);
  };
  auto integers = [seed, width = values.integerBits](int64_t i) {
    return randomInteger(randomBits(seed, i), ElementType::I64, width);
  };
  ElementType type = tensor.type();
  if (bitsOf(type) == 8)
    fillFromTable<uint8_t>(tensor, values, seed);
  else if (bitsOf(type) == 16)
    fillFromTable<uint16_t>(tensor, values, seed);
  else if (bitsOf(type) == 32)
    isFloat(type) ? generate<float>(tensor, floats) : generate<int32_t>(tensor, integers);
  else
    isFloat(type) ? generate<double>(tensor, floats) : generate<int64_t>(tensor, integers);
}

void poison(const Tensor& tensor) {
  std::span<std::byte> bytes = tensor.bytes();
  tensor.prepareToFill();
  parallelForRanges(bytes.size(), 1 << 22, [&](int64_t first, int64_t count) {
    std::memset(&bytes[first], static_cast<uint8_t>(poisonBits(tensor.type())), count);
  });
}

void poison(const Tensor& tensor, std::span<const int64_t> indices) {
  std::vector<int64_t> positions(indices.size());
  tensor.layout().locate(indices, positions);
  uint64_t bits = poisonBits(tensor.type());
  int size = bytesOf(tensor.type());
  for (int64_t position : positions)
    std::memcpy(&tensor.bytes()[position * size], &bits, size);
}

bool isPoison(const Tensor& tensor, int64_t index) {
  int64_t position = 0;
  tensor.layout().locate(std::span(&index, 1), std::span(&position, 1));
  uint64_t bits = poisonBits(tensor.type());
  int size = bytesOf(tensor.type());
  return std::memcmp(&tensor.bytes()[position * size], &bits, size) == 0;
}

} // namespace gs
