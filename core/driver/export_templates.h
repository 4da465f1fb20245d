#pragma once

#include <string_view>

/// The files of resources/export.
namespace gs::templates {

extern const std::string_view launchHeader, kernelHeader, example, cmakeLists, readme, pythonModule;

} // namespace gs::templates
