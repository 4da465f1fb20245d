#include "command.h"

#include <fmt/format.h>

namespace gs::cli {

std::vector<CommandEntry>& commands() {
  static std::vector<CommandEntry> entries;
  return entries;
}

ExitStatus statusFor(Error::Kind kind) {
  return kind == Error::Kind::BadInput      ? BadInput
         : kind == Error::Kind::Unavailable ? Unavailable
                                            : CheckFailed;
}

void printNotes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes)
    fmt::print(stderr, "note: {}\n", note);
}

void printJson(nlohmann::ordered_json object) {
  nlohmann::ordered_json whole = {{"schema", 1}};
  for (auto& [key, value] : object.items())
    whole[key] = std::move(value);
  fmt::print("{}\n", whole.dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace gs::cli
