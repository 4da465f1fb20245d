#pragma once

#include "runtime/child_process.h"
#include "runtime/outcome.h"
#include "runtime/package.h"
#include "support/error.h"

namespace gs {

/// `hip:0`, `cuda:1`, `ssh://user@host:port/cuda:0`; without the GPU, any GPU of that machine.
struct DeviceName {
  std::string machine; ///< `ssh://host`, or empty for this one
  std::string gpu;

  /// Throws Error (BadInput), showing the forms.
  static DeviceName parse(std::string_view text);
};

/// The caller's side of gemmscope-run. It starts the child when it is first needed and again after
/// an error, since a fault spoils a driver's whole process. Each request throws Error.
class Runner {
public:
  static constexpr std::chrono::seconds defaultTimeout{30};

  struct Options {
    bool timed = true;
    bool withResult = false; ///< bring Outcome::result back
  };

  /// `timeout` limits each step, such as one launch, and not a whole request.
  explicit Runner(DeviceName device, std::chrono::milliseconds timeout = defaultTimeout);

  GpuList list(const std::stop_token& stop = {});
  /// The named GPU, or the machine's first.
  Gpu find(const std::stop_token& stop = {});
  /// Runs the package's bundle that suits the GPU best.
  Outcome run(Package package, Options options, const std::stop_token& stop = {});
  /// In GB/s, reads and writes together.
  double copyBandwidth(const std::stop_token& stop = {});

private:
  Package ask(std::string_view request, Package message, const std::stop_token& stop);
  Package exchange(const Package& message, const std::stop_token& stop);
  Error explainEnd();
  Gpu located(Gpu gpu) const;

  DeviceName device;
  std::chrono::milliseconds timeout;
  std::optional<ChildProcess> child;
  std::string step; ///< the child's last; empty until it has answered
};

} // namespace gs
