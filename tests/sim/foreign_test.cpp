#include "foreign_gemm.h"
#include "harness/mutation.h"
#include "harness/paths.h"

namespace gs::test {
namespace {

using testing::Contains;
using testing::IsEmpty;

const std::filesystem::path ownFolder = sourcePath("tests/sim/kernels");

void expectAllExact(const std::filesystem::path& folder) {
  for (ForeignGemm& gemm : ForeignGemm::allIn(folder)) {
    SCOPED_TRACE(gemm.name);
    EXPECT_NO_THROW({
      sim::Result result = gemm.run(gemm.ir);
      EXPECT_THAT(result.findings, IsEmpty());
      EXPECT_THAT(result.notes, IsEmpty());
      EXPECT_EQ(gemm.wrongElements(), 0);
    });
  }
}

TEST(Foreign, KeptKernelsAreExact) {
  expectAllExact(ownFolder);
}

TEST(Foreign, ReferenceKernelsAreExact) {
  GS_SKIP_WITHOUT_SHARED();
  expectAllExact(sharedPath("kernels"));
}

TEST(Foreign, GeneratedKernelsAreExact) {
  const char* folder = std::getenv("GEMMSCOPE_KERNELS");
  if (!folder)
    GTEST_SKIP() << "GEMMSCOPE_KERNELS names no folder written by triton_kernels.py";
  expectAllExact(folder);
}

Kinds kindsWithout(ForeignGemm& gemm, std::string_view part) {
  EXPECT_THAT(linesWith(gemm.ir, part), testing::Not(IsEmpty())) << part;
  return kindsOf(gemm.run(without(gemm.ir, part)).findings);
}

void expectMutationsNamed(const std::filesystem::path& folder) {
  for (ForeignGemm& gemm : ForeignGemm::allIn(folder)) {
    if (gemm.m > 256)
      continue;
    SCOPED_TRACE(gemm.name);
    auto has = [&](std::string_view part) { return !linesWith(gemm.ir, part).empty(); };
    bool isAmd = gemm.name.starts_with("gfx");
    EXPECT_THAT(kindsWithout(gemm, isAmd ? ".s.barrier" : "nvvm.barrier"), Contains("race"));
    if (has("cp.async.wait.group"))
      EXPECT_THAT(kindsWithout(gemm, "cp.async.wait.group"), Contains("missing_wait"));
    if (has("buffer.load.lds"))
      EXPECT_EQ(kindsWithout(gemm, "s.waitcnt"), Kinds{"missing_wait"});
    if (has("wgmma.wait_group")) {
      std::string lax = mutated(gemm.ir, linesWith(gemm.ir, "wgmma.wait_group"),
                                "wait_group.sync.aligned \\d", "wait_group.sync.aligned 7");
      EXPECT_THAT(kindsOf(gemm.run(lax).findings), Contains("missing_wait"));
      EXPECT_EQ(kindsWithout(gemm, "wgmma.fence"), Kinds{"missing_wait"});
    }
  }
}

TEST(Foreign, MutationsOfKeptKernelsAreNamed) {
  expectMutationsNamed(ownFolder);
}

TEST(Foreign, MutationsOfReferenceKernelsAreNamed) {
  GS_SKIP_WITHOUT_SHARED();
  expectMutationsNamed(sharedPath("kernels"));
}

TEST(Foreign, EachBarrierOfAMainLoopIsMissed) {
  GS_SKIP_WITHOUT_SHARED();
  ForeignGemm gemm = ForeignGemm::named(sharedPath("kernels"), "gfx90a");
  for (int line : linesWith(gemm.ir, ".s.barrier"))
    EXPECT_EQ(kindsOf(gemm.run(mutated(gemm.ir, {line})).findings), Kinds{"race"}) << line;
}

TEST(Foreign, AWaitForOneGroupTooFewIsMissing) {
  ForeignGemm gemm = ForeignGemm::named(ownFolder, "sm_80");
  std::string lax = mutated(gemm.ir, linesWith(gemm.ir, "wait.group(i32 2)"), "i32 2", "i32 3");
  EXPECT_EQ(kindsOf(gemm.run(lax).findings), Kinds{"missing_wait"});
}

TEST(Foreign, DroppedMasksLeaveTheBuffers) {
  ForeignGemm nvidia = ForeignGemm::named(ownFolder, "sm_80");
  std::string stores = mutated(nvidia.ir, linesWith(nvidia.ir, "st.global"), "@\\$\\d+ ");
  EXPECT_EQ(kindsOf(nvidia.run(stores).findings), Kinds{"out_of_bounds"});
  std::string copies = mutated(nvidia.ir, linesWith(nvidia.ir, "cp.async.cg"), ", \\$2;", ";");
  EXPECT_EQ(kindsOf(nvidia.run(copies).findings), Kinds{"out_of_bounds"});

  ForeignGemm amd = ForeignGemm::named(ownFolder, "gfx942");
  std::string offsets =
      mutated(amd.ir, linesWith(amd.ir, "i32 -2147483648"), "select i1 [^,]+", "select i1 true");
  EXPECT_EQ(kindsOf(amd.run(offsets).findings), Kinds{"out_of_bounds"});
}

TEST(Foreign, FaultsOfATileCopyPipelineAreNamed) {
  ForeignGemm gemm = ForeignGemm::named(ownFolder, "sm_90a_bf16");
  EXPECT_THAT(kindsWithout(gemm, "mbarrier.try_wait"), Contains("missing_wait"));
  EXPECT_EQ(kindsWithout(gemm, "mbarrier.arrive.expect_tx"), Kinds{"deadlock"});
  EXPECT_EQ(kindsWithout(gemm, "fence.proxy.async"), Kinds{"race"});
  EXPECT_THAT(kindsWithout(gemm, "mbarrier.init"), Contains("uninitialized"));
  auto expecting = [&](const std::string& bytes) {
    std::string text =
        mutated(gemm.ir, linesWith(gemm.ir, "expect_tx"), ", \\d+;", ", " + bytes + ";");
    return kindsOf(gemm.run(text).findings);
  };
  EXPECT_THAT(expecting("8192"), Contains("missing_wait")); // A's bytes without B's
  EXPECT_EQ(expecting("16384"), Kinds{"deadlock"});
}

} // namespace
} // namespace gs::test
