#pragma once

#include <string>
#include <vector>

namespace gs {

using TextRows = std::vector<std::vector<std::string>>;

/// Lines up the cells for a terminal, two spaces apart. `alignment` has an `r` for each column that
/// is flush right. A row may be short, and its last cell then runs on without widening its column.
std::string formatColumns(const TextRows& rows, std::string_view alignment = {},
                          std::string_view indent = {});

} // namespace gs
