#include "backend/nvidia/hopper.h"

#include <fmt/ranges.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

#include <bit>

using namespace mlir;

namespace gs {
namespace {

constexpr int allLanes = -1, lastLane = 31;

/// `result` is null for none.
Value assembly(Emitter& emit, const std::string& text, StringRef constraints, ValueRange operands,
               Type result = {}) {
  auto op = emit.make<LLVM::InlineAsmOp>(result ? TypeRange(result) : TypeRange(), operands, text,
                                         constraints, /*has_side_effects=*/true,
                                         /*is_align_stack=*/false, LLVM::TailCallKind::None,
                                         LLVM::AsmDialectAttr(), ArrayAttr());
  return result ? op.getResult(0) : Value();
}

/// Assembly that updates `sums` in place, as its first operands; `others` have 64 bits.
Emitter::Values updating(Emitter& emit, const std::string& text, ValueRange sums,
                         ValueRange others = {}) {
  std::vector<std::string> constraints(sums.size(), sums[0].getType().isF32() ? "=f" : "=r");
  for (size_t i = 0; i < sums.size(); ++i)
    constraints.push_back(std::to_string(i));
  constraints.insert(constraints.end(), others.size(), "l");
  Emitter::Values operands(sums);
  llvm::append_range(operands, others);
  Value all = assembly(
      emit, text, fmt::format("{}", fmt::join(constraints, ",")), operands,
      LLVM::LLVMStructType::getLiteral(emit.getContext(), llvm::to_vector(sums.getTypes())));
  return llvm::map_to_vector(llvm::seq<int64_t>(std::ssize(sums)), [&](int64_t i) -> Value {
    return emit.make<LLVM::ExtractValueOp>(all, ArrayRef(i));
  });
}

Value addressOf(Emitter& emit, Value pointer) {
  return emit.make<LLVM::PtrToIntOp>(emit.getI32Type(), pointer);
}

/// The matrix descriptor of the PTX ISA. Its fields count 16 bytes.
Value descriptorOf(Emitter& emit, const TeamInstructions::Operand& operand) {
  constexpr int unit = 16, linesPerCore = 8, addressMask = 0x3fff;
  uint64_t leading = operand.transposed ? operand.panelBytes / unit : 1;
  uint64_t stride = linesPerCore * operand.lineBytes / unit;
  uint64_t swizzle = 8 - std::countr_zero<unsigned>(operand.lineBytes); // 1 for 128 bytes
  Index start = emit.index(addressOf(emit, operand.start)) / unit & addressMask;
  Index low = start + static_cast<int64_t>(operand.offset / unit | leading << 16);
  return (low.as(64) ^ static_cast<int64_t>(stride << 32 | swizzle << 62)).value();
}

class Hopper : public TeamInstructions {
public:
  Index uniform(Emitter& emit, Index value) const override {
    return emit.index(
        emit.intrinsic("llvm.nvvm.shfl.sync.idx.i32", emit.getI32Type(),
                       {emit.i32(allLanes), value.value(), emit.i32(0), emit.i32(lastLane)}));
  }

  Value elect(Emitter& emit) const override {
    Type both =
        LLVM::LLVMStructType::getLiteral(emit.getContext(), {emit.getI32Type(), emit.getI1Type()});
    return emit.make<LLVM::ExtractValueOp>(
        emit.intrinsic("llvm.nvvm.elect.sync", both, emit.i32(allLanes)), ArrayRef<int64_t>{1});
  }

  Value gridSize(Emitter& emit) const override {
    return emit.intrinsic("llvm.nvvm.read.ptx.sreg.nctaid.x", emit.getI32Type());
  }

  void barrierOfAll(Emitter& emit, int workgroups) const override {
    publishShared(emit);
    if (workgroups == 1) {
      emit.intrinsic("llvm.nvvm.barrier.cta.sync.aligned.all", {}, emit.i32(0));
      return;
    }
    // Only the signals need ordering, and a releasing arrival would fence all of memory.
    assembly(emit, "fence.mbarrier_init.release.cluster;", "", {});
    emit.intrinsic("llvm.nvvm.barrier.cluster.arrive.relaxed.aligned", {});
    emit.intrinsic("llvm.nvvm.barrier.cluster.wait.aligned", {});
  }

  void barrierOfTeam(Emitter& emit, Index team, int threads) const override {
    publishShared(emit);
    emit.intrinsic("llvm.nvvm.barrier.cta.sync.aligned.count", {},
                   {(team + 1).value(), emit.i32(threads)});
  }

  void tradeRegisters(Emitter& emit, int count, bool takes) const override {
    emit.intrinsic(fmt::format("llvm.nvvm.setmaxnreg.{}.sync.aligned.u32", takes ? "inc" : "dec"),
                   {}, emit.i32(count));
  }

  void beginDot(Emitter& emit) const override {
    emit.intrinsic("llvm.nvvm.wgmma.fence.sync.aligned", {});
  }

