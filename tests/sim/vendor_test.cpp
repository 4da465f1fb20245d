#include "kernel.h"

namespace gs::test {
namespace {

using testing::Each;

void expectLanes(const char* arch, const std::string& body,
                 const std::function<uint32_t(uint32_t)>& expected) {
  std::vector<uint32_t> results = evaluate(arch, body);
  EXPECT_EQ(results, tabulate(results.size(), expected)) << body;
}

TEST(Amd, LanesExchangeValues) {
  auto call = [](std::string_view rest) {
    return fmt::format("%r = call i32 @llvm.amdgcn.{}", rest);
  };
  expectLanes("gfx942", "%a = mul i32 %tid, 12\n" + call("ds.bpermute(i32 %a, i32 %tid)"),
              [](uint32_t t) { return 3 * t % 64; });
  expectLanes("gfx942", call("readlane(i32 %tid, i32 9)"), [](uint32_t) { return 9; });
  expectLanes("gfx942", call("ds.swizzle(i32 %tid, i32 16415)"), [](uint32_t t) { return t ^ 16; });
  expectLanes("gfx942", call("update.dpp(i32 99, i32 %tid, i32 177, i32 15, i32 15, i1 0)"),
              [](uint32_t t) { return t ^ 1; });
  expectLanes("gfx942", call("update.dpp(i32 99, i32 %tid, i32 274, i32 7, i32 15, i1 0)"),
              [](uint32_t t) { return t % 16 < 2 || t >= 48 ? 99 : t - 2; });
  expectLanes("gfx1100",
              call("permlanex16(i32 0, i32 %tid, i32 u0x76543210, i32 u0xfedcba98, i1 1, i1 0)"),
              [](uint32_t t) { return t ^ 16; });
  expectLanes("gfx942",
              "%low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)\n" +
                  call("mbcnt.hi(i32 -1, i32 %low)"),
              [](uint32_t t) { return t; });
}

TEST(Amd, CollectiveCallsSeeOnlyActiveLanes) {
  expectLanes("gfx1100", R"(
    %late = icmp uge i32 %tid, 28
    br i1 %late, label %some, label %end
  some:
    %first = call i32 @llvm.amdgcn.readfirstlane(i32 %tid)
    %all = call i32 @llvm.amdgcn.ballot.i32(i1 true)
    %both = or i32 %first, %all
    br label %end
  end:
    %r = phi i32 [0, %entry], [%both, %some])",
              [](uint32_t t) { return t < 28 ? 0 : 0xf000001c; });
}

TEST(Amd, WaveSizeFollowsTheFunctionsFeatures) {
  Kernel kernel{
      "gfx1100",
      "%r = call i32 @llvm.amdgcn.readfirstlane(i32 %tid)\nstore i32 %r, ptr addrspace(1) %dst",
      64};
  EXPECT_EQ(kernel.results()[40], 32);
  kernel.attributes = R"("target-features"="+wavefrontsize64")";
  EXPECT_EQ(kernel.results()[40], 0);
}

TEST(Amd, NumbersInWords) {
  auto value = [](const char* arch, const std::string& call, const char* type = "i32") {
    return evaluate(arch, fmt::format("%v = call {0} @llvm.amdgcn.{1}\n%r = bitcast {0} %v to i32",
                                      type, call))[0];
  };
  auto bits = [](float x) { return std::bit_cast<uint32_t>(x); };
  EXPECT_EQ(value("gfx942", "perm(i32 u0x88776655, i32 u0x44332211, i32 u0x0b0c0502)"), 0xff006633);
  EXPECT_EQ(value("gfx942", "sdot4(i32 u0xff020304, i32 u0x05050505, i32 100, i1 0)"), 140);
  EXPECT_EQ(value("gfx942", "udot4(i32 u0xff020304, i32 u0x05050505, i32 -2, i1 1)"), UINT32_MAX);
  EXPECT_EQ(value("gfx942",
                  "fdot2(<2 x half> <half 1.5, half 2.0>, <2 x half> <half 2.0, half 4.0>, float "
                  "1.0, i1 0)",
                  "float"),
            bits(12));
  EXPECT_EQ(value("gfx942", "rcp(float 8.0)", "float"), bits(0.125));
  EXPECT_EQ(value("gfx942", "exp2(float 5.0)", "float"), bits(32));
  EXPECT_EQ(value("gfx942", "cvt.pkrtz(float 2051.0, float 1.0e6)", "<2 x half>"), 0x7bff6801);
  // The same byte is half as much in gfx942's fp8.
  EXPECT_EQ(value("gfx942", "cvt.f32.fp8(i32 u0x4000, i32 1)", "float"), bits(1));
  EXPECT_EQ(value("gfx950", "cvt.f32.fp8(i32 u0x4000, i32 1)", "float"), bits(2));
  EXPECT_EQ(value("gfx950", "cvt.pk.fp8.f32(float 2.0, float 1024.0, i32 u0x1234, i1 1)"),
            0x7f401234);
  EXPECT_THAT(
      evaluate("gfx950",
               "call void @llvm.amdgcn.s.setreg(i32 1473, i32 1)\n"
               "%r = call i32 @llvm.amdgcn.cvt.pk.fp8.f32(float 1024.0, float 0.0, i32 0, i1 0)"),
      Each(0x7e));
}

TEST(Amd, TheLaunchsSizesLieInMemory) {
  auto field = [](const char* record, const char* type, int offset) {
    return Kernel{"gfx942",
                  fmt::format(R"(
      %record = call ptr addrspace(4) @llvm.amdgcn.{0}.ptr()
      %p = getelementptr i8, ptr addrspace(4) %record, i32 {2}
      %r = load {1}, ptr addrspace(4) %p
      store {1} %r, ptr addrspace(1) %dst)",
                              record, type, offset),
                  100, 1}
        .results();
  };
  EXPECT_THAT(field("implicitarg", "i32", 0), Each(1));
  EXPECT_THAT(field("implicitarg", "i16", 12), Each(100));
  EXPECT_THAT(field("dispatch", "i16", 4), Each(100));
  EXPECT_THAT(field("dispatch", "i32", 16), Each(1));
}

