#include "dialect/values.h"

#include "import/mlir_types.h"
#include "support/error.h"

using namespace mlir;

namespace gs::ir {
namespace {

constexpr int sharedMemorySpace = 3;

std::string joined(ArrayAttr numbers, std::string_view separator) {
  std::vector<int64_t> values;
  for (Attribute number : numbers) {
    if (!isa<IntegerAttr>(number))
      badInput("expected a list of integers");
    values.push_back(cast<IntegerAttr>(number).getInt());
  }
  return values.empty() ? "none" : fmt::format("{}", fmt::join(values, separator));
}

ArrayAttr sizesAttr(Builder& builder, std::span<const Size> sizes, unsigned symbolCount) {
  SmallVector<Attribute> attributes;
  for (const Size& size : sizes) {
    AffineExpr product = builder.getAffineConstantExpr(1);
    for (int symbol : size.symbols)
      product = product * builder.getAffineSymbolExpr(symbol);
    if (size.isStatic())
      attributes.push_back(builder.getI64IntegerAttr(size.factor));
    else
      attributes.push_back(
          AffineMapAttr::get(AffineMap::get(0, symbolCount, product * size.factor)));
  }
  return builder.getArrayAttr(attributes);
}

Size sizeOf(AffineExpr expr) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return {1, {static_cast<int>(symbol.getPosition())}};
  if (expr.getKind() != AffineExprKind::Mul)
    badInput("needs sizes that are products");
  auto product = cast<AffineBinaryOpExpr>(expr);
  return sizeOf(product.getLHS()) * sizeOf(product.getRHS());
}

std::vector<Size> sizesOf(ArrayAttr attributes, unsigned symbolCount) {
  std::vector<Size> sizes;
  for (Attribute attribute : attributes) {
    auto map = dyn_cast<AffineMapAttr>(attribute);
    if (auto number = dyn_cast<IntegerAttr>(attribute))
      sizes.emplace_back(number.getInt());
    else if (map && map.getValue().getNumResults() == 1 &&
             map.getValue().getNumSymbols() == symbolCount)
      sizes.push_back(sizeOf(map.getValue().getResult(0)));
    else
      badInput("needs sizes that are numbers or maps of its symbols");
  }
  return sizes;
}

void addTerms(IndexedDimension& dimension, AffineExpr expr, int64_t scale) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (auto constant = dyn_cast<AffineConstantExpr>(expr)) {
    dimension.constant += scale * constant.getValue();
  } else if (auto loop = dyn_cast<AffineDimExpr>(expr)) {
    dimension.coefficients[loop.getPosition()] += scale;
  } else if (expr.getKind() == AffineExprKind::Add) {
    addTerms(dimension, binary.getLHS(), scale);
    addTerms(dimension, binary.getRHS(), scale);
  } else if (expr.getKind() == AffineExprKind::Mul && isa<AffineConstantExpr>(binary.getRHS())) {
    addTerms(dimension, binary.getLHS(),
             scale * cast<AffineConstantExpr>(binary.getRHS()).getValue());
  } else {
    badInput("needs indices that are linear in the loops");
  }
}

} // namespace

Target targetOf(Operation* op) {
  for (; op; op = op->getParentOp())
    if (auto target = op->getAttrOfType<TargetAttr>(targetAttrName))
      return findTarget(target.getTarget());
  badInput("the module has no {} attribute, and there is no default target", targetAttrName.data());
}

Settings settingsOf(const ConfigFields& fields) {
  return Settings::parse(std::vector<std::string>{
      "intrinsic=" + fields.intrinsic.str(), "workgroup=" + joined(fields.workgroup, "x"),
      "subgroups=" + joined(fields.subgroups, "x"),
      fmt::format("subgroup_size={}", fields.subgroupSize),
      "promote_operands=" + joined(fields.promote, ","), "copy=" + fields.copy.str(),
      "swizzle=" + fields.swizzle.str(), fmt::format("stages={}", fields.stages),
      fmt::format("split_k={}", fields.splitK),
      fmt::format("data_tiling={}", fields.dataTiling.getValue()),
      fmt::format("tf32={}", fields.tf32.getValue()),
      "cluster=" + (fields.cluster ? joined(fields.cluster, "x") : "1x1")});
}

Settings settingsOf(Operation* op) {
  auto config = op->getAttrOfType<ConfigAttr>(configAttrName);
  if (!config)
    badInput("expected a #gs.lowering_config");
  return settingsOf({config.getIntrinsic(), config.getWorkgroup(), config.getSubgroups(),
                     config.getSubgroupSize(), config.getPromoteOperands(), config.getCopy(),
                     config.getSwizzle(), config.getStages(), config.getSplitK(),
                     config.getDataTiling(), config.getTf32(), config.getCluster()});
}

Config configOf(Operation* op) {
  return settingsOf(op).asConfig(*targetOf(op).arch);
}

ConfigAttr toAttr(const Config& config, MLIRContext* context) {
  Builder builder(context);
  std::map<std::string, std::string> words;
  for (auto& [key, value] : describe(config))
    words[key] = value;
  SmallVector<int64_t> promoted;
  for (auto [operand, isPromoted] : llvm::enumerate(config.promote))
    if (isPromoted)
      promoted.push_back(static_cast<int64_t>(operand));
  auto [m, n, k] = config.workgroup;
  return ConfigAttr::get(
      context, words["intrinsic"], builder.getI64ArrayAttr({m, n, k}),
      builder.getI64ArrayAttr({config.subgroups.m, config.subgroups.n}), config.subgroupSize,
      builder.getI64ArrayAttr(promoted), words["copy"], words["swizzle"], config.stages,
      config.splitK, builder.getBoolAttr(config.dataTiling), builder.getBoolAttr(config.tf32),
      config.cluster.count() == 1 ? ArrayAttr()
                                  : builder.getI64ArrayAttr({config.cluster.m, config.cluster.n}));
}

