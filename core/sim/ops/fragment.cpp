#include "sim/ops/fragment.h"

#include <fmt/format.h>

#include <cstring>

namespace gs::sim {
namespace {

using Words = uint32_t __attribute__((vector_size(sizeof(Floats)), aligned(4)));
using Integers = int32_t __attribute__((vector_size(sizeof(Floats))));
using Shorts = uint16_t __attribute__((vector_size(sizeof(Floats) / 2)));
using Halves = _Float16 __attribute__((vector_size(sizeof(Floats) / 2)));

/// Calls `use` with a function that decodes the low bits of some words in place.
template <typename Use>
GS_INLINE void withDecoder(const ElementDecoder& decoder, Use use) {
  switch (decoder.type) {
  case ElementType::F32:
    return use([](Words&) {});
  case ElementType::TF32:
    return use([](Words& words) { words &= 0xffffe000; });
  case ElementType::BF16:
    return use([](Words& words) { words <<= 16; });
  case ElementType::F16:
    return use([](Words& words) GS_INLINE_LAMBDA {
      auto halves = reinterpret_cast<Halves>(__builtin_convertvector(words, Shorts));
      words = reinterpret_cast<Words>(__builtin_convertvector(halves, Floats));
    });
  case ElementType::I8:
  case ElementType::U8:
    return use([sign = decoder.type == ElementType::I8 ? 0x80 : 0](Words& words) GS_INLINE_LAMBDA {
      Integers values = ((reinterpret_cast<Integers>(words) & 0xff) ^ sign) - sign;
      words = reinterpret_cast<Words>(__builtin_convertvector(values, Floats));
    });
  default:
    return use([format = decoder.format](Words& words) GS_INLINE_LAMBDA {
      uint32_t each[simdWidth];
      std::memcpy(each, &words, sizeof each);
#pragma clang loop unroll(disable)
      for (uint32_t& word : each)
        word = std::bit_cast<uint32_t>(format.decode(word));
      std::memcpy(&words, each, sizeof each);
    });
  }
}

GS_HOST_SIMD void decodeOnHost(const ElementDecoder& decoder, const uint32_t* from, int shift,
                               int count, float* to) {
  withDecoder(decoder, [=](auto decode) GS_INLINE_LAMBDA {
    for (int i = 0; i < count; i += simdWidth) {
      Words words;
      std::memcpy(&words, from + i, sizeof words);
      decode(words >>= shift);
      std::memcpy(to + i, &words, sizeof words);
    }
  });
}

GS_HOST_SIMD void gatherOnHost(const Fragment& fragment, Subgroup& s, int first, float* matrix) {
  const int lanes = s.lanes, bits = fragment.decoder.bits, count = fragment.words;
  const bool inRuns = fragment.inRuns;
  const uint16_t* place = fragment.places.data();
  withDecoder(fragment.decoder, [&](auto decode) GS_INLINE_LAMBDA {
    for (int word = 0; word < count; ++word) {
      const uint32_t* row = s.in(first + word);
      for (int shift = 0; shift < 32; shift += bits)
        for (int lane = 0; lane < lanes; lane += simdWidth, place += simdWidth) {
          Words words;
          std::memcpy(&words, row + lane, sizeof words);
          decode(words >>= shift);
          if (inRuns)
            std::memcpy(matrix + *place, &words, sizeof words);
          else
            for (int i = 0; i < simdWidth; ++i)
              matrix[place[i]] = reinterpret_cast<Floats>(words)[i];
        }
    }
  });
}

/// Calls `use(register)(first lane, values)` over the whole fragment.
template <typename Use>
GS_INLINE void forEachRun(const Fragment& fragment, int lanes, const float* matrix, Use use) {
  const bool inRuns = fragment.inRuns;
  const uint16_t* place = fragment.places.data();
  for (int reg = 0, count = fragment.registers; reg < count; ++reg) {
    auto useRun = use(reg);
    for (int lane = 0; lane < lanes; lane += simdWidth, place += simdWidth) {
      Floats values;
      if (inRuns)
        std::memcpy(&values, matrix + *place, sizeof values);
      else
        for (int i = 0; i < simdWidth; ++i)
          values[i] = matrix[place[i]];
      useRun(lane, values);
    }
  }
}

GS_HOST_SIMD void endSumOnHost(const Fragment& fragment, Subgroup& s, int first,
                               const float* matrix, bool saturates) {
  if (fragment.decoder.type == ElementType::F32)
    return forEachRun(fragment, s.lanes, matrix, [&](int reg) {
      return [out = s.out(reg)](int lane, const Floats& sums) {
        std::memcpy(out + lane, &sums, sizeof sums);
      };
    });
  if (fragment.decoder.type != ElementType::I32)
    return forEachRun(fragment, s.lanes, matrix, [&](int reg) {
      return [&fragment, reg, out = s.out(reg / 2)](int lane, const Floats& sums) {
        for (int i = 0; i < simdWidth; ++i) {
          uint32_t half = fragment.decoder.format.encode(sums[i]);
          out[lane + i] = reg % 2 ? out[lane + i] | half << 16 : half;
        }
      };
    });
  forEachRun(fragment, s.lanes, matrix, [&](int reg) {
    return [saturates, in = first < 0 ? nullptr : s.in(first + reg),
            out = s.out(reg)](int lane, const Floats& sums) GS_INLINE_LAMBDA {
      Integers before{}, added = __builtin_convertvector(sums, Integers);
      if (in)
        std::memcpy(&before, in + lane, sizeof before);
      Words after = saturates
                        ? reinterpret_cast<Words>(__builtin_elementwise_add_sat(before, added))
                        : reinterpret_cast<Words>(before) + reinterpret_cast<Words>(added);
      std::memcpy(out + lane, &after, sizeof after);
    };
  });
}

void checkCopies(Subgroup& s, const uint32_t* row, int distance) {
  for (const uint32_t* run = row; run < row + s.lanes; run += 2 * distance) {
    if (std::equal(run, run + distance, run + distance))
      continue;
    int lane = std::mismatch(run, run + distance, run + distance).first - row;
    s.report(FindingKind::Uninitialized, Mask{1} << lane | Mask{1} << (lane + distance), [&] {
      return fmt::format("a matrix instruction needs the same operand in both lanes, but finds "
                         "{:#x} and {:#x}",
                         row[lane], row[lane + distance]);
    });
  }
}

} // namespace

ElementDecoder::ElementDecoder(ElementType type)
    : type(type), bits(8 * bytesOf(type)),
      format(isFloat(type) && bits < 32 ? type : ElementType::F16) {}

void ElementDecoder::decode(const uint32_t* words, int index, int count, void* values) const {
  decodeOnHost(*this, words, index * bits, count, static_cast<float*>(values));
}

Fragment::Fragment(const TileLayout& layout, ElementType type)
    : decoder(type), registers(layout.registerCount()), words(registers * decoder.bits / 32),
      elements(layout.shape.row * layout.shape.col) {
  std::vector<Coord> ofLane;
  for (int lane = 0; lane < layout.unit.laneCount(); ++lane)
    ofLane.push_back(layout.unit.at(0, lane));
  for (int reg = 0; reg < registers; ++reg) {
    Coord first = layout.at(reg);
    for (size_t lane = 0; lane < ofLane.size(); ++lane) {
      Coord at = first ^ ofLane[lane];
      int place = at.row * layout.shape.col + at.col;
      inRuns &= lane % simdWidth == 0 || place == places.back() + 1;
      places.push_back(place);
    }
  }
  for (size_t bit = 0; bit < layout.unit.lanes.size(); ++bit)
    if (layout.unit.lanes[bit] == Coord{})
      copyBits.push_back(1 << bit);
}

void Fragment::gather(Subgroup& s, int first, float* matrix) const {
  for (int distance : copyBits)
    for (int word = 0; word < words; ++word)
      checkCopies(s, s.in(first + word), distance);
  gatherOnHost(*this, s, first, matrix);
}

void Fragment::gather(Subgroup& s, int first, double* matrix) const {
  for (int reg = 0; reg < registers; ++reg) {
    const uint32_t *low = s.in(first + 2 * reg), *high = s.in(first + 2 * reg + 1);
    for (int lane = 0; lane < s.lanes; ++lane)
      matrix[places[reg * s.lanes + lane]] =
          std::bit_cast<double>(low[lane] | uint64_t{high[lane]} << 32);
  }
}

void Fragment::scatter(Subgroup& s, const double* matrix) const {
  for (int reg = 0; reg < registers; ++reg)
    for (int lane = 0; lane < s.lanes; ++lane) {
      auto bits = std::bit_cast<uint64_t>(matrix[places[reg * s.lanes + lane]]);
      s.out(2 * reg)[lane] = bits;
      s.out(2 * reg + 1)[lane] = bits >> 32;
    }
}

void Fragment::beginSum(Subgroup& s, int first, float* matrix) const {
  // One instruction's sum of 8-bit products is exact in f32; an i32 accumulator joins it later.
  if (first < 0 || decoder.type == ElementType::I32)
    std::fill_n(matrix, elements, 0.0F);
  else
    gather(s, first, matrix);
}

void Fragment::endSum(Subgroup& s, int first, const float* matrix, bool saturates) const {
  endSumOnHost(*this, s, first, matrix, saturates);
}

} // namespace gs::sim
