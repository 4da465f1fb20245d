#include "command.h"

#include <fmt/format.h>

namespace gs::cli {

std::vector<CommandEntry>& commands() {
  static std::vector<CommandEntry> entries;
  return entries;
}

void printJson(nlohmann::ordered_json object) {
  nlohmann::ordered_json whole = {{"schema", 1}};
  for (auto& [key, value] : object.items())
    whole[key] = std::move(value);
  fmt::print("{}\n", whole.dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace gs::cli