LayoutAttr toAttr(const LinearLayout& layout, MLIRContext* context) {
  return LayoutAttr::get(context, layout.registers, layout.lanes, layout.subgroups);
}

LinearLayout layoutOf(LayoutAttr attribute) {
  return {attribute.getRegisters(), attribute.getLanes(), attribute.getSubgroups()};
}

TileLayout layoutOf(Type tile) {
  auto tensor = cast<RankedTensorType>(tile);
  return {layoutOf(cast<LayoutAttr>(tensor.getEncoding())),
          {static_cast<int>(tensor.getDimSize(0)), static_cast<int>(tensor.getDimSize(1))}};
}

RankedTensorType tileType(const TileLayout& layout, Type element) {
  return RankedTensorType::get({layout.shape.row, layout.shape.col}, element,
                               toAttr(layout.unit, element.getContext()));
}

ViewOp createView(OpBuilder& builder, Location location, const View& view, Value buffer,
                  ValueRange symbols) {
  SmallVector<AffineExpr> indices;
  SmallVector<int64_t> guarded, divisors;
  std::vector<Size> shape, strides;
  for (const IndexedDimension& dimension : view.dimensions) {
    AffineExpr index = builder.getAffineConstantExpr(0);
    for (auto [loop, coefficient] : llvm::enumerate(dimension.coefficients))
      index = index + builder.getAffineDimExpr(loop) * coefficient;
    indices.push_back(index + dimension.constant);
    if (dimension.guarded)
      guarded.push_back(static_cast<int64_t>(shape.size()));
    shape.push_back(dimension.extent);
    strides.push_back(dimension.stride);
    divisors.push_back(dimension.divisor);
  }
  if (llvm::all_of(divisors, [](int64_t divisor) { return divisor == 1; }))
    divisors.clear();
  auto sizes = [&](std::span<const Size> list) { return sizesAttr(builder, list, symbols.size()); };
  unsigned loops = view.firstLoop(View::Cols) + view.axes[View::Cols].size();
  MLIRContext* context = builder.getContext();
  return ViewOp::create(builder, location, ViewType::get(context, toMlirType(view.type, context)),
                        buffer, symbols, sizes(view.axes[0]), sizes(view.axes[1]),
                        sizes(view.axes[2]), AffineMap::get(loops, 0, indices, context),
                        sizes(shape), sizes(strides), view.offset, guarded, divisors);
}

View viewOf(ViewOp op) {
  unsigned symbols = op.getSymbols().size();
  std::optional<ElementType> type = toElementType(op.getType().getElementType());
  if (!type)
    badInput("has an unknown element type");
  View view{.type = *type,
            .axes = {sizesOf(op.getBatch(), symbols), sizesOf(op.getRows(), symbols),
                     sizesOf(op.getCols(), symbols)},
            .offset = static_cast<int64_t>(op.getOffset())};
  std::vector<Size> shape = sizesOf(op.getShape(), symbols),
                    strides = sizesOf(op.getStrides(), symbols);
  AffineMap map = op.getIndex();
  ArrayRef<int64_t> divisors = op.getDivisors();
  if (map.getNumDims() != view.firstLoop(View::Cols) + view.axes[View::Cols].size() ||
      map.getNumResults() != shape.size() || strides.size() != shape.size() ||
      (!divisors.empty() && divisors.size() != shape.size()))
    badInput("needs an index map from its loops to its shape, and a stride for each dimension");
  for (size_t i = 0; i < shape.size(); ++i) {
    IndexedDimension dimension{.coefficients = std::vector<int64_t>(map.getNumDims()),
                               .divisor = divisors.empty() ? 1 : divisors[i],
                               .extent = shape[i],
                               .stride = strides[i],
                               .guarded = llvm::is_contained(op.getGuarded(), i)};
    addTerms(dimension, map.getResult(i), 1);
    view.dimensions.push_back(std::move(dimension));
  }
  return view;
}

SharedOp createShared(OpBuilder& builder, Location location, const SharedLayout& layout,
                      Type element, int slots, int64_t offset) {
  auto type = MemRefType::get({slots, layout.shape.row, layout.shape.col}, element, AffineMap(),
                              builder.getI64IntegerAttr(sharedMemorySpace));
  SmallVector<int32_t> swizzle(layout.swizzle.begin(), layout.swizzle.end());
  return SharedOp::create(builder, location, type, offset, !layout.colsAreMinor, layout.padBytes,
                          swizzle, layout.mostLineBytes);
}

SharedLayout sharedLayoutOf(SharedOp op) {
  MemRefType type = op.getType();
  return {.shape = {static_cast<int>(type.getDimSize(1)), static_cast<int>(type.getDimSize(2))},
          .elementBytes = static_cast<int>(type.getElementTypeBitWidth() / 8),
          .colsAreMinor = !op.getTransposed(),
          .padBytes = static_cast<int>(op.getPad()),
          .swizzle = {op.getSwizzle().begin(), op.getSwizzle().end()},
          .mostLineBytes = static_cast<int>(op.getLine())};
}

} // namespace gs::ir
