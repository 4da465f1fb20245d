#pragma once

#include "backend/emitter.h"
#include "dialect/values.h"
#include "import/implicit_gemm.h"
#include "runtime/launch_plan.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>

namespace gs {

/// Builds one kernel out of operations on tiles.
class TileBuilder {
public:
  TileBuilder(mlir::OpBuilder& module, mlir::Location location, const LaunchPlan& launch,
              const KernelLaunch& kernel, const Config& config);
  /// Ends the kernel and drops what it did not use.
  void finish();

  struct Origin {
    Index batch, row, col;
  };
  Index workgroupId(int dimension);
  Index size(const Size& size) { return emit.size(size, symbols); }

  /// The view goes before any loop. An axis whose extent the tile does not divide gets the edge
  /// that is asked for.
  ir::Window window(const View& view, int buffer, const Origin& origin, Coord tile,
                    ir::Edge rowEdge, ir::Edge colEdge);
  mlir::Value load(const ir::Window& window, const TileLayout& layout);
  /// Leaves the tile alone if the window has nothing to mask.
  mlir::Value mask(mlir::Value tile, const ir::Window& window);
  void store(mlir::Value tile, const ir::Window& window, bool atomic = false);

  /// Runs scalar code on every element. It asks only for the arguments that it uses.
  mlir::Value apply(const ScalarCode& code, const TileLayout& layout,
                    llvm::function_ref<mlir::Value(unsigned)> argument);
  /// To a type that holds every value of `from`, or an integer to a float.
  mlir::Value widen(mlir::Value tile, ElementType from, ElementType to);
  mlir::Value add(mlir::Value left, mlir::Value right);
  mlir::RankedTensorType tileType(const TileLayout& layout, ElementType element);

  mlir::func::FuncOp function;
  Emitter emit;

private:
  const KernelLaunch& kernel;
  mlir::ValueRange symbols;
};

} // namespace gs
