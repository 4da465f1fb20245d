#pragma once

#include "harness/paths.h"
#include "support/files.h"
#include "support/shell.h"

#include <gmock/gmock.h>

#include <map>
#include <optional>

#include <sys/wait.h>

namespace gs::test {

struct Finished {
  int status = 0;
  std::string output, errors;
};

/// A test on a machine whose only GPU libraries are those of tests/runtime/stand_in.
class StandInTest : public testing::Test {
protected:
  void SetUp() override {
    set("GEMMSCOPE_RUN", programPath("gemmscope-run"));
    set("STAND_IN_LOG", folder / "log");
    for (const char* variable :
         {"GEMMSCOPE_HIP_LIBRARY", "GEMMSCOPE_CUDA_LIBRARY", "GEMMSCOPE_BLAS_LIBRARY"})
      set(variable, folder / "missing.so");
  }

  void TearDown() override {
    for (const auto& [name, value] : before)
      value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
  }

  /// Sets an environment variable until the end of the test.
  void set(const std::string& name, const std::string& value) {
    const char* old = std::getenv(name.c_str());
    before.try_emplace(name, old ? std::optional<std::string>(old) : std::nullopt);
    setenv(name.c_str(), value.c_str(), 1);
  }

  static std::string library(const std::string& name) {
    return programPath("../tests/stand_in_" + name + ".so").lexically_normal();
  }

  /// `driver` is cuda, rocm5 or rocm6; `gpus` is ARCH=NAME,...
  void install(const std::string& driver, const std::string& gpus) {
    set(driver == "cuda" ? "GEMMSCOPE_CUDA_LIBRARY" : "GEMMSCOPE_HIP_LIBRARY", library(driver));
    set("STAND_IN_GPUS", gpus);
  }

  void installBlas() {
    set("GEMMSCOPE_BLAS_LIBRARY", library("blas"));
    set("STAND_IN_MIB", "136");
  }

  std::string driverLog() const { return readFile(folder / "log"); }

  /// Runs a program in `folder`.
  Finished execute(const std::vector<std::string>& command) const {
    const std::string line = shellCommand(std::vector<std::string>{"cd", folder.path()}) + " && " +
                             shellCommand(command) + " >.output 2>.errors";
    const int status = std::system(line.c_str()); // NOLINT(bugprone-command-processor)
    return {WEXITSTATUS(status), readFile(folder / ".output"), readFile(folder / ".errors")};
  }

  TemporaryFolder folder;
  std::map<std::string, std::optional<std::string>> before; ///< the variables that were set
};

} // namespace gs::test
