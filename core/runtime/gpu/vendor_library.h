#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gs {

enum class GpuApi { Hip, Cuda };

/// An address on the device, or a handle. Both APIs pass either as one 64-bit word.
using DevicePointer = uint64_t;
using Handle = void*;

/// A library of HIP or CUDA, loaded at run time and never unloaded. The two APIs mirror each other,
/// so a function is declared once, with both of its names.
class VendorLibrary {
public:
  struct Search {
    std::string label;              ///< for messages
    const char* variable;           ///< names a file to load instead
    std::vector<std::string> files; ///< tried on the loader's path, then in `folder`
    std::string folder;
  };

  /// A function that returns a status. Calling it throws unless the status is 0.
  template <typename... Args>
  class Function {
  public:
    Function(const VendorLibrary* library, const char* hipName, const char* cudaName)
        : library(*library), name(library->api == GpuApi::Hip ? hipName : cudaName),
          pointer(reinterpret_cast<int (*)(Args...)>(library->require(name))) {}

    int status(Args... args) const { return pointer(args...); }
    void operator()(Args... args) const {
      if (int code = pointer(args...))
        library.fail(name, code);
    }

  private:
    const VendorLibrary& library;
    const char* name;
    int (*pointer)(Args...);
  };

  /// Throws Error (Unavailable) if no file loads.
  VendorLibrary(GpuApi api, const Search& search);
  VendorLibrary(const VendorLibrary&) = delete;
  VendorLibrary& operator=(const VendorLibrary&) = delete;
  virtual ~VendorLibrary() = default;

  const GpuApi api;
  const std::string label;

protected:
  /// For a function that only this library's API has.
  template <typename... Args>
  void call(const char* name, Args... args) const {
    Function<Args...>(this, name, name)(args...);
  }
  /// Null if the library lacks it.
  void* find(const char* name) const;
  [[noreturn]] virtual void fail(const char* function, int status) const = 0;

private:
  void* require(const char* name) const;

  void* library = nullptr;
};

/// The folder of ROCm's or the CUDA toolkit's libraries.
std::string toolkitLibraries(GpuApi api);

/// Releases a resource of a vendor's library at the end of its scope.
class Cleanup {
public:
  Cleanup() = default;
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;
  ~Cleanup() {
    for (; !steps.empty(); steps.pop_back())
      steps.back()();
  }

  /// A failure to release is ignored: after a fault, every call fails.
  template <typename Resource>
  Resource add(const VendorLibrary::Function<Resource>& release, Resource resource) {
    steps.emplace_back([&release, resource] { release.status(resource); });
    return resource;
  }

private:
  std::vector<std::function<void()>> steps;
};

} // namespace gs
