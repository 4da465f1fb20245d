#pragma once

#include "support/files.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace gs::test {

/// How a program ended.
struct Ended {
  int status = 0; ///< 128 and the signal's number if one killed it
  std::string out, err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};
std::ostream& operator<<(std::ostream& stream, const Ended& ended);

/// Runs the built programs as a user does, in an empty folder of the test's own.
class Cli : public testing::Test {
protected:
  /// `words` are split at spaces; `more` follow them as they are.
  Ended gemmscope(std::string_view words, const std::vector<std::string>& more = {},
                  std::string_view standardInput = {}) const;
  Ended execute(const std::vector<std::string>& command, std::string_view standardInput = {}) const;

  TemporaryFolder folder;
};

} // namespace gs::test
