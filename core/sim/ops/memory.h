#pragma once

#include "sim/ops/builder.h"

namespace gs::sim {

/// Where an access goes.
struct Pointer {
  enum class Space { Global, Shared, Generic };

  Space space = Space::Global;
  Value address; ///< 32 bits for shared memory, else 64
  /// An i32: how many bytes from the address the hardware lets through. The rest read as zero.
  std::optional<Value> validBytes;
};

/// What a pointer of the IR means, by its address space.
Pointer pointerOf(Builder& b, const Value& pointer);
/// An offset into a buffer resource: base (48 bits), a spare 16, size (32) and flags (32).
Pointer bufferPointer(Builder& b, const Value& resource, const Value& offset,
                      const Value& uncheckedOffset);
/// Adds a signed number of bytes.
Value offsetPointer(Builder& b, const Value& pointer, const Value& offset);
Value castAddressSpace(Builder& b, const Value& pointer, Type to);
/// Reserves memory of which each thread has its own.
Value allocatePrivate(Builder& b, int64_t bytes, int64_t alignment, Type pointer);

/// Wide or poorly aligned values take several accesses, as they do on the chip.
Value load(Builder& b, const Pointer& from, Type type, int alignment);
void store(Builder& b, const Pointer& to, const Value& value, int alignment);

/// By atomicrmw's name, or `cmpxchg` with `expected`. Returns what was there before.
Value atomic(Builder& b, std::string_view operation, const Pointer& at, const Value& operand,
             const std::optional<Value>& expected = std::nullopt);

/// A copy from global to shared memory that bypasses the registers. Sizes are per lane.
struct DirectCopy {
  int bytes = 0;
  int sharedBytes = 0; ///< zeros fill what is not read
  int sourceAlignment = 1;
  int maskGranule = 1; ///< `validBytes` is rounded down to this
  Track track{};       ///< it completes with this track's next group
};
void copyToShared(Builder& b, const Value& sharedAddress, const Pointer& from,
                  const DirectCopy& copy);

/// The lanes read runs of shared memory and receive each other's elements.
Value readCollectively(Builder& b, const CollectiveRead& read, const Value& sharedAddress);
/// The reverse.
void writeCollectively(Builder& b, const CollectiveRead& read, const Value& sharedAddress,
                       const Value& data);

} // namespace gs::sim
