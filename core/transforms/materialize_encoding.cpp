// linalg.matmul {gs.encodings = [...]}   =>   linalg.pack, tensor.expand_shape, linalg.transpose
//                                             linalg.generic   (the same sum, on packed tensors)
//                                             linalg.transpose, tensor.collapse_shape,
//                                             linalg.unpack
//
// Every shape comes from the encodings. An op whose operands are not plain matrices (a
// convolution's windows, memrefs, zero points) keeps its encodings, and its kernels pack straight
// from its views.

#include "dialect/values.h"
#include "import/implicit_gemm.h"
#include "transforms/encoding.h"
#include "transforms/passes.h"

#include <mlir/Dialect/Utils/IndexingUtils.h>
#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Verifier.h>

using namespace mlir;

namespace gs {
namespace {

/// On the op on packed tensors: its indexing maps before packing.
constexpr StringLiteral plainMapsAttrName = "gs.plain_maps";

/// The op's loops in the order batch..., M, N, K.
using LoopOrder = SmallVector<unsigned>;

/// Nothing unless the op is a product of whole matrices, whose loops are those of its kernels.
std::optional<LoopOrder> matrixLoops(linalg::LinalgOp op) {
  // Only casts may stand between an element and its product, so that padding adds zeros.
  if (!op.hasPureTensorSemantics() || !linalg::isaContractionOpInterface(op) ||
      llvm::count_if(op.getBlock()->without_terminator(),
                     [](Operation& inner) { return !isa<CastOpInterface>(inner); }) != 2)
    return std::nullopt;
  FailureOr<linalg::ContractionDimensions> dims = linalg::inferContractionDims(op);
  if (failed(dims) || dims->m.size() != 1 || dims->n.size() != 1 || dims->k.size() != 1 ||
      dims->batch.size() + 3 != op.getNumLoops())
    return std::nullopt;
  Problem problem = recognize(op).problem;
  SmallVector<int64_t> ranges = op.getStaticLoopRanges();
  LoopOrder order = llvm::to_vector(dims->batch);
  for (auto [role, loop] :
       {std::pair{Role::M, dims->m[0]}, {Role::N, dims->n[0]}, {Role::K, dims->k[0]}}) {
    if (llvm::count_if(problem.loops, [&](const Loop& it) { return it.role == role; }) > 1 ||
        (ShapedType::isStatic(ranges[loop]) && problem.size(role) != Size(ranges[loop])))
      return std::nullopt;
    order.push_back(loop);
  }
  return order;
}

/// Each factor of one split of a position, from the loops that count through another split of it.
SmallVector<AffineExpr> resplit(ArrayRef<AffineExpr> loops, ArrayRef<int64_t> from,
                                ArrayRef<int64_t> to, MLIRContext* context) {
  if (from == to)
    return llvm::to_vector(loops);
  SmallVector<AffineExpr> indices;
  for (auto [size, step] : llvm::zip(to, computeSuffixProduct(to))) {
    AffineExpr index = getAffineConstantExpr(0, context);
    for (auto [loop, range, stride] : llvm::zip(loops, from, computeSuffixProduct(from))) {
      int64_t low = std::max(step, stride), high = std::min(step * size, stride * range);
      if (low >= high)
        continue;
      AffineExpr digit = loop.floorDiv(low / stride);
      index = index + (high < stride * range ? digit % (high / low) : digit) * (low / step);
    }
    indices.push_back(index);
  }
  return indices;
}

/// The same sum over other operands, with the same attributes.
linalg::GenericOp sameSum(OpBuilder& builder, linalg::LinalgOp op, ValueRange operands,
                          ArrayRef<AffineMap> maps) {
  SmallVector<utils::IteratorType> kinds;
  for (unsigned loop = 0; loop < maps[2].getNumDims(); ++loop)
    kinds.push_back(maps[2].isFunctionOfDim(loop) ? utils::IteratorType::parallel
                                                  : utils::IteratorType::reduction);
  auto sum = linalg::GenericOp::create(builder, op.getLoc(), operands[2].getType(),
                                       operands.take_front(2), operands[2], maps, kinds);
  IRMapping none;
  op->getRegion(0).cloneInto(&sum.getRegion(), none);
  for (StringRef name : {ir::configAttrName, encodingsAttrName})
    if (Attribute value = op->getAttr(name))
      sum->setAttr(name, value);
  return sum;
}

class Materializer {
public:
  Materializer(linalg::LinalgOp op, LoopOrder loops, ArrayAttr encodings)
      : op(op), builder(op.getLoc(), op), loops(std::move(loops)) {
    for (auto [tile, attribute] : llvm::zip(tiles, encodings)) {
      auto encoding = cast<ir::EncodingAttr>(attribute);
      tile = {encoding.getRows().asArrayRef(), encoding.getCols().asArrayRef(),
              encoding.getPermutation().asArrayRef()};
    }
    if (tiles[0].shape().row != tiles[2].shape().row ||
        tiles[1].shape().row != tiles[2].shape().col ||
        tiles[0].shape().col != tiles[1].shape().col)
      badInput("the encodings need tiles of M x K, N x K and M x N");
  }

