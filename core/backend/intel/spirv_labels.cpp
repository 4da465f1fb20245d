#include "backend/intel/spirv_labels.h"

#include <mlir/Dialect/SPIRV/IR/SPIRVEnums.h>

#include <cstring>
#include <set>

namespace gs::intel {

bool hasDistinctLabels(std::string_view binary) {
  using enum mlir::spirv::Opcode;
  constexpr size_t boundWord = 3, headerWords = 5;
  std::vector<uint32_t> words(binary.size() / sizeof(uint32_t));
  std::memcpy(words.data(), binary.data(), words.size() * sizeof(uint32_t));

  std::set<uint32_t> labels, others;
  bool pastAnnotations = false;
  for (size_t at = headerWords, length = 0; at < words.size(); at += length) {
    auto opcode = static_cast<mlir::spirv::Opcode>(words[at] & 0xFFFF);
    length = std::max(1U, words[at] >> 16);
    bool isType = opcode >= OpTypeVoid && opcode <= OpTypeForwardPointer;
    pastAnnotations |= isType;
    // A result is an instruction's first operand, or its second after a type.
    if (opcode == OpLabel) {
      if (words[at + 1] >= words[boundWord] || !labels.insert(words[at + 1]).second)
        return false;
    } else if (isType || opcode == OpExtInstImport || opcode == OpString) {
      others.insert(words[at + 1]);
    } else if (pastAnnotations && length > 2 && (opcode < OpLoopMerge || opcode > OpSwitch)) {
      others.insert(words[at + 2]);
    }
  }
  return std::ranges::none_of(labels, [&](uint32_t label) { return others.contains(label); });
}

} // namespace gs::intel
