#include "driver/device_blas.h"
#include "driver/program.h"

#include <gtest/gtest.h>

namespace gs {
namespace {

std::optional<BlasProblem> blasFor(const Workload& workload, std::vector<int64_t> sizes = {}) {
  return blasProblemOf(Program::read(sourceOf(workload))->ops.at(0).problem, sizes, false);
}

TEST(BlasProblem, HasTheTransposesAndLeadingDimensions) {
  for (const std::string trans : {"nn", "nt", "tn", "tt"}) {
    const BlasProblem blas = blasFor(parseGemm("5x7x3", "f16,f16,f16", trans, "2")).value();
    EXPECT_EQ(std::tuple(blas.batch, blas.m, blas.n, blas.k), std::tuple(2, 5, 7, 3));
    EXPECT_EQ(blas.a.transposed, trans[0] == 't');
    EXPECT_EQ(blas.b.transposed, trans[1] == 't');
    EXPECT_EQ(blas.a.leadingDimension, trans[0] == 't' ? 5 : 3);
    EXPECT_EQ(blas.b.leadingDimension, trans[1] == 't' ? 3 : 7);
    EXPECT_EQ(std::tuple(blas.a.batchStride, blas.b.batchStride, blas.c.batchStride),
              std::tuple(15, 21, 35));
    EXPECT_TRUE(blas.whole);
  }
}

TEST(BlasProblem, TakesVectorsAndDynamicSizes) {
  const BlasProblem blas = blasFor(parseGemm("?x7x3", "f32,f32,f32", "nt"), {1}).value();
  EXPECT_EQ(blas.m, 1);
  EXPECT_EQ(blas.a.leadingDimension, 3);
  EXPECT_EQ(blas.c.leadingDimension, 7);
}

TEST(BlasProblem, FusesOnlyWhatTheLibrariesCan) {
  GemmSpec spec = parseGemm("5x7x3", "bf16,bf16,bf16");
  spec.bias = GemmSpec::Bias::AlongN;
  spec.activation = GemmSpec::Activation::Gelu;
  const BlasProblem fused = blasFor(spec).value();
  EXPECT_TRUE(fused.whole && fused.bias);
  EXPECT_EQ(fused.activation, BlasProblem::Activation::Gelu);

  spec.bias = GemmSpec::Bias::AlongM;
  const BlasProblem bare = blasFor(spec).value();
  EXPECT_FALSE(bare.whole || bare.bias);
  EXPECT_EQ(bare.activation, BlasProblem::Activation::None);
}

TEST(BlasProblem, AWindowIsNoMatrix) {
  EXPECT_FALSE(blasFor(ConvSpec{.inputChannels = 8,
                                .outputChannels = 8,
                                .axes = {{.input = 9, .filter = 3}, {.input = 9, .filter = 3}},
                                .inputLayout = "n01gc",
                                .filterLayout = "gn01c",
                                .outputLayout = "n01gc"}));
}

} // namespace
} // namespace gs
