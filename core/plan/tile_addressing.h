#pragma once

#include "plan/view.h"
#include "target/target.h"

namespace gs {

/// A view as a tensor map sees it. Dimensions run from the contiguous one; the batch is the third,
/// unless all batches are the same matrix.
struct TileAddressing {
  std::vector<Size> shape;
  std::vector<Size> strideBytes; ///< of every dimension but the first
  int64_t offsetBytes = 0;
};
/// If the copy engine cannot address the view, `why` (when given) receives what is wrong with "it".
std::optional<TileAddressing> tileAddressing(const Architecture& arch, const View& view,
                                             std::string* why = nullptr);

} // namespace gs
