// The tolerance must admit every way in which a right kernel sums, and no kernel that miscounts.

#include "function.h"

#include "support/number.h"

#include <cmath>

namespace gs::test {
namespace {

using enum ElementType;
using Terms = std::vector<double>;
using Kernel = std::function<double(Terms)>;

double inOrder(const Terms& terms) {
  float sum = 0;
  for (double term : terms)
    sum += static_cast<float>(term);
  return sum;
}

double inLanes(const Terms& terms) {
  std::array<float, 64> lanes{};
  for (size_t i = 0; i < terms.size(); ++i)
    lanes[i % lanes.size()] += static_cast<float>(terms[i]);
  return inOrder({lanes.begin(), lanes.end()});
}

/// Like a matrix unit that adds 8 products at once and rounds towards zero.
double truncating(const Terms& terms) {
  float sum = 0;
  for (size_t i = 0; i < terms.size(); i += 8) {
    double exact =
        std::accumulate(&terms[i], terms.data() + std::min(i + 8, terms.size()), double{sum});
    sum = static_cast<float>(exact);
    if (std::abs(sum) > std::abs(exact))
      sum = std::nextafter(sum, 0.0F);
  }
  return sum;
}

double dropsOne(Terms terms) {
  terms.pop_back();
  return inOrder(terms);
}

double doublesOne(Terms terms) {
  terms.push_back(terms[terms.size() / 2]);
  return inOrder(terms);
}

double sumsInHalves(const Terms& terms) {
  FloatFormat half(F16);
  double sum = 0;
  for (size_t i = 0; i < terms.size(); i += 16)
    sum =
        half.round(std::accumulate(&terms[i], terms.data() + std::min(i + 16, terms.size()), sum));
  return sum;
}

/// Like the fp8 units that align `perInstruction` products and the sum to 13 bits below the
/// largest, in a kernel that adds runs of `run` products in f32.
double inThirteenBits(const Terms& terms, size_t perInstruction, size_t run) {
  auto cut = [](double value, double largest) {
    double step = largest == 0 ? 1 : std::ldexp(1, std::ilogb(largest) - 13);
    return std::trunc(value / step) * step;
  };
  Terms runs((terms.size() + run - 1) / run);
  for (size_t i = 0; i < terms.size(); i += perInstruction) {
    Terms aligned(&terms[i], terms.data() + std::min(i + perInstruction, terms.size()));
    double& sum = runs[i / run];
    aligned.push_back(std::exchange(sum, 0));
    double largest = std::ranges::max(aligned, {}, [](double value) { return std::abs(value); });
    for (double value : aligned)
      sum += cut(value, largest);
    sum = cut(sum, sum);
  }
  return inOrder(runs);
}

class Product {
public:
  static constexpr int64_t side = 10;

  Product(int64_t k, std::string_view operands, std::string_view sum,
          std::string_view epilogue = "", std::string_view stored = "")
      : function(matmulText(side, side, k, operands, sum, epilogue, stored)),
        arguments(function.randomArguments(std::pow(k, -0.25))) {}

  void changeInputs(const std::function<double(double)>& change) const {
    for (const Tensor& tensor : arguments)
      for (int64_t i = 0; i < tensor.count(); ++i)
        tensor.set(i, change(tensor.at(i)));
  }

