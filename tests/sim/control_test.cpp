#include "kernel.h"

namespace gs::test {
namespace {

using testing::HasSubstr;

TEST(Control, LanesLeaveALoopAtTheirOwnTime) {
  // The phis swap, and %next is used after the loop while other lanes go on changing it.
  EXPECT_EQ(evaluate("gfx942", R"(
    br label %loop
  loop:
    %i = phi i32 [0, %entry], [%i1, %loop]
    %x = phi i32 [1, %entry], [%y, %loop]
    %y = phi i32 [2, %entry], [%x, %loop]
    %sum = phi i32 [0, %entry], [%next, %loop]
    %next = add i32 %sum, %x
    %i1 = add i32 %i, 1
    %again = icmp ult i32 %i, %tid
    br i1 %again, label %loop, label %done
  done:
    call void @llvm.amdgcn.s.barrier()
    %r = mul i32 %next, %y)"),
            tabulate(64, [](uint32_t t) { return (t + 1 + (t + 1) / 2) * (t % 2 ? 1 : 2); }));
}

TEST(Control, NestedLoopsWithContinueAndSwitch) {
  auto expected = [](uint32_t t) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < 5; ++i)
      if ((t + i) % 3 == 1)
        sum = sum * 3 + 1;
      else if ((t + i) % 3 == 2)
        for (uint32_t j = 0; j <= t % 4; ++j)
          sum += i + j;
    return sum;
  };
  EXPECT_EQ(evaluate("sm_80", R"(
    %limit = and i32 %tid, 3
    br label %head
  done:
    %r = add i32 %sum, 0
    br label %end
  head:
    %i = phi i32 [0, %entry], [%i1, %body], [%i1, %scale], [%i1, %inner]
    %sum = phi i32 [0, %entry], [%sum, %body], [%scaled1, %scale], [%s2, %inner]
    %full = call i32 @llvm.nvvm.activemask()
    %i1 = sub i32 %i, %full
    %more = icmp ult i32 %i, 5
    br i1 %more, label %body, label %done
  body:
    %t = add i32 %tid, %i
    %case = urem i32 %t, 3
    switch i32 %case, label %head [i32 1, label %scale
                                   i32 2, label %inner]
  scale:
    %scaled = mul i32 %sum, 3
    %scaled1 = add i32 %scaled, 1
    br label %head
  inner:
    %j = phi i32 [0, %body], [%j1, %inner]
    %s = phi i32 [%sum, %body], [%s2, %inner]
    %s1 = add i32 %s, %i
    %s2 = add i32 %s1, %j
    %j1 = add i32 %j, 1
    %go = icmp ult i32 %j, %limit
    br i1 %go, label %inner, label %head
  end:)"),
            tabulate(32, expected));
}

TEST(Control, CallsPrivateMemoryAndGenericPointers) {
  Kernel kernel{.arch = "gfx1100",
                .body = R"(
    %slot = alloca [4 x i32], addrspace(5)
    %private = addrspacecast ptr addrspace(5) %slot to ptr
    %shared = addrspacecast ptr addrspace(3) %mine to ptr
    %odd = trunc i32 %tid to i1
    %p = select i1 %odd, ptr %private, ptr %shared
    store i32 7, ptr addrspace(5) %slot
    store i32 9, ptr addrspace(3) %mine
    call void @grow(ptr %p, i32 %tid)
    %x = load i32, ptr addrspace(5) %slot
    %y = load i32, ptr addrspace(3) %mine
    %r = mul i32 %x, %y
    store i32 %r, ptr addrspace(1) %dst)",
                .threads = 50,
                .declarations = R"(
    define void @grow(ptr %p, i32 %n) {
      %old = load i32, ptr %p
      %new = add i32 %old, %n
      store i32 %new, ptr %p
      ret void
    })"};
  EXPECT_EQ(kernel.results(),
            tabulate(50, [](uint32_t t) { return t % 2 ? (7 + t) * 9 : 7 * (9 + t); }));
  EXPECT_EQ(kernel.out[50], 0);
}

