#pragma once

#include "backend/team_instructions.h"
#include "dialect/values.h"
#include "transforms/lanes/lane_context.h"
#include "transforms/lanes/lane_tile.h"

#include <mlir/IR/IRMapping.h>

#include <map>

namespace gs {

/// Distributes the ops of teams, signals and tile copies.
class TeamLanes {
public:
  using ConvertBlock = llvm::function_ref<void(mlir::Block&)>;

  /// `scalars` and `tiles` hold what has been distributed so far, and receive the ops' results.
  TeamLanes(const LaneContext& lanes, mlir::Value sharedMemory, mlir::IRMapping& scalars,
            llvm::DenseMap<mlir::Value, LaneTilePtr>& tiles);

  /// False if the op is none of those.
  bool convert(mlir::Operation* op, ConvertBlock convertBlock);

private:
  void convert(ir::StartDotOp op);
  void convert(ir::FinishDotsOp op);
  void convert(ir::GridSizeOp op);
  void convert(ir::SignalsOp op);
  void convert(ir::AwaitOp op);
  void convert(ir::ArriveOp op);
  void convert(ir::FetchOp op);
  void convert(ir::SendOp op);
  void convert(ir::FinishSendsOp op);
  void convertRoles(ir::RolesOp op, ConvertBlock convertBlock);

  Index scalar(mlir::Value value) const { return emit.index(scalars.lookup(value)); }
  Emitter::Values registersOf(mlir::Value tile) const;
  void define(mlir::Value tile, llvm::ArrayRef<mlir::Value> registers);
  mlir::Value signalAt(mlir::Value signals, Index slot) const;
  /// By the element that they hold in thread 0.
  static std::map<Coord, int> registersByElement(const TileLayout& layout);
  /// Of the blocks of this shape that the first team holds.
  static llvm::SmallVector<Coord> cornersOf(const std::map<Coord, int>& registers, Coord block);
  /// Where this team's part of a tile of sums begins, through a linear function of the element.
  Index teamOffset(const TileLayout& sums, llvm::function_ref<int64_t(Coord)> project) const;
  /// A slot's worth of a view, or some of its lines.
  struct Box {
    Index row, col, slot;
    Index firstLine;
  };
  /// Calls `copy` with each panel's position in the tensor map and its place in the slot.
  void forEachPanel(const ir::Window& window, mlir::Value buffer, const Box& box,
                    llvm::function_ref<void(mlir::ValueRange, mlir::Value)> copy) const;
  void writePiece(ir::SendOp op, const std::map<Coord, int>& registers, Coord corner,
                  Index slot) const;

  const LaneContext& lanes;
  Emitter& emit;
  const TeamInstructions& instructions;
  mlir::Value sharedMemory;
  mlir::IRMapping& scalars;
  llvm::DenseMap<mlir::Value, LaneTilePtr>& tiles;
  Index team;
};

} // namespace gs
