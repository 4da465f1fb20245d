#include "kernel.h"

namespace gs::test {
namespace {

using testing::HasSubstr;

const std::string amdBarrier = "call void @llvm.amdgcn.s.barrier()\n";
const std::string nvidiaBarrier = "call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)\n";
const std::string writeMine = "store i32 %tid, ptr addrspace(3) %mine\n";

std::string readFrom(int threadBit) {
  return fmt::format("%other = xor i32 %tid, {}\n"
                     "%theirs = getelementptr i32, ptr addrspace(3) @smem, i32 %other\n"
                     "%r = load i32, ptr addrspace(3) %theirs\n"
                     "store i32 %r, ptr addrspace(1) %dst\n",
                     threadBit);
}

std::string onlyMessage(Kernel kernel, sim::FindingKind kind) {
  std::vector<sim::Finding> findings = kernel.run().findings;
  EXPECT_THAT(findings, testing::ElementsAre(testing::Field(&sim::Finding::kind, kind)));
  return findings.empty() ? "" : findings[0].message;
}

TEST(Races, NeedTwoSubgroupsAndNoBarrier) {
  EXPECT_EQ(Kernel({"gfx942", writeMine + amdBarrier + readFrom(64), 128}).results(),
            tabulate(128, [](uint32_t t) { return t ^ 64; }));
  EXPECT_EQ(Kernel({"gfx942", writeMine + readFrom(1), 128}).kinds(), Kinds{});
  EXPECT_EQ(Kernel({"gfx942", writeMine + readFrom(64), 128}).kinds(), Kinds{"race"});
}

TEST(Races, NameTheLanesTheAddressAndBothLines) {
  Kernel kernel{"gfx942",
                writeMine + amdBarrier + readFrom(64) + "store i32 0, ptr addrspace(3) %mine", 72};
  kernel.body = "%upper = getelementptr i32, ptr addrspace(3) %mine, i32 56\n"
                "store i32 0, ptr addrspace(3) %upper\n" +
                amdBarrier + kernel.body;
  std::vector<sim::Finding> findings = kernel.run().findings;
  ASSERT_EQ(findings.size(), 2);
  int read = kernel.lineWith("%r = load"),
      write = kernel.lineWith("store i32 0, ptr addrspace(3) %mine");
  EXPECT_EQ(
      findings[0].message,
      fmt::format("line {}, workgroup (0, 0, 0), subgroup 1, lanes 0-7: read of 4 bytes at shared "
                  "address 0 meets the write by subgroup 0 at line {} with no barrier between them",
                  read, write));
}

TEST(Races, EqualCopiesOfAValueAreNone) {
  auto kinds = [](const char* value) {
    return Kernel{"sm_80",
                  fmt::format("store i32 {}, ptr addrspace(3) @smem\n"
                              "%r = load i32, ptr addrspace(3) @smem",
                              value),
                  96}
        .kinds();
  };
  EXPECT_EQ(kinds("7"), Kinds{});
  EXPECT_EQ(kinds("%tid"), Kinds{"race"});
}

TEST(Races, AtomicsConflictOnlyWithOtherAccesses) {
  std::string body =
      writeMine + nvidiaBarrier + "%old = atomicrmw add ptr addrspace(3) @smem, i32 1 monotonic\n";
  std::string read = "%r = load i32, ptr addrspace(3) @smem\nstore i32 %r, ptr addrspace(1) %dst";
  EXPECT_THAT(Kernel({"sm_80", body + nvidiaBarrier + read, 96}).results(), testing::Each(96));
  EXPECT_EQ(Kernel({"sm_80", body + read, 96}).kinds(), Kinds{"race"});
}

TEST(Races, ASplitBarrierOrdersOnlyWhatPrecedesTheSignal) {
  std::string signal = "call void @llvm.amdgcn.s.barrier.signal(i32 -1)\n";
  std::string wait = "call void @llvm.amdgcn.s.barrier.wait(i16 -1)\n";
  EXPECT_EQ(Kernel({"gfx1201", writeMine + signal + wait + readFrom(32), 64}).kinds(), Kinds{});
  EXPECT_EQ(Kernel({"gfx1201", signal + writeMine + wait + readFrom(32), 64}).kinds(),
            Kinds{"race"});
  EXPECT_EQ(Kernel({"gfx1201", writeMine + signal + readFrom(32) + wait, 64}).kinds(),
            Kinds{"race"});
}

TEST(Races, ANamedBarrierOrdersOnlyItsMembers) {
  std::string pairs = "%id = lshr i32 %tid, 6\n"
                      "call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 %id, i32 64)\n";
  EXPECT_EQ(Kernel({"sm_90a", writeMine + pairs + readFrom(32), 128}).kinds(), Kinds{});
  EXPECT_EQ(Kernel({"sm_90a", writeMine + pairs + readFrom(64), 128}).kinds(), Kinds{"race"});
}

TEST(Races, SurviveALongRunOfReads) {
  // Enough accesses to make the checker compact its records several times.
  std::string loop = R"(
    br label %loop
  loop:
    %i = phi i32 [0, %entry], [%next, %loop]
    %own = getelementptr i32, ptr addrspace(3) %mine, i32 64
    store i32 %i, ptr addrspace(3) %own
    %back = load i32, ptr addrspace(3) %own
    %next = add i32 %back, 1
    %again = icmp ult i32 %next, 30000
    br i1 %again, label %loop, label %done
  done:
  )";
  std::string body = writeMine + nvidiaBarrier + readFrom(32) + loop;
  std::string overwrite = "store i32 0, ptr addrspace(3) %mine";
  EXPECT_EQ(Kernel({"sm_80", body + nvidiaBarrier + overwrite, 64}).kinds(), Kinds{});
  EXPECT_EQ(Kernel({"sm_80", body + overwrite, 64}).kinds(), Kinds{"race"});
}

RC_GTEST_PROP(Races, AreExactlyTheUnorderedOverlaps, ()) {
  struct Access {
    int subgroup, address, bytes, interval;
    bool writes;
  };
  std::vector<Access> accesses;
  std::string body = "%wide = getelementptr i128, ptr addrspace(3) @smem, i32 %tid\n"
                     "store i128 0, ptr addrspace(3) %wide, align 16\n" +
                     nvidiaBarrier;
  int interval = 0;
  for (int i = 0, count = *rc::gen::inRange(2, 12); i < count; ++i) {
    if (*rc::gen::inRange(0, 4) == 0) {
      body += nvidiaBarrier;
      ++interval;
    }
    auto pick = [](int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); };
    int bytes = 1 << pick(5);
    // Around the border of two of the checker's pages.
    Access access{pick(3), 480 + pick(64 / bytes) * bytes, bytes, interval, pick(2) == 0};
    accesses.push_back(access);
    body +=
        fmt::format("%is{0} = icmp eq i32 %tid, {1}\nbr i1 %is{0}, label %do{0}, label %after{0}\n"
                    "do{0}:\n%p{0} = getelementptr i8, ptr addrspace(3) @smem, i32 {2}\n"
                    "{3} ptr addrspace(3) %p{0}, align {4}\nbr label %after{0}\nafter{0}:\n",
                    i, 32 * access.subgroup, access.address,
                    access.writes ? fmt::format("store i{} 1,", 8 * bytes)
                                  : fmt::format("%v{} = load i{},", i, 8 * bytes),
                    bytes);
  }
  bool races = false;
  for (const Access& x : accesses)
    for (const Access& y : accesses)
      races |= x.writes && x.subgroup != y.subgroup && x.interval == y.interval &&
               x.address < y.address + y.bytes && y.address < x.address + x.bytes;
  RC_ASSERT(Kernel({"sm_80", body, 96}).kinds() == (races ? Kinds{"race"} : Kinds{}));
}

