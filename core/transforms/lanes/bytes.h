// 8-bit elements are moved and widened a word at a time: LLVM would take them apart one by one.
#pragma once

#include "backend/backend.h"

namespace gs {

/// A byte of an i32.
struct ByteOf {
  mlir::Value word;
  int position = 0;
};
/// These bytes as an i32. The words of a 4x4 transpose share half of their instructions.
mlir::Value joinBytes(Emitter& emit, std::array<ByteOf, 4> bytes);

/// Whether the value is a vector of bytes that fills whole words, which the chip can permute.
bool areWidenedAsWords(const Backend& backend, mlir::Value value);

/// What `widen(word, pair)` gives for the lower and upper two bytes of each word, as words.
mlir::Value widenPairs(Emitter& emit, mlir::Value bytes,
                       llvm::function_ref<mlir::Value(mlir::Value word, int pair)> widen);

/// Each byte in the upper half of 16 bits, as words or, for a single byte, as an i16.
mlir::Value raiseBytes(Emitter& emit, const Backend& backend, mlir::Value bytes);

/// Words of 8-bit integers as f16s, without a conversion instruction.
mlir::Value bytesToHalves(Emitter& emit, mlir::Value bytes, bool isSigned);

} // namespace gs
