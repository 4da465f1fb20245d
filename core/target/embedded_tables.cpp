#include "target/table.h"

namespace gs {

std::span<const std::string_view> embeddedVendorTables() {
  static constexpr auto amd = std::to_array<char>({
#embed "../../resources/targets/amd.toml"
  });
  static constexpr auto nvidia = std::to_array<char>({
#embed "../../resources/targets/nvidia.toml"
  });
  static constexpr auto intel = std::to_array<char>({
#embed "../../resources/targets/intel.toml"
  });
  static constexpr std::array<std::string_view, 3> tables{
      {{amd.data(), amd.size()}, {nvidia.data(), nvidia.size()}, {intel.data(), intel.size()}}};
  return tables;
}

} // namespace gs
