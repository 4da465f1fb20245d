#pragma once

#include <string_view>

namespace gs::intel {

/// Whether each block of a SPIR-V module has an id within the bound that nothing else has.
bool hasDistinctLabels(std::string_view binary);

} // namespace gs::intel
