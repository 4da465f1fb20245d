#include "support/columns.h"

#include <fmt/format.h>

namespace gs {

std::string formatColumns(const TextRows& rows, std::string_view alignment,
                          std::string_view indent) {
  auto flushRight = [&](size_t column) {
    return column < alignment.size() && alignment[column] == 'r';
  };
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : rows)
    widths.resize(std::max(widths.size(), row.size()));
  for (const std::vector<std::string>& row : rows)
    for (size_t column = 0; column < row.size(); ++column)
      if (column + 1 < row.size() || row.size() == widths.size()) {
        size_t letters =
            std::ranges::count_if(row[column], [](char byte) { return (byte & 0xc0) != 0x80; });
        widths[column] = std::max(widths[column], letters);
      }

  std::string text;
  for (const std::vector<std::string>& row : rows) {
    std::string line(indent);
    for (size_t column = 0; column < row.size(); ++column)
      line += flushRight(column) ? fmt::format("{:>{}}  ", row[column], widths[column])
                                 : fmt::format("{:<{}}  ", row[column], widths[column]);
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

} // namespace gs
