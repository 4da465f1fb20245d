#pragma once

#include "document/workspace.h"

namespace gs::ui {

/// A source of resources/examples, and how it is best looked at.
struct Example {
  const char* title;
  const char* file;
  const char* targets;
  const char* tab;
  Stage stage = Stage::Isa;
  std::vector<std::string> assignments;

  Workspace workspace() const;
};

/// The window opens on the first.
std::span<const Example> allExamples();

} // namespace gs::ui
