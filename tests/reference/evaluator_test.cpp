#include "function.h"

#include "reference/argument_sizes.h"

#include <cmath>

namespace gs::test {
namespace {

using enum ElementType;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

Tensor counting(ElementType type, Shape shape) {
  std::vector<double> values(elementCount(shape));
  std::iota(values.begin(), values.end(), 1);
  return tensorOf(type, std::move(shape), values);
}

double dot(const Tensor& a, const Tensor& b, int64_t index) {
  int64_t k = a.shape()[1], n = b.shape()[1];
  double sum = 0;
  for (int64_t i = 0; i < k; ++i)
    sum += a.at(index / n * k + i) * b.at(i * n + index % n);
  return sum;
}

TEST(Evaluator, MultipliesLikePlainLoops) {
  for (auto [operands, sum] : {std::pair("f64", "f64"), {"bf16", "f32"}, {"i8", "i32"}}) {
    Function function(matmulText(131, 3, 1100, operands, sum));
    std::vector<Tensor> arguments = function.randomArguments();
    std::vector<double> values = function(arguments);
    ASSERT_EQ(values.size(), 131 * 3);
    for (int64_t i = 0; i < 131 * 3; ++i)
      ASSERT_NEAR(values[i], dot(arguments[0], arguments[1], i), 1e-5) << operands;
  }
}

TEST(Evaluator, IntegersAreExactAndWrap) {
  Expected wide =
      Function(matmulText(1, 1, 2, "i64", "i64"))
          .evaluate({tensorOf(I64, {1, 2}, {0x1p40, 1}), tensorOf(I64, {2, 1}, {0x1p20, 1})});
  int64_t sum = 0;
  wide.values.read(wide.indices, std::span(&sum, 1));
  EXPECT_EQ(sum, (1LL << 60) + 1);
  EXPECT_THAT(wide.tolerances, testing::IsEmpty());
  EXPECT_THAT(Function(matmulText(1, 1, 1, "i8", "i8"))(
                  {tensorOf(I8, {1, 1}, {100}), tensorOf(I8, {1, 1}, {2})}),
              ElementsAre(-56));
}

TEST(Evaluator, ComputesOnlyTheElementsAskedFor) {
  Function function(matmulText(400'000, 400'000, 16, "i8", "i32"));
  std::vector<Tensor> arguments = function.randomArguments();
  int64_t last = 400'000LL * 400'000 - 1;
  EXPECT_THAT(
      valuesOf(function.evaluate(arguments, {}, {last, 7}).values),
      ElementsAre(dot(arguments[0], arguments[1], last), dot(arguments[0], arguments[1], 7)));
}

TEST(Evaluator, ConvolvesWithPaddingStrideAndDilation) {
  Function function(R"(
    func.func @f(%x: tensor<1x5x1xf32>, %w: tensor<2x1x1xf32>, %c: tensor<1x3x1xf32>) -> tensor<1x3x1xf32> {
      %edge = arith.constant -1.0 : f32
      %p = tensor.pad %x low[0, 2, 0] high[0, 1, 0] {
      ^bb0(%i: index, %j: index, %k: index):
        tensor.yield %edge : f32
      } : tensor<1x5x1xf32> to tensor<1x8x1xf32>
      %y = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
        ins(%p, %w : tensor<1x8x1xf32>, tensor<2x1x1xf32>) outs(%c : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
      return %y : tensor<1x3x1xf32>
    })");
  EXPECT_THAT(function({counting(F32, {1, 5, 1}), tensorOf(F32, {2, 1, 1}, {100, 10}),
                        counting(F32, {1, 3, 1})}),
              ElementsAre(-100 + 20 + 1, 100 + 40 + 2, 300 - 10 + 3));
}

TEST(Evaluator, FollowsAnyRegionAndMap) {
  // The place of each row's largest a[i, k] + b[k / 2].
  Function function(R"(
    func.func @f(%a: tensor<2x4xf32>, %b: tensor<2xf32>) -> tensor<2xi32> {
      %low = arith.constant dense<-1.0e9> : tensor<2xf32>
      %none = arith.constant dense<-1> : tensor<2xi32>
      %r:2 = linalg.generic {iterator_types = ["parallel", "reduction"], indexing_maps = [
          affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k floordiv 2)>,
          affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>]}
          ins(%a, %b : tensor<2x4xf32>, tensor<2xf32>) outs(%low, %none : tensor<2xf32>, tensor<2xi32>) {
      ^bb0(%x: f32, %y: f32, %best: f32, %place: i32):
        %s = arith.addf %x, %y : f32
        %better = arith.cmpf ogt, %s, %best : f32
        %k = linalg.index 1 : index
        %here = arith.index_cast %k : index to i32
        %m = arith.maximumf %s, %best : f32
        %p = arith.select %better, %here, %place : i32
        linalg.yield %m, %p : f32, i32
      } -> (tensor<2xf32>, tensor<2xi32>)
      return %r#1 : tensor<2xi32>
    })");
  EXPECT_THAT(
      function({tensorOf(F32, {2, 4}, {0, 9, 1, 2, 4, 3, 1, 0}), tensorOf(F32, {2}, {0, 5})}),
      ElementsAre(1, 2));
}

TEST(Evaluator, MovesElements) {
  auto moved = [](std::string_view type, std::string_view body) {
    return Function(
        fmt::format("!X = tensor<2x3xi32> !Y = tensor<{}xi32> func.func @f(%x: !X) -> !Y {{"
                    "%nine = arith.constant 9 : i32 %e = tensor.empty() : !Y {} return %y : !Y }}",
                    type, body))({counting(I32, {2, 3})});
  };
  EXPECT_THAT(moved("3x2", "%y = linalg.transpose ins(%x : !X) outs(%e : !Y) permutation = [1, 0]"),
              ElementsAre(1, 4, 2, 5, 3, 6));
  EXPECT_THAT(moved("2", "%y = tensor.extract_slice %x[1, 0] [1, 2] [1, 2] : !X to !Y"),
              ElementsAre(4, 6));
  EXPECT_THAT(moved("2x5", "%s = tensor.splat %nine : !Y "
                           "%y = tensor.insert_slice %x into %s[0, 0] [2, 3] [1, 2] : !X into !Y"),
              ElementsAre(1, 9, 2, 9, 3, 4, 9, 5, 9, 6));
  EXPECT_THAT(moved("2x4", "%c = arith.constant dense<[[7], [8]]> : tensor<2x1xi32> "
                           "%y = tensor.concat dim(1) %c, %x : (tensor<2x1xi32>, !X) -> !Y"),
              ElementsAre(7, 1, 2, 3, 8, 4, 5, 6));
  EXPECT_THAT(moved("3", R"(%y = tensor.generate { ^bb0(%i: index):
                              %one = arith.constant 1 : index
                              %j = affine.apply affine_map<(i) -> (2 - i)>(%i)
                              %v = tensor.extract %x[%one, %j] : !X
                              tensor.yield %v : i32 } : !Y)"),
              ElementsAre(6, 5, 4));
  std::string tiling = "outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]";
  EXPECT_THAT(moved("2x2x2", "%y = linalg.pack %x padding_value(%nine : i32) " + tiling +
                                 " into %e : !X -> !Y"),
              ElementsAre(1, 2, 4, 5, 3, 9, 6, 9));
  EXPECT_THAT(moved("1x5", "%p = tensor.expand_shape %x [[0], [1, 2]] output_shape [2, 1, 3] : !X "
                           "into tensor<2x1x3xi32> %y = linalg.unpack %p outer_dims_perm = [1, 0] "
                           "inner_dims_pos = [1] "
                           "inner_tiles = [3] into %e : tensor<2x1x3xi32> -> !Y"),
              ElementsAre(1, 2, 3, 4, 5));
}

TEST(Evaluator, NormalisesRows) {
  Function function(R"(
    func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
      %y = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
      return %y : tensor<2x2xf32>
    })");
  EXPECT_THAT(function({tensorOf(F32, {2, 2}, {0, 1000, std::log(3), 1000})}),
              Pointwise(DoubleNear(1e-6), {0.25, 0.5, 0.75, 0.5}));
}

