#include "driver/export_folder.h"

#include "support/error.h"
#include "support/files.h"

#include <llvm/Support/xxhash.h>

#include <cstdio>
#include <fcntl.h>

namespace gs {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr const char* digestsKey = "digests";

std::string digestOf(std::string_view bytes) {
  return fmt::format("{:016x}", llvm::xxh3_64bits(llvm::StringRef(bytes)));
}

std::string textOf(const Json& manifest) {
  return manifest.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// The digest of each file as an earlier export wrote it; empty if the folder holds no export.
Json digestsOfExport(const fs::path& folder) {
  try {
    Json manifest = loadManifest(folder);
    Json digests = manifest.value(digestsKey, Json::object());
    manifest.erase(digestsKey);
    if (digests.value(manifestName, "") != digestOf(textOf(manifest)))
      return Json::object();
    digests[manifestName] = digestOf(readFile(folder / manifestName));
    return digests;
  } catch (const std::exception&) {
    return Json::object();
  }
}

fs::path resolved(const fs::path& folder) {
  const fs::path path = fs::weakly_canonical(fs::absolute(folder));
  return path.has_filename() ? path : path.parent_path();
}

/// Turns a failure of the file system into an Error.
template <typename Work>
void inFolder(const fs::path& folder, const Work& work) {
  try {
    work();
  } catch (const fs::filesystem_error& error) {
    badInput("cannot export to {}: {}", folder.string(), error.code().message());
  }
}

void checkContents(const fs::path& folder) {
  if (!fs::exists(folder))
    return;
  if (!fs::is_directory(folder))
    badInput("{} is a file; an export is a folder", folder.string());
  if (fs::equivalent(folder, fs::current_path()))
    badInput(
        "an export takes its folder's place, so it cannot be the current one; name a new folder");
  const Json digests = digestsOfExport(folder);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().lexically_relative(folder);
    const bool isOurs =
        !entry.is_symlink() &&
        (entry.is_directory() ? std::ranges::any_of(digests.get_ref<const Json::object_t&>(),
                                                    [&](const auto& file) {
                                                      return file.first.starts_with(name + "/");
                                                    })
                              : digests.contains(name) && entry.is_regular_file() &&
                                    digests[name] == Json(digestOf(readFile(entry))));
    if (!isOurs)
      badInput("{} holds {}, which {}; nothing was written. Export to a new or empty folder",
               folder.string(), name,
               digests.contains(name) ? "has changed since it was exported"
                                      : "is not from an export");
  }
}

/// Leaves whatever `target` held in the folder above `staged`.
void replace(const fs::path& staged, const fs::path& target) {
  if (!fs::exists(target))
    return fs::rename(staged, target);
  fs::permissions(staged, fs::status(target).permissions());
  if (renameat2(AT_FDCWD, staged.c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) == 0)
    return;
  // Network file systems cannot exchange.
  fs::rename(target, staged.parent_path() / "earlier");
  fs::rename(staged, target);
}

} // namespace

void requireReplaceable(const fs::path& folder) {
  if (folder.empty())
    badInput("the export needs a folder's name");
  inFolder(folder, [&] { checkContents(folder); });
}

void writeFolder(Package package, const fs::path& folder) {
  Json digests = {{manifestName, digestOf(textOf(package.json))}};
  for (const auto& [name, bytes] : package.files)
    digests[name] = digestOf(bytes);
  package.json[digestsKey] = digests;
  package.files[std::string(manifestName)] = textOf(package.json);

  inFolder(folder, [&] {
    const fs::path target = resolved(folder);
    fs::create_directories(target.parent_path());
    const TemporaryFolder beside(target.parent_path());
    const fs::path staged = beside / "export";
    for (const auto& [name, bytes] : package.files) {
      fs::create_directories((staged / name).parent_path());
      writeFile(staged / name, bytes);
    }
    checkContents(target);
    replace(staged, target);
  });
}

} // namespace gs
