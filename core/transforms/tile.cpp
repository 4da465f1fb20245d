// linalg.matmul {gs.lowering_config}   =>   func.func @kernel(%a, %b, %c) {
//                                             %sums = scf.for %k ... {
//                                               gs.dot (gs.load %a ...), (gs.load %b ...), ...
//                                             }
//                                             gs.store (the epilogue of %sums) to %c ...
//
// Replaces the module's contents by the kernels of its one configured op. Every tile has the layout
// of its fragments, so the result is a complete kernel that promotes nothing.

#include "plan/cost_model.h"
#include "plan/fragments.h"
#include "plan/padding_copy.h"
#include "plan/teams.h"
#include "transforms/encoding.h"
#include "transforms/kernels.h"
#include "transforms/passes.h"
#include "transforms/schedule.h"
#include "transforms/tile_builder.h"
#include "transforms/tile_copies.h"

using namespace mlir;

namespace gs {
namespace {

using ir::Edge;

/// What an unsigned operand loses to fit a signed instruction.
constexpr int unsignedShift = 128;

class GemmTiler {
public:
  GemmTiler(OpBuilder& module, const ImplicitGemm& gemm, const TargetedProblem& work,
            const Config& config, const LaunchPlan& launch, const KernelLaunch& kernel)
      : gemm(gemm), problem(gemm.problem), work(work), config(config), launch(launch),
        workspace(static_cast<int>(problem.buffers.size())),
        tiles(module, gemm.op->getLoc(), launch, kernel, config), emit(tiles.emit),
        origin(locate(kernel.persistent)) {}

  void buildGemm() {
    Fragments fragments = planFragments(work, config);
    const TileLayout& layout = fragments.layouts[2];
    Index part = config.splitK > 1 ? tiles.workgroupId(1) : emit.index(0);
    Value sums = multiply(fragments, part);
    if (config.splitK == 1 && !config.dataTiling)
      storeResult(sums, layout);
    else if (work.splitsAtomically() && !config.dataTiling)
      tiles.store(sums, resultWindow(problem.result, Edge::Masked), true);
    else
      tiles.store(sums, partialSums(part, Edge::Masked));
    tiles.finish();
  }

  /// Each workgroup packs one tile, with zeros past both edges.
  void buildPack(int operand) {
    TileLayout layout = repackingLayout(work, config, operand);
    auto [batch, row, col] = TileOrder().locate(
        tiles.workgroupId(0), tiles.size(problem.size(Role::Batch)),
        tileCount(rolesOf(operand)[0], layout.shape.row), tileCount(Role::K, layout.shape.col));
    TileBuilder::Origin at{batch, row * layout.shape.row, col * layout.shape.col};
    tiles.store(gather(operand, at, layout, Edge::Masked),
                packedWindow(operand, tiles.workgroupId(0)));
    tiles.finish();
  }

  /// Adds up the parts of K and runs the epilogue. Under data tiling that also unpacks.
  void buildFinish() {
    TileLayout layout = config.dataTiling ? repackingLayout(work, config, 2)
                                          : coalescedLayout(tileOf(config, 2), config, work.runs[2],
                                                            bytesOf(problem.accumulator));
    auto addParts = [&](Value sums, Index first, int count) {
      SmallVector<Value> parts;
      for (int i = 0; i < count; ++i)
        parts.push_back(tiles.load(partialSums(first + i, Edge::Clamped), layout));
      for (Value part : parts)
        sums = sums ? tiles.add(sums, part) : part;
      return sums;
    };
    // Several parts per trip, so that their loads are in flight together.
    int perTrip = std::clamp(32 / layout.registerCount(), 1, 8);
    int peeled = (config.splitK - 1) % perTrip + 1;
    Value sums = addParts({}, emit.index(0), peeled);
    if (peeled < config.splitK)
      sums = emit.loop(emit.index(peeled), emit.index(config.splitK), emit.index(perTrip), sums,
                       [&](Index part, ValueRange carried) {
                         return Emitter::Values{addParts(carried[0], part, perTrip)};
                       })[0];
    storeResult(sums, layout);
    tiles.finish();
  }

private:
  Index tileCount(Role role, int step) {
    return (tiles.size(problem.size(role)) + (step - 1)) / step;
  }