  Values multiply(Emitter& emit, const Intrinsic& intrinsic, const Operand& a, const Operand& b,
                  ValueRange sums, bool fromZero) const override {
    size_t count = sums.size();
    std::string text =
        fmt::format("{} {{${}}}, ${}, ${}, {:d}", intrinsic.callee,
                    fmt::join(llvm::seq(count), ",$"), 2 * count, 2 * count + 1, !fromZero);
    if (isFloat(intrinsic.a))
      text += ", 1, 1"; // the signs of A and B
    if (intrinsic.readsTransposed)
      text += fmt::format(", {:d}, {:d}", a.transposed, b.transposed);
    return updating(emit, text + ";", sums, {descriptorOf(emit, a), descriptorOf(emit, b)});
  }

  void endDot(Emitter& emit) const override {
    emit.intrinsic("llvm.nvvm.wgmma.commit_group.sync.aligned", {});
  }

  // The sums pass through the wait, so that LLVM moves no use of them above it.
  Values finishDots(Emitter& emit, ValueRange sums, int pending) const override {
    return updating(emit, fmt::format("wgmma.wait_group.sync.aligned {};", pending), sums);
  }

  void initSignal(Emitter& emit, Value signal, int arrivals) const override {
    emit.intrinsic("llvm.nvvm.mbarrier.init.shared", {}, {signal, emit.i32(arrivals)});
  }

  void await(Emitter& emit, Value signal, Value phase) const override {
    assembly(emit,
             "{ .reg .pred ended; again:\n\tmbarrier.try_wait.parity.shared::cta.b64 ended, [$0], "
             "$1; @!ended bra again; }",
             "r,r", {addressOf(emit, signal), phase});
  }

  void arrive(Emitter& emit, Value signal, Value condition) const override {
    assembly(emit, "@$1 mbarrier.arrive.shared::cta.b64 _, [$0];", "r,b",
             {addressOf(emit, signal), condition});
  }

  void arriveIn(Emitter& emit, Value signal, Index rank, Value condition) const override {
    Value theirs = assembly(emit, "mapa.shared::cluster.u32 $0, $1, $2;", "=r,r,r",
                            {addressOf(emit, signal), rank.value()}, emit.getI32Type());
    assembly(emit, "@$1 mbarrier.arrive.shared::cluster.b64 _, [$0];", "r,b", {theirs, condition});
  }

  void arriveAfterBytes(Emitter& emit, Value signal, int64_t bytes) const override {
    assembly(emit, "mbarrier.arrive.expect_tx.shared::cta.b64 _, [$0], $1;", "r,r",
             {addressOf(emit, signal), emit.i32(bytes)});
  }

  void writeCollectively(Emitter& emit, const CollectiveRead& read, Value to,
                         ValueRange words) const override {
    Values arguments{to};
    llvm::append_range(arguments, words);
    emit.intrinsic("llvm.nvvm.stmatrix" + StringRef(read.callee).split("ldmatrix").second.str(), {},
                   arguments);
  }

  void prefetchMap(Emitter& emit, Value map) const override {
    assembly(emit, "prefetch.tensormap [$0];", "l", map);
  }

  void fetch(Emitter& emit, Value map, ValueRange position, Value to, Value signal,
             int workgroups) const override {
    if (workgroups == 1) {
      copyBox(emit, "g2s.cta", {to, signal, map}, position);
      return;
    }
    // LLVM's intrinsic would take `to` through a generic address and back.
    Values operands{addressOf(emit, to), addressOf(emit, signal),
                    emit.integer(emit.getI16Type(), (1 << workgroups) - 1), map};
    llvm::append_range(operands, position);
    assembly(emit,
             fmt::format(
                 "cp.async.bulk.tensor.{}d.shared::cluster.global.tile.mbarrier::complete_tx::bytes"
                 ".multicast::cluster [$0], [$3, {{${}}}], [$1], $2;",
                 position.size(), fmt::join(llvm::seq<size_t>(4, operands.size()), ", $")),
             position.size() == 2 ? "r,r,h,l,r,r" : "r,r,h,l,r,r,r", operands);
  }

  void send(Emitter& emit, Value map, ValueRange position, Value from) const override {
    copyBox(emit, "s2g", {from, map}, position);
  }

  void commitSends(Emitter& emit) const override {
    emit.intrinsic("llvm.nvvm.cp.async.bulk.commit.group", {});
  }

  void finishSends(Emitter& emit, int pending) const override {
    emit.intrinsic("llvm.nvvm.cp.async.bulk.wait.group.read", {}, emit.i32(pending));
  }

private:
  static void copyBox(Emitter& emit, std::string_view way, Values arguments, ValueRange position) {
    llvm::append_range(arguments, position);
    arguments.append({emit.zero(emit.getI64Type()), emit.zero(emit.getI1Type())}); // no cache hint
    emit.intrinsic(fmt::format("llvm.nvvm.cp.async.bulk.tensor.{}.tile.{}d", way, position.size()),
                   {}, arguments);
  }
};

} // namespace

const TeamInstructions& hopperInstructions() {
  static const Hopper instructions;
  return instructions;
}

void publishShared(Emitter& emit) {
  assembly(emit, "fence.proxy.async.shared::cta;", "", {});
}

} // namespace gs
