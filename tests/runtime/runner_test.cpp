#include "sample_bundle.h"

#include "support/text.h"

#include <set>
#include <thread>

namespace gs::test {
namespace {

using namespace std::chrono_literals;
using namespace testing;
using enum Error::Kind;

class Running : public StandInTest {
protected:
  static Outcome run(const Bundle& bundle, const char* device = "cuda:0") {
    return Runner(DeviceName::parse(device)).run(packageOf({bundle}), {.withResult = true});
  }
  Outcome runOnA100(const std::string& kernel) {
    install("cuda", "sm_80=A100");
    return run(sampleBundle("sm_80", kernel));
  }
};

TEST(DeviceNames, AreReadAsPeopleTypeThem) {
  EXPECT_EQ(DeviceName::parse(" CUDA:01 ").gpu, "cuda:1");
  DeviceName remote = DeviceName::parse("ssh://me@box.example:2222/hip:3");
  EXPECT_EQ(remote.machine, "ssh://me@box.example:2222");
  EXPECT_EQ(remote.gpu, "hip:3");
  EXPECT_EQ(DeviceName::parse("ssh://box/").gpu, "");
  for (const char* text :
       {"cuda", "hip:-1", "cuda:0:1", "gpu:0", "ssh://", "ssh:///cuda:0", "ssh://-v/cuda:0",
        "ssh://a b/cuda:0", "ssh://a;b/hip:0", "ssh://box/sim"})
    EXPECT_THAT([&] { DeviceName::parse(text); }, throwsError(BadInput, "hip:N")) << text;
}

TEST_F(Running, EveryDriverTakesTheSameLaunch) {
  for (auto [driver, gpus, arch, device] :
       {std::tuple{"cuda", "sm_80=A100,sm_90=H100", "sm_90a", "cuda:1"},
        {"rocm5", "gfx908=MI100,gfx90a:sramecc+:xnack-=MI210", "gfx90a", "hip:1"},
        {"rocm6", "gfx908=MI100,gfx942:sramecc+:xnack-=MI300X", "gfx942", "hip:1"}}) {
    SCOPED_TRACE(driver);
    install(driver, gpus);
    writeFile(folder / "log", "");
    const Bundle bundle = sampleBundle(arch);
    const Outcome outcome = run(bundle, device);
    EXPECT_TRUE(outcome.correct());
    EXPECT_EQ(outcome.comparison->checked, 35);
    EXPECT_EQ(outcome.gpu.device, device);
    EXPECT_NEAR(outcome.result.at(34), bundle.trial->expected.values.at(34), 1e-5);
    EXPECT_THAT(driverLog(),
                StartsWith(fmt::format(
                    "load binary for {} on 1\n"
                    "launch --name product --grid 6,2,1 --block 256 --shared 65536 on stream 0\n",
                    arch)));
  }
}

TEST_F(Running, ListsTheGpusAndWhyADriverHasNone) {
  install("rocm6", "gfx1201=AMD Radeon RX 9070,gfx1103=AMD Radeon 780M");
  const GpuList list = Runner({}).list();
  ASSERT_EQ(list.gpus.size(), 2);
  EXPECT_EQ(
      toJson(list.gpus[1]).dump(),
      R"({"device":"hip:1","name":"AMD Radeon 780M","arch":"gfx1103","memory_bytes":8388608})");
  EXPECT_THAT(list.notes, ElementsAre(HasSubstr("the CUDA driver is not installed")));
}

TEST_F(Running, TimesWithEventsOverRotatingBuffers) {
  const Timing timing = *runOnA100("product").timing;
  EXPECT_NEAR(timing.medianUs, 10, 1e-3);
  EXPECT_NEAR(timing.highUs, timing.lowUs, 1e-3);
  const std::string log = driverLog();
  std::set<std::string_view> addresses;
  int launches = 0;
  for (std::string_view line : split(log, "\n"))
    if (line.starts_with("timed")) {
      addresses.insert(line);
      ++launches;
    }
  EXPECT_GT(launches, (timing.samples + 1) * (timing.launchesPerSample + 1)) << "no warm-up";
  EXPECT_GT(addresses.size(), 4);
  EXPECT_EQ(timing.rotatedBytes, addresses.size() * (15 + 21 + 35) * 4);
  EXPECT_NEAR(Runner({}).copyBandwidth(), 1000, 1);
}

TEST_F(Running, RacesTheLibraryOnTheSameProblem) {
  installBlas();
  for (auto [driver, arch, name] :
       {std::tuple{"rocm6", "gfx942", "hipBLASLt"}, {"cuda", "sm_80", "cuBLASLt"}}) {
    install(driver, arch + std::string("=GPU"));
    Bundle bundle = sampleBundle(arch);
    const char* device = arch[0] == 's' ? "cuda:0" : "hip:0";
    Outcome outcome = run(bundle, device);
    EXPECT_THAT(outcome.notes, IsEmpty());
    EXPECT_THAT(describeTiming(*outcome.timing, outcome.library),
                HasSubstr(name + std::string(" 12.5 us, so 1.25 times")));

    bundle.blas->b = {1, true, 0, 3};
    EXPECT_THAT(run(bundle, device).notes, ElementsAre(HasSubstr("outside the tolerance")));
    bundle.blas->activation = BlasProblem::Activation::Gelu;
    outcome = run(bundle, device);
    EXPECT_TRUE(outcome.timing && !outcome.library);
    EXPECT_THAT(outcome.notes, ElementsAre(HasSubstr("has no kernel")));
  }
}

TEST_F(Running, FindsWrongAndUnwrittenValues) {
  const Outcome outcome = runOnA100("skip_last_row");
  EXPECT_EQ(outcome.comparison->unwritten, 7);
  EXPECT_TRUE(std::isnan(outcome.comparison->worst.front().actual));
  EXPECT_FALSE(outcome.timing);
  EXPECT_FALSE(runOnA100("wrong_when_warm").correct());
}

TEST_F(Running, FindsStrayWrites) {
  EXPECT_THAT(runOnA100("overrun").strayWrites,
              ElementsAre("4 bytes were written past the end of c"));
  EXPECT_THAT(runOnA100("underrun").strayWrites, ElementsAre(HasSubstr("before the start of c")));
  EXPECT_THAT(runOnA100("write_input").strayWrites, ElementsAre("the input b was written"));

  Bundle padded = sampleBundle("sm_80");
  padded.launch.buffers[2].strides[0] = 8;
  padded.trial->buffers[2] = Tensor(padded.launch.buffers[2], padded.trial->symbolValues);
  EXPECT_THAT(run(padded).strayWrites, ElementsAre(HasSubstr("gaps between the elements of c")));
}

TEST_F(Running, ClearsBuffersBeforeEachRunOfAPlan) {
  EXPECT_FALSE(runOnA100("accumulate").correct());
  Bundle bundle = sampleBundle("sm_80", "accumulate");
  bundle.launch.cleared = {2};
  EXPECT_TRUE(run(bundle).correct());
}

TEST_F(Running, PicksTheBundleThatSuitsTheChip) {
  const Package package = packageOf({sampleBundle("sm_75"), sampleBundle("sm_80"),
                                     sampleBundle("sm_90a"), sampleBundle("gfx942")});
  for (auto [chip, loaded] : {std::pair{"sm_90", "binary for sm_90a"},
                              {"sm_80", "binary for sm_80"},
                              {"sm_120", "PTX for sm_80"}}) {
    install("cuda", chip + std::string("=GPU"));
    writeFile(folder / "log", "");
    EXPECT_TRUE(Runner({}).run(package, {.timed = false}).correct());
    EXPECT_THAT(driverLog(), HasSubstr(loaded));
  }
  Bundle refused = sampleBundle("sm_120");
  refused.binary = "too new";
  EXPECT_THAT(run(refused).notes, Contains(HasSubstr("compiled the PTX instead")));
}

TEST_F(Running, SaysWhatIsMissing) {
  auto running = [](const char* arch, const char* device) {
    return [=] { run(sampleBundle(arch), device); };
  };
  EXPECT_THAT(running("sm_80", "cuda:0"), throwsError(Unavailable, "CUDA driver is not installed"));
  install("rocm5", "");
  EXPECT_THAT(running("gfx942", "hip:0"), throwsError(Unavailable, "installed but sees no GPU"));
  install("cuda", "sm_80=A100");
  EXPECT_THAT(running("sm_80", "cuda:1"), throwsError(Unavailable, "the last GPU is cuda:0"));
  EXPECT_THAT(running("sm_90a", "cuda:0"),
              throwsError(BadInput, "for sm_90a, but cuda:0 is a sm_80"));
  set("STAND_IN_MIB", "0");
  EXPECT_THAT(running("sm_80", "cuda:0"), throwsError(Unavailable, "GPU is out of memory"));
  set("GEMMSCOPE_CUDA_LIBRARY", library("blas"));
  EXPECT_THAT(running("sm_80", "cuda:0"), throwsError(Unavailable, "lacks cuModuleLoadData"));
  set("GEMMSCOPE_RUN", folder / "nothing");
  EXPECT_THAT(running("sm_80", "cuda:0"), throwsError(Unavailable, "cannot start"));
}

TEST_F(Running, GoesOnAfterAFaultACrashOrAHang) {
  install("cuda", "sm_80=A100");
  Runner runner({}, 1s);
  for (auto [kernel, message] :
       {std::pair{"fault",
                  "while running the kernel, cuStreamSynchronize failed: an illegal memory"},
        {"crash", "Memory access fault by GPU"},
        {"hang", "timed out after 1 s while running the kernel"}}) {
    EXPECT_THAT([&] { runner.run(packageOf({sampleBundle("sm_80", kernel)}), {}); },
                throwsError(Internal, message));
    EXPECT_TRUE(runner.run(packageOf({sampleBundle("sm_80")}), {.timed = false}).correct());
  }
}

TEST_F(Running, StopsWhileADriverIsStuck) {
  install("cuda", "sm_80=A100");
  set("STAND_IN_STUCK", "1");
  std::stop_source source;
  std::jthread stopper([&] {
    std::this_thread::sleep_for(50ms);
    source.request_stop();
  });
  EXPECT_THAT([&] { Runner({}, 1h).list(source.get_token()); }, throwsError(Cancelled, ""));
}

} // namespace
} // namespace gs::test