  TileBuilder::Origin locate(bool persistent) {
    const TileShape& tile = config.workgroup;
    Index batches = tiles.size(problem.size(Role::Batch));
    Index rows = tileCount(Role::M, tile.m), cols = tileCount(Role::N, tile.n);
    Index id =
        persistent
            ? emit.index(emit.make<ir::TileIdOp>(emit.getI32Type(), (batches * rows * cols).value())
                             .getResult())
            : tiles.workgroupId(0);
    auto [batch, row, col] = tileOrder(work, config).locate(id, batches, rows, cols);
    return {batches.known() == 1 ? emit.index(0) : batch, row * tile.m, col * tile.n};
  }

  ir::Window resultWindow(const Access& access, Edge edge) {
    return tiles.window(viewOf(problem, access, 2), access.buffer, origin, tileOf(config, 2), edge,
                        edge);
  }

  ir::Window packedWindow(int operand, Index number) {
    return tiles.window(packedView(work, config, operand), workspace + operand,
                        {number, emit.index(0), emit.index(0)}, tileOf(config, operand),
                        Edge::Inside, Edge::Inside);
  }

  ir::Window packedWindow(int operand, const TileBuilder::Origin& at) {
    auto [rows, cols] = rolesOf(operand);
    Coord tile = tileOf(config, operand);
    Index row = at.batch * tileCount(rows, tile.row) + at.row / tile.row;
    return packedWindow(operand, row * tileCount(cols, tile.col) + at.col / tile.col);
  }

  ir::Window partialSums(Index part, Edge edge) {
    Index batch = part * tiles.size(problem.size(Role::Batch)) + origin.batch;
    if (config.dataTiling)
      return packedWindow(2, {batch, origin.row, origin.col});
    return tiles.window(partialSumsView(work, config), workspace, {batch, origin.row, origin.col},
                        tileOf(config, 2), edge, edge);
  }

  Value epilogueSource(unsigned index, const TileLayout& layout) {
    return tiles.load(resultWindow(problem.epilogueSources[index], Edge::Clamped), layout);
  }

  void storeResult(Value sums, const TileLayout& layout) {
    Value result = tiles.apply(gemm.epilogue, layout, [&](unsigned argument) {
      return argument == 0 ? sums : epilogueSource(argument - 1, layout);
    });
    tiles.store(result, resultWindow(problem.result, Edge::Masked));
  }

  /// A tile of A or B from its plain buffers, with its producers.
  Value gather(int index, const TileBuilder::Origin& at, const TileLayout& layout, Edge rowEdge) {
    const Operand& operand = work.operand(index);
    SmallVector<ir::Window> windows;
    SmallVector<Value> sources;
    for (const Access& source : operand.sources) {
      windows.push_back(tiles.window(viewOf(problem, source, index), source.buffer, at,
                                     layout.shape, rowEdge, Edge::Masked));
      sources.push_back(tiles.load(windows.back(), layout));
    }
    Value tile =
        tiles.apply(index == 0 ? gemm.a : gemm.b, layout, [&](unsigned i) { return sources[i]; });
    // Code need not turn zeros into zeros.
    for (auto [i, window] : llvm::enumerate(windows))
      if (operand.computed && (i == 0 || !window.viewOp().getGuarded().empty()))
        tile = tiles.mask(tile, window);
    return tile;
  }