TEST(Control, MaskedAndBulkAccesses) {
  Kernel kernel{"sm_80", R"(
    call void @llvm.memset(ptr addrspace(3) align 4 %mine, i8 1, i32 4, i1 false)
    call void @llvm.memcpy(ptr addrspace(1) %dst, ptr addrspace(3) %mine, i32 3, i1 false)
    %last = getelementptr i8, ptr addrspace(1) %in, i32 4095
    %v = call <2 x i8> @llvm.masked.load.v2i8.p1(ptr addrspace(1) %last, <2 x i1> <i1 1, i1 0>, <2 x i8> <i8 8, i8 9>)
    call void @llvm.masked.store.v2i8.p1(<2 x i8> %v, ptr addrspace(1) %dst, <2 x i1> <i1 0, i1 1>))"};
  EXPECT_THAT(kernel.results(), testing::Each(0x010901));
}

TEST(Control, AtomicsOfAllWorkgroupsAddUp) {
  Kernel kernel{.arch = "gfx942",
                .body = R"(
    %a = atomicrmw add ptr addrspace(1) %out, i32 1 monotonic
    %p = getelementptr i32, ptr addrspace(1) %out, i32 1
    %b = atomicrmw fadd ptr addrspace(1) %p, float 0.5 monotonic
    %q = getelementptr i32, ptr addrspace(1) %out, i32 2
    %c = atomicrmw umax ptr addrspace(1) %q, i32 %group monotonic
    %s = getelementptr i32, ptr addrspace(1) %out, i32 3
    %d = cmpxchg ptr addrspace(1) %s, i32 0, i32 5 monotonic monotonic
    %won = extractvalue {i32, i1} %d, 1
    %count = zext i1 %won to i32
    %t = getelementptr i32, ptr addrspace(1) %out, i32 4
    %e = atomicrmw add ptr addrspace(1) %t, i32 %count monotonic)",
                .workgroups = 500};
  kernel.results();
  EXPECT_THAT(std::span(kernel.out).first(5),
              testing::ElementsAre(32000, std::bit_cast<uint32_t>(16000.0F), 499, 5, 1));
}

TEST(Launch, RunsOnlyTheChosenWorkgroupsAndTellsOfEach) {
  Kernel kernel{.arch = "pvc",
                .body = "%p = getelementptr i32, ptr addrspace(1) %out, i32 %group\n"
                        "store i32 1, ptr addrspace(1) %p",
                .workgroups = 6};
  sim::Launch launch = kernel.launch();
  launch.workgroups = {{1, 0, 0}, {5, 0, 0}};
  std::vector<int64_t> told;
  launch.progress = [&](int64_t done, int64_t total) { told.push_back(10 * done + total); };
  EXPECT_EQ(sim::Simulator(kernel.text(), *findTarget("pvc").arch).launch(launch).workgroups, 2);
  EXPECT_THAT(std::span(kernel.out).first(6), testing::ElementsAre(0, 1, 0, 0, 0, 1));
  EXPECT_THAT(told, testing::ElementsAre(12, 22));
}

TEST(Launch, StopsWhenAsked) {
  Kernel kernel{.arch = "sm_80", .workgroups = 1 << 30};
  sim::Launch launch = kernel.launch();
  std::stop_source source;
  launch.stop = source.get_token();
  launch.progress = [&](int64_t, int64_t) { source.request_stop(); };
  EXPECT_THROW(sim::Simulator(kernel.text(), *findTarget("sm_80").arch).launch(launch), Error);
}

TEST(Launch, RefusesWhatDoesNotFit) {
  Kernel kernel{"gfx942", "store i32 0, ptr addrspace(3) %mine"};
  kernel.attributes = R"("amdgpu-flat-work-group-size"="1,128")";
  sim::Simulator simulator(kernel.text(), *findTarget("gfx942").arch);
  auto expectRefused = [&](const std::function<void(sim::Launch&)>& change, const char* message) {
    sim::Launch launch = kernel.launch();
    change(launch);
    EXPECT_THAT([&] { simulator.launch(launch); },
                testing::ThrowsMessage<Error>(HasSubstr(message)));
  };
  expectRefused([](sim::Launch& l) { l.arguments.pop_back(); }, "takes 2 arguments, not 1");
  expectRefused([](sim::Launch& l) { l.arguments[1] = sim::Scalar{}; },
                "argument 1 of k is a pointer");
  expectRefused([](sim::Launch& l) { l.block = {64, 4, 1}; }, "at most 128 threads");
  expectRefused([](sim::Launch& l) { l.block = {1LL << 40, 1LL << 40, 1}; }, "more than the 1024");
  expectRefused([](sim::Launch& l) { l.grid = {0, 1, 1}; }, "positive");
  expectRefused([](sim::Launch& l) { l.dynamicSharedBytes = 65536; }, "4096 static");
  expectRefused([](sim::Launch& l) { l.kernel = "other"; }, "the module has k");
  expectRefused([](sim::Launch& l) { l.workgroups = {{1, 0, 0}}; }, "outside the grid");
}

