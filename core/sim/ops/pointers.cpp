#include "sim/engine/workgroup.h"
#include "sim/ops/arithmetic.h"
#include "sim/ops/memory.h"
#include "support/error.h"
#include "support/size.h"

namespace gs::sim {
namespace {

constexpr int globalSpace = 1, sharedSpace = 3, privateSpace = 5, clusterSpace = 7;
constexpr int resourceBits = 128, fatPointerBits = 160;

bool isShared(Type pointer) {
  return pointer.addressSpace == sharedSpace ||
         (pointer.addressSpace == clusterSpace && pointer.bits != fatPointerBits);
}

Value inWindow(uint64_t window, const Value& offset) {
  return concatenate({offset.as(i32), constant(i32, windowBase(window) >> 32)}).as(i64);
}

} // namespace

Pointer pointerOf(Builder& b, const Value& pointer) {
  if (isShared(pointer.type))
    return {Pointer::Space::Shared, pointer.as(i32)};
  if (pointer.type.bits == fatPointerBits)
    return bufferPointer(b, pointer, pointer.slice(resourceBits / 8, i32), constant(i32, 0));
  if (pointer.type.addressSpace == privateSpace)
    return {Pointer::Space::Global, inWindow(privateWindow, pointer)};
  if (pointer.type.bits != 64)
    badInput("the simulator has no address space {}", pointer.type.addressSpace);
  return {pointer.type.addressSpace == globalSpace ? Pointer::Space::Global
                                                   : Pointer::Space::Generic,
          pointer.as(i64)};
}

Pointer bufferPointer(Builder& b, const Value& resource, const Value& offset,
                      const Value& uncheckedOffset) {
  auto address = [](uint64_t base, uint32_t checked, uint32_t unchecked) -> uint64_t {
    return (base & ((uint64_t{1} << 48) - 1)) + checked + unchecked;
  };
  auto rest = [](uint32_t size, uint32_t at) -> uint32_t { return at < size ? size - at : 0; };
  return {Pointer::Space::Global, b.map(i64, address, resource.as(i64), offset, uncheckedOffset),
          b.map(i32, rest, resource.slice(8, i32), offset)};
}

Value offsetPointer(Builder& b, const Value& pointer, const Value& offset) {
  if (offset.known() == 0)
    return pointer;
  if (pointer.type.bits == fatPointerBits)
    return concatenate({pointer.as(integerType(resourceBits)),
                        offsetPointer(b, pointer.slice(resourceBits / 8, i32), offset)})
        .as(pointer.type);
  return arithmetic(b, "add", {pointer, resize(b, offset, pointer.type, true)});
}

Value castAddressSpace(Builder& b, const Value& pointer, Type to) {
  return vectorOf(to, [&](int i) {
    Value from = pointer.element(i);
    if (isShared(to))
      return from.as(i32);
    if (to.bits != 64)
      return from;
    Pointer meaning = pointerOf(b, from);
    return meaning.space == Pointer::Space::Shared ? inWindow(sharedWindow, from) : meaning.address;
  });
}

Value allocatePrivate(Builder& b, int64_t bytes, int64_t alignment, Type pointer) {
  constexpr int64_t maxPrivateBytes = 1 << 18, frameAlignment = 64;
  int64_t offset = b.program.privateBytes;
  if (bytes > maxPrivateBytes - offset || alignment > frameAlignment)
    badInput("the simulator gives a thread at most {} bytes of private memory, aligned to {}",
             maxPrivateBytes, frameAlignment);
  b.program.privateBytes = roundUp(offset + bytes, frameAlignment);
  Value address = b.emit(i32, {b.preset(Preset::Kind::FlatId)}, [offset](Subgroup& s) {
    for (int lane = 0; lane < s.lanes; ++lane)
      s.out(0)[lane] = s.in(0)[lane] * s.workgroup.program.privateBytes + offset;
  });
  return inWindow(privateWindow, address).as(pointer);
}

} // namespace gs::sim