TEST(Waits, EachCopyNeedsItsOwnCountAndThenABarrier) {
  struct Flavour {
    std::string arch, barrier, copy, wait;
  };
  const Flavour flavours[] = {{"sm_80", nvidiaBarrier,
                               "call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) "
                               "{}, ptr addrspace(1) %src)\n"
                               "call void @llvm.nvvm.cp.async.commit.group()\n",
                               "call void @llvm.nvvm.cp.async.wait.group(i32 {})\n"},
                              {"gfx942", amdBarrier,
                               "call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %src, ptr "
                               "addrspace(3) {}, i32 4, i32 0, i32 0)\n",
                               "call void @llvm.amdgcn.s.waitcnt(i32 {})\n"},
                              {"gfx1250", amdBarrier,
                               "call void @llvm.amdgcn.global.load.async.to.lds.b32(ptr "
                               "addrspace(1) %src, ptr addrspace(3) {}, i32 0, i32 0)\n",
                               "call void @llvm.amdgcn.s.wait.asynccnt(i16 {})\n"}};
  for (const Flavour& flavour : flavours) {
    SCOPED_TRACE(flavour.arch);
    std::string copies = "%second = getelementptr i32, ptr addrspace(3) %mine, i32 128\n" +
                         fmt::format(fmt::runtime(flavour.copy), "%mine") +
                         fmt::format(fmt::runtime(flavour.copy), "%second");
    auto wait = [&](int pending) { return fmt::format(fmt::runtime(flavour.wait), pending); };
    auto kernel = [&](const std::string& rest) {
      Kernel made{flavour.arch, copies + rest, 128};
      std::iota(made.in.begin(), made.in.end(), 1000);
      return made;
    };
    EXPECT_EQ(kernel(wait(1) + flavour.barrier + readFrom(64)).results(),
              tabulate(128, [](uint32_t t) { return 1000 + (t ^ 64); }));
    EXPECT_EQ(kernel(wait(1) + readFrom(1)).kinds(), Kinds{});
    EXPECT_EQ(kernel(wait(2) + flavour.barrier + readFrom(64)).kinds(), Kinds{"missing_wait"});
    EXPECT_EQ(kernel(wait(1) + flavour.barrier + readFrom(128)).kinds(), Kinds{"missing_wait"});
    EXPECT_EQ(kernel(flavour.barrier + wait(0) + readFrom(64)).kinds(), Kinds{"race"});
    EXPECT_EQ(kernel(writeMine).kinds(), Kinds{"missing_wait"});
  }
}

