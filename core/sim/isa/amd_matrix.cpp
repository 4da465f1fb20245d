#include "sim/isa/amd.h"
#include "sim/ops/lanes.h"
#include "sim/ops/matrix.h"
#include "support/error.h"
#include "support/text.h"

namespace gs::sim::amd {
namespace {

constexpr int mfmaLanes = 64;

/// An MFMA of several independent blocks, which no GEMM of ours uses. It becomes one product with
/// the blocks on C's diagonal.
std::optional<Intrinsic> blockedMfma(const Architecture& arch, std::string_view name) {
  static const std::map<std::string_view, std::pair<ElementType, int>> operands = {
      {"1f32", {ElementType::F32, 1}},
      {"4f16", {ElementType::F16, 4}},
      {"2bf16", {ElementType::BF16, 2}},
      {"4bf16.1k", {ElementType::BF16, 4}},
      {"4i8", {ElementType::I8, 4}}};
  Intrinsic row{.name = std::string(name), .mnemonic = std::string(name)};
  row.c = consume(name, "mfma.i32.") ? ElementType::I32 : ElementType::F32;
  consume(name, "mfma.f32.");
  int size = consume(name, "32x32x")   ? 32
             : consume(name, "16x16x") ? 16
             : consume(name, "4x4x")   ? 4
                                       : 0;
  auto operand = operands.find(name);
  if (!size || operand == operands.end() || !arch.family.starts_with("cdna"))
    return std::nullopt;

  std::tie(row.a, row.k) = operand->second;
  row.b = row.a;
  row.m = row.n = row.subgroupSize = mfmaLanes;
  for (int step = 1; step < row.k; step *= 2)
    row.aLayout.registers.push_back({0, step});
  for (int lane = 1; lane < mfmaLanes; lane *= 2) {
    row.aLayout.lanes.push_back({lane, 0});
    row.cLayout.lanes.push_back(lane < size ? Coord{0, lane}
                                : size == 4 ? Coord{lane, lane}
                                            : Coord{4 * lane / size, 0});
  }
  row.bLayout = row.aLayout.transposed();
  row.cLayout.registers = {{1, 0}, {2, 0}};
  if (size == 32)
    row.cLayout.registers.insert(row.cLayout.registers.end(), {{8, 0}, {16, 0}, {32, 32}});
  if (size == 16)
    row.cLayout.registers.insert(row.cLayout.registers.end(), {{16, 16}, {32, 32}});
  return row;
}

/// BLGP: the lane whose B a lane uses.
int laneOfB(int pattern, int lane) {
  switch (pattern) {
  case 1:
    return lane % 32;
  case 2:
    return lane % 32 + 32;
  case 3:
    return (lane + 16) % mfmaLanes;
  default:
    return lane % 16 + 16 * (pattern - 4);
  }
}

std::optional<Value> mfma(Builder& b, std::string_view name, Call call) {
  constexpr size_t cbsz = 3, abid = 4, blgp = 5;
  if (name.starts_with("mfma.f64")) // where the last operand means something else
    return callFromTable(b, call);
  if (int pattern = call.immediate(blgp) & 7)
    call.arguments[1] =
        readLane(b, call[1], perLane(b, [&](int lane) { return laneOfB(pattern, lane); }));
  call.arguments[blgp] = constant(i32, 0);

  std::optional<Intrinsic> blocked = blockedMfma(b.arch, name);
  if (!blocked)
    return callFromTable(b, call);
  // In each group of 2^CBSZ blocks, all use the A of block ABID.
  int blockLanes = call.result.count == 32 ? 32 : call.result.count == 16 ? 16 : 4;
  int group = 1 << (call.immediate(cbsz) & 7), chosen = call.immediate(abid) % group;
  Value left = call[0];
  if (group > 1)
    left = readLane(b, left, perLane(b, [&](int lane) {
                      return (lane / blockLanes / group * group + chosen) * blockLanes +
                             lane % blockLanes;
                    }));
  return multiplyFragments(b, *blocked, left, call[1], call[2]);
}

/// The scales are powers of two in E8M0. The table has the instruction without them.
std::optional<Value> scaledMfma(Builder& b, Call call) {
  constexpr uint64_t one = 127;
  auto isOne = [&](size_t select) {
    return call[select + 1].slice(call.immediate(select) & 3, i8).known() == one;
  };
  if (isOne(5) && isOne(7))
    std::fill(call.arguments.begin() + 5, call.arguments.end(), constant(i32, 0));
  return callFromTable(b, call);
}

/// The upper 32 lanes take over half of each lane's registers, or on RDNA 3 repeat A and B. From
/// AMD's Matrix Instruction Calculator.
Intrinsic inWaveOf64(Intrinsic row) {
  bool repeats = row.aLayout.lanes.back() == Coord{};
  for (LinearLayout* layout : {&row.aLayout, &row.bLayout, &row.cLayout}) {
    if (repeats && layout != &row.cLayout) {
      layout->lanes.emplace_back();
      continue;
    }
    auto moved = repeats ? layout->registers.begin() : layout->registers.end() - 1;
    layout->lanes.push_back(*moved);
    layout->registers.erase(moved);
  }
  row.subgroupSize = 64;
  return row;
}

std::optional<Value> wmma(Builder& b, std::string_view name, Call call) {
  auto takeFlag = [&](size_t fromEnd) {
    Value& flag = call.arguments[call.arguments.size() - fromEnd];
    return flag.type == i1 && std::exchange(flag, constant(i1, 0)).known() == 1;
  };
  bool isInteger = name.starts_with("wmma.i32");
  bool clamps = isInteger && takeFlag(1);
  if (call.arguments.size() >= 6 + isInteger) { // hints that an operand is reused
    takeFlag(1 + isInteger);
    takeFlag(2 + isInteger);
  }
  if (name.ends_with(".tied"))
    call.name.resize(call.name.rfind('.'));

  // RDNA 3 keeps a 16-bit C in one half of each register, and OPSEL picks the upper.
  bool upper = b.arch.family == "rdna3" && call.arguments.size() == 4 && takeFlag(1);
  auto swapHalves = [](const Value& value) {
    return vectorOf(i16.times(value.bytes.size() / 2),
                    [&](int i) { return value.slice(2 * (i ^ 1), i16); });
  };
  if (upper)
    call.arguments[2] = swapHalves(call[2]);
  std::optional<Value> result =
      callFromTable(b, call, clamps, b.program.lanes == 64 ? inWaveOf64 : nullptr);
  return result && upper ? swapHalves(*result) : result;
}

} // namespace

std::optional<Value> matrixCall(Builder& b, std::string_view name, const Call& call) {
  if (name.starts_with("mfma.scale."))
    return scaledMfma(b, call);
  if (name.starts_with("mfma."))
    return mfma(b, name, call);
  if (name.starts_with("wmma."))
    return wmma(b, name, call);
  return name.starts_with("ds.") ? callFromTable(b, call) : std::nullopt;
}

} // namespace gs::sim::amd
