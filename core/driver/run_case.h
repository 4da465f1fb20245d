#pragma once

#include "driver/run.h"
#include "runtime/bundle.h"

namespace gs {

/// The data of a run and its right result, whatever device computes it.
class RunCase {
public:
  /// Settles the sizes and makes the inputs. `adjustRandom` may change each random one before any
  /// value is computed from it. Throws Error.
  RunCase(const Lowering& lowering, const RunOptions& options, const std::stop_token& stop,
          const std::function<void(const Tensor&)>& adjustRandom = {});
  ~RunCase();

  /// The problem's buffers. A result that the kernel does not read is zeros, not yet poison.
  Trial trial;
  std::vector<DynamicSize> sizes;
  std::vector<std::string> notes;

  const Problem& problem() const;
  /// Safe to call from several threads.
  Expected expected(std::vector<int64_t> indices) const;

  /// Compares every element of `actual`.
  Comparison compareAll(const Tensor& actual, const std::function<void(double)>& progress) const;
  /// Compares the elements that each of the `pieces` lists.
  Comparison compare(const Tensor& actual, int64_t pieces,
                     const std::function<std::vector<int64_t>(int64_t)>& indicesOf,
                     const std::function<void(double)>& progress) const;

private:
  class Maker;
  std::unique_ptr<Maker> maker;
  std::stop_token stop;
};

} // namespace gs
