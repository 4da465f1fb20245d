#include "driver/run.h"
#include "import/reading.h"

namespace gs::test {
namespace {

/// The reference evaluates the linalg itself, so it checks the fused code and the accesses.
void expectRight(const std::shared_ptr<const Program>& program) {
  for (int op = 0; op < std::ssize(program->ops); ++op) {
    SCOPED_TRACE(
        fmt::format("{}, line {}", program->ops[op].function, program->ops[op].place.line));
    EXPECT_TRUE(run(program, op, {findTarget("gfx942")}, {}).passed());
  }
}

TEST(ImportedOps, FusedFunctionsRunRight) {
  expectRight(readInput("fusion.mlir"));
}

TEST(ImportedOps, DumpsRunRight) {
  expectRight(readInput("iree.mlir"));
}

TEST(ImportedOps, LoggedCallsRunRight) {
  expectRight(readInput("calls.log"));
}

} // namespace
} // namespace gs::test