  Value operandTile(int index, Index k, const TileLayout& layout) {
    TileBuilder::Origin at{origin.batch, index == 0 ? origin.row : origin.col, k};
    if (needsPaddingCopy(work, config, index)) {
      auto [buffer, view] = paddedOperand(launch, work, config, index);
      return tiles.load(tiles.window(view, buffer, at, layout.shape, Edge::Clamped, Edge::Masked),
                        layout);
    }
    // Rows past the edge reach no stored result, so only K needs zeros.
    Value tile = config.dataTiling ? tiles.load(packedWindow(index, at), layout)
                                   : gather(index, at, layout, Edge::Clamped);
    if (isShifted(problem, config, index))
      return emit.make<arith::XOrIOp>(tile, emit.integer(tile.getType(), unsignedShift));
    return tiles.widen(tile, work.operand(index).type, workingType(problem, config, index));
  }

  /// Whether the sums of an operand's rows are needed to correct the product.
  bool needsRowSums(int operand) const {
    return problem.hasZeroPoints || isShifted(problem, config, 1 - operand);
  }

  Value multiply(const Fragments& fragments, Index part) {
    int step = config.workgroup.k;
    Index k = tiles.size(problem.size(Role::K));
    Index share = (tileCount(Role::K, step) + (config.splitK - 1)) / config.splitK * step;
    Index first = config.splitK == 1 ? emit.index(0) : min(part * share, k);
    Index end = config.splitK == 1 ? k : min(first + share, k);

    ElementType sumType = workingType(problem, config, 2);
    Value zeros = emit.zero(tiles.tileType(fragments.layouts[2], sumType));
    SmallVector<Value> initial(1 + needsRowSums(0) + needsRowSums(1), zeros);
    Emitter::Values sums =
        emit.loop(first, end, emit.index(step), initial, [&](Index at, ValueRange carried) {
          Value a = operandTile(0, at, fragments.layouts[0]),
                b = operandTile(1, at, fragments.layouts[1]);
          Emitter::Values next;
          auto dot = [&](Value left, Value right) {
            Value sum = carried[next.size()];
            bool apart = sumsInSteps(config);
            Value product = emit.make<ir::DotOp>(zeros.getType(), left, right, apart ? zeros : sum,
                                                 fragments.swapped);
            next.push_back(apart ? tiles.add(sum, product) : product);
          };
          dot(a, b);
          if (needsRowSums(0))
            dot(a, emit.integer(b.getType(), 1));
          if (needsRowSums(1))
            dot(emit.integer(a.getType(), 1), b);
          return next;
        });
    for (Value& sum : sums) {
      if (fragments.partialSumLanes)
        sum = emit.make<ir::SumLanesOp>(sum.getType(), sum, fragments.partialSumLanes);
      sum = tiles.widen(sum, sumType, problem.accumulator);
    }
    return sums.size() == 1 ? sums[0] : corrected(sums, end - first, fragments.layouts[2]);
  }

  /// The sum of (a - za) * (b - zb) over `count` elements, from the sums of a' * b', a' and b',
  /// where a' is a less its shift. Zeros that pad the last tile are shifted too.
  Value corrected(ArrayRef<Value> sums, Index count, const TileLayout& layout) {
    auto type = cast<RankedTensorType>(sums[0].getType());
    auto times = [&](Value left, Value right) {
      return emit.createOrFold<arith::MulIOp>(left, right);
    };
    auto plus = [&](Value left, Value right) {
      return emit.createOrFold<arith::AddIOp>(left, right);
    };
    auto minus = [&](Value left, Value right) {
      return emit.createOrFold<arith::SubIOp>(left, right);
    };
    auto everywhere = [&](Index number) -> Value {
      if (number.known())
        return emit.integer(type, *number.known());
      return emit.make<tensor::SplatOp>(number.as(type.getElementTypeBitWidth()).value(), type);
    };
    int step = config.workgroup.k;
    Index padded = (count + (step - 1)) / step * step;
    std::array<int64_t, 2> shift{isShifted(problem, config, 0) * unsignedShift,
                                 isShifted(problem, config, 1) * unsignedShift};
    std::array<Value, 2> rowSums{sums[1], sums.back()};

    Value product = sums[0];
    for (int i = 0; i < 2; ++i)
      if (shift[1 - i])
        product = plus(product, times(rowSums[i], emit.integer(type, shift[1 - i])));
    if (shift[0] && shift[1])
      product = plus(product, everywhere(padded * (shift[0] * shift[1])));
    if (!problem.hasZeroPoints)
      return product;

    std::array<Value, 2> zeroPoints;
    for (int i = 0; i < 2; ++i)
      zeroPoints[i] = tiles.apply(i == 0 ? gemm.aZeroPoint : gemm.bZeroPoint, layout,
                                  [&](unsigned source) { return epilogueSource(source, layout); });
    for (int i = 0; i < 2; ++i) {
      Value unshifted = shift[i] ? plus(rowSums[i], everywhere(padded * shift[i])) : rowSums[i];
      product = minus(product, times(unshifted, zeroPoints[1 - i]));
    }
    return plus(product, times(times(zeroPoints[0], zeroPoints[1]), everywhere(count)));
  }

