#pragma once

#include "driver/program.h"
#include "harness/paths.h"
#include "harness/tensors.h"

namespace gs::test {

inline std::shared_ptr<const Program> read(std::string text) {
  return Program::read({"input", std::move(text)});
}

inline std::shared_ptr<const Program> readInput(const std::string& name) {
  return Program::readFile(sourcePath("tests/import/inputs/" + name));
}

/// The first op's.
template <typename Spec>
Spec specOf(std::string text) {
  return std::get<Spec>(*read(std::move(text))->ops.at(0).workload);
}

/// "LINE: message" of the error that reading gives.
inline std::string errorOf(std::string text) {
  try {
    read(std::move(text));
  } catch (const Error& error) {
    EXPECT_EQ(error.kind, Error::Kind::BadInput);
    return fmt::format("{}: {}", error.place.line, error.what());
  }
  return "no error";
}

/// "M20 N24 K3 K16"; a dynamic size is its factor and a "?" per symbol.
inline std::string loopsOf(const Problem& problem) {
  std::vector<std::string> loops;
  for (const Loop& loop : problem.loops)
    loops.push_back(fmt::format("{}{}{}", "BMNK"[static_cast<int>(loop.role)], loop.size.factor,
                                std::string(loop.size.symbols.size(), '?')));
  return fmt::to_string(fmt::join(loops, " "));
}

} // namespace gs::test
