#include "runtime/gpu/vendor_library.h"

#include "support/error.h"

#include <dlfcn.h>

namespace gs {

VendorLibrary::VendorLibrary(GpuApi api, const Search& search) : api(api), label(search.label) {
  std::vector<std::string> files = search.files;
  for (const std::string& file : search.files)
    files.push_back(search.folder + "/" + file);
  if (const char* chosen = std::getenv(search.variable))
    files = {chosen};
  std::string cause;
  for (const std::string& file : files) {
    library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library)
      return;
    // A file that exists but does not load says more than one that is missing.
    const std::string error = dlerror();
    if (cause.empty() || !error.starts_with(file + ": cannot open"))
      cause = error;
  }
  throw Error(Error::Kind::Unavailable, fmt::format("{} is not installed ({})", label, cause));
}

void* VendorLibrary::find(const char* name) const {
  return dlsym(library, name);
}

void* VendorLibrary::require(const char* name) const {
  void* symbol = find(name);
  if (!symbol)
    throw Error(Error::Kind::Unavailable, fmt::format("{} is too old: it lacks {}", label, name));
  return symbol;
}

std::string toolkitLibraries(GpuApi api) {
  const bool hip = api == GpuApi::Hip;
  const char* root = std::getenv(hip ? "ROCM_PATH" : "CUDA_PATH");
  return std::string(root  ? root
                     : hip ? "/opt/rocm"
                           : "/usr/local/cuda") +
         (hip ? "/lib" : "/lib64");
}

} // namespace gs