TEST(Libraries, MathsFunctionsAreKnownByName) {
  for (auto [arch, name] :
       {std::pair{"gfx942", "__ocml_exp2_f32"}, {"sm_80", "__nv_exp2f"}, {"pvc", "_Z4exp2f"}}) {
    Kernel kernel{
        arch,
        fmt::format("%r = call float @{}(float 3.0)\nstore float %r, ptr addrspace(1) %dst", name)};
    kernel.declarations = fmt::format("declare float @{}(float)", name);
    EXPECT_THAT(kernel.results(), Each(std::bit_cast<uint32_t>(8.0F)));
  }
}

TEST(Amd, FatPointersKeepTheirBounds) {
  Kernel kernel{"gfx942", R"(
    %b = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %out, i16 0, i64 40, i32 0)
    %p = getelementptr i32, ptr addrspace(7) %b, i32 %tid
    store i32 1, ptr addrspace(7) %p)"};
  EXPECT_EQ(kernel.results(), tabulate(64, [](uint32_t t) { return t < 10; }));
}

TEST(Nvidia, ShufflesAndVotes) {
  auto shuffle = [](std::string_view mode, int operand, int control) {
    return fmt::format(
        "%r = call i32 @llvm.nvvm.shfl.sync.{}.i32(i32 -1, i32 %tid, i32 {}, i32 {})", mode,
        operand, control);
  };
  expectLanes("sm_80", shuffle("bfly", 5, 31), [](uint32_t t) { return t ^ 5; });
  expectLanes("sm_80", shuffle("up", 3, 0), [](uint32_t t) { return t < 3 ? t : t - 3; });
  expectLanes("sm_80", shuffle("down", 3, 0x181f),
              [](uint32_t t) { return t % 8 < 5 ? t + 3 : t; });
  expectLanes("sm_80", shuffle("idx", 2, 0x101f), [](uint32_t t) { return t / 16 * 16 + 2; });
  expectLanes(
      "sm_80",
      "%odd = trunc i32 %tid to i1\n%r = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %odd)",
      [](uint32_t) { return 0xaaaaaaaa; });
}

