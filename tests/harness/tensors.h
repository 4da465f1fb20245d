#pragma once

#include "support/error.h"
#include "support/tensor.h"

#include <gmock/gmock.h>

namespace gs::test {

inline Tensor tensorOf(ElementType type, Shape shape, const std::vector<double>& values) {
  Tensor tensor(type, std::move(shape));
  for (size_t i = 0; i < values.size(); ++i)
    tensor.set(static_cast<int64_t>(i), values[i]);
  return tensor;
}

inline std::vector<double> valuesOf(const Tensor& tensor) {
  std::vector<double> values;
  for (int64_t i = 0; i < tensor.count(); ++i)
    values.push_back(tensor.at(i));
  return values;
}

/// Matches a function that throws an Error whose message holds `text`.
inline auto failsWith(const std::string& text) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

} // namespace gs::test
