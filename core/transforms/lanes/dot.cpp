#include "transforms/lanes/dot.h"

#include "dialect/values.h"
#include "support/error.h"
#include "transforms/lanes/calls.h"

using namespace mlir;

namespace gs {
namespace {

/// An operand's fragments, by the K and then the row at which each starts in thread 0.
using FragmentTable = std::map<int, std::map<int, std::vector<int>>>;

FragmentTable fragmentsOf(const TileLayout& layout, const RegisterGroups& groups) {
  FragmentTable table;
  for (int first : groups.firsts) {
    Coord start = layout.at(first);
    table[start.col][start.row] = groups.group(first);
  }
  return table;
}

/// How many steps along K one piece of the tile serves.
int64_t stepsPerPiece(const LaneTile& tile, const FragmentTable& table) {
  return std::max<int64_t>(1, llvm::count_if(table, [&](auto& step) {
                             return llvm::is_contained(tile.groups().members,
                                                       step.second.begin()->second.front());
                           }));
}

Value multiplyAdd(Emitter& emit, Value a, Value b, Value sums) {
  if (a.getType() != sums.getType())
    a = emit.make<vector::BroadcastOp>(sums.getType(), a);
  if (isa<FloatType>(getElementTypeOrSelf(sums)))
    return emit.make<math::FmaOp>(a, b, sums);
  return emit.make<arith::AddIOp>(emit.make<arith::MulIOp>(a, b), sums);
}

} // namespace

RegisterGroups sumGroups(const Config& config, const TileLayout& sums) {
  if (config.intrinsic)
    return consecutiveGroups(sums, config.intrinsic->cLayout.registerCount());
  return groupContiguous(sums, runSteps(true, 4));
}

Product multiply(const LaneContext& lanes, ir::DotOp op, LaneTile& a, LaneTile& b, LaneTile& sums,
                 int startedCopies) {
  Emitter& emit = lanes.emit;
  const Intrinsic* intrinsic = lanes.config.intrinsic;
  TileLayout aLayout = ir::layoutOf(op.getA().getType()),
             bLayout = ir::layoutOf(op.getB().getType());
  TileLayout layout = ir::layoutOf(op.getType());
  RegisterGroups groups = sumGroups(lanes.config, layout);
  // A plain FMA multiplies one element of A with a short row of B.
  FragmentTable aTable = fragmentsOf(
      aLayout, consecutiveGroups(aLayout, intrinsic ? intrinsic->aLayout.registerCount() : 1));
  FragmentTable bTable = fragmentsOf(
      bLayout, intrinsic ? consecutiveGroups(bLayout, intrinsic->bLayout.registerCount())
                         : groupContiguous(bLayout, runSteps(false, groups.size())));
  auto fragment = [&](LaneTile& tile, const std::vector<int>& registers) {
    int bits = bitsIn(tile.carrier()) * static_cast<int>(registers.size());
    return intrinsic ? tile.gatherAs(registers, wordsOf(emit.getContext(), bits))
                     : tile.gather(registers);
  };

  SmallVector<Value> pieces;
  for (int first : groups.firsts)
    pieces.push_back(sums.gather(groups.group(first)));
  // Each batch of steps uses what one round of reads fetched, while the next round is under way.
  // The last instructions come after all reads, free to overlap with the refill of the buffer.
  int64_t perStep = std::ssize(pieces), total = perStep * std::ssize(aTable), emitted = 0;
  int64_t perBatch = perStep * std::max(stepsPerPiece(a, aTable), stepsPerPiece(b, bTable));
  int64_t tail = std::min(perBatch, total / 2);
  auto fence = [&] {
    if (intrinsic && startedCopies)
      lanes.backend.interleave(emit, {.matrixInstructions = static_cast<int>(emitted),
                                      .globalLoads = std::exchange(startedCopies, 0)});
    lanes.backend.schedulingFence(emit);
  };
  auto beforeInstruction = [&](int k) {
    if (emitted > 0 && emitted == total - tail) {
      a.forceAll();
      b.forceAll();
      fence();
    } else if (emitted > 0 && emitted % perBatch == 0) {
      for (auto [tile, table] : {std::pair{&a, &aTable}, {&b, &bTable}})
        for (auto& [row, registers] : (*table)[k])
          tile->force(registers);
      fence();
    }
    ++emitted;
  };
  for (auto& [k, aRows] : aTable) {
    std::map<int, Value> aValues, bValues;
    auto valueOf = [&](LaneTile& tile, std::map<int, Value>& values, auto& rows, int row) {
      if (!rows.contains(row))
        badInput("the layouts of a gs.dot do not belong together");
      Value& value = values[tile.isSplat() ? 0 : row];
      return value ? value : value = fragment(tile, rows[row]);
    };
    // Against a constant operand, a whole row or column of instructions is the same one.
    llvm::DenseMap<std::tuple<Value, Value, Value>, Value> done;
    for (auto [piece, first] : llvm::zip(pieces, groups.firsts)) {
      beforeInstruction(k);
      Coord start = layout.at(first);
      Value left = valueOf(a, aValues, aRows, start.row),
            right = valueOf(b, bValues, bTable[k], start.col);
      Value& result = done[{left, right, piece}];
      if (op.getSwapped())
        std::swap(left, right);
      if (!result)
        result = intrinsic ? callMatrixInstruction(lanes, *intrinsic, left, right, piece)
                           : multiplyAdd(emit, left, right, piece);
      piece = result;
    }
  }
  return {std::make_shared<LaneTile>(emit, sums.carrier(), groups, pieces),
          static_cast<int>(intrinsic ? tail : 0)};
}

LaneTilePtr sumLanes(const LaneContext& lanes, LaneTile& tile, const TileLayout& layout,
                     int laneBits) {
  Emitter& emit = lanes.emit;
  Type type = tile.carrier(), words = wordsOf(emit.getContext(), bitsIn(type));
  auto partner = [&](Value value, int mask) {
    auto shuffle = [&](Value word) {
      return lanes.backend.shuffleXor(emit, word, lanes.lane, mask);
    };
    value = emit.bitcast(value, words);
    if (!isa<VectorType>(words))
      return emit.bitcast(shuffle(value), type);
    Value low = shuffle(emit.make<vector::ExtractOp>(value, 0)),
          high = shuffle(emit.make<vector::ExtractOp>(value, 1));
    return emit.bitcast(emit.make<vector::FromElementsOp>(words, ValueRange{low, high}), type);
  };
  SmallVector<Value> totals;
  for (int reg = 0; reg < layout.registerCount(); ++reg) {
    Value total = tile.gather(reg);
    for (int mask = 1; mask <= laneBits; mask *= 2) {
      if (!(laneBits & mask))
        continue;
      Value other = partner(total, mask);
      total = isa<FloatType>(type) ? Value(emit.make<arith::AddFOp>(total, other))
                                   : Value(emit.make<arith::AddIOp>(total, other));
    }
    totals.push_back(total);
  }
  return std::make_shared<LaneTile>(emit, type, consecutiveGroups(layout, 1), totals);
}

} // namespace gs