TEST(Nvidia, InlinePtx) {
  auto ptx = [](std::string_view text) {
    return fmt::format(R"(%r = call i32 asm "{}", "=r,r"(i32 %tid))", text);
  };
  auto expectValue = [&](std::string_view text, uint32_t value) {
    EXPECT_THAT(evaluate("sm_90a", ptx(text)), Each(value)) << text;
  };
  expectLanes(
      "sm_80",
      ptx("{ .reg .pred p; mov.u32 $0, 7; setp.lt.u32 p, $1, 4; @!p mad.lo.s32 $0, $1, -2, 1; }"),
      [](uint32_t t) { return t < 4 ? 7 : 1 - 2 * t; });
  expectLanes("sm_80",
              ptx("{ .reg .pred p; mov.u32 $0, %laneid; setp.ge.s32 p, $1, 9; @p bra END; shl.b32 "
                  "$0, $0, 4; END: }"),
              [](uint32_t t) { return t < 9 ? 16 * t : t; });
  expectValue("{ .reg .b16 h<2>; mov.b32 {h0, h1}, 0x11223344; mov.b32 $0, {h1, h0}; } // swap",
              0x33441122);
  expectValue("prmt.b32 $0, 0x44332211, 0x88776655, 0xf250;", 0xff336611);
  expectValue("lop3.b32 $0, 0xff00, 0x0ff0, 0x3, 0xea;", 0x0f03);
  expectValue("shr.s32 $0, -256, 40;", ~0U);
  expectValue("cvt.rn.f16x2.f32 $0, 1.0, 0f40000000;", 0x3c004000);
  expectValue("cvt.rn.satfinite.e4m3x2.f32 $0, 1000.0, -2.0;", 0x7ec0);
  expectValue("cvt.rna.tf32.f32 $0, 0f3F801000;", 0x3f802000);
  expectValue("ex2.approx.ftz.f32 $0, -130.0;", 0);
}

TEST(Nvidia, ACopyFillsWhatItDoesNotReadWithZeros) {
  Kernel kernel{"sm_80", R"(
    %size = urem i32 %tid, 5
    call void @llvm.nvvm.cp.async.ca.shared.global.4.s(ptr addrspace(3) %mine, ptr addrspace(1) %src, i32 %size)
    call void @llvm.nvvm.cp.async.wait.all()
    %r = load i32, ptr addrspace(3) %mine
    store i32 %r, ptr addrspace(1) %dst)"};
  std::ranges::fill(kernel.in, ~0U);
  EXPECT_EQ(kernel.results(), tabulate(32, [](uint32_t t) { return (1ULL << 8 * (t % 5)) - 1; }));
}

TEST(Nvidia, StmatrixPutsPairsInRows) {
  expectLanes("sm_90a", R"(
    %row = getelementptr i128, ptr addrspace(3) @smem, i32 %tid
    call void @llvm.nvvm.stmatrix.sync.aligned.m8n8.x1.b16(ptr addrspace(3) %row, i32 %tid)
    %r = load i32, ptr addrspace(3) %mine)",
              [](uint32_t t) { return t; });
}

/// Warp 1 fetches two boxes of a 3-D tensor in turn into one buffer, and warp 0 adds them up.
const std::string producerAndConsumer = R"(
    %full = getelementptr i8, ptr addrspace(3) @smem, i32 1024
    %empty = getelementptr i8, ptr addrspace(3) @smem, i32 1032
    %elected = call {i32, i1} @llvm.nvvm.elect.sync(i32 -1)
    %leads = extractvalue {i32, i1} %elected, 1
    %produces = icmp uge i32 %tid, 32
    %fetches = and i1 %leads, %produces
    br i1 %fetches, label %setup, label %start
  setup:
    call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %full, i32 1)
    call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %empty, i32 32)
    br label %start
  start:
    call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
    br i1 %produces, label %producer, label %consume
  producer:
    call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 40)
    br i1 %leads, label %produce, label %end
  produce:
    %i = phi i32 [0, %producer], [1, %produce]
    %before = xor i32 %i, 1
    %free = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) %empty, i32 %before)
    %state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) %full, i32 128)
    %map = addrspacecast ptr addrspace(1) %in to ptr
    call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.3d(ptr addrspace(3) @smem, ptr addrspace(3) %full, ptr %map, i32 4, i32 1, i32 %i, i64 0, i1 0)
    %lastBox = trunc i32 %i to i1
    br i1 %lastBox, label %end, label %produce
  consume:
    %j = phi i32 [0, %start], [1, %consume]
    %sum = phi i32 [0, %start], [%r, %consume]
    %there = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) %full, i32 %j)
    %v = load i32, ptr addrspace(3) %mine
    %released = call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) %empty)
    %r = add i32 %sum, %v
    store i32 %r, ptr addrspace(1) %dst
    %lastSum = trunc i32 %j to i1
    br i1 %lastSum, label %end, label %consume
  end:)";

