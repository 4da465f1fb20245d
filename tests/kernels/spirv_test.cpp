#include "checking.h"
#include "support/files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Program.h>

#include <cstdlib>

namespace gs::test {
namespace {

/// LLVM's back end keeps state from one module to the next, which spoils about one in twenty.
TEST(Spirv, StaysValidOverManyCompilesInOneProcess) {
  llvm::ErrorOr<std::string> validator = llvm::sys::findProgramByName("spirv-val");
  const char* path = std::getenv("PATH");
  if (!validator || !path)
    GTEST_SKIP() << "spirv-val is not installed";
  llvm::scope_exit restore([saved = std::string(path)] { setenv("PATH", saved.c_str(), 1); });
  setenv("PATH", "", 1); // hides ocloc

  for (int i = 1; i <= 100; ++i) {
    Lowering lowering = compile(
        gemmProgram(fmt::format("{}x{}x{}", 8 + i % 7, 16 * (1 + i % 3), 16 * i), "f16,f16,f32"),
        setupOf("pvc"));
    ASSERT_EQ(lowering.binaryFormat, "spv");
    TemporaryFolder folder;
    std::string file = folder / "kernel.spv";
    writeFile(file, lowering.binary);
    ASSERT_EQ(llvm::sys::ExecuteAndWait(*validator, {*validator, file}), 0) << "compile " << i;
  }
}

/// The test for two columns of padding looks like a test for a carry.
TEST(Spirv, HasNoAdditionWithCarryForOclocToFailOn) {
  ConvAxis axis{.input = 2, .filter = 3, .padLow = 2, .padHigh = 2};
  auto program = programOf(ConvSpec{.direction = Problem::Kind::ConvBackwardWeights,
                                    .batch = 2,
                                    .inputChannels = 3,
                                    .outputChannels = 8,
                                    .axes = {axis, axis},
                                    .inputLayout = "ngc01",
                                    .filterLayout = "gnc01",
                                    .outputLayout = "ngc01"});
  EXPECT_TRUE(runsRight(compile(program, setupOf("pvc", "workgroup=128x128x64"))));
}

} // namespace
} // namespace gs::test
