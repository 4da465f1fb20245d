#pragma once

#include <filesystem>

namespace gs::test {

/// A file of the checkout.
std::filesystem::path sourcePath(const std::filesystem::path& relative);

/// A file of the reference material that may lie beside the checkout, in `../shared`.
std::filesystem::path sharedPath(const std::filesystem::path& relative);

/// One of the built programs, such as "gemmscope".
std::filesystem::path programPath(const std::filesystem::path& name);

} // namespace gs::test

#define GS_SKIP_WITHOUT_SHARED()                                                                   \
  if (!std::filesystem::exists(gs::test::sharedPath("reference")))                                 \
  GTEST_SKIP() << "no reference material in ../shared"
