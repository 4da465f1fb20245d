#include "sim/ops/matrix.h"

#include "support/error.h"

#include <cstring>

namespace gs::sim {
namespace {

constexpr int maxElements = 64 * 64;

template <int rows, int runs>
GS_INLINE void multiplyBlocks(const float* a, const float* b, float* c, int m, int n, int k) {
  for (int row = 0; row < m; row += rows)
    for (int column = 0; column < n; column += runs * simdWidth) {
      Floats sums[rows][runs];
      auto* corner = c + row * n + column;
#pragma unroll
      for (int i = 0; i < rows * runs; ++i)
        std::memcpy(&sums[i / runs][i % runs], corner + i / runs * n + i % runs * simdWidth,
                    sizeof(Floats));
      for (int step = 0; step < k; ++step) {
#pragma unroll
        for (int i = 0; i < rows * runs; ++i) {
          Floats right;
          std::memcpy(&right, b + step * n + column + i % runs * simdWidth, sizeof right);
          sums[i / runs][i % runs] += a[step * m + row + i / runs] * right;
        }
      }
#pragma unroll
      for (int i = 0; i < rows * runs; ++i)
        std::memcpy(corner + i / runs * n + i % runs * simdWidth, &sums[i / runs][i % runs],
                    sizeof(Floats));
    }
}

GS_HOST_SIMD void multiplyOnHost(const float* a, const float* b, float* c, int m, int n, int k) {
  if (n % (2 * simdWidth) == 0)
    multiplyBlocks<4, 2>(a, b, c, m, n, k);
  else
    multiplyBlocks<8, 1>(a, b, c, m, n, k);
}

struct Product {
  explicit Product(const Intrinsic& instruction)
      : m(instruction.m), n(instruction.n), k(instruction.k),
        a(instruction.aLayout.transposed(), instruction.a), b(instruction.bLayout, instruction.b),
        c(instruction.cLayout, instruction.c) {
    if (std::max({m * n, m * k, k * n}) > maxElements || m % simdWidth || n % simdWidth)
      internalError("the simulator cannot multiply the shape of {}", instruction.name);
  }

  void inSingle(Subgroup& s, bool saturates) const {
    alignas(32) float left[maxElements], right[maxElements], sum[maxElements];
    a.gather(s, c.words, left);
    b.gather(s, c.words + a.words, right);
    if (c.registers * s.lanes < m * n) // an instruction of several blocks uses the diagonal
      std::fill_n(sum, m * n, 0.0F);
    c.beginSum(s, 0, sum);
    multiplyDense(left, right, sum, m, n, k);
    c.endSum(s, 0, sum, saturates);
  }

  void inDouble(Subgroup& s) const {
    double left[maxElements], right[maxElements], sum[maxElements];
    a.gather(s, c.words, left);
    b.gather(s, c.words + a.words, right);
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
    if (value->bytes.size() != 4 * fragment->words)
      badInput("an operand of {} has {} bytes in each lane instead of {}", instruction.mnemonic,
               value->bytes.size(), 4 * fragment->words);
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
