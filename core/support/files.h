#pragma once

#include <filesystem>
#include <string>

namespace gs {

/// All of a file's bytes. Throws Error (BadInput), naming the file and the cause.
std::string readFile(const std::filesystem::path& path);
/// Creates or replaces a file. Throws Error (BadInput), naming the file and the cause.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// A new private folder, removed with its contents at the end of the scope.
class TemporaryFolder {
public:
  explicit TemporaryFolder(
      const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return folder; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return folder / name; }

private:
  std::filesystem::path folder;
};

} // namespace gs
