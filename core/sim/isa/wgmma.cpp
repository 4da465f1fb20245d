#include "sim/engine/access.h"
#include "sim/isa/ptx.h"
#include "sim/ops/matrix.h"
#include "sim/ops/sync.h"
#include "support/error.h"

#include <cstring>

// Each of a warpgroup's four warps computes its own 16 rows.
namespace gs::sim::ptx {
namespace {

constexpr int teamSize = 4, warpRows = 16, maxColumns = 256;
constexpr int depthBytes = 32; ///< K elements, of any type
constexpr int chunkBytes = 16, coreRows = 8;

/// A matrix descriptor.
struct Descriptor {
  explicit Descriptor(uint64_t bits)
      : start((bits & 0x3fff) << 4), leading((bits >> 16 & 0x3fff) << 4),
        stride((bits >> 32 & 0x3fff) << 4), baseOffset((bits >> 49 & 7) << 7),
        span(bits >> 62 ? 256 >> (bits >> 62) : 0) {}

  /// The chunk at `byte` of the row at `outer`, where rows run along K or, transposed, M or N.
  uint32_t chunkAt(uint32_t outer, uint32_t byte, bool transposed) const {
    uint32_t rowBytes = span ? span : chunkBytes;
    bool swapsRoles = transposed && !span;
    uint32_t address = start + outer % coreRows * rowBytes + byte % rowBytes +
                       outer / coreRows * (swapsRoles ? leading : stride) +
                       byte / rowBytes * (swapsRoles ? stride : leading);
    return swizzled(address - baseOffset, span) + baseOffset;
  }

  uint32_t start, leading, stride, baseOffset, span;
};

/// An operand in shared memory, of which a warp needs `count` rows of A or columns of B.
struct SharedOperand {
  ElementDecoder decoder;
  int count = 0;
  bool transposed = false;

  /// Into a K x `count` matrix.
  void gather(Subgroup& s, int input, int first, float* matrix) const {
    const Descriptor descriptor(s.uniform(input) | uint64_t{s.uniform(input + 1)} << 32);
    const int elementBytes = decoder.bits / 8, perWord = 4 / elementBytes;
    const int chunks = count * depthBytes / chunkBytes;
    const int perRow = transposed ? count * elementBytes / chunkBytes : count;

    // Word by word, K-major chunks are laid out so that each decodes to a row of the matrix.
    uint32_t addresses[2 * maxColumns], words[8 * maxColumns];
    for (int chunk = 0; chunk < chunks; ++chunk)
      addresses[chunk] =
          transposed
              ? descriptor.chunkAt(chunk / perRow,
                                   first * elementBytes + chunk % perRow * chunkBytes, true)
              : descriptor.chunkAt(first + chunk % perRow, chunk / perRow * chunkBytes, false);
    Event event = eventOf(s, Event::Kind::Read, Track::Matrix);
    event.needsPublished = true;
    for (int batch = 0; batch < chunks; batch += maxLanes) {
      int size = std::min(maxLanes, chunks - batch);
      Mask inBounds = perform(
          s, {addresses + batch, firstLanes(size), chunkBytes, chunkBytes, event, nullptr, false});
      for (int chunk = batch; chunk < batch + size; ++chunk) {
        std::array<uint32_t, 4> data{};
        if (inBounds >> (chunk - batch) & 1)
          std::memcpy(data.data(), &s.workgroup.shared[addresses[chunk]], chunkBytes);
        uint32_t* to = words + (transposed ? 4 * chunk : chunk < count ? chunk : chunk + 3 * count);
        for (int word = 0; word < 4; ++word)
          to[transposed ? word : word * count] = data[word];
      }
    }

    if (!transposed) {
      for (int k = 0; k < depthBytes / elementBytes; ++k)
        decoder.decode(words + k / perWord * count, k % perWord, count, matrix + k * count);
      return;
    }
    float halves[2][8 * maxColumns];
    for (int half = 0; half < 2; ++half)
      decoder.decode(words, half, 4 * chunks, halves[half]);
    for (int word = 0; word < 4 * chunks; ++word) {
      matrix[2 * word] = halves[0][word];
      matrix[2 * word + 1] = halves[1][word];
    }
  }
};

/// A in registers lies as for mma.sync with the same K.
LinearLayout layoutOfA(ElementType type) {
  int perWord = 4 / bytesOf(type);
  LinearLayout layout{.lanes = {{0, perWord}, {0, 2 * perWord}, {1, 0}, {2, 0}, {4, 0}}};
  for (int step = 1; step < perWord; step *= 2)
    layout.registers.push_back({0, step});
  layout.registers.insert(layout.registers.end(), {{8, 0}, {0, 4 * perWord}});
  return layout;
}

/// D is mma.sync's 16 x 8 block, repeated along N.
TileLayout layoutOfD(int columns) {
  return {{.registers = {{0, 1}, {8, 0}}, .lanes = {{0, 2}, {0, 4}, {1, 0}, {2, 0}, {4, 0}}},
          {warpRows, columns}};
}

/// Inputs: D, whether to add to it, B's descriptor, then A or its descriptor.
struct Multiplication {
  int n = 0, k = 0;
  Fragment d;
  std::optional<Fragment> aInRegisters;
  SharedOperand a, b;
  bool negates = false, saturates = false;

