#include "harness/paths.h"

namespace gs::test {

std::filesystem::path sourcePath(const std::filesystem::path& relative) {
  return GEMMSCOPE_SOURCE_DIR / relative;
}

std::filesystem::path sharedPath(const std::filesystem::path& relative) {
  return sourcePath("../shared") / relative;
}

std::filesystem::path programPath(const std::filesystem::path& name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../bin" / name;
}

} // namespace gs::test
