#pragma once

#include "runtime/package.h"

namespace gs {

/// Throws Error (BadInput) unless `folder` is new, empty, or an export that nobody has changed.
void requireReplaceable(const std::filesystem::path& folder);

/// Writes the files and the manifest beside `folder`, then puts them in its place at once.
void writeFolder(Package package, const std::filesystem::path& folder);

} // namespace gs
