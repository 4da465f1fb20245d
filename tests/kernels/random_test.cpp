// Any problem, on any target, under any settings, is refused with a reason or simulates right.
// GEMMSCOPE_RANDOM_CASES=N and GEMMSCOPE_RANDOM_SEED=S choose other cases than the usual few.

#include "checking.h"

#include "support/text.h"

#include <random>

namespace gs::test {
namespace {

using enum ElementType;

class Draw {
public:
  explicit Draw(uint64_t seed) : random(seed) {}

  int upTo(int most) { return 1 + static_cast<int>(random() % most); }
  bool oneIn(int count) { return upTo(count) == 1; }
  template <typename T>
  T of(std::initializer_list<T> choices) {
    return choices.begin()[upTo(static_cast<int>(choices.size())) - 1];
  }

  int64_t size() { return oneIn(8) ? upTo(4) : oneIn(2) ? upTo(150) : upTo(10) * of({8, 16, 16}); }

  std::array<ElementType, 3> types() {
    if (oneIn(2))
      return of<std::array<ElementType, 3>>(
          {{F16, F16, F32}, {F16, F16, F16}, {BF16, BF16, BF16}, {F32, F32, F32}, {I8, I8, I32}});
    if (oneIn(4))
      return {of({I8, U8}), of({I8, U8}), I32};
    if (oneIn(8))
      return {F64, F64, F64};
    auto any = [&] { return of({F32, F16, BF16, F8E4M3FN, F8E5M2, F8E4M3FNUZ, F8E5M2FNUZ}); };
    ElementType a = any();
    return {a, oneIn(2) ? a : any(), of({F32, F32, F16, BF16})};
  }

  GemmSpec gemm() {
    auto [a, b, d] = types();
    GemmSpec spec{.m = size(),
                  .n = size(),
                  .k = size(),
                  .batch = oneIn(4) ? upTo(3) : 1,
                  .a = {a, oneIn(2)},
                  .b = {b, oneIn(2)},
                  .c = {d},
                  .d = {d, oneIn(8)}};
    if (oneIn(6))
      spec.a.leadingDimension = *(spec.a.transposed ? spec.m : spec.k) + upTo(16);
    else if (oneIn(6))
      (spec.*of({&GemmSpec::m, &GemmSpec::n, &GemmSpec::k})).reset();
    if (spec.batch > 1 && oneIn(3))
      (oneIn(2) ? spec.a : spec.b).batchStride = 0;
    if (isFloat(d) && d != F64 && oneIn(4)) {
      spec.beta = of({0.0, 1.0});
      spec.bias = of({GemmSpec::Bias::None, GemmSpec::Bias::AlongM, GemmSpec::Bias::AlongN});
      spec.activation =
          of({GemmSpec::Activation::None, GemmSpec::Activation::Relu, GemmSpec::Activation::Gelu});
    }
    return spec;
  }

  ConvSpec conv() {
    ConvSpec spec{.direction = of({Problem::Kind::ConvForward, Problem::Kind::ConvBackwardData,
                                   Problem::Kind::ConvBackwardWeights}),
                  .batch = upTo(3),
                  .groups = oneIn(4) ? upTo(3) : 1};
    spec.inputType = spec.filterType = spec.outputType = of({F16, F16, BF16, F32});
    spec.inputChannels = spec.groups * (oneIn(2) ? upTo(9) : 8 * upTo(4));
    spec.outputChannels = spec.groups * (oneIn(2) ? upTo(20) : 8 * upTo(4));
    int rank = of({1, 2, 2, 3});
    for (int i = 0; i < rank; ++i) {
      ConvAxis axis{.filter = upTo(3),
                    .padLow = upTo(3) - 1,
                    .padHigh = upTo(2) - 1,
                    .stride = of({1, 1, 2, 3}),
                    .dilation = of({1, 1, 2})};
      axis.input = oneIn(3) ? 8 : axis.window() + upTo(12 / rank) - 1;
      spec.axes.push_back(axis);
    }
    std::string spatial = axisDigits(rank);
    bool channelsLast = oneIn(2);
    spec.inputLayout = spec.outputLayout = channelsLast ? "n" + spatial + "gc" : "ngc" + spatial;
    spec.filterLayout = channelsLast ? "gn" + spatial + "c" : "gnc" + spatial;
    return spec;
  }

  gs::Setup setup() {
    std::span<const Architecture> all = allArchitectures();
    const Architecture& arch = all[upTo(static_cast<int>(all.size())) - 1];
    gs::Setup setup{findTarget(arch.name)};
    Settings& settings = setup.settings;
    for (const ConfigKey& key : configKeys())
      if (oneIn(key.name == "cluster" && arch.tileCopies.largestCluster == 1 ? 64
                : key.name == "subgroup_size" || key.name == "intrinsic"     ? 8
                                                                             : 4))
        settings.set(fmt::format("{}={}", key.name,
                                 key.values[upTo(static_cast<int>(key.values.size())) - 1]));
    if (oneIn(4))
      settings.workgroup = {16 * upTo(6), 16 * upTo(6), of({4, 8, 16, 32, 48, 64, 96, 128})};
    if (oneIn(8))
      settings.splitK = upTo(7);
    return setup;
  }

private:
  std::mt19937_64 random;
};

int64_t fromEnvironment(const char* name, int64_t usual) {
  const char* text = std::getenv(name);
  return text ? parseInteger(text).value() : usual;
}

TEST(RandomKernels, AreRefusedWithAReasonOrSimulateRight) {
  int64_t first = fromEnvironment("GEMMSCOPE_RANDOM_SEED", 1);
  int64_t count = fromEnvironment("GEMMSCOPE_RANDOM_CASES", 400), ran = 0;
  for (int64_t seed = first; seed < first + count; ++seed) {
    Draw draw(seed);
    auto program = programOf(draw.oneIn(4) ? Workload(draw.conv()) : Workload(draw.gemm()));
    gs::Setup setup = draw.setup();
    SCOPED_TRACE(fmt::format("seed {} on {} with {}", seed, setup.target.name(),
                             fmt::join(setup.settings.assignments(), " ")));
    Cell cell = analyze(program, {setup}).cells.at(0).at(0);
    if (!cell.plan) {
      EXPECT_GT(cell.refusal.size(), 20);
      continue;
    }
    for (const std::string& assignment : setup.settings.assignments())
      EXPECT_TRUE(
          std::ranges::count(Settings::pinning(cell.plan->config).assignments(), assignment))
          << assignment << " was not obeyed";
    // Code generation takes most of the time, so only some cases go that far.
    EXPECT_NO_THROW(
        EXPECT_TRUE(seed % 8 ? runsRight(program, setup) : runsRight(compile(program, setup))));
    ++ran;
  }
  EXPECT_GE(ran, count / 2);
}

} // namespace
} // namespace gs::test
