#include "driver/export_templates.h"

namespace gs::templates {
namespace {

constexpr char launchHeaderText[] = {
#embed "../../resources/export/gemmscope_launch.h"
};
constexpr char kernelHeaderText[] = {
#embed "../../resources/export/kernel.h.in"
};
constexpr char exampleText[] = {
#embed "../../resources/export/example.c.in"
};
constexpr char cmakeListsText[] = {
#embed "../../resources/export/CMakeLists.txt.in"
};
constexpr char readmeText[] = {
#embed "../../resources/export/README.md.in"
};
constexpr char pythonModuleText[] = {
#embed "../../resources/export/module.py"
};

} // namespace

const std::string_view launchHeader(launchHeaderText, sizeof launchHeaderText);
const std::string_view kernelHeader(kernelHeaderText, sizeof kernelHeaderText);
const std::string_view example(exampleText, sizeof exampleText);
const std::string_view cmakeLists(cmakeListsText, sizeof cmakeListsText);
const std::string_view readme(readmeText, sizeof readmeText);
const std::string_view pythonModule(pythonModuleText, sizeof pythonModuleText);

} // namespace gs::templates
