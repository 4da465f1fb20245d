#pragma once

#include <initializer_list>

#include <sys/resource.h>

/// Of this process and the assemblers that it ran, so that other work on the machine does not
/// count.
inline double cpuMilliseconds() {
  double total = 0;
  for (int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (timeval time : {usage.ru_utime, usage.ru_stime})
      total += 1e3 * time.tv_sec + 1e-3 * time.tv_usec;
  }
  return total;
}
