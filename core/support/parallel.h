#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace gs {

/// Calls `body(i)` for each i in [0, count) on all cores. The first exception ends the work and is
/// thrown here. A call from within a body runs on its caller's thread.
template <typename Body>
void parallelFor(int64_t count, const Body& body);

/// The same for `body(first, count)` over pieces of [0, total).
template <typename Body>
void parallelForRanges(int64_t total, int64_t piece, const Body& body) {
  parallelFor((total + piece - 1) / piece,
              [&](int64_t i) { body(i * piece, std::min(piece, total - i * piece)); });
}

namespace detail {
inline thread_local bool inParallelFor = false;
} // namespace detail

template <typename Body>
void parallelFor(int64_t count, const Body& body) {
  std::atomic<int64_t> next = 0;
  std::exception_ptr failure;
  std::once_flag failed;
  auto work = [&] {
    bool wasInside = std::exchange(detail::inParallelFor, true);
    try {
      for (int64_t i = next++; i < count; i = next++)
        body(i);
    } catch (...) {
      next = count;
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
    detail::inParallelFor = wasInside;
  };
  {
    int64_t cores = detail::inParallelFor ? 1 : std::thread::hardware_concurrency();
    std::vector<std::jthread> helpers;
    for (int64_t i = 1; i < std::min(cores, count); ++i)
      helpers.emplace_back(work);
    work();
  }
  if (failure)
    std::rethrow_exception(failure);
}

} // namespace gs
