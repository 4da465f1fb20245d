// The simulator on gemmscope's own kernels: it names the faults put into them, and counts the bank
// conflicts that the planner predicts.

#include "driver/run.h"
#include "harness/mutation.h"

namespace gs::test {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::Not;

Lowering lowerGemm(const GemmSpec& gemm, std::string_view arch,
                   const std::vector<std::string>& settings) {
  return lower(Program::read(sourceOf(gemm)),
               {0, {findTarget(arch), Settings::parse(settings)}, Stage::Llvm, {Stage::Llvm}});
}

/// A right kernel with ragged edges and several trips of its main loop.
class OwnKernel {
public:
  OwnKernel(std::string_view arch, std::vector<std::string> settings) {
    settings.insert(settings.end(),
                    {"workgroup=64x64x32", "subgroups=2x2", "promote_operands=0,1", "split_k=1"});
    lowering = lowerGemm(parseGemm("72x88x328", "f16,f16,f32", "nt"), arch, settings);
    text = lowering.listing(Stage::Llvm)->text;
    EXPECT_TRUE(run(lowering, {}).passed());
  }

  Kinds kindsIn(const std::string& variant) {
    EXPECT_NE(variant, mutated(text, {})) << "the mutation changed nothing";
    lowering.listings.front().text = variant;
    return kindsOf(run(lowering, {}).findings);
  }

  std::string text;

private:
  Lowering lowering;
};

TEST(OwnKernels, RaceWithoutTheirBarriers) {
  for (auto [arch, barrier] : {std::pair{"gfx942", "amdgcn.s.barrier"},
                               {"gfx1100", "amdgcn.s.barrier"},
                               {"sm_80", "nvvm.barrier"},
                               {"pvc", "_Z7barrierj"}})
    for (const char* stages : {"stages=1", "stages=2"}) {
      SCOPED_TRACE(fmt::format("{} {}", arch, stages));
      OwnKernel kernel(arch, {"copy=registers", stages});
      // A subgroup that gets ahead may also read what no other has written yet.
      EXPECT_THAT(kernel.kindsIn(without(kernel.text, barrier)),
                  testing::AnyOf(Kinds{"race"}, (Kinds{"race", "uninitialized"})));
    }
}

TEST(OwnKernels, NeedEachBarrierOfAPlainLoop) {
  OwnKernel kernel("sm_80", {"copy=registers", "stages=1"});
  std::vector<int> barriers = linesWith(kernel.text, "nvvm.barrier");
  ASSERT_THAT(barriers, Not(IsEmpty()));
  for (int line : barriers)
    EXPECT_EQ(kernel.kindsIn(mutated(kernel.text, {line})), Kinds{"race"}) << line;
}

TEST(OwnKernels, MissTheirWaits) {
  for (auto [arch, wait] : {std::pair{"gfx942", "s.waitcnt"},
                            {"gfx950", "s.waitcnt"},
                            {"gfx1250", "s.wait.asynccnt"},
                            {"sm_80", "cp.async.wait"}})
    for (const char* stages : {"stages=2", "stages=3"}) {
      SCOPED_TRACE(fmt::format("{} {}", arch, stages));
      OwnKernel kernel(arch, {"copy=direct", stages});
      EXPECT_THAT(kernel.kindsIn(without(kernel.text, wait)), Contains("missing_wait"));
    }
}

TEST(OwnKernels, LeaveTheirBuffersWithoutMasks) {
  OwnKernel selects("gfx942", {"copy=registers"});
  EXPECT_EQ(selects.kindsIn(mutated(selects.text, linesWith(selects.text, "select i1"),
                                    "select i1 [^,]+, (i32 [^,]+), i32 -[0-9]{10}", "add $1, 0")),
            Kinds{"out_of_bounds"});

  OwnKernel sizes("sm_80", {"copy=direct"});
  EXPECT_EQ(sizes.kindsIn(mutated(sizes.text, linesWith(sizes.text, "shared.global.16.s("),
                                  ", i32 [^,()]+\\)", ", i32 16)")),
            Kinds{"out_of_bounds"});
}

TEST(OwnKernels, ReadNothingWithoutTheirStores) {
  OwnKernel kernel("gfx1201", {"copy=registers"});
  EXPECT_EQ(kernel.kindsIn(
                mutated(kernel.text, linesWith(kernel.text, "  store "), ".*addrspace\\(3\\).*")),
            Kinds{"uninitialized"});
}

template <typename T>
T anyOf(std::vector<T> values) {
  return *rc::gen::elementOf(std::move(values));
}

RC_GTEST_PROP(OwnKernels, HaveThePredictedBankConflicts, ()) {
  using Text = std::string;
  Text arch = anyOf<Text>({"gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1201", "gfx1250", "sm_75",
                           "sm_80", "pvc", "ats"});
  int m = anyOf<int>({32, 64}), n = anyOf<int>({32, 64, 128}), k = anyOf<int>({16, 32, 64});
  constexpr int tiles = 4;
  GemmSpec gemm = parseGemm(fmt::format("{}x{}x{}", m, n, tiles * k),
                            anyOf<Text>({"f16,f16,f32", "f16,f16,f16", "i8,i8,i32", "f32,f32,f32"}),
                            anyOf<Text>({"nn", "nt", "tn", "tt"}));
  std::vector<Text> settings = {fmt::format("workgroup={}x{}x{}", m, n, k), "split_k=1",
                                "subgroups=" + anyOf<Text>({"1x1", "2x1", "2x2"}),
                                "swizzle=" + anyOf<Text>({"xor", "pad", "none"}),
                                "promote_operands=" + anyOf<Text>({"0,1", "0", "1", "0,1,2"})};
  // AMD's pipelines also start the reads of a tile beyond the last.
  if (arch.starts_with("gfx"))
    settings.emplace_back("stages=1");
  RC_LOG() << arch << " " << sourceOf(gemm).text << testing::PrintToString(settings);
  std::optional<Lowering> lowering;
  try {
    lowering = lowerGemm(gemm, arch, settings);
  } catch (const Error& error) {
    RC_PRE(error.kind != Error::Kind::BadInput);
    throw;
  }
  const Config& config = lowering->plan.config;
  const Target& target = lowering->request.setup.target;
  RunResult result = run(*lowering, {});
  RC_ASSERT(result.passed());

  // A pipeline may fetch tiles beyond the last, masked; the number of accesses tells how many.
  struct Sum {
    int64_t accesses = 0, cycles = 0;
  };
  Sum reads, resultWrites, tileWrites;
  for (const SharedAccess& access :
       explainSharedAccesses(lowering->program->ops[0].problemFor(*target.arch), target, config)) {
    bool isRead = access.direction == Direction::Read, isResult = access.operand == 2;
    int64_t count = access.count * config.subgroups.count() * (isRead && !isResult ? tiles : 1);
    Sum& sum = isRead ? reads : isResult ? resultWrites : tileWrites;
    sum.accesses += count;
    sum.cycles += count * access.conflictCycles;
  }
  const sim::Counters& counted = result.counters;
  int64_t fetches = counted.sharedAccesses - reads.accesses - resultWrites.accesses;
  RC_ASSERT(counted.readConflictCycles == reads.cycles);
  RC_ASSERT(fetches % tileWrites.accesses == 0);
  RC_ASSERT(fetches / tileWrites.accesses >= tiles);
  RC_ASSERT(counted.writeConflictCycles ==
            resultWrites.cycles + fetches / tileWrites.accesses * tileWrites.cycles);
  RC_TAG(counted.bankConflicts() ? "conflicts" : "none");
}

} // namespace
} // namespace gs::test
