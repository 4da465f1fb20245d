// %c = gs.dot %a, %b, %sums : tensor<128x64xf16, #layout>, ...
//   =>   %c0 = llvm.call_intrinsic "llvm.amdgcn.mfma..."(%a0, %b0, %sums0) : vector<4xf32>; ...
//
// Rewrites each kernel from the workgroup's tiles to one lane's vectors, as the tiles' layouts say.
// Vendor instructions come from the target table and the back end; no gs op is left.

#include "dialect/values.h"
#include "plan/teams.h"
#include "support/error.h"
#include "transforms/kernels.h"
#include "transforms/lanes/dot.h"
#include "transforms/lanes/elementwise.h"
#include "transforms/lanes/global_access.h"
#include "transforms/lanes/shared_access.h"
#include "transforms/lanes/teams.h"
#include "transforms/passes.h"
#include "transforms/roles.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Matchers.h>
#include <mlir/Transforms/LoopInvariantCodeMotionUtils.h>

using namespace mlir;

namespace gs {
namespace {

class Distributor {
public:
  Distributor(func::FuncOp kernel, const Architecture& arch, const Backend& backend, Block* body)
      : config(ir::configOf(kernel)), backend(backend), emit(kernel.getLoc(), body),
        lanes(emit, arch, config, backend), sharedMemory(declareSharedMemory(kernel)) {
    scalars.map(kernel.getArguments(), body->getArguments());
    if (usesTeams(config))
      teams.emplace(lanes, sharedMemory, scalars, tiles);
    // Roles first set up their signals.
    if (kernel.front().getOps<ir::RolesOp>().empty())
      backend.awaitEarlierKernels(emit);
  }

  void convertOps(iterator_range<Block::iterator> ops) {
    for (Operation& op : ops) {
      emit.setLoc(op.getLoc());
      if (teams && teams->convert(&op, [&](Block& block) { convertOps(block.getOperations()); }))
        continue;
      // Loads that were just started must not sink down to their use.
      if (std::exchange(startedLoads, false) && isa<ir::ReadOp, ir::DotOp>(op))
        backend.schedulingFence(emit);
      llvm::TypeSwitch<Operation*>(&op)
          .Case<ir::WorkgroupIdOp, ir::LoadOp, ir::MaskOp, ir::StoreOp, ir::DotOp, ir::SumLanesOp,
                ir::WriteOp, ir::ReadOp, ir::CopyOp, ir::CommitOp, ir::WaitOp, ir::BarrierOp,
                arith::ConstantOp, tensor::SplatOp, scf::ForOp>([&](auto typed) { convert(typed); })
          .Case<ir::ViewOp, ir::SharedOp>([](auto) {})
          .Default([&](Operation* other) { convertOther(other); });
    }
  }

private:
  Value declareSharedMemory(func::FuncOp kernel) {
    int64_t bytes = sharedBytesOf(kernel);
    if (bytes == 0)
      return {};
    bool isStatic = bytes <= backend.mostStaticSharedBytes();
    OpBuilder module(kernel);
    auto global = LLVM::GlobalOp::create(
        module, kernel.getLoc(), LLVM::LLVMArrayType::get(emit.getI8Type(), isStatic ? bytes : 0),
        false, isStatic ? LLVM::Linkage::Internal : LLVM::Linkage::External,
        (kernel.getName() + "_shared").str(), Attribute(),
        usesTeams(config) ? fixedSwizzlePeriod : sharedAlignmentBytes, sharedAddressSpace);
    return emit.make<LLVM::AddressOfOp>(global);
  }

  LaneTile& tile(Value value) { return *tiles[value]; }
  static Type carrierIn(Value tile) { return carrierOf(getElementTypeOrSelf(tile)); }

  GlobalAccess accessTo(ir::Window window, const TileLayout& layout,
                        int mostBytes = widestAccessBytes) {
    for (Value* value : {&window.batch, &window.row, &window.col})
      *value = scalars.lookup(*value);
    ir::ViewOp view = window.viewOp();
    return {lanes,
            window,
            scalars.lookup(view.getBuffer()),
            llvm::map_to_vector(view.getSymbols(),
                                [&](Value symbol) { return scalars.lookup(symbol); }),
            layout,
            mostBytes};
  }