  void run() {
    SmallVector<Value> packed;
    for (int operand = 0; operand < 3; ++operand)
      packed.push_back(pack(operand));
    ArrayAttr plainMaps = op.getIndexingMaps();
    linalg::GenericOp sum = sameSum(builder, op, packed, packedMaps());
    sum->setAttr(plainMapsAttrName, plainMaps);
    op->getResult(0).replaceAllUsesWith(unpack(sum.getResult(0), packed[2]));
    op.erase();
  }

private:
  int64_t outerRank() const { return std::ssize(loops) - 1; }
  /// Which of M, N and K the rows and the columns of an operand are.
  static std::array<int, 2> sidesOf(int operand) {
    return {operand == 1 ? 1 : 0, operand == 2 ? 1 : 2};
  }

  Value transpose(Value tensor, ArrayRef<int64_t> permutation) {
    SmallVector<OpFoldResult> sizes = tensor::getMixedSizes(builder, builder.getLoc(), tensor);
    Value empty = tensor::EmptyOp::create(builder, applyPermutation(sizes, permutation),
                                          getElementTypeOrSelf(tensor));
    return linalg::TransposeOp::create(builder, tensor, empty, permutation)->getResult(0);
  }

  Value pack(int operand) {
    const PackedTile& tile = tiles[operand];
    Value plain = op->getOperand(operand);
    AffineMap map = op.getIndexingMapsArray()[operand];
    SmallVector<unsigned> outerLoops(ArrayRef(loops).drop_back(3));
    for (int side : sidesOf(operand))
      outerLoops.push_back(loops[loops.size() - 3 + side]);
    auto outer = llvm::map_to_vector(outerLoops, [&](unsigned loop) -> int64_t {
      return *map.getResultPosition(builder.getAffineDimExpr(loop));
    });
    ArrayRef<int64_t> inner = ArrayRef(outer).take_back(2);
    SmallVector<OpFoldResult> sizes{builder.getIndexAttr(tile.shape().row),
                                    builder.getIndexAttr(tile.shape().col)};
    Value zero = arith::ConstantOp::create(
        builder, cast<TypedAttr>(builder.getZeroAttr(getElementTypeOrSelf(plain))));
    Value empty = linalg::PackOp::createDestinationTensor(builder, builder.getLoc(), plain, sizes,
                                                          inner, outer);
    Value tiled = linalg::PackOp::create(builder, plain, empty, inner, sizes, zero, outer);

    auto type = cast<RankedTensorType>(tiled.getType());
    SmallVector<int64_t> shape(type.getShape().drop_back(2));
    SmallVector<ReassociationIndices> groups;
    for (int64_t dimension = 0; dimension < outerRank(); ++dimension)
      groups.push_back({dimension});
    for (const std::vector<int64_t>* side : {&tile.rows, &tile.cols}) {
      groups.push_back(
          llvm::to_vector<2>(llvm::seq<int64_t>(shape.size(), shape.size() + side->size())));
      llvm::append_range(shape, *side);
    }
    Value expanded = tensor::ExpandShapeOp::create(builder, type.clone(shape), tiled, groups);
    auto permutation = llvm::to_vector(llvm::seq<int64_t>(outerRank()));
    for (int64_t factor : tile.permutation)
      permutation.push_back(outerRank() + factor);
    return transpose(expanded, permutation);
  }

  /// Takes the steps that packed the initial value, backwards.
  Value unpack(Value sums, Value packedInitial) {
    auto swizzle = packedInitial.getDefiningOp<linalg::TransposeOp>();
    auto expand = swizzle.getInput().getDefiningOp<tensor::ExpandShapeOp>();
    auto pack = expand.getSrc().getDefiningOp<linalg::PackOp>();
    Value tiled = tensor::CollapseShapeOp::create(
        builder, transpose(sums, invertPermutationVector(swizzle.getPermutation())),
        expand.getReassociationIndices());
    return linalg::UnPackOp::create(builder, tiled, pack.getSource(), pack.getInnerDimsPos(),
                                    pack.getMixedTiles(), pack.getOuterDimsPerm());
  }

  /// The loops count batches and tiles, then the result's factors of M and N, and A's of K.
  SmallVector<AffineMap> packedMaps() {
    std::array<ArrayRef<int64_t>, 3> factors{tiles[2].rows, tiles[2].cols, tiles[0].cols};
    std::array<SmallVector<AffineExpr>, 3> within;
    unsigned count = loops.size(), batches = count - 3;
    for (int side = 0; side < 3; ++side)
      while (within[side].size() < factors[side].size())
        within[side].push_back(builder.getAffineDimExpr(count++));

    SmallVector<AffineMap> maps;
    for (auto [operand, tile] : llvm::enumerate(tiles)) {
      SmallVector<AffineExpr> indices, expanded;
      for (unsigned batch = 0; batch < batches; ++batch)
        indices.push_back(builder.getAffineDimExpr(batch));
      for (auto [side, own] :
           llvm::zip(sidesOf(static_cast<int>(operand)), std::array{&tile.rows, &tile.cols})) {
        indices.push_back(builder.getAffineDimExpr(batches + side));
        expanded.append(resplit(within[side], factors[side], *own, builder.getContext()));
      }
      indices.append(applyPermutation(expanded, tile.permutation));
      maps.push_back(AffineMap::get(count, 0, indices, builder.getContext()));
    }
    return maps;
  }

