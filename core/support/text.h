#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gs {

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);

/// The trimmed fields between any of the `separators`; empty fields are kept.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The whole of `text` as a decimal number.
std::optional<int64_t> parseInteger(std::string_view text);

/// Up to three of `names` that are a few edits from `wanted`, nearest first.
std::vector<std::string> nearNames(std::string_view wanted, std::span<const std::string> names);

/// "512 B", "32 KiB", "1.5 MiB".
std::string formatBytes(int64_t bytes);

} // namespace gs
