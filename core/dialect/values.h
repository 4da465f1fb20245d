// Between the dialect's attributes and the plain values that planning works with.
#pragma once

#include "dialect/gs.h"
#include "layout/shared_layout.h"
#include "plan/config.h"
#include "plan/view.h"

namespace gs::ir {

/// On the module.
constexpr llvm::StringLiteral targetAttrName = "gs.target";
/// On the linalg op, and then on each of its kernels.
constexpr llvm::StringLiteral configAttrName = "gs.lowering_config";

/// Of the module around `op`. Throws if there is none: there is no default.
Target targetOf(mlir::Operation* op);

/// The parameters of a ConfigAttr, which its verifier sees before there is an attribute.
struct ConfigFields {
  llvm::StringRef intrinsic;
  mlir::ArrayAttr workgroup, subgroups;
  int subgroupSize;
  mlir::ArrayAttr promote;
  llvm::StringRef copy, swizzle;
  int stages, splitK;
  mlir::BoolAttr dataTiling, tf32;
  mlir::ArrayAttr cluster; ///< null for 1x1
};
Settings settingsOf(const ConfigFields& fields);
/// Of the op's own attribute; every key is set.
Settings settingsOf(mlir::Operation* op);
Config configOf(mlir::Operation* op);
ConfigAttr toAttr(const Config& config, mlir::MLIRContext* context);

LayoutAttr toAttr(const LinearLayout& layout, mlir::MLIRContext* context);
LinearLayout layoutOf(LayoutAttr attribute);
TileLayout layoutOf(mlir::Type tile);
mlir::RankedTensorType tileType(const TileLayout& layout, mlir::Type element);

ViewOp createView(mlir::OpBuilder& builder, mlir::Location location, const View& view,
                  mlir::Value buffer, mlir::ValueRange symbols);
View viewOf(ViewOp op);

SharedOp createShared(mlir::OpBuilder& builder, mlir::Location location, const SharedLayout& layout,
                      mlir::Type element, int slots, int64_t offset);
SharedLayout sharedLayoutOf(SharedOp op);

/// The operands and attributes that load, mask, store and copy have in common.
struct Window {
  mlir::Value view, batch, row, col;
  Edge rowEdge = Edge::Inside, colEdge = Edge::Inside;

  template <typename Op>
  static Window of(Op op) {
    return {op.getView(), op.getBatch(),   op.getRow(),
            op.getCol(),  op.getRowEdge(), op.getColEdge()};
  }
  ViewOp viewOp() const { return view.getDefiningOp<ViewOp>(); }
};

} // namespace gs::ir
