#pragma once

#include "backend/emitter.h"
#include "layout/register_groups.h"

#include <functional>

namespace gs {

/// The type that carries `element` in a lane: integers stand for the floats that LLVM lacks, or
/// that not every back end has.
mlir::Type carrierOf(mlir::Type element);

/// One lane's part of a tile, as one short vector (a piece) per group of registers.
///
/// A piece is emitted when it is first asked for. Chains of elementwise ops and shared reads thus
/// come out next to their use, piece by piece, which keeps few registers alive.
class LaneTile {
public:
  using Producer = std::function<mlir::Value(int group)>;
  using Registers = llvm::ArrayRef<int>;

  LaneTile(Emitter& emit, mlir::Type carrier, RegisterGroups groups, Producer produce);
  LaneTile(Emitter& emit, mlir::Type carrier, RegisterGroups groups,
           llvm::ArrayRef<mlir::Value> pieces);
  /// Every register holds `scalar`.
  LaneTile(Emitter& emit, mlir::Value scalar);

  bool isSplat() const { return scalar != nullptr; }
  /// Empty for a splat.
  const RegisterGroups& groups() const { return grouping; }
  mlir::Type carrier() const { return element; }

  /// The registers in this order, as a scalar or vector of the carrier type.
  mlir::Value gather(Registers registers);
  /// The same bits as another type. It builds no vector of more than 16 elements on the way.
  mlir::Value gatherAs(Registers registers, mlir::Type type);
  /// Emits the pieces of these registers, or of all, now.
  void force(Registers registers);
  void forceAll();

private:
  struct Element {
    mlir::Value piece;
    int position;
  };
  Element elementAt(int reg);
  mlir::Value build(llvm::ArrayRef<Element> elements);
  bool areWhole(Registers registers, int count) const;
  mlir::Value gatherBytes(Registers registers);
  mlir::Value gatherWords(Registers registers);

  Emitter& emit;
  mlir::Type element;
  mlir::Value scalar;
  RegisterGroups grouping;
  Producer produce;
  std::vector<mlir::Value> pieces;
  std::vector<std::pair<int, int>> places; ///< group and position, by register
};

using LaneTilePtr = std::shared_ptr<LaneTile>;

/// Groups of `size` consecutive registers.
RegisterGroups consecutiveGroups(const TileLayout& layout, int size);

} // namespace gs
