#include "transforms/lanes/bytes.h"

using namespace mlir;

namespace gs {
namespace {

/// Picks from the eight bytes of two words. In this form it is one instruction on most chips.
Value permute(Emitter& emit, Value low, Value high, std::array<int64_t, 4> picks) {
  Type bytes = vectorOf(emit.getI8Type(), 4);
  return emit.bitcast(
      emit.make<LLVM::ShuffleVectorOp>(emit.bitcast(low, bytes), emit.bitcast(high, bytes),
                                       SmallVector<int32_t>(picks.begin(), picks.end())),
      emit.getI32Type());
}

SmallVector<Value> wordsIn(Emitter& emit, Value value) {
  Value words = emit.bitcast(value, wordsOf(emit.getContext(), bitsIn(value.getType())));
  if (!isa<VectorType>(words.getType()))
    return {words};
  return llvm::map_to_vector(llvm::seq(elementCount(words.getType())), [&](int64_t i) -> Value {
    return emit.make<vector::ExtractOp>(words, i);
  });
}

} // namespace

Value joinBytes(Emitter& emit, std::array<ByteOf, 4> bytes) {
  auto other = llvm::find_if(bytes, [&](ByteOf byte) { return byte.word != bytes[0].word; });
  Value low = bytes[0].word, high = other == bytes.end() ? low : other->word;
  std::array<int64_t, 4> picks{};
  if (llvm::all_of(bytes, [&](ByteOf byte) { return byte.word == low || byte.word == high; })) {
    for (auto [pick, byte] : llvm::zip(picks, bytes))
      pick = byte.position + (byte.word == low ? 0 : 4);
    return permute(emit, low, high, picks);
  }
  // Two bytes come with their neighbours, which another word will want.
  std::array<Value, 2> halves;
  for (int half : {0, 1}) {
    auto [first, second] = std::pair(bytes[2 * half], bytes[2 * half + 1]);
    int isOdd = first.position & 1, a = first.position ^ isOdd, b = 4 + (second.position ^ isOdd);
    halves[half] = permute(emit, first.word, second.word, {a, b, a ^ 1, b ^ 1});
    picks[2 * half] = 4 * half + 2 * isOdd;
    picks[2 * half + 1] = picks[2 * half] + 1;
  }
  return permute(emit, halves[0], halves[1], picks);
}

bool areWidenedAsWords(const Backend& backend, Value value) {
  return backend.permutesBytes() && getElementTypeOrSelf(value).isInteger(8) &&
         elementCount(value.getType()) % 4 == 0;
}

Value widenPairs(Emitter& emit, Value bytes, function_ref<Value(Value, int)> widen) {
  SmallVector<Value> widened;
  for (Value word : wordsIn(emit, bytes))
    for (int pair : {0, 1})
      widened.append(wordsIn(emit, widen(word, pair)));
  return emit.make<vector::FromElementsOp>(vectorOf(emit.getI32Type(), widened.size()), widened);
}

Value raiseBytes(Emitter& emit, const Backend& backend, Value bytes) {
  if (areWidenedAsWords(backend, bytes))
    return widenPairs(emit, bytes, [&](Value word, int pair) {
      return permute(emit, word, emit.i32(0), {4, 2 * pair, 4, 2 * pair + 1});
    });
  Type shorts = vectorOf(emit.getI16Type(), elementCount(bytes.getType()));
  return emit.bitcast(
      emit.make<arith::ShLIOp>(emit.make<arith::ExtUIOp>(shorts, bytes), emit.integer(shorts, 8)),
      wordsOf(emit.getContext(), bitsIn(shorts)));
}

Value bytesToHalves(Emitter& emit, Value bytes, bool isSigned) {
  // Below the upper byte of the half 1024, whose last place is 1, a byte counts as itself.
  constexpr int base = 1024, upperByteOfBase = 0x64, signs = static_cast<int>(0x80808080);
  Value raised = widenPairs(emit, bytes, [&](Value word, int pair) {
    if (isSigned)
      word = emit.make<arith::XOrIOp>(word, emit.i32(signs));
    return permute(emit, word, emit.i32(upperByteOfBase), {2 * pair, 4, 2 * pair + 1, 4});
  });
  Type halves = vectorOf(emit.getF16Type(), elementCount(bytes.getType()));
  // LLVM adds halves in pairs, but subtracts them one by one.
  return emit.make<arith::AddFOp>(emit.bitcast(raised, halves),
                                  emit.real(halves, -base - (isSigned ? 128 : 0)));
}

} // namespace gs