TEST(Nvidia, AProducerFeedsAConsumerThroughTileCopies) {
  Kernel kernel{"sm_90a", producerAndConsumer, 64};
  std::iota(kernel.in.begin(), kernel.in.end(), 0);
  auto kinds = [&](const std::string& text, int64_t planeBytes = 256) {
    sim::Launch launch = kernel.launch();
    launch.arguments[0] = sim::TensorMap{
        std::get<sim::Bytes>(launch.arguments[0]), 4, {10, 4, 2}, {64, planeBytes}, {8, 4, 1}};
    return kindsOf(sim::Simulator(text, *findTarget("sm_90a").arch).launch(launch).findings);
  };
  EXPECT_EQ(kinds(kernel.text()), Kinds{});
  kernel.out.resize(32);
  EXPECT_EQ(kernel.out, tabulate(32, [](uint32_t t) {
              return t % 8 < 6 && t / 8 < 3 ? 2 * (16 * (t / 8 + 1) + 4 + t % 8) + 64 : 0;
            }));
  EXPECT_THAT(kinds(without(kernel.text(), "%free =")), testing::Contains("missing_wait"));
  EXPECT_THAT(kinds(without(kernel.text(), "%there =")), testing::Contains("missing_wait"));
  EXPECT_EQ(kinds(without(kernel.text(), "%released =")), Kinds{"deadlock"});
  EXPECT_THAT(kinds(without(kernel.text(), "barrier.cta")), testing::Contains("race"));
  EXPECT_EQ(kinds(kernel.text(), 4096), Kinds{"out_of_bounds"});
  EXPECT_THAT(kernel.refusal(), testing::HasSubstr("a tensor map of 3 dimensions"));
}

TEST(Nvidia, OneThreadReleasesABufferForItsWarpgroup) {
  Kernel kernel{"sm_90a", R"(
    %bar = getelementptr i8, ptr addrspace(3) @smem, i32 2048
    %first = icmp eq i32 %tid, 0
    store i32 u0x3c003c00, ptr addrspace(3) %mine
    call void asm sideeffect "@$1 mbarrier.init.shared.b64 [$0], 1;", "r,b"(ptr addrspace(3) %bar, i1 %first)
    call void @llvm.nvvm.fence.proxy.async()
    call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
    call void @llvm.nvvm.wgmma.fence.sync.aligned()
    %d = call {i32, i32} asm sideeffect "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {$0, $1}, 0, 0, 0, 1, -1, 0, 0;", "=r,=r"()
    call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
    call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
    %r = extractvalue {i32, i32} %d, 1
    store i32 %r, ptr addrspace(1) %dst
    call void asm sideeffect "@$1 mbarrier.arrive.shared.b64 _, [$0];", "r,b"(ptr addrspace(3) %bar, i1 %first)
    %free = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) %bar, i32 0)
    store i32 0, ptr addrspace(3) %mine)",
                128};
  EXPECT_THAT(kernel.results(), Each(0xcc00cc00)); // -16
  const std::string right = kernel.body;
  kernel.body = without(right, "%free");
  EXPECT_EQ(kernel.kinds(), Kinds{"race"});
  kernel.body = without(right, "wait_group");
  EXPECT_THAT(kernel.run().findings,
              testing::Contains(
                  testing::Field(&sim::Finding::message, testing::HasSubstr("use of the result"))));
}

TEST(Intel, BuiltInsFollowTheRequiredSubgroupSize) {
  Kernel kernel{.arch = "ats",
                .body = R"(
    %id = call spir_func i32 @_Z16get_sub_group_id()
    store i32 %id, ptr addrspace(3) %mine
    call spir_func void @_Z7barrierj(i32 1)
    %other = xor i32 %tid, 16
    %theirs = getelementptr i32, ptr addrspace(3) @smem, i32 %other
    %v = load i32, ptr addrspace(3) %theirs
    %w = call spir_func i32 @_Z27intel_sub_group_shuffle_xorij(i32 %tid, i32 9)
    %high = shl i32 %v, 8
    %r = or i32 %high, %w
    store i32 %r, ptr addrspace(1) %dst)",
                .threads = 64,
                .attributes = "!intel_reqd_sub_group_size !{i32 16}",
                .declarations =
                    "declare spir_func i32 @_Z16get_sub_group_id()\n"
                    "declare spir_func void @_Z7barrierj(i32)\n"
                    "declare spir_func i32 @_Z27intel_sub_group_shuffle_xorij(i32, i32)"};
  EXPECT_EQ(kernel.results(), tabulate(64, [](uint32_t t) { return (t / 16 ^ 1) << 8 | (t ^ 9); }));
  kernel.attributes = "!intel_reqd_sub_group_size !{i32 64}";
  EXPECT_THAT(kernel.refusal(), testing::HasSubstr("not 64"));
}

} // namespace
} // namespace gs::test
