#include "dialect/gs.h"

#include "dialect/values.h"
#include "plan/staging.h"
#include "support/error.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/DialectImplementation.h>

using namespace mlir;

namespace gs::ir {
namespace {

ParseResult parseBases(AsmParser& parser, SmallVector<Coord>& bases) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&]() -> ParseResult {
    Coord& basis = bases.emplace_back();
    return failure(parser.parseLSquare() || parser.parseInteger(basis.row) || parser.parseComma() ||
                   parser.parseInteger(basis.col) || parser.parseRSquare());
  });
}

void printBases(AsmPrinter& printer, ArrayRef<Coord> bases) {
  printer << '[';
  llvm::interleaveComma(bases, printer, [&](Coord basis) {
    printer << '[' << basis.row << ", " << basis.col << ']';
  });
  printer << ']';
}

struct Aliases : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Attribute attribute, raw_ostream& name) const override {
    if (!isa<LayoutAttr, ConfigAttr, EncodingAttr>(attribute))
      return AliasResult::NoAlias;
    name << (isa<LayoutAttr>(attribute)   ? "layout"
             : isa<ConfigAttr>(attribute) ? "config"
                                          : "encoding");
    return AliasResult::FinalAlias;
  }
};

/// Reports what `convert` throws.
LogicalResult converts(function_ref<InFlightDiagnostic()> emitError, function_ref<void()> convert) {
  try {
    convert();
    return success();
  } catch (const Error& error) {
    return emitError() << error.what();
  }
}

template <typename Op>
LogicalResult verifyWindow(Op op, Type element) {
  if (!op.getView().template getDefiningOp<ViewOp>())
    return op.emitOpError("needs the result of a gs.view");
  if (element && element != op.getView().getType().getElementType())
    return op.emitOpError("needs the view's element type");
  return success();
}

LogicalResult verifySlot(Operation* op, Value buffer, RankedTensorType tile) {
  auto type = cast<MemRefType>(buffer.getType());
  if (!buffer.getDefiningOp<SharedOp>())
    return op->emitOpError("needs the result of a gs.shared");
  if (tile && (type.getShape().drop_front() != tile.getShape() ||
               type.getElementType() != tile.getElementType()))
    return op->emitOpError("needs a tile with the shape and element type of a slot");
  return success();
}

} // namespace
} // namespace gs::ir

#include <gs/dialect.cpp.inc>
#include <gs/enums.cpp.inc>
#define GET_ATTRDEF_CLASSES
#include <gs/attrs.cpp.inc>
#define GET_TYPEDEF_CLASSES
#include <gs/types.cpp.inc>
#define GET_OP_CLASSES
#include <gs/ops.cpp.inc>

namespace gs::ir {

void GsDialect::initialize() {
  addAttributes<TargetAttr, ConfigAttr, LayoutAttr, EncodingAttr>();
  addTypes<ViewType>();
  addOperations<
#define GET_OP_LIST
#include <gs/ops.cpp.inc> // NOLINT(readability-duplicate-include)
      >();
  addInterfaces<Aliases>();
}

bool isTile(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || tensor.getRank() != 2 || !tensor.hasStaticShape() ||
      !isa_and_present<LayoutAttr>(tensor.getEncoding()))
    return false;
  TileLayout layout = layoutOf(tensor);
  Coord unit = layout.unit.shape();
  return layout.shape.row % unit.row == 0 && layout.shape.col % unit.col == 0;
}

LogicalResult TargetAttr::verify(function_ref<InFlightDiagnostic()> emitError, StringRef target) {
  return converts(emitError, [&] { findTarget(target); });
}

LogicalResult ConfigAttr::verify(function_ref<InFlightDiagnostic()> emitError, StringRef intrinsic,
                                 ArrayAttr workgroup, ArrayAttr subgroups, int subgroupSize,
                                 ArrayAttr promote, StringRef copy, StringRef swizzle, int stages,
                                 int splitK, BoolAttr dataTiling, BoolAttr tf32,
                                 ArrayAttr cluster) {
  return converts(emitError, [&] {
    settingsOf({intrinsic, workgroup, subgroups, subgroupSize, promote, copy, swizzle, stages,
                splitK, dataTiling, tf32, cluster});
  });
}

