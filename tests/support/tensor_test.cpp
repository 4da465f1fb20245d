#include "harness/tensors.h"
#include "support/comparison.h"
#include "support/number.h"
#include "support/parallel.h"
#include "support/random_tensor.h"

#include <cmath>
#include <set>

namespace gs::test {
namespace {

using enum ElementType;
using testing::ElementsAre;

TEST(Tensor, AStridedViewSharesItsStorage) {
  Tensor whole = tensorOf(I16, {3, 4}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
  Tensor transposedCorner = whole.view(I16, {{2, 2}, {1, 4}, 6});
  EXPECT_THAT(valuesOf(transposedCorner), ElementsAre(6, 10, 7, 11));
  transposedCorner.set(1, -5);
  EXPECT_EQ(whole.at(10), -5);
  EXPECT_THAT(valuesOf(transposedCorner.converted(BF16)), ElementsAre(6, -5, 7, 11));
  EXPECT_THAT([&] { whole.view(I32, whole.layout()); }, failsWith("exceeds its storage"));
}

RC_GTEST_PROP(Strided, FindInvertsLocate, ()) {
  Strided layout{.offset = *rc::gen::inRange(0, 5)};
  for (int64_t stride = 1, rank = *rc::gen::inRange(0, 4); rank-- > 0;) {
    auto place = *rc::gen::inRange<size_t>(0, layout.shape.size() + 1);
    int64_t size = *rc::gen::inRange(1, 5);
    stride += *rc::gen::inRange(0, 3);
    layout.shape.insert(layout.shape.begin() + place, size);
    layout.strides.insert(layout.strides.begin() + place, std::exchange(stride, stride * size));
  }
  std::vector<int64_t> indices(elementCount(layout.shape)), positions(indices.size());
  std::iota(indices.begin(), indices.end(), 0);
  layout.locate(indices, positions);
  std::vector<int64_t> everywhere(layout.extent() + 3), wanted(everywhere.size(), -1),
      found = wanted;
  std::iota(everywhere.begin(), everywhere.end(), 0);
  for (int64_t index : indices)
    wanted.at(positions[index]) = index;
  layout.find(everywhere, found);
  RC_ASSERT(found == wanted);
}

TEST(Tensor, RefusesWhatCannotBeHeld) {
  EXPECT_THAT([] { Tensor(F32, Shape{1LL << 40, 1LL << 40}); }, failsWith("too large"));
  EXPECT_THAT([] { fillRandom(Tensor(F32, Shape{1LL << 42}), {}); }, failsWith("memory"));
}

TEST(RandomTensor, IsSeededVariedAndNeverNearZero) {
  for (const ElementInfo& type : allElementTypes()) {
    SCOPED_TRACE(type.name);
    auto draw = [&](uint64_t seed) {
      Tensor tensor(type.type, Shape{4099});
      fillRandom(tensor, {.seed = seed});
      return valuesOf(tensor);
    };
    std::vector<double> values = draw(1);
    EXPECT_EQ(values, draw(1));
    EXPECT_NE(values, draw(2));
    auto [least, most] = std::ranges::minmax(values);
    if (isFloat(type.type)) {
      EXPECT_THAT(std::pair(least, most),
                  testing::Pair(testing::DoubleNear(-2, 0.1), testing::DoubleNear(2, 0.1)));
      EXPECT_GE(std::abs(std::ranges::min(values, {}, [](double v) { return std::abs(v); })),
                0.125);
      EXPECT_GT(std::set(values.begin(), values.end()).size(), 30);
    } else {
      IntegerRange range = rangeOf(bitsOf(type.type) > 8 ? I8 : type.type);
      EXPECT_EQ(least, range.least);
      EXPECT_EQ(most, range.most);
    }
  }
}

TEST(Poison, IsNanInEveryFloatType) {
  for (const ElementInfo& type : allElementTypes()) {
    Tensor tensor(type.type, Shape{3});
    poison(tensor, std::vector<int64_t>{1});
    EXPECT_FALSE(isPoison(tensor, 0));
    EXPECT_TRUE(isPoison(tensor, 1));
    poison(tensor);
    EXPECT_TRUE(isPoison(tensor, 2));
    EXPECT_EQ(std::isnan(tensor.at(2)), isFloat(type.type)) << type.name;
  }
}

TEST(Comparison, CountsRanksAndMapsErrors) {
  double nan = std::nan("");
  Tensor actual = tensorOf(F32, {2, 4}, {1, 2.25, 5, 0, nan, HUGE_VAL, 9, 0});
  poison(actual, std::vector<int64_t>{3});
  Comparison comparison;
  comparison.add(actual, {{0, 1, 2, 3}, tensorOf(F32, {4}, {1, 2, 3, 4}), {0, 0.5, 0.5, 0.5}});
  comparison.add(actual, {{4, 5, 6}, tensorOf(F32, {3}, {nan, HUGE_VAL, 9})});
  EXPECT_EQ(comparison.checked, 7);
  EXPECT_EQ(comparison.wrong, 2);
  EXPECT_EQ(comparison.unwritten, 1);
  EXPECT_EQ(comparison.nonFinite, 2);
  EXPECT_EQ(comparison.maxError, 2);
  ASSERT_EQ(comparison.worst.size(), 3);
  EXPECT_THAT(comparison.worst[0].coordinates, ElementsAre(0, 3));
  EXPECT_THAT(comparison.map.cells,
              ElementsAre(0, 0.5, 4, HUGE_VALF, 0, 0, 0, ErrorMap::unchecked));
}

TEST(Comparison, TellsLargeIntegersApart) {
  std::vector<int64_t> first = {0};
  Tensor actual(I64, Shape{1}), right(I64, Shape{1});
  actual.write(first, std::vector<int64_t>{(1LL << 60) + 1});
  right.write(first, std::vector<int64_t>{1LL << 60});
  Comparison comparison;
  comparison.add(actual, {first, right});
  EXPECT_EQ(comparison.wrong, 1);
}

TEST(ParallelFor, CoversItsRangeAndPassesOnErrors) {
  std::atomic<int64_t> covered = 0;
  parallelForRanges(1001, 10, [&](int64_t, int64_t count) { covered += count; });
  EXPECT_EQ(covered, 1001);
  EXPECT_THAT([] { parallelFor(9, [](int64_t) { badInput("refused"); }); }, failsWith("refused"));
}

} // namespace
} // namespace gs::test
