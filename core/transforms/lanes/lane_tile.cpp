#include "transforms/lanes/lane_tile.h"

#include "transforms/lanes/bytes.h"

#include <mlir/IR/Matchers.h>

#include <bit>

using namespace mlir;

namespace gs {

Type carrierOf(Type element) {
  bool isNarrow =
      element.isBF16() || (isa<FloatType>(element) && element.getIntOrFloatBitWidth() == 8);
  return isNarrow ? IntegerType::get(element.getContext(), element.getIntOrFloatBitWidth())
                  : element;
}

RegisterGroups consecutiveGroups(const TileLayout& layout, int size) {
  std::vector<int> bits(std::countr_zero<unsigned>(size));
  std::iota(bits.begin(), bits.end(), 0);
  return groupByBits(layout, bits);
}

LaneTile::LaneTile(Emitter& emit, Type carrier, RegisterGroups groups, Producer produce)
    : emit(emit), element(carrier), grouping(std::move(groups)), produce(std::move(produce)),
      pieces(grouping.firsts.size()), places(pieces.size() * grouping.size()) {
  for (auto [group, first] : llvm::enumerate(grouping.firsts))
    for (auto [position, member] : llvm::enumerate(grouping.members))
      places[first + member] = {group, position};
}

LaneTile::LaneTile(Emitter& emit, Type carrier, RegisterGroups groups, ArrayRef<Value> pieces)
    : LaneTile(emit, carrier, std::move(groups), Producer()) {
  this->pieces = pieces;
}

LaneTile::LaneTile(Emitter& emit, Value scalar)
    : emit(emit), element(scalar.getType()), scalar(scalar) {}

LaneTile::Element LaneTile::elementAt(int reg) {
  auto [group, position] = places[reg];
  if (!pieces[group])
    pieces[group] = produce(group);
  return {pieces[group], position};
}

void LaneTile::force(Registers registers) {
  if (!isSplat())
    for (int reg : registers)
      elementAt(reg);
}

void LaneTile::forceAll() {
  force(grouping.firsts);
}

Value LaneTile::build(ArrayRef<Element> elements) {
  SmallVector<Value, 2> sources;
  SmallVector<int64_t> picks;
  int64_t width = elementCount(elements[0].piece.getType());
  for (auto [piece, position] : elements) {
    if (!llvm::is_contained(sources, piece))
      sources.push_back(piece);
    picks.push_back((llvm::find(sources, piece) - sources.begin()) * width + position);
  }
  if (sources.size() == 1 && llvm::equal(picks, llvm::seq(width)))
    return sources[0];
  if (elements.size() > 1 && width > 1 && sources.size() <= 2)
    return emit.make<vector::ShuffleOp>(sources.front(), sources.back(), picks);
  SmallVector<Value> scalars;
  for (auto [piece, position] : elements)
    scalars.push_back(width == 1 ? piece : Value(emit.make<vector::ExtractOp>(piece, position)));
  if (scalars.size() == 1)
    return scalars[0];
  return emit.make<vector::FromElementsOp>(vectorOf(scalars[0].getType(), scalars.size()), scalars);
}

/// Whether each run of `count` registers is an aligned part of one piece.
bool LaneTile::areWhole(Registers registers, int count) const {
  for (size_t i = 0; i < registers.size(); ++i) {
    auto [group, position] = places[registers[i]];
    auto [firstGroup, first] = places[registers[i - i % count]];
    if (group != firstGroup || first % count != 0 || position != first + i % count)
      return false;
  }
  return true;
}

/// From pieces of whole words.
Value LaneTile::gatherBytes(Registers registers) {
  force(registers);
  llvm::SmallDenseMap<std::pair<Value, int>, Value> words;
  SmallVector<Element> joined;
  for (size_t first = 0; first < registers.size(); first += 4) {
    std::array<ByteOf, 4> bytes;
    for (auto [byte, reg] : llvm::zip(bytes, registers.slice(first, 4))) {
      auto [piece, position] = elementAt(reg);
      Value& word = words[{piece, position / 4}];
      if (!word)
        word = build({{emit.bitcast(piece, wordsOf(emit.getContext(), bitsIn(piece.getType()))),
                       position / 4}});
      byte = {word, position % 4};
    }
    joined.push_back({joinBytes(emit, bytes), 0});
  }
  return build(joined);
}

/// Narrow elements travel in whole words or halves where they can, so that LLVM never takes them
/// apart.
Value LaneTile::gatherWords(Registers registers) {
  int bits = bitsIn(element), perUnit = 32 / bits;
  bool isWhole = areWhole(registers, perUnit);
  if (!isWhole && bits == 8 && grouping.size() >= 4)
    return gatherBytes(registers);
  if (!isWhole && bits == 8 && registers.size() <= 32 && areWhole(registers, 2))
    perUnit = 2, isWhole = true;
  Type unit = emit.getIntegerType(perUnit * bits);
  force(registers);
  SmallVector<Element> units;
  llvm::SmallDenseMap<Value, Value> asUnits;
  for (size_t first = 0; first < registers.size(); first += perUnit) {
    auto elements = llvm::map_to_vector(registers.slice(first, perUnit),
                                        [&](int reg) { return elementAt(reg); });
    if (!isWhole) {
      units.push_back({emit.bitcast(build(elements), unit), 0});
      continue;
    }
    auto [source, position] = elements.front();
    Value& piece = asUnits[source];
    if (!piece)
      piece = emit.bitcast(source, vectorOf(unit, elementCount(source.getType()) / perUnit));
    units.push_back({piece, position / perUnit});
  }
  return build(units);
}

Value LaneTile::gather(Registers registers) {
  return gatherAs(registers, vectorOf(element, registers.size()));
}

Value LaneTile::gatherAs(Registers registers, Type type) {
  int bits = bitsIn(element), total = bits * static_cast<int>(registers.size());
  bool packs = bits >= 8 && bits < 32 && total >= 32;
  if (isSplat()) {
    auto spread = [&](Value value, int64_t count) -> Value {
      Type vector = vectorOf(value.getType(), count);
      if (TypedAttr constant; matchPattern(value, m_Constant(&constant)))
        return emit.splat(vector, constant);
      return count == 1 ? value : Value(emit.make<vector::BroadcastOp>(vector, value));
    };
    if (registers.size() <= 16 || !packs)
      return emit.bitcast(spread(scalar, registers.size()), type);
    return emit.bitcast(
        spread(emit.bitcast(spread(scalar, 32 / bits), emit.getI32Type()), total / 32), type);
  }
  auto [group, position] = places[registers[0]];
  if (position == 0 && llvm::equal(registers, grouping.group(grouping.firsts[group])))
    return emit.bitcast(elementAt(registers[0]).piece, type);
  if (packs)
    return emit.bitcast(gatherWords(registers), type);
  return emit.bitcast(
      build(llvm::map_to_vector(registers, [&](int reg) { return elementAt(reg); })), type);
}

} // namespace gs