  void operator()(Subgroup& s) const {
    s.requireAllLanes("wgmma");
    if (!s.matrixFenced)
      s.report(FindingKind::MissingWait, s.active,
               [] { return "wgmma comes before any wgmma.fence"; });
    ++s.counters().matrixInstructions;
    alignas(32) float left[depthBytes * warpRows], right[depthBytes * maxColumns],
        sum[warpRows * maxColumns];
    const int rest = d.words, accumulator = s.uniform(rest) ? 0 : -1;
    b.gather(s, rest + 1, 0, right);
    if (aInRegisters)
      aInRegisters->gather(s, rest + 3, left);
    else
      a.gather(s, rest + 3, s.number % teamSize * warpRows, left);
    if (negates)
      std::transform(left, left + k * warpRows, left, std::negate());
    d.beginSum(s, accumulator, sum);
    multiplyDense(left, right, sum, warpRows, n, k);
    d.endSum(s, accumulator, sum, saturates);
  }
};

Results multiply(Builder& b, const Instruction& instruction) {
  ElementType dType = elementTypeOf(instruction.typeName(2));
  ElementType aType = elementTypeOf(instruction.typeName(1));
  ElementType bType = elementTypeOf(instruction.typeName(0));
  int k = depthBytes / bytesOf(aType), n = maxColumns;
  while (n && !instruction.has(fmt::format("m64n{}k{}", n, k)))
    n -= 8;
  bool fitsD = isFloat(aType) ? dType == ElementType::F32 || dType == ElementType::F16
                              : dType == ElementType::I32;
  if (!n || !fitsD || bytesOf(aType) != bytesOf(bType) || k < 8 || instruction.has("sp"))
    badInput("the simulator does not know {}", instruction.opcode);

  bool inRegisters = instruction[1].size() > 1, is16Bit = bytesOf(aType) == 2;
  auto isNegative = [&](size_t index) {
    return isFloat(aType) && instruction.immediate(index) != 1;
  };
  bool transposesA = is16Bit && !inRegisters && instruction.immediate(6);
  bool transposesB = is16Bit && instruction.immediate(inRegisters ? 6 : 7);
  bool negates = isNegative(4) != isNegative(5);
  const Multiplication* multiplication =
      b.keepOnce(fmt::format("{} {} {} {} {}", instruction.opcode, inRegisters, transposesA,
                             transposesB, negates),
                 [&] {
                   Multiplication made{n,
                                       k,
                                       Fragment(layoutOfD(n), dType),
                                       std::nullopt,
                                       {ElementDecoder(aType), warpRows, transposesA},
                                       {ElementDecoder(bType), n, transposesB},
                                       negates,
                                       instruction.has("satfinite")};
                   if (inRegisters)
                     made.aInRegisters.emplace(layoutOfA(aType).transposed(), aType);
                   return made;
                 });

  Value sum = concatenate(instruction[0]);
  if (sum.bytes.size() != 4 * multiplication->d.words)
    badInput("{} needs {} registers for D", instruction.opcode, multiplication->d.words);
  Value left =
      inRegisters ? concatenate(instruction[1]).as(i32.times(4)) : instruction.value(1, i64);
  b.program.hasAsyncRegisters = true;
  return splitEvenly(b.emit(
                         sum.type, {sum, instruction.value(3, i8), instruction.value(2, i64), left},
                         [multiplication](Subgroup& s) { (*multiplication)(s); },
                         Op::Use::Accumulates),
                     instruction[0].size());
}

} // namespace

std::optional<Results> warpgroupMatrix(Builder& b, const Instruction& instruction) {
  if (!b.arch.name.starts_with("sm_90"))
    chipLacks(b, "wgmma");
  if (instruction.is("wgmma.mma_async"))
    return multiply(b, instruction);
  if (instruction.is("wgmma.fence"))
    b.emit({}, [](Subgroup& s) { s.matrixFenced = true; });
  else if (instruction.is("wgmma.commit_group"))
    commitGroup(b, Track::Matrix);
  else if (instruction.is("wgmma.wait_group"))
    waitForTeamGroups(b, Track::Matrix, instruction.immediate(0), teamSize);
  else
    return std::nullopt;
  return Results{};
}

} // namespace gs::sim::ptx
