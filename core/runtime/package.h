#pragma once

#include "runtime/bundle.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <map>

namespace gs {

/// A JSON object with the files that it names: an exported folder, or a message between the runner
/// and its caller.
struct Package {
  nlohmann::ordered_json json = nlohmann::ordered_json::object();
  std::map<std::string, std::string> files; ///< by relative path
};

constexpr std::string_view manifestName = "manifest.json";
constexpr int manifestSchema = 1;

/// Adds a bundle to a manifest, and returns its entry of `targets`.
nlohmann::ordered_json& addBundle(Package& package, const Bundle& bundle);

/// The architecture of each bundle of a manifest, in order.
std::vector<std::string> architecturesOf(const Package& package);

/// Throws Error (BadInput) if the manifest or a file is damaged.
Bundle takeBundle(const Package& package, size_t index);

/// The manifest of an exported folder. Throws Error (BadInput).
nlohmann::ordered_json loadManifest(const std::filesystem::path& folder);
/// The same, with the files that a run needs.
Package loadPackage(const std::filesystem::path& folder);

} // namespace gs