LogicalResult LayoutAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 ArrayRef<Coord> registers, ArrayRef<Coord> lanes,
                                 ArrayRef<Coord> subgroups) {
  if (!LinearLayout{registers, lanes, subgroups}.coversShape())
    return emitError() << "the layout leaves out elements of its tile";
  return success();
}

LogicalResult EncodingAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                   DenseI64ArrayAttr rows, DenseI64ArrayAttr cols,
                                   DenseI64ArrayAttr permutation) {
  constexpr int64_t longestSide = 1 << 20;
  for (ArrayRef<int64_t> side : {rows.asArrayRef(), cols.asArrayRef()}) {
    double size = side.empty() ? 0 : static_cast<double>(side.front());
    for (size_t i = 1; i < side.size(); ++i)
      size *= llvm::isPowerOf2_64(side[i]) ? static_cast<double>(side[i]) : 0;
    if (size < 1 || size > longestSide)
      return emitError() << "a side needs factors that are powers of two after the first, and "
                         << "from 1 to " << longestSide << " elements";
  }
  auto factors = llvm::to_vector(llvm::seq<int64_t>(rows.size() + cols.size()));
  if (!std::ranges::is_permutation(permutation.asArrayRef(), factors))
    return emitError() << "the permutation must list each factor once";
  return success();
}

LogicalResult ViewOp::verify() {
  return converts([&] { return emitOpError(); }, [&] { viewOf(*this); });
}

LogicalResult LoadOp::verify() {
  return verifyWindow(*this, getType().getElementType());
}

LogicalResult MaskOp::verify() {
  return verifyWindow(*this, {});
}

LogicalResult StoreOp::verify() {
  if (getRowEdge() == Edge::Clamped || getColEdge() == Edge::Clamped)
    return emitOpError("cannot clamp");
  return verifyWindow(*this, getTile().getType().getElementType());
}

LogicalResult CopyOp::verify() {
  if (failed(verifySlot(*this, getBuffer(), {})))
    return failure();
  return verifyWindow(*this, getBuffer().getType().getElementType());
}

LogicalResult DotOp::verify() {
  ArrayRef<int64_t> a = getA().getType().getShape(), b = getB().getType().getShape();
  if (a[1] != b[1] || getType().getShape() != ArrayRef<int64_t>{a[0], b[0]})
    return emitOpError("needs tiles of M x K, N x K and M x N");
  return success();
}

LogicalResult FetchOp::verify() {
  if (failed(verifySlot(*this, getBuffer(), {})))
    return failure();
  return verifyWindow(*this, getBuffer().getType().getElementType());
}

LogicalResult SendOp::verify() {
  if (failed(verifySlot(*this, getBuffer(), {})))
    return failure();
  MemRefType slots = getBuffer().getType();
  RankedTensorType tile = getTile().getType();
  if (tile.getElementType() != slots.getElementType() || tile.getDimSize(0) % slots.getDimSize(1) ||
      tile.getDimSize(1) % slots.getDimSize(2))
    return emitOpError("needs slots that divide the tile, and have its element type");
  return verifyWindow(*this, getBuffer().getType().getElementType());
}

LogicalResult StartDotOp::verify() {
  ArrayRef<int64_t> a = getA().getType().getShape(), b = getB().getType().getShape();
  if (a[2] != b[2] || getType().getShape() != ArrayRef<int64_t>{a[1], b[1]})
    return emitOpError("needs tiles of M x K, N x K and M x N");
  return failure(failed(verifySlot(*this, getA(), {})) || failed(verifySlot(*this, getB(), {})));
}

LogicalResult SharedOp::verify() {
  if (getLine() != 0 && (!llvm::isPowerOf2_32(getLine()) || getLine() < widestAccessBytes))
    return emitOpError("needs a line that is a power of two, from ") << widestAccessBytes;
  if (getOffset() % sharedAlignmentBytes != 0)
    return emitOpError("needs an offset that is a multiple of ") << sharedAlignmentBytes;
  for (auto [bit, flips] : llvm::enumerate(getSwizzle()))
    if (flips < 0 || flips >= int64_t{1} << bit || (flips != 0 && getPad() != 0))
      return emitOpError("can flip only lower bits, and none if it is padded");
  return success();
}

LogicalResult WriteOp::verify() {
  return verifySlot(*this, getBuffer(), getTile().getType());
}

LogicalResult ReadOp::verify() {
  return verifySlot(*this, getBuffer(), getType());
}

} // namespace gs::ir
