#pragma once

#include "command.h"

#include "support/error.h"
#include "support/text.h"

#include <chrono>

namespace gs::cli {

/// `--sizes` and `--timeout`, as the commands that launch kernels have them.
class GpuOptions {
public:
  std::vector<Option> options() {
    return {{"--sizes", &sizesText, "Values for the dynamic sizes that are open", "N[,N...]"},
            {"--timeout", &seconds, "Give up on a step on a GPU after this long", "SECONDS"}};
  }

  std::vector<int64_t> sizes() const {
    std::vector<int64_t> all;
    if (!sizesText)
      return all;
    for (std::string_view field : split(*sizesText, ",x")) {
      std::optional<int64_t> size = parseInteger(field);
      if (!size)
        badInput("--sizes takes whole numbers, as in 300,64, not '{}'", *sizesText);
      all.push_back(*size);
    }
    return all;
  }

  std::optional<std::chrono::seconds> timeout() const {
    constexpr int64_t oneDay = 24 * 3600;
    if (!seconds)
      return std::nullopt;
    if (*seconds < 1 || *seconds > oneDay)
      badInput("--timeout must be from 1 to {} seconds", oneDay);
    return std::chrono::seconds(*seconds);
  }

private:
  std::optional<std::string> sizesText;
  std::optional<int64_t> seconds;
};

} // namespace gs::cli