  const ImplicitGemm& gemm;
  const Problem& problem;
  const TargetedProblem& work;
  const Config& config;
  const LaunchPlan& launch;
  int workspace;
  TileBuilder tiles;
  Emitter& emit;
  TileBuilder::Origin origin;
};

struct TilePass : ModulePass<TilePass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TilePass)
  static constexpr StringRef argument = "gs-tile";
  static constexpr StringRef description = "Make kernels on tiles of the configured op";

  void transform(ModuleOp module) {
    SmallVector<Operation*> configured;
    module.walk([&](linalg::LinalgOp op) {
      if (op->hasAttr(ir::configAttrName))
        configured.push_back(op);
    });
    if (configured.size() != 1)
      badInput("expected one op with a #gs.lowering_config, and found {}", configured.size());
    if (failed(reportingErrors(configured[0]->getLoc(), [&] {
          replaceByKernels(module, withPlainOperands(configured[0]));
        })))
      signalPassFailure();
  }

  static void replaceByKernels(ModuleOp module, Operation* op) {
    Target target = ir::targetOf(op);
    Block kernels;
    {
      ImplicitGemm gemm = recognize(op);
      // Planning with every key set checks a config that was written by hand.
      Config config = plan(gemm.problem, target, ir::settingsOf(op)).config;
      TargetedProblem work(gemm.problem, target);
      if (Attribute given = op->getAttr(encodingsAttrName);
          given && given != encodingsOf(work, config, module.getContext()))
        badInput("the encodings are not those that the config's fragments need");
      LaunchPlan launch = launchPlanOf(work, config, kernelNameOf(op));
      OpBuilder builder(module.getContext());
      builder.setInsertionPointToEnd(&kernels);
      for (const KernelLaunch& kernel : launch.kernels) {
        if (kernel.job == KernelLaunch::Job::Pack && config.copy == CopyKind::Tma) {
          buildPaddingKernel(builder, op->getLoc(), work, config, launch, kernel);
          continue;
        }
        GemmTiler tiler(builder, gemm, work, config, launch, kernel);
        if (kernel.job == KernelLaunch::Job::Gemm)
          tiler.buildGemm();
        else if (kernel.job == KernelLaunch::Job::Pack)
          tiler.buildPack(kernel.operand);
        else
          tiler.buildFinish();
      }
    }
    Attribute targetAttr = ir::TargetAttr::get(module.getContext(), target.name());
    module->setDiscardableAttrs({NamedAttribute(ir::targetAttrName, targetAttr)});
    module.getBody()->clear();
    module.getBody()->getOperations().splice(module.end(), kernels.getOperations());
  }
};

} // namespace

std::unique_ptr<Pass> createTilePass() {
  return std::make_unique<TilePass>();
}

} // namespace gs
