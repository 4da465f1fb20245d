#pragma once

#include "plan/problem.h"
#include "support/error.h"

#include <memory>

namespace gs {

/// The user's input, in any format that gemmscope reads.
struct Source {
  std::string name; ///< a file name, for messages and locations
  std::string text;
};

/// One GEMM or convolution of a program.
struct Op {
  std::string function;
  std::string name; ///< its named location, else the op's own name
  Place place;      ///< in the source
  int64_t calls = 1;
  Problem problem;
};

/// Something in the source that was not taken as an op, or that was read in a way worth knowing.
struct Remark {
  Place place;
  std::string text;
};

/// What a source holds. Immutable, and safe to share between threads.
class Program {
public:
  /// Throws Error (BadInput) with the place.
  static std::shared_ptr<const Program> read(Source source, const std::stop_token& stop = {});

  Source source;
  std::vector<Op> ops;
  std::vector<Remark> skipped;
  std::vector<Remark> notes;
};

} // namespace gs
