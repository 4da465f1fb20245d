#pragma once

#include "import/imported_op.h"

#include <memory>

namespace gs {

/// Reads a log piece by piece, in memory that depends only on its distinct problems.
class LogReader {
public:
  explicit LogReader(std::stop_token stop = {});
  ~LogReader();

  /// The next bytes, which may end within a line. Throws past the limit on distinct problems.
  void add(std::string_view bytes);
  /// Throws if no line was one of a tool's.
  Contents finish();

private:
  class State;
  std::unique_ptr<State> state;
};

} // namespace gs
