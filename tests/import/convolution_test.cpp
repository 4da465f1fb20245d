#include "import/logs/bench_line.h"
#include "import/reading.h"

#include <random>

namespace gs::test {
namespace {

using Kind = Problem::Kind;
/// The offsets in the input, the filter and the output of one multiplication.
using Term = std::array<int64_t, 3>;

void forEachPoint(const std::vector<int64_t>& sizes, auto visit) {
  std::vector<int64_t> point(sizes.size());
  for (size_t i = 0; i < sizes.size() || i == 0;) {
    visit(point);
    for (i = 0; i < sizes.size() && ++point[i] == sizes[i]; ++i)
      point[i] = 0;
    if (sizes.empty())
      return;
  }
}

std::optional<int64_t> offsetAt(const Access& access, const std::vector<int64_t>& point) {
  int64_t offset = access.offset;
  for (const IndexedDimension& d : access.dimensions) {
    int64_t sum =
        std::inner_product(point.begin(), point.end(), d.coefficients.begin(), d.constant);
    if (d.guarded && (sum < 0 || sum % d.divisor != 0 || sum / d.divisor >= d.extent.factor))
      return std::nullopt;
    offset += sum / d.divisor * d.stride.factor;
  }
  return offset;
}

std::vector<Term> termsOf(const Problem& problem) {
  std::vector<int64_t> sizes;
  for (const Loop& loop : problem.loops)
    sizes.push_back(loop.size.factor);
  std::vector<Term> terms;
  forEachPoint(sizes, [&](const std::vector<int64_t>& point) {
    auto a = offsetAt(problem.a.sources[0], point), b = offsetAt(problem.b.sources[0], point);
    int64_t result = *offsetAt(problem.result, point);
    if (a && b)
      terms.push_back(problem.kind == Kind::ConvForward        ? Term{*a, *b, result}
                      : problem.kind == Kind::ConvBackwardData ? Term{result, *b, *a}
                                                               : Term{*b, result, *a});
  });
  std::ranges::sort(terms);
  return terms;
}

/// By the definition. A gradient has the same multiplications as the forward pass.
std::vector<Term> termsOf(const ConvSpec& conv) {
  std::vector<int64_t> sizes{conv.batch, conv.groups, conv.outputChannels / conv.groups,
                             conv.inputChannels / conv.groups};
  for (const ConvAxis& axis : conv.axes)
    sizes.insert(sizes.end(), {axis.output(), axis.filter});
  std::vector<Term> terms;
  forEachPoint(sizes, [&](const std::vector<int64_t>& point) {
    using Indices = std::map<char, std::pair<int64_t, int64_t>>; // with their extents
    auto loop = [&](size_t i) { return std::pair(point[i], sizes[i]); };
    Indices input{{'n', loop(0)}, {'g', loop(1)}, {'c', loop(3)}};
    Indices filter{{'n', loop(2)}, {'g', loop(1)}, {'c', loop(3)}};
    Indices output{{'n', loop(0)}, {'g', loop(1)}, {'c', loop(2)}};
    for (size_t i = 0; i < conv.axes.size(); ++i) {
      const ConvAxis& axis = conv.axes[i];
      int64_t at = point[4 + 2 * i] * axis.stride + point[5 + 2 * i] * axis.dilation - axis.padLow;
      if (at < 0 || at >= axis.input)
        return;
      input["012"[i]] = {at, axis.input};
      output["012"[i]] = loop(4 + 2 * i);
      filter["012"[i]] = loop(5 + 2 * i);
    }
    auto offset = [](Indices& indices, const std::string& layout) {
      int64_t sum = 0;
      for (char letter : layout)
        sum = sum * indices[letter].second + indices[letter].first;
      return sum;
    };
    terms.push_back({offset(input, conv.inputLayout), offset(filter, conv.filterLayout),
                     offset(output, conv.outputLayout)});
  });
  std::ranges::sort(terms);
  return terms;
}

ConvSpec randomConvolution(std::mt19937& random) {
  auto upTo = [&](int64_t most) { return 1 + static_cast<int64_t>(random() % most); };
  ConvSpec conv{.direction = static_cast<Kind>(upTo(3)), .batch = upTo(2), .groups = upTo(2)};
  conv.inputChannels = conv.groups * upTo(2);
  conv.outputChannels = conv.groups * upTo(2);
  int64_t rank = upTo(3);
  while (std::ssize(conv.axes) < rank) {
    ConvAxis axis{upTo(7 - rank), upTo(3), upTo(4) / 2, upTo(4) / 2, upTo(3), upTo(2)};
    if (axis.window() <= axis.input + axis.padLow + axis.padHigh)
      conv.axes.push_back(axis);
  }
  for (std::string* layout : {&conv.inputLayout, &conv.filterLayout, &conv.outputLayout}) {
    *layout = "ngc" + axisDigits(rank);
    std::ranges::shuffle(*layout, random);
  }
  return conv;
}

TEST(Convolution, EveryDirectionAndLayoutMultipliesWhatTheDefinitionDoes) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  for (int i = 0; i < 300; ++i) {
    ConvSpec conv = randomConvolution(random);
    Source source = sourceOf(conv);
    const Problem problem = Program::read(source)->ops.at(0).problem;
    ASSERT_EQ(problem.kind, conv.direction);
    ASSERT_TRUE(termsOf(problem) == termsOf(conv)) << source.text;
  }
}

TEST(Convolution, SurvivesTheWayThroughALine) {
  std::mt19937 random(2); // NOLINT(bugprone-random-generator-seed)
  const Architecture& arch = *findTarget("gfx942").arch;
  for (int i = 0; i < 60; ++i) {
    ConvSpec conv = randomConvolution(random);
    Op op{.problem = Program::read(sourceOf(conv))->ops.at(0).problem, .workload = conv};
    std::string line = benchLine(op, LogTool::RocmlirGen, arch).text;
    ASSERT_TRUE(termsOf(read(line)->ops.at(0).problem) == termsOf(conv)) << line;
  }
}

TEST(Convolution, ANamedOpBecomesADriverLine) {
  const Architecture& arch = *findTarget("gfx942").arch;
  auto program = readInput("fusion.mlir");
  auto lineOf = [&](std::string_view function) {
    return benchLine(*std::ranges::find(program->ops, function, &Op::function),
                     LogTool::MiopenDriver, arch);
  };
  EXPECT_EQ(lineOf("grouped").text,
            "MIOpenDriver convfp16 -n 2 -c 12 -k 15 -g 3 -H 9 -y 3 -p 0 -u 1 -l 1 -W 9 -x 3 -q 0 "
            "-v 1 -j 1 -m conv -F 1 -t 1");
  EXPECT_THAT(lineOf("grouped").leftOut, testing::ElementsAre("the result's type f32"));
  EXPECT_THAT(lineOf("depthwise").text, testing::HasSubstr("-c 8 -k 8 -g 8"));
  EXPECT_THAT([&] { lineOf("dot"); }, failsWith("no GEMMs"));
}

} // namespace
} // namespace gs::test