TEST(Waits, AnAmdBarrierDoesNotCompleteStores) {
  std::string fence = "fence syncscope(\"workgroup\") release\n";
  auto run = [](const char* arch, const std::string& before) {
    return Kernel{arch, before + amdBarrier + readFrom(64), 128}.run();
  };
  for (const char* arch : {"gfx942", "gfx1100"}) {
    EXPECT_EQ(kindsOf(run(arch, fence + writeMine).findings), Kinds{"missing_wait"});
    sim::Result fenced = run(arch, writeMine + fence), bare = run(arch, writeMine);
    EXPECT_EQ(fenced.findings.size() + fenced.notes.size(), 0);
    EXPECT_EQ(kindsOf(bare.findings), Kinds{});
    EXPECT_THAT(bare.notes, testing::ElementsAre(HasSubstr("release fence")));
  }
  EXPECT_EQ(kindsOf(run("gfx908", fence + writeMine).findings), Kinds{});
}

TEST(Races, AreFoundAmongMoreThan64Subgroups) {
  Kernel kernel{.arch = "ats", .threads = 1024, .declarations = "declare void @_Z7barrierj(i32)"};
  kernel.body = writeMine + "call void @_Z7barrierj(i32 1)\n" + readFrom(512);
  EXPECT_EQ(kernel.results(), tabulate(1024, [](uint32_t t) { return t ^ 512; }));
  kernel.body = writeMine + readFrom(512);
  EXPECT_EQ(kernel.kinds(), Kinds{"race"});
}

