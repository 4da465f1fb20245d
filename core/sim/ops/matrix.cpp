#include "sim/ops/matrix.h"

#include "support/error.h"

#include <cstring>

namespace gs::sim {
namespace {

constexpr int run = 8;
constexpr int maxElements = 64 * 64;
using Floats = float __attribute__((vector_size(run * sizeof(float)), aligned(4)));

template <int rows, int runs>
GS_INLINE void multiplyBlocks(const float* a, const float* b, float* c, int m, int n, int k) {
  for (int row = 0; row < m; row += rows)
    for (int column = 0; column < n; column += runs * run) {
      Floats sums[rows][runs];
      auto* corner = c + row * n + column;
#pragma unroll
      for (int i = 0; i < rows * runs; ++i)
        std::memcpy(&sums[i / runs][i % runs], corner + i / runs * n + i % runs * run,
                    sizeof(Floats));
      for (int step = 0; step < k; ++step) {
#pragma unroll
        for (int i = 0; i < rows * runs; ++i) {
          Floats right;
          std::memcpy(&right, b + step * n + column + i % runs * run, sizeof right);
          sums[i / runs][i % runs] += a[step * m + row + i / runs] * right;
        }
      }
#pragma unroll
      for (int i = 0; i < rows * runs; ++i)
        std::memcpy(corner + i / runs * n + i % runs * run, &sums[i / runs][i % runs],
                    sizeof(Floats));
    }
}

GS_HOST_SIMD void multiplyOnHost(const float* a, const float* b, float* c, int m, int n, int k) {
  if (n % (2 * run) == 0)
    multiplyBlocks<4, 2>(a, b, c, m, n, k);
  else
    multiplyBlocks<8, 1>(a, b, c, m, n, k);
}

GS_HOST_SIMD void decodeOnHost(const ElementDecoder& decoder, const uint32_t* __restrict words,
                               int shift, int count, float* __restrict values) {
  auto each = [&](auto decode) __attribute__((always_inline)) {
#pragma clang loop interleave(disable) unroll(disable)
    for (int i = 0; i < (count & -run); ++i)
      values[i] = decode(words[i] >> shift);
  };
  constexpr uint32_t tf32Bits = 0xffffe000;
  switch (decoder.type) {
  case ElementType::F32:
    return each([](uint32_t bits) { return std::bit_cast<float>(bits); });
  case ElementType::TF32:
    return each([](uint32_t bits) { return std::bit_cast<float>(bits & tf32Bits); });
  case ElementType::BF16:
    return each([](uint32_t bits) { return std::bit_cast<float>(bits << 16); });
  case ElementType::I8:
    return each([](uint32_t bits) -> float { return static_cast<int32_t>(bits << 24) >> 24; });
  case ElementType::U8:
    return each([](uint32_t bits) -> float { return static_cast<int32_t>(bits & 0xff); });
  default:
    return each([format = decoder.format](uint32_t bits)
                    __attribute__((always_inline)) { return format.decode(bits); });
  }
}

GS_HOST_SIMD void placeOnHost(const void* __restrict values, const uint16_t* __restrict places,
                              int lanes, bool inRuns, float* __restrict matrix) {
  const auto* from = static_cast<const float*>(values);
  for (int lane = 0; lane < lanes; lane += run)
    if (inRuns)
      std::memcpy(matrix + places[lane], from + lane, sizeof(Floats));
    else
      for (int i = 0; i < run; ++i)
        std::memcpy(matrix + places[lane + i], from + lane + i, sizeof(float));
}

GS_HOST_SIMD void pickOnHost(const float* __restrict matrix, const uint16_t* __restrict places,
                             int lanes, bool inRuns, void* __restrict values) {
  auto* to = static_cast<float*>(values);
  for (int lane = 0; lane < lanes; lane += run)
    if (inRuns)
      std::memcpy(to + lane, matrix + places[lane], sizeof(Floats));
    else
      for (int i = 0; i < run; ++i)
        std::memcpy(to + lane + i, matrix + places[lane + i], sizeof(float));
}

struct Product {
  explicit Product(const Intrinsic& instruction)
      : m(instruction.m), n(instruction.n), k(instruction.k),
        a(instruction.aLayout.transposed(), instruction.a), b(instruction.bLayout, instruction.b),
        c(instruction.cLayout, instruction.c) {
    if (std::max({m * n, m * k, k * n}) > maxElements || m % run || n % run)
      internalError("the simulator cannot multiply the shape of {}", instruction.name);
  }