  template <typename Op>
  SharedSlot slotOf(Op op) {
    auto buffer = op.getBuffer().template getDefiningOp<ir::SharedOp>();
    return {sharedMemory, buffer.getOffset(), emit.index(scalars.lookup(op.getSlot())),
            ir::sharedLayoutOf(buffer)};
  }

  /// Pieces that wait to be asked for cannot wait past a change of memory, or into a loop.
  void forcePending(SmallVectorImpl<LaneTilePtr>& pending) {
    for (const LaneTilePtr& waiting : pending)
      waiting->forceAll();
    pending.clear();
  }

  void convert(ir::WorkgroupIdOp op) {
    scalars.map(op.getResult(), backend.workgroupId(emit, op.getDimension()));
  }

  void convert(arith::ConstantOp op) {
    if (auto splat = dyn_cast<SplatElementsAttr>(op.getValue()); splat && ir::isTile(op.getType()))
      tiles[op] =
          std::make_shared<LaneTile>(emit, carrierConstant(emit, splat.getSplatValue<TypedAttr>()));
    else
      scalars.map(op.getResult(), emit.constant(op.getValue()));
  }

  void convert(tensor::SplatOp op) {
    tiles[op] = std::make_shared<LaneTile>(emit, scalars.lookup(op.getInput()));
  }

  void convertOther(Operation* op) {
    if (op->getNumResults() == 1 && ir::isTile(op->getResult(0).getType())) {
      if (!op->hasTrait<OpTrait::Elementwise>())
        badInput("cannot distribute {}", op->getName().getStringRef().str());
      pendingMaps.push_back(mapElements(lanes, op, tiles));
      tiles[op->getResult(0)] = pendingMaps.back();
      return;
    }
    Operation* clone = emit.clone(*op, scalars);
    // Division by a variable runs on the vector unit, and must not drag the addresses there.
    if (isa<arith::DivUIOp>(op) && !matchPattern(op->getOperand(1), m_Constant()))
      scalars.map(op->getResult(0), backend.uniform(emit, clone->getResult(0)));
  }

  /// An i1 is a byte in memory.
  Type inMemory(Type piece) {
    Type element = getElementTypeOrSelf(piece);
    return element.isInteger(1) ? vectorOf(emit.getI8Type(), elementCount(piece)) : piece;
  }

  void convert(ir::LoadOp op) {
    GlobalAccess access = accessTo(ir::Window::of(op), ir::layoutOf(op.getType()));
    Type type = vectorOf(carrierIn(op), access.groups().size()), stored = inMemory(type);
    std::map<Coord, Value> loaded;
    SmallVector<Value> pieces;
    for (int first : access.groups().firsts) {
      Value& piece = loaded[access.keyOf(first)];
      if (!piece) {
        piece = emit.bitcast(
            backend.load(emit, access.addressOf(first), wordsOf(emit.getContext(), bitsIn(stored))),
            stored);
        piece = stored == type ? piece : emit.make<arith::TruncIOp>(type, piece);
      }
      pieces.push_back(piece);
    }
    tiles[op] = std::make_shared<LaneTile>(emit, carrierIn(op), access.groups(), pieces);
    refill.globalLoads += static_cast<int>(loaded.size());
    startedLoads = true;
  }

  void convert(ir::MaskOp op) {
    GlobalAccess access = accessTo(ir::Window::of(op), ir::layoutOf(op.getType()));
    SmallVector<Value> pieces;
    for (int first : access.groups().firsts) {
      Value piece = tile(op.getTile()).gather(access.groups().group(first));
      if (Value mask = access.addressOf(first).mask)
        piece = emit.make<arith::SelectOp>(mask, piece, emit.zero(piece.getType()));
      pieces.push_back(piece);
    }
    tiles[op] = std::make_shared<LaneTile>(emit, carrierIn(op), access.groups(), pieces);
  }

  void convert(ir::StoreOp op) {
    TileLayout layout = ir::layoutOf(op.getTile().getType());
    GlobalAccess access =
        accessTo(ir::Window::of(op), layout,
                 op.getAtomic() ? bitsIn(carrierIn(op.getTile())) / 8 : widestAccessBytes);
    Value owns = lanes.ownsElements(layout.unit);
    for (int first : access.groups().firsts) {
      Value piece = tile(op.getTile()).gather(access.groups().group(first));
      if (Type stored = inMemory(piece.getType()); stored != piece.getType())
        piece = emit.make<arith::ExtUIOp>(stored, piece);
      GlobalAddress address = access.addressOf(first);
      address.mask = emit.both(address.mask, owns);
      if (op.getAtomic())
        backend.atomicAdd(emit, address, piece);
      else
        backend.store(emit, address,
                      emit.bitcast(piece, wordsOf(emit.getContext(), bitsIn(piece.getType()))));
    }
  }

