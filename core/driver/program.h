#pragma once

#include "import/imported_op.h"
#include "import/text/input_format.h"

#include <map>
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
class Program : public Contents {
public:
  /// Throws Error (BadInput) with the place.
  static std::shared_ptr<const Program> read(Source source, const std::stop_token& stop = {});
  /// From a file, or from standard input for "-". A long log is streamed, and its text not kept.
  static std::shared_ptr<const Program> readFile(const std::string& path,
                                                 const std::stop_token& stop = {});

  /// The same, with each op's recorded config as its settings. Throws if no op has one.
  std::shared_ptr<const Program> withRecordedConfigs() const;

  /// What to plan an op with: the user's settings, then a tuned config or what the source asks for.
  Settings settingsFor(int op, const Target& target, const Settings& user) const;

  Source source;
  InputFormat format = InputFormat::Mlir;
  std::map<std::pair<int, const Device*>, Config> tuned; ///< by op; only where asked for
};

} // namespace gs