  /// The percentage of elements that the reference rejects.
  int64_t wrong(const Kernel& kernel, const reference::Precision& precision = {},
                const std::function<double(double)>& operand = std::identity()) const {
    Expected expected = function.evaluate(arguments, precision);
    Tensor actual(expected.values.type(), Shape{side, side});
    Terms a = valuesOf(arguments[0]), b = valuesOf(arguments[1]), terms(a.size() / side);
    for (int64_t i = 0; i < side * side; ++i) {
      for (size_t k = 0; k < terms.size(); ++k)
        terms[k] = operand(a[i / side * terms.size() + k]) * operand(b[k * side + i % side]);
      actual.set(i, kernel(terms));
    }
    Comparison comparison;
    comparison.add(actual, expected);
    EXPECT_EQ(comparison.nonFinite, 0);
    return comparison.wrong;
  }

private:
  Function function;
  std::vector<Tensor> arguments;
};

TEST(Tolerance, AdmitsAnyOrderAndRounding) {
  auto constant = [](double) { return 0.1; };
  auto positive = [](double value) { return std::abs(value); };
  for (int64_t k : {1, 2, 17, 300, 8192}) {
    for (int inputs = 0; inputs < 3; ++inputs) {
      Product product(k, "f32", "f32");
      if (inputs)
        product.changeInputs(inputs == 1 ? +constant : +positive);
      for (auto kernel : {inOrder, inLanes, truncating})
        EXPECT_EQ(product.wrong(kernel), 0) << "K " << k << ", inputs " << inputs;
    }
  }
}

TEST(Tolerance, CatchesOneMiscountedTermInThousands) {
  struct Case {
    int64_t k;
    const char *operands, *sum;
    int64_t caught; ///< at least, of 100 elements
  };
  for (auto [k, operands, sum, caught] : {Case{4096, "f32", "f32", 70},
                                          {8192, "f16", "f32", 50},
                                          {4096, "f16", "f16", 60},
                                          {4096, "bf16", "bf16", 40},
                                          {4096, "f8E4M3FN", "f32", 70},
                                          {8192, "f64", "f64", 100}}) {
    Product product(k, operands, sum);
    if (sum != std::string_view("f64"))
      EXPECT_EQ(product.wrong(inOrder), 0) << operands;
    EXPECT_GE(product.wrong(dropsOne), caught) << operands << " " << sum;
    EXPECT_GE(product.wrong(doublesOne), caught) << operands << " " << sum;
  }
}

TEST(Tolerance, AdmitsLessPrecisionOnlyWhenAsked) {
  auto cut = [](double value) {
    return std::bit_cast<float>(std::bit_cast<uint32_t>(static_cast<float>(value)) & ~0x1fffU);
  };
  for (int64_t k : {3, 64, 1024}) {
    Product singles(k, "f32", "f32"), halves(k + 32, "f16", "f16");
    EXPECT_GT(singles.wrong(inOrder, {}, cut), 50);
    EXPECT_EQ(singles.wrong(inOrder, {.tf32 = true}, cut), 0);
    EXPECT_GT(singles.wrong(dropsOne, {.tf32 = true}, cut), 20);
    EXPECT_GT(halves.wrong(sumsInHalves), 10);
    EXPECT_EQ(halves.wrong(sumsInHalves, {.narrowAccumulator = F16, .termsPerRounding = 16}), 0);
  }
}

TEST(Tolerance, AdmitsShortRunsOfTruncatedSumsButNotAWholeK) {
  for (int64_t k : {5, 272, 4096})
    for (bool positive : {false, true}) {
      Product product(k, "f8E4M3FN", "f32");
      product.changeInputs([&](double value) { return positive ? std::abs(value) : value; });
      auto inRunsOf = [](size_t run) {
        return [run](const Terms& terms) { return inThirteenBits(terms, 32, run); };
      };
      for (int run : {32, 128})
        EXPECT_EQ(product.wrong(inRunsOf(run), {.truncatedTerms = run}), 0) << k << " " << run;
      if (k == 4096 && positive) {
        EXPECT_GT(product.wrong(inRunsOf(k), {.truncatedTerms = 128}), 90);
      }
    }
}

struct Epilogue {
  const char *name, *code, *stored;
  float (*apply)(float);
};

class Epilogues : public testing::TestWithParam<Epilogue> {};

TEST_P(Epilogues, CarryTheToleranceAndStayTight) {
  for (int64_t k : {5, 2048}) {
    Product product(k, "f16", "f32", GetParam().code, GetParam().stored);
    auto fused = [&](const Kernel& sum) {
      return
          [&, sum](const Terms& terms) { return GetParam().apply(static_cast<float>(sum(terms))); };
    };
    EXPECT_EQ(product.wrong(fused(inOrder)), 0);
    EXPECT_EQ(product.wrong(fused(truncating)), 0);
    EXPECT_GE(product.wrong(fused(dropsOne)), 8);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Tolerance, Epilogues,
    testing::Values(Epilogue{"Relu", R"(
        %z = arith.constant 0.0 : f32
        %p = arith.cmpf ugt, %x, %z : f32
        %r = arith.select %p, %x, %z : f32
        %y = arith.truncf %r : f32 to bf16)",
                             "bf16", [](float x) { return std::max(x, 0.0F); }},
                    Epilogue{"Gelu", R"(
        %half = arith.constant 0.5 : f32
        %root = arith.constant 0.70710678 : f32
        %s = arith.mulf %x, %root : f32
        %f = math.erf %s : f32
        %g = arith.mulf %f, %half : f32
        %h = arith.addf %g, %half : f32
        %y = arith.mulf %h, %x : f32)",
                             "f32",
                             [](float x) {
                               float roughErf = std::erf(x * 0.70710678F) * (1 + 0x1p-21F);
                               return std::fma(roughErf, 0.5F, 0.5F) * x;
                             }},
                    Epilogue{"Fp8", "%y = arith.truncf %x : f32 to f8E4M3FN", "f8E4M3FN",
                             [](float x) { return x; }},
                    Epilogue{"Quantised", R"(
        %scale = arith.constant 25.0 : f32
        %s = arith.mulf %x, %scale : f32
        %r = math.roundeven %s : f32
        %y = arith.fptosi %r : f32 to i16)",
                             "i16", [](float x) { return std::nearbyint(x * 25); }}),
    [](const auto& epilogue) { return epilogue.param.name; });

} // namespace
} // namespace gs::test