  linalg::LinalgOp op;
  ImplicitLocOpBuilder builder;
  LoopOrder loops;
  std::array<PackedTile, 3> tiles;
};

struct MaterializeEncodingPass : ModulePass<MaterializeEncodingPass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MaterializeEncodingPass)
  static constexpr StringRef argument = "gs-materialize-encoding";
  static constexpr StringRef description = "Pack and swizzle the operands as their encodings say";

  void getDependentDialects(DialectRegistry& registry) const override {
    ModulePass::getDependentDialects(registry);
    registry.insert<linalg::LinalgDialect>();
  }

  static void transform(ModuleOp module) {
    SmallVector<linalg::LinalgOp> encoded;
    module.walk([&](linalg::LinalgOp op) {
      if (op->hasAttr(encodingsAttrName) && !op->hasAttr(plainMapsAttrName))
        encoded.push_back(op);
    });
    for (linalg::LinalgOp op : encoded) {
      auto encodings = op->getAttrOfType<ArrayAttr>(encodingsAttrName);
      if (!encodings || encodings.size() != 3 ||
          !llvm::all_of(encodings, llvm::IsaPred<ir::EncodingAttr>))
        badInput("{} needs a #gs.encoding each for A, B and the result", encodingsAttrName.data());
      if (std::optional<LoopOrder> loops = matrixLoops(op))
        Materializer(op, *loops, encodings).run();
    }
  }
};

[[noreturn]] void refuseEdited() {
  badInput("an op with {} must stand between the packing and unpacking that "
           "gs-materialize-encoding writes",
           plainMapsAttrName.data());
}

template <typename Op>
Op expect(Operation* op) {
  if (!isa_and_nonnull<Op>(op))
    refuseEdited();
  return cast<Op>(op);
}

/// The one user, apart from ops that ask for a size.
template <typename Op>
Op userOf(Operation* op) {
  auto users = llvm::filter_to_vector(op->getUsers(),
                                      [](Operation* user) { return !isa<tensor::DimOp>(user); });
  return expect<Op>(users.size() == 1 ? users.front() : nullptr);
}

/// Erases `op`, and all that only it needed.
void eraseWithProducers(Operation* op) {
  for (SetVector<Operation*> open(llvm::from_range, std::array{op}); !open.empty();) {
    Operation* dead = open.pop_back_val();
    if (!isOpTriviallyDead(dead))
      continue;
    for (Value operand : dead->getOperands())
      if (Operation* producer = operand.getDefiningOp())
        open.insert(producer);
    dead->erase();
  }
}

} // namespace

ArrayAttr encodingsOf(const TargetedProblem& work, const Config& config, MLIRContext* context) {
  if (!config.dataTiling)
    return {};
  SmallVector<Attribute> encodings;
  for (int operand = 0; operand < 3; ++operand) {
    PackedTile tile = packedTile(work, config, operand);
    encodings.push_back(ir::EncodingAttr::get(context, DenseI64ArrayAttr::get(context, tile.rows),
                                              DenseI64ArrayAttr::get(context, tile.cols),
                                              DenseI64ArrayAttr::get(context, tile.permutation)));
  }
  return ArrayAttr::get(context, encodings);
}

Operation* withPlainOperands(Operation* op) {
  auto maps = op->getAttrOfType<ArrayAttr>(plainMapsAttrName);
  if (!maps)
    return op;
  if (op->getNumOperands() != 3 || maps.size() != 3 ||
      !llvm::all_of(maps, llvm::IsaPred<AffineMapAttr>))
    refuseEdited();
  SmallVector<Value> plain;
  for (Value packed : op->getOperands()) {
    Value expanded = expect<linalg::TransposeOp>(packed.getDefiningOp()).getInput();
    Value tiled = expect<tensor::ExpandShapeOp>(expanded.getDefiningOp()).getSrc();
    plain.push_back(expect<linalg::PackOp>(tiled.getDefiningOp()).getSource());
  }
  auto unpack =
      userOf<linalg::UnPackOp>(userOf<tensor::CollapseShapeOp>(userOf<linalg::TransposeOp>(op)));
  OpBuilder builder(op);
  linalg::GenericOp sum = sameSum(builder, cast<linalg::LinalgOp>(op), plain,
                                  llvm::to_vector(maps.getAsValueRange<AffineMapAttr>()));
  if (sum.getType(0) != unpack.getType() || failed(verify(sum)))
    refuseEdited();
  unpack.getResult().replaceAllUsesWith(sum.getResult(0));
  eraseWithProducers(unpack);
  return sum;
}

std::unique_ptr<Pass> createMaterializeEncodingPass() {
  return std::make_unique<MaterializeEncodingPass>();
}

} // namespace gs
