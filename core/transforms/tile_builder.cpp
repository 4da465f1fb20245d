#include "transforms/tile_builder.h"

#include "backend/backend.h"
#include "import/mlir_types.h"
#include "transforms/kernels.h"

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Matchers.h>

using namespace mlir;

namespace gs {
namespace {

func::FuncOp createKernel(OpBuilder& module, Location location, const LaunchPlan& launch,
                          const KernelLaunch& kernel, const Config& config) {
  MLIRContext* context = module.getContext();
  SmallVector<Type> types(kernel.buffers.size(),
                          LLVM::LLVMPointerType::get(context, globalAddressSpace));
  types.append(launch.symbolCount, module.getI32Type());
  auto function =
      func::FuncOp::create(module, location, kernel.symbol, module.getFunctionType(types, {}));
  function->setAttr(ir::configAttrName, ir::toAttr(config, context));
  for (auto [argument, buffer] : llvm::enumerate(kernel.buffers)) {
    function.setArgAttr(argument, LLVM::LLVMDialect::getNoAliasAttrName(), module.getUnitAttr());
    if (launch.buffers[buffer].use == Buffer::Use::Input)
      function.setArgAttr(argument, LLVM::LLVMDialect::getReadonlyAttrName(), module.getUnitAttr());
  }
  function.addEntryBlock();
  return function;
}

} // namespace

TileBuilder::TileBuilder(OpBuilder& module, Location location, const LaunchPlan& launch,
                         const KernelLaunch& kernel, const Config& config)
    : function(createKernel(module, location, launch, kernel, config)),
      emit(location, &function.front()), kernel(kernel),
      symbols(function.getArguments().take_back(launch.symbolCount)) {}

void TileBuilder::finish() {
  emit.make<func::ReturnOp>();
  tidy(function);
}

Index TileBuilder::workgroupId(int dimension) {
  return emit.index(emit.make<ir::WorkgroupIdOp>(emit.getI32Type(), dimension).getResult());
}

ir::Window TileBuilder::window(const View& view, int buffer, const Origin& origin, Coord tile,
                               ir::Edge rowEdge, ir::Edge colEdge) {
  auto edge = [&](View::Axis axis, int step, ir::Edge wanted) {
    return view.extent(axis).factor % step == 0 ? ir::Edge::Inside : wanted;
  };
  ir::Window window{{},
                    origin.batch.value(),
                    origin.row.value(),
                    origin.col.value(),
                    edge(View::Rows, tile.row, rowEdge),
                    edge(View::Cols, tile.col, colEdge)};
  OpBuilder::InsertionGuard guard(emit);
  if (Operation* loop = emit.getInsertionBlock()->getParentOp(); loop != function)
    emit.setInsertionPoint(loop);
  Value pointer = function.getArgument(llvm::find(kernel.buffers, buffer) - kernel.buffers.begin());
  window.view = ir::createView(emit, emit.getLoc(), view, pointer, symbols);
  return window;
}

Value TileBuilder::load(const ir::Window& window, const TileLayout& layout) {
  Type type = ir::tileType(layout, window.viewOp().getType().getElementType());
  return emit.make<ir::LoadOp>(type, window.view, window.batch, window.row, window.col,
                               window.rowEdge, window.colEdge);
}

Value TileBuilder::mask(Value tile, const ir::Window& window) {
  if (window.rowEdge != ir::Edge::Masked && window.colEdge != ir::Edge::Masked &&
      window.viewOp().getGuarded().empty())
    return tile;
  return emit.make<ir::MaskOp>(tile.getType(), tile, window.view, window.batch, window.row,
                               window.col, window.rowEdge, window.colEdge);
}

void TileBuilder::store(Value tile, const ir::Window& window, bool atomic) {
  emit.make<ir::StoreOp>(tile, window.view, window.batch, window.row, window.col, window.rowEdge,
                         window.colEdge, atomic);
}

Value TileBuilder::apply(const ScalarCode& code, const TileLayout& layout,
                         function_ref<Value(unsigned)> argument) {
  IRMapping tiles;
  auto tileOf = [&](Value scalar) {
    if (!tiles.contains(scalar))
      tiles.map(scalar, argument(cast<BlockArgument>(scalar).getArgNumber()));
    return tiles.lookup(scalar);
  };
  for (Operation& op : *code.block) {
    Value scalar = op.getResult(0);
    Type type = ir::tileType(layout, scalar.getType());
    if (TypedAttr value; matchPattern(scalar, m_Constant(&value))) {
      tiles.map(scalar, emit.splat(type, value));
      continue;
    }
    for (Value operand : op.getOperands())
      tileOf(operand);
    emit.clone(op, tiles)->getResult(0).setType(type);
  }
  return tileOf(code.result);
}

Value TileBuilder::widen(Value tile, ElementType from, ElementType to) {
  Type type = cast<RankedTensorType>(tile.getType()).clone(toMlirType(to, emit.getContext()));
  bool isUnsigned = from == ElementType::U8 || from == ElementType::I1;
  if (type == tile.getType())
    return tile;
  if (isFloat(from))
    return emit.make<arith::ExtFOp>(type, tile);
  if (isFloat(to))
    return isUnsigned ? Value(emit.make<arith::UIToFPOp>(type, tile))
                      : Value(emit.make<arith::SIToFPOp>(type, tile));
  return isUnsigned ? Value(emit.make<arith::ExtUIOp>(type, tile))
                    : Value(emit.make<arith::ExtSIOp>(type, tile));
}

Value TileBuilder::add(Value left, Value right) {
  if (isa<FloatType>(getElementTypeOrSelf(left)))
    return emit.make<arith::AddFOp>(left, right);
  return emit.make<arith::AddIOp>(left, right);
}

RankedTensorType TileBuilder::tileType(const TileLayout& layout, ElementType element) {
  return ir::tileType(layout, toMlirType(element, emit.getContext()));
}

} // namespace gs
