#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gs {

/// Just past the string literal that opens at `at`.
size_t endOfString(std::string_view text, size_t at);
/// Just past the bracket that closes the one at `at`, or npos. Arrows and strings are passed over.
size_t endOfGroup(std::string_view text, size_t at);
/// The first `wanted` outside brackets and strings, from `at` on, or npos.
size_t findOutsideGroups(std::string_view text, std::string_view wanted, size_t at = 0);
/// The trimmed parts between commas outside brackets.
std::vector<std::string_view> splitOutsideGroups(std::string_view text);
/// What follows the first `key =`, up to the comma, space or bracket that ends it. May be empty.
std::string_view valueOfKey(std::string_view text, std::string_view key);
/// The numbers in `[1, 2, 3]`. Empty unless all are numbers.
std::vector<int64_t> integersIn(std::string_view list);

/// The text without comments and, if asked, without the contents of large constants. Every line
/// keeps its number. Throws if it nests too deeply for the parser or is too long.
std::string condenseMlir(std::string_view text, bool elidesConstants);

/// Throws at the product past limits::ops, judging by spelling alone so that nothing is parsed.
void limitProducts(std::string_view code);

} // namespace gs
