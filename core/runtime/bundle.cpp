#include "runtime/bundle.h"

#include <cstring>

namespace gs {
namespace {

constexpr size_t periodElements = 16381;

std::string_view storageOf(const Tensor& tensor) {
  return {reinterpret_cast<const char*>(tensor.bytes().data()), tensor.bytes().size()};
}

} // namespace

void makeRepeating(const Tensor& tensor) {
  fillWithPattern(tensor, storageOf(tensor).substr(0, periodElements * bytesOf(tensor.type())));
}

std::string_view patternOf(const Tensor& tensor) {
  const std::string_view all = storageOf(tensor);
  for (size_t elements : {size_t{1}, periodElements}) {
    const size_t period = elements * bytesOf(tensor.type());
    if (period < all.size() && all.starts_with(all.substr(period)))
      return all.substr(0, period);
  }
  return all;
}

void fillWithPattern(const Tensor& tensor, std::string_view pattern) {
  const std::span<std::byte> bytes = tensor.bytes();
  tensor.prepareToFill();
  size_t filled = std::min(pattern.size(), bytes.size());
  std::memmove(bytes.data(), pattern.data(), filled);
  for (; filled > 0 && filled < bytes.size(); filled *= 2)
    std::memcpy(&bytes[filled], bytes.data(), std::min(filled, bytes.size() - filled));
}

} // namespace gs
