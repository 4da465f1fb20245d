#include "cli.h"

#include "harness/tensors.h"
#include "support/npy.h"

namespace gs::test {
namespace {

using enum ElementType;
using testing::ElementsAre;
using testing::HasSubstr;

class PackCommand : public Cli {
protected:
  void SetUp() override {
    writeNpy(folder / "x.npy", tensorOf(F32, {2, 3}, {1, 2, 3, 4, 5, 6}));
    writeNpy(folder / "w.npy", tensorOf(F64, {2, 3}, {1, 10, 100, 0, 0, -1}));
  }

  Ended withOp(const std::string& command, const std::string& words) {
    return gemmscope(command + " --gemm 2x2x3 --types f32,f32,f32 --trans nt --arch gfx942 " +
                     "--set intrinsic=MFMA_F32_16x16x4_F32 --set workgroup=16x16x16 " + words);
  }
};

TEST_F(PackCommand, WritesWeightsThatRunTakes) {
  Ended packed = withOp("pack", "--input w.npy -o packed.npy --json");
  ASSERT_EQ(packed.status, 0) << packed;
  EXPECT_EQ(packed.json()["shape"], nlohmann::json({1, 1, 4, 16, 4}));
  // Lane 16 * k + n holds w[n][k] first.
  Tensor values = convertNpy(readNpy(folder / "packed.npy"), F32, "packed").tensor;
  EXPECT_EQ(values.at(16 * 4), 10);
  EXPECT_EQ(values.at((16 * 2 + 1) * 4), -1);

  Ended ran = withOp("run", "--packed b --input x.npy --input packed.npy --output y.npy");
  ASSERT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(valuesOf(convertNpy(readNpy(folder / "y.npy"), F32, "y").tensor),
              ElementsAre(321, -3, 654, -6));
}

TEST_F(PackCommand, RefusesWhatDoesNotFit) {
  writeNpy(folder / "t.npy", Tensor(F32, Shape{3, 2}));
  for (auto [command, words, message] :
       {std::tuple{"pack", "--input t.npy -o p.npy", "t.npy is 3x2, but B is stored as 2x3"},
        {"pack", "--input w.npy -o w.npy", "would overwrite"},
        {"pack", "--operand c --input w.npy -o p.npy", "a and b, not 'c'"},
        {"run", "--packed b --input x.npy --input w.npy", "but packed B is 1x1x4x16x4"}}) {
    Ended ended = withOp(command, words);
    EXPECT_EQ(ended.status, 2) << words;
    EXPECT_THAT(ended.err, HasSubstr(message));
  }
}

} // namespace
} // namespace gs::test
