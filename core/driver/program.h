#pragma once

#include "import/imported_op.h"

#include <memory>

namespace gs {

/// The user's input, in any format that gemmscope reads.
struct Source {
  std::string name; ///< a file name, for messages and locations
  std::string text;
};

/// A GEMM (see parseGemm) or convolution as linalg. Throws Error (BadInput).
Source sourceOf(const Workload& workload);

/// What a source holds. Immutable, and safe to share between threads.
class Program {
public:
  enum class Format { Mlir, Triton, Log };

  /// Throws Error (BadInput) with the place.
  static std::shared_ptr<const Program> read(Source source, const std::stop_token& stop = {});
  /// From a file, or from standard input for "-". A log is streamed, and its text is not kept.
  static std::shared_ptr<const Program> readFile(const std::string& path,
                                                 const std::stop_token& stop = {});

  Source source;
  Format format = Format::Mlir;
  std::vector<Op> ops; ///< in the source's order
  std::vector<Remark> skipped;
  std::vector<Remark> notes;
  int64_t otherLines = 0; ///< lines of a log that describe no GEMM or convolution
};

} // namespace gs
