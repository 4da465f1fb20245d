#include "support/files.h"

#include "support/error.h"

#include <cstring>
#include <fstream>

namespace gs {

std::string readFile(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> piece;
  while (file.read(piece.data(), piece.size()) || file.gcount() > 0)
    bytes.append(piece.data(), file.gcount());
  if (!file.eof())
    badInput("cannot read {}: {}", path.string(), std::strerror(errno));
  return bytes;
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  if (!file)
    badInput("cannot write {}: {}", path.string(), std::strerror(errno));
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
  std::string name = parent / ".gemmscope-XXXXXX";
  if (!mkdtemp(name.data()))
    badInput("cannot write in {}: {}", parent.string(), std::strerror(errno));
  folder = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

} // namespace gs
