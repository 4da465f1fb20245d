#pragma once

#include "sim/engine/access.h"
#include "sim/ops/arithmetic.h"
#include "sim/ops/memory.h"

// What loads, stores, atomics and collective accesses are made of.
namespace gs::sim {

constexpr int maxWords = maxAccessBytes / 4;

/// Each lane's bytes of one access, side by side.
struct LaneData {
  std::byte* of(int lane) { return reinterpret_cast<std::byte*>(words[lane]); }

  alignas(32) uint32_t words[maxLanes][maxWords];
};

using Words = uint32_t __attribute__((vector_size(16), aligned(4)));

/// Transposes 4 x 4 words.
GS_INLINE void transpose(Words (&v)[4]) {
  Words a = __builtin_shufflevector(v[0], v[1], 0, 4, 1, 5);
  Words b = __builtin_shufflevector(v[0], v[1], 2, 6, 3, 7);
  Words c = __builtin_shufflevector(v[2], v[3], 0, 4, 1, 5);
  Words d = __builtin_shufflevector(v[2], v[3], 2, 6, 3, 7);
  v[0] = __builtin_shufflevector(a, c, 0, 1, 4, 5);
  v[1] = __builtin_shufflevector(a, c, 2, 3, 6, 7);
  v[2] = __builtin_shufflevector(b, d, 0, 1, 4, 5);
  v[3] = __builtin_shufflevector(b, d, 2, 3, 6, 7);
}

/// Fills the op's outputs. Reads `maxAccessBytes` at `sourceOf(lane)` whatever `bytes` is.
template <typename Source>
GS_INLINE void toRows(Subgroup& s, int bytes, Source sourceOf) {
  uint32_t spare[maxLanes], *rows[maxWords];
  for (int word = 0; word < maxWords; ++word)
    rows[word] = word < s.op->outputs ? s.out(word) : spare;
  const uint32_t kept = bytes < 4 ? (1U << 8 * bytes) - 1 : ~0U;
  for (int lane = 0, lanes = s.lanes; lane < lanes; lane += 4) {
    Words block[4];
    for (int i = 0; i < 4; ++i)
      std::memcpy(&block[i], sourceOf(lane + i), sizeof(Words));
    transpose(block);
    block[0] &= kept;
    for (int word = 0; word < maxWords; ++word)
      std::memcpy(rows[word] + lane, &block[word], sizeof(Words));
  }
}

inline void fromRows(Subgroup& s, int firstInput, int bytes, LaneData& data) {
  const uint32_t* rows[maxWords];
  for (int word = 0; word < maxWords; ++word)
    rows[word] = s.in(firstInput + std::min(word, (bytes - 1) / 4));
  for (int lane = 0, lanes = s.lanes; lane < lanes; lane += 4) {
    Words block[4];
    for (int word = 0; word < maxWords; ++word)
      std::memcpy(&block[word], rows[word] + lane, sizeof(Words));
    transpose(block);
    std::memcpy(data.of(lane), block, sizeof block);
  }
}

/// One access of the several that a value may take. An op's inputs begin with its pointer.
struct Piece {
  int offset = 0;
  int bytes = 0;
  int alignment = 1;
  int validGranule = 1; ///< the hardware masks this many bytes together

  static constexpr int globalInputs = 3;

  GlobalAccess global(Subgroup& s, Direction direction) const {
    GlobalAccess access;
    access.bytes = bytes;
    access.alignment = alignment;
    access.direction = direction;
    access.lanes = s.active;
    const uint32_t *low = s.in(0), *high = s.in(1), *valid = s.in(2);
    const uint32_t skipped = offset, wanted = bytes, whole = -validGranule;
    for (int lane = 0, lanes = s.lanes; lane < lanes; ++lane) {
      access.addresses[lane] = (low[lane] | uint64_t{high[lane]} << 32) + skipped;
      uint32_t rest = valid[lane] - std::min(valid[lane], skipped);
      access.sizes[lane] = rest >= wanted ? wanted : rest & whole;
    }
    locate(s, access);
    return access;
  }

  SharedAccess shared(Subgroup& s, Event::Kind kind, const LaneData* data = nullptr) const {
    return {s.in(0),   s.active,         bytes,
            alignment, eventOf(s, kind), reinterpret_cast<const std::byte*>(data)};
  }
};

inline std::vector<Value> inputsOf(Builder& b, const Pointer& pointer, const Piece& piece,
                                   std::initializer_list<Value> more = {}) {
  std::vector<Value> inputs;
  if (pointer.space != Pointer::Space::Shared)
    inputs = {pointer.address.as(i64), pointer.validBytes.value_or(constant(i32, ~0U)).as(i32)};
  else if (piece.offset)
    inputs = {arithmetic(b, "add", pointer.address.as(i32), piece.offset)};
  else
    inputs = {pointer.address.as(i32)};
  inputs.insert(inputs.end(), more);
  return inputs;
}

/// Runs `access` once for the lanes whose generic pointer is shared and once for the others.
template <typename Access>
Value inEitherSpace(Builder& b, const Pointer& pointer, Access access) {
  std::optional<Value> outer = b.predicate;
  Value isShared = compare(b, "eq", pointer.address.slice(4, i32),
                           constant(i32, windowBase(sharedWindow) >> 32));
  b.predicate = arithmetic(b, "and", {outer.value_or(constant(i1, 1)), isShared});
  Value shared = access(Pointer{Pointer::Space::Shared, pointer.address});
  b.predicate = arithmetic(b, "xor", {outer.value_or(constant(i1, 1)), *b.predicate});
  Value global = access(Pointer{Pointer::Space::Global, pointer.address});
  b.predicate = outer;
  return select(b, isShared, shared, global);
}

} // namespace gs::sim