  void inSingle(Subgroup& s, bool saturates) const {
    alignas(32) float left[maxElements], right[maxElements], sum[maxElements];
    a.gather(s, c.words(), left);
    b.gather(s, c.words() + a.words(), right);
    if (c.words() * s.lanes < m * n / 2) // an instruction of several blocks uses the diagonal
      std::fill_n(sum, m * n, 0.0F);
    c.beginSum(s, 0, sum);
    multiplyDense(left, right, sum, m, n, k);
    c.endSum(s, 0, sum, saturates);
  }

  void inDouble(Subgroup& s) const {
    double left[maxElements], right[maxElements], sum[maxElements];
    a.gather(s, c.words(), left);
    b.gather(s, c.words() + a.words(), right);
    std::fill_n(sum, m * n, 0.0);
    c.gather(s, 0, sum);
    for (int step = 0; step < k; ++step)
      for (int row = 0; row < m; ++row)
        for (int column = 0; column < n; ++column)
          sum[row * n + column] += left[step * m + row] * right[step * n + column];
    c.scatter(s, sum);
  }

  int m, n, k;
  Fragment a, b, c;
};

} // namespace

void multiplyDense(const float* a, const float* b, float* c, int m, int n, int k) {
  multiplyOnHost(a, b, c, m, n, k);
}

ElementDecoder::ElementDecoder(ElementType type)
    : type(type), bits(8 * bytesOf(type)),
      format(isFloat(type) && bits < 32 ? type : ElementType::F16) {}

void ElementDecoder::decode(const uint32_t* words, int index, int count, float* values) const {
  decodeOnHost(*this, words, index * bits, count, values);
}

Fragment::Fragment(const TileLayout& layout, ElementType type)
    : decoder(type), registers(layout.registerCount()),
      elements(layout.shape.row * layout.shape.col) {
  for (int reg = 0; reg < registers; ++reg)
    for (int lane = 0; lane < layout.unit.laneCount(); ++lane) {
      Coord at = layout.at(reg, lane);
      int place = at.row * layout.shape.col + at.col;
      inRuns &= lane % run == 0 || place == places.back() + 1;
      places.push_back(place);
    }
  for (size_t bit = 0; bit < layout.unit.lanes.size(); ++bit)
    if (layout.unit.lanes[bit] == Coord{})
      copyBits.push_back(1 << bit);
}

void Fragment::checkCopies(Subgroup& s, int first) const {
  for (int distance : copyBits)
    for (int word = 0; word < words(); ++word) {
      const uint32_t* row = s.in(first + word);
      for (int lane = 0; lane < s.lanes; lane += 2 * distance) {
        auto [left, right] =
            std::mismatch(row + lane, row + lane + distance, row + lane + distance);
        if (left != row + lane + distance)
          return s.report(FindingKind::Uninitialized,
                          Mask{1} << (left - row) | Mask{1} << (right - row), [&] {
                            return fmt::format("a matrix instruction needs the same operand in "
                                               "both lanes, but finds {:#x} and {:#x}",
                                               *left, *right);
                          });
      }
    }
}

void Fragment::gather(Subgroup& s, int first, float* matrix) const {
  checkCopies(s, first);
  const int lanes = s.lanes, perWord = 32 / decoder.bits;
  const uint16_t* place = places.data();
  for (int word = 0, count = words(); word < count; ++word)
    for (int index = 0; index < perWord; ++index, place += lanes) {
      alignas(32) float decoded[maxLanes];
      const void* values = s.in(first + word);
      if (decoder.type != ElementType::F32) {
        decoder.decode(s.in(first + word), index, lanes, decoded);
        values = decoded;
      }
      placeOnHost(values, place, lanes, inRuns, matrix);
    }
}

void Fragment::gather(Subgroup& s, int first, double* matrix) const {
  for (int reg = 0; reg < registers; ++reg) {
    const uint32_t *low = s.in(first + 2 * reg), *high = s.in(first + 2 * reg + 1);
    for (int lane = 0; lane < s.lanes; ++lane)
      matrix[places[reg * s.lanes + lane]] =
          std::bit_cast<double>(low[lane] | uint64_t{high[lane]} << 32);
  }
}

void Fragment::scatter(Subgroup& s, const double* matrix) const {
  for (int reg = 0; reg < registers; ++reg)
    for (int lane = 0; lane < s.lanes; ++lane) {
      auto bits = std::bit_cast<uint64_t>(matrix[places[reg * s.lanes + lane]]);
      s.out(2 * reg)[lane] = bits;
      s.out(2 * reg + 1)[lane] = bits >> 32;
    }
}

void Fragment::beginSum(Subgroup& s, int first, float* matrix) const {
  // One instruction's sum of 8-bit products is exact in f32; an i32 accumulator joins it later.
  if (first < 0 || decoder.type == ElementType::I32)
    std::fill_n(matrix, elements, 0.0F);
  else
    gather(s, first, matrix);
}

void Fragment::endSum(Subgroup& s, int first, const float* matrix, bool saturates) const {
  const int lanes = s.lanes;
  for (int reg = 0; reg < registers; ++reg) {
    const uint16_t* place = &places[reg * lanes];
    if (decoder.type == ElementType::F32) {
      pickOnHost(matrix, place, lanes, inRuns, s.out(reg));
      continue;
    }
    alignas(32) float sums[maxLanes];
    pickOnHost(matrix, place, lanes, inRuns, sums);
    if (decoder.type != ElementType::I32) {
      uint32_t* out = s.out(reg / 2);
      for (int lane = 0; lane < lanes; ++lane)
        out[lane] = reg % 2 ? out[lane] | decoder.format.encode(sums[lane]) << 16
                            : decoder.format.encode(sums[lane]);
      continue;
    }
    static constexpr std::array<uint32_t, maxLanes> zeros{};
    const uint32_t* before = first < 0 ? zeros.data() : s.in(first + reg);
    uint32_t* out = s.out(reg);
    for (int lane = 0; lane < lanes; ++lane) {
      auto sum = static_cast<int32_t>(sums[lane]);
      out[lane] = saturates ? __builtin_elementwise_add_sat(static_cast<int32_t>(before[lane]), sum)
                            : before[lane] + sum;
    }
  }
}

Value multiplyFragments(Builder& b, const Intrinsic& instruction, const Value& left,
                        const Value& right, const Value& accumulator, bool saturates) {
  if (instruction.subgroupSize != b.program.lanes)
    badInput("{} needs subgroups of {} lanes, not {}", instruction.mnemonic,
             instruction.subgroupSize, b.program.lanes);
  const Product* product =
      b.keepOnce(fmt::format("{} {} {} {}", instruction.name, nameOf(instruction.a),
                             nameOf(instruction.b), nameOf(instruction.c)),
                 [&] { return Product(instruction); });
  for (auto [value, fragment] : {std::pair{&left, &product->a}, std::pair{&right, &product->b},
                                 std::pair{&accumulator, &product->c}})
    if (value->bytes.size() != 4 * fragment->words())
      badInput("an operand of {} has {} bytes in each lane instead of {}", instruction.mnemonic,
               value->bytes.size(), 4 * fragment->words());
  bool isDouble = instruction.c == ElementType::F64;
  return b.emit(accumulator.type, {accumulator, left, right}, [=](Subgroup& s) {
    s.requireAllLanes("a matrix instruction");
    ++s.counters().matrixInstructions;
    if (isDouble)
      product->inDouble(s);
    else
      product->inSingle(s, saturates);
  });
}

} // namespace gs::sim
