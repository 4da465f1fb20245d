#pragma once

#include <stdexcept>
#include <stop_token>
#include <string>

#include <fmt/format.h>

namespace gs {

/// A position in the user's input, counted from 1; 0 where unknown.
struct Place {
  int line = 0;
  int column = 0;
  bool operator==(const Place&) const = default;
};

/// What the core throws. Never let one unwind through LLVM, which is built without exceptions.
class Error : public std::runtime_error {
public:
  enum class Kind {
    BadInput,    ///< also a refused config
    Unavailable, ///< a device or tool is missing
    Internal,    ///< a fault of gemmscope or LLVM
    Cancelled,
  };

  Error(Kind kind, const std::string& message, Place place = {})
      : std::runtime_error(message), kind(kind), place(place) {}

  Kind kind;
  Place place;
};

template <typename... Args>
[[noreturn]] void badInput(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Kind::BadInput, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
[[noreturn]] void internalError(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Kind::Internal, fmt::format(format, std::forward<Args>(args)...));
}

inline void throwIfStopped(const std::stop_token& stop) {
  if (stop.stop_requested())
    throw Error(Error::Kind::Cancelled, "cancelled");
}

} // namespace gs