TEST(Evaluator, KeepsTheOrderOfWritesToMemory) {
  Function function(R"(
    !Row = memref<3xi32, strided<[1], offset: 12>>
    !C = memref<2x3xi32, strided<[10, 1], offset: 2>>
    func.func @f(%a: memref<3x3xi32>, %c: !C) {
      %two = arith.constant 2 : i32
      %x = memref.alloc() : memref<3xi32>
      linalg.fill ins(%two : i32) outs(%x : memref<3xi32>)
      %t = memref.transpose %a (i, j) -> (j, i) : memref<3x3xi32> to memref<3x3xi32, strided<[1, 3]>>
      %row = memref.subview %c[1, 0] [1, 3] [1, 1] : !C to !Row
      linalg.matvec ins(%t, %x : memref<3x3xi32, strided<[1, 3]>>, memref<3xi32>) outs(%row : !Row)
      linalg.fill ins(%two : i32) outs(%a : memref<3x3xi32>)
      %zero = arith.constant 0 : index
      memref.store %two, %c[%zero, %zero] : !C
      memref.dealloc %x : memref<3xi32>
      return
    })");
  EXPECT_THAT(function({counting(I32, {3, 3}), counting(I32, {2, 3})}),
              ElementsAre(2, 2, 3, 4 + 24, 5 + 30, 6 + 36));
}