  void convert(ir::DotOp op) {
    if (teams)
      badInput("{} needs the pass gs-promote first", config.intrinsic->name);
    Product product = multiply(lanes, op, tile(op.getA()), tile(op.getB()), tile(op.getSums()),
                               std::exchange(startedCopies, 0));
    tiles[op] = product.sums;
    refill = {.matrixInstructions = product.trailingInstructions};
  }

  void convert(ir::SumLanesOp op) {
    LaneTilePtr totals =
        sumLanes(lanes, tile(op.getTile()), ir::layoutOf(op.getType()), op.getLanes());
    tiles[op] = std::move(totals);
  }

  void convert(ir::WriteOp op) {
    refill.sharedWrites +=
        writeShared(lanes, tile(op.getTile()), ir::layoutOf(op.getTile().getType()), slotOf(op));
  }

  void convert(ir::ReadOp op) {
    pendingReads.push_back(
        tiles[op] = readShared(lanes, carrierIn(op), ir::layoutOf(op.getType()), slotOf(op)));
  }

  void convert(ir::CopyOp op) {
    SharedSlot slot = slotOf(op);
    TileLayout layout{ir::layoutOf(op.getLayout()), slot.layout.shape};
    int bytes = static_cast<int>(op.getBytes());
    GlobalAccess access = accessTo(ir::Window::of(op), layout, bytes);
    const DirectLoads& direct = lanes.arch.directLoads;
    SharedAddresses targets(lanes, slot,
                            direct.laneLinear ? std::span<const Coord>() : layout.unit.lanes,
                            layout.unit.subgroups);
    for (int first : access.groups().firsts) {
      GlobalAddress address = access.addressOf(first);
      Value target = targets.pointerTo(layout.at(first));
      backend.copyToShared(emit, address, target, bytes);
      if (!address.mask || direct.zeroFills) {
        ++copiesInGroup;
        continue;
      }
      // A subgroup may skip such a copy whole, so waits cannot count on it.
      Value skipped = emit.make<arith::XOrIOp>(address.mask, emit.integer(emit.getI1Type(), 1));
      emit.when(skipped, [&] {
        emit.make<LLVM::StoreOp>(emit.zero(wordsOf(emit.getContext(), 8 * bytes)), target, bytes);
      });
    }
  }

  void convert(ir::CommitOp) {
    backend.commitCopies(emit);
    startedCopies = copiesPerGroup = std::exchange(copiesInGroup, 0);
  }

  void convert(ir::WaitOp op) {
    int groups = static_cast<int>(op.getPending());
    backend.waitForCopies(emit, groups, groups * copiesPerGroup);
  }

  void convert(ir::BarrierOp) {
    forcePending(pendingReads);
    startedCopies = 0;
    backend.barrier(emit, config);
  }

  /// How a value crosses from one trip to the next.
  struct Carried {
    RegisterGroups groups;     ///< empty for a scalar
    SmallVector<int> distinct; ///< the first register of each piece that is carried
    SmallVector<int> source;   ///< for each group, which of those it equals
    Type type;
  };

  Carried carriedAs(BlockArgument argument, Value initial) {
    if (!ir::isTile(argument.getType()))
      return {};
    TileLayout layout = ir::layoutOf(argument.getType());
    Type carrier = carrierIn(argument);
    auto dot = argument.hasOneUse() ? dyn_cast<ir::DotOp>(*argument.user_begin()) : nullptr;
    bool isSums = dot && dot.getSums() == argument;
    Carried carried{isSums ? sumGroups(config, layout) : tile(initial).groups()};
    if (carried.groups.firsts.empty())
      carried.groups = consecutiveGroups(layout, 1);
    carried.type = vectorOf(carrier, carried.groups.size());
    if (!isSums && bitsIn(carrier) >= 8)
      carried.type = wordsOf(emit.getContext(), bitsIn(carried.type));

    // Sums against a constant operand are the same along that operand's axis.
    auto repeats = [&](Value operand) {
      return tile(initial).isSplat() && matchPattern(operand, m_Constant());
    };
    std::map<Coord, int> numbers;
    for (int first : carried.groups.firsts) {
      Coord key = layout.at(first);
      if (isSums)
        key = {repeats(dot.getA()) ? 0 : key.row, repeats(dot.getB()) ? 0 : key.col};
      auto [entry, isNew] = numbers.try_emplace(key, carried.distinct.size());
      if (isNew)
        carried.distinct.push_back(first);
      carried.source.push_back(entry->second);
    }
    return carried;
  }

