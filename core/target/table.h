#pragma once

#include "target/target.h"

namespace gs {

/// The contents of one file of resources/targets.
struct VendorTable {
  std::vector<Architecture> architectures;
  std::vector<Device> devices;
  std::vector<std::string> brandWords; ///< may accompany a product's name: "AMD Instinct MI300X"
};

/// Throws, naming the line, if a key is missing, unknown or malformed.
VendorTable parseVendorTable(std::string_view toml);

/// The text of each file of resources/targets.
std::span<const std::string_view> embeddedVendorTables();

} // namespace gs
