#pragma once

#include "harness/mutation.h"
#include "support/error.h"

namespace gs::test {

/// A kernel of a few lines. Its body sees the i32s %tid and %group, the buffers %in and %out,
/// their words at %tid as %src and %dst, and 4 KiB of shared memory, @smem, with %mine at %tid.
struct Kernel {
  std::string arch;
  std::string body;
  int threads = 0; ///< one subgroup if 0
  int workgroups = 1;
  std::string attributes;   ///< of the function
  std::string declarations; ///< follow the function
  std::vector<uint32_t> in = std::vector<uint32_t>(1024);
  std::vector<uint32_t> out = std::vector<uint32_t>(1024);

  std::string text() const;
  sim::Launch launch();
  sim::Result run();
  Kinds kinds() { return kindsOf(run().findings); }
  /// Each thread's word of %out, after a run without findings.
  std::vector<uint32_t> results();
  /// The message with which loading or launching is refused.
  std::string refusal();
  int lineWith(std::string_view part) const { return linesWith(text(), part).at(0); }
};

/// What the i32 %r is in each lane after `body`.
std::vector<uint32_t> evaluate(const std::string& arch, const std::string& body);

std::vector<uint32_t> tabulate(int count, const std::function<uint32_t(uint32_t)>& function);

} // namespace gs::test