  void convert(scf::ForOp op) {
    SmallVector<Carried> plans;
    for (auto [argument, initial] : llvm::zip(op.getRegionIterArgs(), op.getInits()))
      plans.push_back(carriedAs(argument, initial));
    auto flatten = [&](ValueRange values) {
      Emitter::Values flat;
      for (auto [value, plan] : llvm::zip(values, plans)) {
        if (!plan.type)
          flat.push_back(scalars.lookup(value));
        for (int first : plan.distinct)
          flat.push_back(tile(value).gatherAs(plan.groups.group(first), plan.type));
      }
      forcePending(pendingReads);
      forcePending(pendingMaps);
      return flat;
    };
    auto bind = [&](ValueRange values, ValueRange flat) {
      for (auto [value, plan] : llvm::zip(values, plans)) {
        if (!plan.type) {
          scalars.map(value, flat.front());
          flat = flat.drop_front();
          continue;
        }
        Type piece = vectorOf(carrierIn(value), plan.groups.size());
        auto pieces =
            llvm::map_to_vector(plan.source, [&](int i) { return emit.bitcast(flat[i], piece); });
        tiles[value] = std::make_shared<LaneTile>(emit, carrierIn(value), plan.groups, pieces);
        flat = flat.drop_front(plan.distinct.size());
      }
    };
    auto scalar = [&](Value value) { return emit.index(scalars.lookup(value)); };
    bind(op.getResults(),
         emit.loop(scalar(op.getLowerBound()), scalar(op.getUpperBound()), scalar(op.getStep()),
                   flatten(op.getInits()), [&](Index counter, ValueRange carried) {
                     scalars.map(op.getInductionVar(), counter.value());
                     bind(op.getRegionIterArgs(), carried);
                     refill = {};
                     convertOps(op.getBody()->without_terminator());
                     if (refill.matrixInstructions && refill.sharedWrites)
                       backend.interleave(emit, refill);
                     return flatten(op.getYieldedValues());
                   }));
  }

  Config config;
  const Backend& backend;
  Emitter emit;
  LaneContext lanes;
  Value sharedMemory;
  IRMapping scalars;
  llvm::DenseMap<Value, LaneTilePtr> tiles;
  SmallVector<LaneTilePtr> pendingReads, pendingMaps;
  std::optional<TeamLanes> teams;
  bool startedLoads = false;
  Refill refill; ///< what has come since the last dot
  int copiesInGroup = 0, copiesPerGroup = 0, startedCopies = 0;
};

struct DistributePass : ModulePass<DistributePass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DistributePass)
  static constexpr StringRef argument = "gs-distribute";
  static constexpr StringRef description =
      "Rewrite tiles as one lane's vectors and the vendor's instructions";

  void transform(ModuleOp module) {
    const Architecture& arch = *ir::targetOf(module).arch;
    std::unique_ptr<Backend> backend = makeBackend(arch);
    for (func::FuncOp kernel : module.getOps<func::FuncOp>()) {
      Block& tiled = kernel.front();
      Block* body = &kernel.getBody().emplaceBlock();
      for (BlockArgument argument : tiled.getArguments())
        body->addArgument(argument.getType(), argument.getLoc());
      Distributor(kernel, arch, *backend, body).convertOps(tiled.getOperations());
      tiled.erase();
      tidy(kernel);
      for (scf::ForOp loop : kernel.getOps<scf::ForOp>())
        moveLoopInvariantCode(loop);
      tidy(kernel);
    }
  }
};

} // namespace

std::unique_ptr<Pass> createDistributePass() {
  return std::make_unique<DistributePass>();
}

} // namespace gs