TEST(Evaluator, KnowsTheScalarOps) {
  auto apply = [](std::string_view op, std::string_view result, std::string_view a,
                  std::string_view b = "0 : i8") {
    return Function(
        fmt::format("func.func @f() -> {0} {{ %a = arith.constant {1} %b = arith.constant "
                    "{2} %y = {3} return %y : {0} }}",
                    result, a, b, op))()[0];
  };
  EXPECT_EQ(apply("arith.extui %a : i8 to i32", "i32", "-1 : i8"), 255);
  EXPECT_EQ(apply("arith.extsi %a : i1 to i32", "i32", "true"), -1);
  EXPECT_EQ(apply("arith.uitofp %a : i8 to f16", "f16", "-2 : i8"), 254);
  EXPECT_EQ(apply("arith.fptosi %a : f32 to i8", "i8", "-2.7 : f32"), -2);
  EXPECT_EQ(apply("arith.shrui %a, %b : i8", "i8", "-128 : i8", "4 : i8"), 8);
  EXPECT_EQ(apply("arith.floordivsi %a, %b : i8", "i8", "-7 : i8", "2 : i8"), -4);
  EXPECT_EQ(apply("arith.ceildivsi %a, %b : i8", "i8", "-7 : i8", "2 : i8"), -3);
  EXPECT_EQ(apply("arith.cmpi ult, %a, %b : i8", "i1", "-7 : i8", "2 : i8"), 0);
  EXPECT_EQ(apply("arith.cmpf ugt, %a, %b : f32", "i1", "0x7FC00000 : f32", "0.0 : f32"), 1);
  EXPECT_EQ(apply("arith.maxnumf %a, %b : f32", "f32", "0x7FC00000 : f32", "3.0 : f32"), 3);
  EXPECT_TRUE(
      std::isnan(apply("arith.maximumf %b, %a : f32", "f32", "0x7FC00000 : f32", "3.0 : f32")));
  EXPECT_EQ(apply("arith.addf %a, %b : f16", "f16", "2048.0 : f16", "1.0 : f16"), 2048);
  EXPECT_EQ(apply("arith.bitcast %a : i16 to bf16", "bf16", "0x3FC0 : i16"), 1.5);
  EXPECT_EQ(apply("math.roundeven %a : f32", "f32", "2.5 : f32"), 2);
  EXPECT_THAT([&] { apply("arith.divsi %a, %b : i8", "i8", "1 : i8"); }, failsWith("by zero"));
}

TEST(Evaluator, NamesAnOpThatItNeedsAndDoesNotKnow) {
  auto returning = [](std::string_view value) {
    return Function(fmt::format(R"(func.func @f(%x: f32) -> f32 {{
        %odd = "some.op"(%x) : (f32) -> f32
        %later = arith.negf %odd : f32
        return {} : f32 }})",
                                value))({tensorOf(F32, {}, {4})});
  };
  EXPECT_THAT(returning("%x"), ElementsAre(4));
  EXPECT_THAT([&] { returning("%later"); },
              testing::AllOf(failsWith("cannot evaluate some.op"),
                             testing::Throws<Error>(testing::Field(&Error::place, Place{2, 16}))));
}

TEST(Evaluator, StopsWhenAsked) {
  Function function(matmulText(2, 2, 2, "f32", "f32"));
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THAT([&] { function.evaluate(function.randomArguments(), {}, {}, stop.get_token()); },
              failsWith("cancelled"));
}

const char* const dynamicText = R"(
  func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %m: index) -> tensor<?x?xf32> {
    %one = arith.constant 1 : index
    %five = arith.constant 5 : index
    %n = tensor.dim %b, %one : tensor<?x?xf32>
    %ok = arith.cmpi eq, %n, %five : index
    cf.assert %ok, "five columns"
    %e = tensor.empty(%m, %n) : tensor<?x?xf32>
    %c = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%e : tensor<?x?xf32>) -> tensor<?x?xf32>
    return %c : tensor<?x?xf32>
  })";

TEST(Evaluator, ChecksDynamicSizes) {
  auto with = [](int64_t k, int64_t n) {
    return Function(dynamicText)(
        {counting(F32, {1, 2}), counting(F32, {k, n}), tensorOf(I64, {}, {1})});
  };
  EXPECT_THAT(with(2, 5), ElementsAre(13, 16, 19, 22, 25));
  EXPECT_THAT([&] { with(3, 5); }, failsWith("disagree on the size"));
  EXPECT_THAT([&] { with(2, 4); }, failsWith("five columns"));
}

TEST(ArgumentSizes, TiesWhatTheOpsTie) {
  Function function(dynamicText);
  auto choose = [&](const std::vector<Tensor>& given, const Shape& chosen) {
    return reference::chooseArgumentSizes(function.op(), given, chosen);
  };
  reference::ArgumentSizes sizes = choose({}, {});
  EXPECT_THAT(sizes.shapes, ElementsAre(Shape{293, 157}, Shape{157, 5}, Shape{}));
  EXPECT_EQ(sizes.integers[2], 293);
  EXPECT_EQ(sizes.free[1].name, "dimension 1 of argument 0");
  EXPECT_THAT(choose({}, {8}).shapes[0], ElementsAre(8, 293));
  Tensor a(F32, Shape{3, 4});
  EXPECT_THAT(choose({a}, {}).shapes[1], ElementsAre(4, 5));
  EXPECT_THAT([&] { choose({a, a}, {}); },
              failsWith("argument 1 is 3, but the ops need it to be 4"));
  EXPECT_THAT([&] { choose({a}, {7}); }, failsWith("0 are open"));
  EXPECT_THAT([&] { choose({}, {0}); }, failsWith("from 1"));
}

} // namespace
} // namespace gs::test
