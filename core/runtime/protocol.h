#pragma once

#include "runtime/outcome.h"
#include "runtime/package.h"

#include <functional>

namespace gs {

// gemmscope-run --serve answers each request on its standard input with any number of {step}
// messages and then one answer or {error}. The same bytes travel through a pipe or through ssh.

/// A stream of bytes. Both functions throw where they cannot go on.
struct Channel {
  std::function<void(std::string_view)> write;
  std::function<void(std::span<char>)> read; ///< fills all of the span
};

void send(const Channel& channel, const Package& message);
/// Skips whatever precedes the message, such as the greeting of a login script.
Package receive(const Channel& channel);

Package packGpus(const GpuList& list);
GpuList unpackGpus(const Package& message);
Package packOutcome(const Outcome& outcome, bool withResult);
Outcome unpackOutcome(const Package& message);

} // namespace gs
