#include "sim/engine/arguments.h"

#include "support/error.h"

#include <algorithm>
#include <bit>

namespace gs::sim {
namespace {

/// The rules of cuTensorMapEncodeTiled.
void checkTensorMap(const TensorMap& map, size_t index) {
  auto require = [&](bool holds, std::string_view rule) {
    if (!holds)
      badInput("argument {} is not a valid tensor map: {}", index, rule);
  };
  size_t rank = map.shape.size();
  require(rank >= 1 && rank <= 5 && map.box.size() == rank && map.strideBytes.size() == rank - 1,
          "it needs 1 to 5 dimensions, a box of as many and one stride fewer");
  require(std::has_single_bit<unsigned>(map.elementBytes) && map.elementBytes <= 8,
          "elements have 1, 2, 4 or 8 bytes");
  require(std::ranges::all_of(map.shape, [](int64_t n) { return n >= 1 && n <= 1LL << 32; }),
          "sizes run from 1 to 2^32");
  require(std::ranges::all_of(map.box, [](int64_t n) { return n >= 1 && n <= 256; }),
          "the box's sizes run from 1 to 256");
  require(std::ranges::all_of(map.strideBytes,
                              [](int64_t n) { return n >= 0 && n < 1LL << 40 && n % 16 == 0; }),
          "strides are multiples of 16 bytes, below 2^40");
  int64_t rowBytes = map.box[0] * map.elementBytes;
  require(rowBytes % 16 == 0, "a row of the box is a multiple of 16 bytes");
  int swizzle = map.swizzleBytes;
  require(swizzle == 0 || swizzle == 32 || swizzle == 64 || swizzle == 128,
          "the swizzle spans 0, 32, 64 or 128 bytes");
  require(swizzle == 0 || rowBytes <= swizzle, "a row of the box is no longer than the swizzle");
}

} // namespace

Arguments::Arguments(const Program& program, const Launch& launch) {
  if (launch.arguments.size() != program.parameters.size())
    badInput("{} takes {} arguments, not {}", program.name, program.parameters.size(),
             launch.arguments.size());
  if (launch.arguments.size() > windowCount - firstArgumentWindow)
    badInput("the simulator takes at most {} arguments", windowCount - firstArgumentWindow);

  for (size_t i = 0; i < launch.arguments.size(); ++i) {
    const Argument& argument = launch.arguments[i];
    const Parameter& parameter = program.parameters[i];
    const auto* scalar = std::get_if<Scalar>(&argument);
    if (parameter.isPointer && scalar)
      badInput("argument {} of {} is a pointer, but a scalar was given", i, program.name);
    if (!parameter.isPointer && (!scalar || scalar->width != parameter.bits))
      badInput("argument {} of {} is a scalar of {} bits, but {} was given", i, program.name,
               parameter.bits, scalar ? fmt::format("one of {}", scalar->width) : "a pointer");

    uint64_t window = firstArgumentWindow + i, value = windowBase(window);
    if (const auto* bytes = std::get_if<Bytes>(&argument)) {
      buffers[window] = *bytes;
    } else if (const auto* map = std::get_if<TensorMap>(&argument)) {
      checkTensorMap(*map, i);
      tensorMaps[window] = map;
    } else {
      value = scalar ? scalar->bits & ~uint64_t{0} >> (64 - scalar->width) : 0;
    }
    words.push_back(value);
    words.push_back(value >> 32);
  }
}

} // namespace gs::sim
