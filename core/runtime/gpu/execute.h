#pragma once

#include "runtime/gpu/blas.h"
#include "runtime/gpu/timer.h"

namespace gs {

/// How well code for `arch` suits a GPU: 0 if it cannot run there, else the higher the better.
int suitability(const Gpu& gpu, std::string_view arch);

struct Execution {
  const GpuDriver& driver; ///< with `gpu` selected
  Gpu gpu;
  std::function<const Blas&()> blas; ///< may throw
  Announce announce;
  bool timed = true;
};

/// Runs a bundle's trial once and checks it, then times it if nothing was wrong. Throws Error.
Outcome execute(const Bundle& bundle, const Execution& execution);

} // namespace gs