TEST(Loading, NamesWhatItDoesNotKnowAndItsLine) {
  Kernel kernel{"gfx942", "%t = call i64 @llvm.amdgcn.s.memtime()"};
  EXPECT_THAT(kernel.refusal(),
              HasSubstr(fmt::format("line {}: the simulator does not know llvm.amdgcn.s.memtime",
                                    kernel.lineWith("memtime"))));
  auto refusal = [](const char* arch, const char* body, const char* declarations = "") {
    return Kernel{.arch = arch, .body = body, .declarations = declarations}.refusal();
  };
  EXPECT_THAT(
      refusal("gfx942", "call void @llvm.amdgcn.novel()", "declare void @llvm.amdgcn.novel()"),
      HasSubstr("llvm.amdgcn.novel"));
  EXPECT_THAT(refusal("pvc", "call void @helper()", "declare void @helper()"), HasSubstr("helper"));
  EXPECT_THAT(refusal("sm_80", R"(call void asm "brkpt;", ""())"),
              HasSubstr("PTX instruction brkpt"));
  EXPECT_THAT(refusal("sm_80", "call void @llvm.nvvm.wgmma.fence.sync.aligned()"),
              HasSubstr("sm_80 does not have wgmma"));
  EXPECT_THAT(refusal("gfx90a",
                      "%d = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64 0, i64 0, "
                      "<4 x i32> zeroinitializer, i32 0, i32 0, i32 0)"),
              HasSubstr("gfx90a does not have llvm.amdgcn.mfma.i32.16x16x32.i8"));
  EXPECT_THAT(refusal("gfx942",
                      "%x = call float @llvm.amdgcn.cvt.scalef32.f32.fp8(i32 0, float 1.0, i32 0)"),
              HasSubstr("gfx942 does not have"));
  EXPECT_THAT(refusal("sm_80", "%x = add i32 %missing, 1"), HasSubstr("not LLVM IR"));
  EXPECT_THAT(refusal("sm_80", "%x = add i32 %y, 1\n%y = add i32 %x, 1"), HasSubstr("not valid"));
  EXPECT_THAT(refusal("sm_80", "call void @f()", "define void @f() {\ncall void @f()\nret void\n}"),
              HasSubstr("recursive"));
  EXPECT_THAT(refusal("sm_80", "%c = trunc i32 %tid to i1\nbr i1 %c, label %a, label %b\n"
                               "a:\nbr label %b\nb:\nbr i1 %c, label %a, label %end\nend:"),
              HasSubstr("several entries"));
  EXPECT_THAT([] { sim::Simulator(Kernel{"sm_80"}.text(), *findTarget("gfx942").arch); },
              testing::ThrowsMessage<Error>(HasSubstr("kernel for nvidia")));
}

TEST(Loading, KeepsDebugLocations) {
  Kernel kernel{.arch = "sm_80",
                .body = "store i32 1, ptr addrspace(1) %dst, !dbg !4",
                .attributes = "!dbg !3",
                .declarations = R"(
    !llvm.dbg.cu = !{!1}
    !llvm.module.flags = !{!0}
    !0 = !{i32 2, !"Debug Info Version", i32 3}
    !1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
    !2 = !DIFile(filename: "gemm.py", directory: "")
    !3 = distinct !DISubprogram(name: "k", file: !2, spFlags: DISPFlagDefinition, unit: !1)
    !4 = !DILocation(line: 12, column: 7, scope: !3))"};
  sim::Simulator simulator(kernel.text(), *findTarget("sm_80").arch);
  EXPECT_EQ(simulator.sourceOf(kernel.lineWith("store")), "gemm.py:12:7");
  EXPECT_EQ(simulator.sourceOf(kernel.lineWith("ret void")), "");
}

} // namespace
} // namespace gs::test