TEST(Bounds, AreCheckedBeforeTheHostIsTouched) {
  Kernel kernel{"gfx942", "%p = getelementptr i32, ptr addrspace(1) %dst, i32 964\n"
                          "store i32 1, ptr addrspace(1) %p"};
  EXPECT_THAT(
      onlyMessage(kernel, sim::FindingKind::OutOfBounds),
      HasSubstr(
          "lanes 60-63: write of 4 bytes at offset 4096 of argument 1, which has 4096 bytes"));
  auto outside = [](const char* body) {
    return onlyMessage({"sm_80", body}, sim::FindingKind::OutOfBounds);
  };
  EXPECT_THAT(outside("%p = getelementptr i32, ptr addrspace(1) %src, i32 -1\n%v = load i32, ptr "
                      "addrspace(1) %p"),
              HasSubstr("lane 0: read of 4 bytes at offset -4 of argument 0"));
  EXPECT_THAT(outside("store i8 1, ptr addrspace(1) null"), HasSubstr("belongs to no argument"));
  EXPECT_THAT(outside("%p = getelementptr i32, ptr addrspace(3) %mine, i32 1000\nstore i32 1, ptr "
                      "addrspace(3) %p"),
              HasSubstr("lanes 24-31: write of 4 bytes at shared address 4096 lies outside"));
}

TEST(Bounds, ABufferResourceMasksWordByWord) {
  auto loadWith = [](int size) {
    Kernel kernel{"gfx942", fmt::format(R"(
      %b = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 0, i64 {}, i32 0)
      %o = mul i32 %tid, 128
      %v = call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %b, i32 %o, i32 0, i32 0)
      %r = call i32 @llvm.vector.reduce.add(<2 x i32> %v)
      store i32 %r, ptr addrspace(1) %dst)",
                                        size)};
    std::ranges::fill(kernel.in, 1);
    return kernel;
  };
  EXPECT_EQ(loadWith(262).results(), tabulate(64, [](uint32_t t) { return t < 2 ? 2 : t == 2; }));
  EXPECT_THAT(loadWith(0).results(), testing::Each(0));
  EXPECT_EQ(loadWith(8192).kinds(), Kinds{"out_of_bounds"});
}

TEST(Alignment, IsWhatTheAccessPromises) {
  for (std::string_view space : {"(1) %out", "(3) @smem"}) {
    auto kinds = [&](int alignment) {
      return Kernel{"sm_80",
                    fmt::format("%p = getelementptr i8, ptr addrspace{}, i32 8\n"
                                "store <4 x i32> zeroinitializer, ptr addrspace{} %p, align {}",
                                space, space.substr(0, 3), alignment)}
          .kinds();
    };
    EXPECT_EQ(kinds(8), Kinds{});
    EXPECT_EQ(kinds(16), Kinds{"misaligned"});
  }
}

TEST(Uninitialized, IsFoundToTheByteAndInEveryWorkgroup) {
  EXPECT_THAT(onlyMessage({"sm_80", "store i24 0, ptr addrspace(3) %mine, align 4\n" + readFrom(0)},
                          sim::FindingKind::Uninitialized),
              HasSubstr("nothing has written"));
  Kernel kernel{"sm_80",
                "%first = icmp eq i32 %group, 0\nbr i1 %first, label %set, label %use\nset:\n" +
                    writeMine + "br label %use\nuse:\n" + readFrom(0),
                32, 40};
  EXPECT_THAT(onlyMessage(kernel, sim::FindingKind::Uninitialized),
              HasSubstr("workgroup (1, 0, 0)"));
  EXPECT_EQ(kernel.run().findings[0].occurrences, 39);
}

TEST(Deadlocks, ABarrierThatNotAllReach) {
  auto message = [](int reaching) {
    return onlyMessage({"sm_80",
                        fmt::format("%c = icmp ult i32 %tid, {}\nbr i1 %c, label %b, label %end\n"
                                    "b:\n{}br label %end\nend:",
                                    reaching, nvidiaBarrier),
                        96},
                       sim::FindingKind::Deadlock);
  };
  EXPECT_THAT(message(32), HasSubstr("a barrier that not all reach; subgroups 1, 2 ended"));
  EXPECT_THAT(message(90),
              HasSubstr("subgroup 2, lanes 0-25: a barrier is reached without lanes 26-31"));
}

