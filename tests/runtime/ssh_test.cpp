#include "sample_bundle.h"

#include <thread>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace gs::test {
namespace {

using namespace std::chrono_literals;
using namespace testing;
namespace fs = std::filesystem;

constexpr const char* sshd = "/usr/sbin/sshd";

/// A port of the loopback interface that is this test's until the object goes.
struct ReservedPort {
  ReservedPort() {
    const int yes = 1;
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(descriptor, reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(descriptor, reinterpret_cast<sockaddr*>(&address), &size);
    number = ntohs(address.sin_port);
  }
  ~ReservedPort() { close(descriptor); }

  int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  int number = 0;
};

/// A real sshd on loopback, with keys of its own, whose logins see a stand-in H100.
class OverSsh : public StandInTest {
protected:
  void SetUp() override {
    StandInTest::SetUp();
    if (!fs::exists(sshd))
      GTEST_SKIP() << "needs openssh-server";
    // As root, sshd needs the empty folder that its service would make.
    if (geteuid() == 0)
      fs::create_directories("/run/sshd");
    for (const char* key : {"host_key", "user_key"})
      ASSERT_EQ(execute({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key}).status, 0);
    writeFile(folder / "sshd_config",
              fmt::format(R"(ListenAddress 127.0.0.1:{1}
HostKey {0}/host_key
AuthorizedKeysFile {0}/user_key.pub
PidFile {0}/pid
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
KexAlgorithms curve25519-sha256
SetEnv HOME={0} "STAND_IN_GPUS=sm_90=H100" GEMMSCOPE_CUDA_LIBRARY={2} GEMMSCOPE_HIP_LIBRARY={0}/none GEMMSCOPE_BLAS_LIBRARY={0}/none
)",
                          folder.path().string(), port.number, library("cuda")));
    writeFile(folder / "ssh_config", fmt::format(R"(HostName 127.0.0.1
Port {1}
IdentityFile {0}/user_key
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile {0}/known_hosts
HostKeyAlias box
)",
                                                 folder.path().string(), port.number));
    writeFile(folder / "known_hosts", "box " + readFile(folder / "host_key.pub"));
    writeFile(folder / ".bashrc", "echo a login script that talks\n");
    fs::create_symlink(programPath("gemmscope-run"), folder / "gemmscope-run");
    set("GEMMSCOPE_SSH_CONFIG", folder / "ssh_config");
    server.emplace(std::vector<std::string>{sshd, "-D", "-e", "-f", folder / "sshd_config"}, 1s);
    ASSERT_TRUE(eventually([&] { return fs::exists(folder / "pid"); }));
  }

  static bool eventually(const std::function<bool()>& holds) {
    for (int attempt = 0; attempt < 2000 && !holds(); ++attempt)
      std::this_thread::sleep_for(10ms);
    return holds();
  }

  ReservedPort port;
  std::optional<ChildProcess> server;
  const DeviceName box = DeviceName::parse("ssh://box/cuda:0");
};

TEST_F(OverSsh, ListsRunsAndBringsTheResultBack) {
  Runner runner(box);
  EXPECT_EQ(runner.list().gpus.at(0).device, "ssh://box/cuda:0");
  const Bundle bundle = sampleBundle("sm_90a");
  const Outcome outcome = runner.run(packageOf({bundle}), {.withResult = true});
  EXPECT_TRUE(outcome.correct() && outcome.timing);
  EXPECT_NEAR(outcome.result.at(9), bundle.trial->expected.values.at(9), 1e-5);
}

TEST_F(OverSsh, AHungKernelIsNotLeftRunning) {
  // The runner holds a lock for as long as it lives.
  fs::remove(folder / "gemmscope-run");
  writeFile(folder / "gemmscope-run",
            fmt::format("#!/bin/sh\nexec flock --no-fork \"$HOME/lock\" '{}' \"$@\"\n",
                        programPath("gemmscope-run").string()));
  fs::permissions(folder / "gemmscope-run", fs::perms::owner_all);
  auto isRunning = [&] { return execute({"flock", "--nonblock", "lock", "true"}).status != 0; };
  Runner runner(box);
  runner.list();
  EXPECT_TRUE(isRunning());
  std::stop_source source;
  std::jthread stopper([&] {
    std::this_thread::sleep_for(300ms);
    source.request_stop();
  });
  EXPECT_THAT(
      [&] { runner.run(packageOf({sampleBundle("sm_90a", "hang")}), {}, source.get_token()); },
      throwsError(Error::Kind::Cancelled, ""));
  EXPECT_TRUE(eventually(std::not_fn(isRunning)));
}

TEST_F(OverSsh, SaysWhatIsWrongWithTheLogin) {
  auto listing = [&] { Runner(box).list(); };
  fs::remove(folder / "gemmscope-run");
  EXPECT_THAT(listing, throwsError(Error::Kind::Unavailable, "ssh://box has no gemmscope-run"));
  writeFile(folder / "user_key.pub", "");
  EXPECT_THAT(listing, throwsError(Error::Kind::Unavailable, "Permission denied"));
}

} // namespace
} // namespace gs::test