TEST(Deadlocks, ALoopThatNeverEnds) {
  auto loop = [](const std::string& step) {
    return Kernel{
        "sm_80",
        "br label %loop\nloop:\n%i = phi i32 [0, %entry], [%next, %loop]\n" + step +
            "\n%again = icmp ne i32 %next, -1\nbr i1 %again, label %loop, label %end\nend:",
        32, 1000};
  };
  using enum sim::FindingKind;
  EXPECT_THAT(onlyMessage(loop("%next = and i32 %i, 7"), Deadlock), HasSubstr("never ends"));
  EXPECT_LT(loop("%next = and i32 %i, 7").run().workgroups, 1000);

  Kernel spin = loop("%next = load volatile i32, ptr addrspace(1) %in");
  sim::Launch launch = spin.launch();
  launch.maxLoopIterations = 1000;
  EXPECT_EQ(kindsOf(sim::Simulator(spin.text(), *findTarget("sm_80").arch).launch(launch).findings),
            Kinds{"deadlock"});

  Kernel runaway = loop("%p = getelementptr i32, ptr addrspace(1) %in, i32 %i\n"
                        "%v = load i32, ptr addrspace(1) %p\n%next = add i32 %i, 2");
  EXPECT_EQ(runaway.kinds(), (Kinds{"deadlock", "out_of_bounds"}));
}

TEST(Counters, BankConflictsFollowTheChip) {
  auto conflicts = [](const char* arch, int stride, int words) {
    sim::Counters total = Kernel{arch, fmt::format(R"(
      %o = mul i32 %tid, {0}
      %p = getelementptr i8, ptr addrspace(3) @smem, i32 %o
      store <{1} x i32> zeroinitializer, ptr addrspace(3) %p
      %v = load <{1} x i32>, ptr addrspace(3) %p)",
                                                   stride, words)}
                              .run()
                              .total;
    EXPECT_EQ(total.sharedAccesses, 2);
    return std::pair(total.writeConflictCycles, total.readConflictCycles);
  };
  using Cycles = std::pair<int64_t, int64_t>;
  EXPECT_EQ(conflicts("sm_80", 4, 1), Cycles(0, 0));
  EXPECT_EQ(conflicts("sm_80", 0, 1), Cycles(0, 0));
  EXPECT_EQ(conflicts("sm_80", 128, 1), Cycles(31, 31));
  EXPECT_EQ(conflicts("sm_80", 128, 4), Cycles(28, 28));
  EXPECT_EQ(conflicts("gfx942", 8, 1), Cycles(2, 2));
  EXPECT_EQ(conflicts("gfx950", 8, 1), Cycles(2, 0)); // it reads from 64 banks
}

TEST(Counters, SectorsAndBytesAreKeptByLine) {
  Kernel kernel{"sm_80",
                "%dense = load i32, ptr addrspace(1) %src\n"
                "%same = load i16, ptr addrspace(1) %in\n"
                "%p = getelementptr [16 x i32], ptr addrspace(1) %in, i32 %tid\n"
                "%sparse = load i32, ptr addrspace(1) %p\n" +
                    nvidiaBarrier,
                64, 3};
  sim::Result result = kernel.run();
  auto at = [&](const char* part) { return result.lines.at(kernel.lineWith(part)); };
  auto traffic = [](int64_t sectors, int64_t bytes) {
    return sim::Counters{
        .globalAccesses = 6, .globalSectors = 6 * sectors, .globalBytes = 6 * bytes};
  };
  EXPECT_EQ(at("%dense"), traffic(4, 128));
  EXPECT_EQ(at("%same"), traffic(1, 2));
  EXPECT_EQ(at("%sparse"), traffic(32, 128));
  EXPECT_EQ(at("barrier"), sim::Counters{.barriers = 6});
  EXPECT_EQ(result.lines.size(), 4);
  EXPECT_EQ(result.total.globalSectors, 6 * 37);
}

} // namespace
} // namespace gs::test
