#include "backend/amd/amd_backend.h"

#include "backend/amd/code_object.h"
#include "backend/amd/counters.h"
#include "backend/amd/ir_rewrites.h"
#include "backend/amd/main_loop.h"
#include "backend/tools.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/TargetParser.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

using namespace mlir;

namespace gs {
namespace {

constexpr unsigned bufferAddressSpace = 8;
/// Every buffer claims this size, so that an offset above it masks a lane without a branch. The
/// masked offset has the bits of -2.0f, which an instruction can name without a register.
constexpr int64_t bufferBytes = 0xA0000000, maskedOffset = 0xC0000000;
/// The constant offset of a direct load is less than this.
constexpr int64_t directOffsets = 4096;

const Syntax amdgcnSyntax{.kind = Syntax::Kind::Assembly,
                          .suffix = "s",
                          .semicolonComments = true,
                          .registerFiles = "vsa",
                          .blockLabels = {".LBB", "BB"},
                          .debugLabels = {".Ltmp", ".Lfunc_begin"},
                          .sectionDirectives = {".amdgpu_metadata"}};

class AmdBackend : public Backend {
public:
  explicit AmdBackend(const Architecture& arch) : Backend(arch) {
    [[maybe_unused]] static const bool registered = [] {
      LLVMInitializeAMDGPUTargetInfo();
      LLVMInitializeAMDGPUTarget();
      LLVMInitializeAMDGPUTargetMC();
      LLVMInitializeAMDGPUAsmPrinter();
      LLVMInitializeAMDGPUAsmParser();
      return true;
    }();
  }

  Value threadId(Emitter& emit) const override {
    return emit.intrinsic("llvm.amdgcn.workitem.id.x", emit.getI32Type());
  }

  Value workgroupId(Emitter& emit, int dimension) const override {
    return emit.intrinsic(fmt::format("llvm.amdgcn.workgroup.id.{}", "xyz"[dimension]),
                          emit.getI32Type());
  }

  Value uniform(Emitter& emit, Value value) const override {
    return emit.intrinsic("llvm.amdgcn.readfirstlane", value.getType(), value);
  }

  Value shuffleXor(Emitter& emit, Value value, Index lane, int mask) const override {
    // On RDNA, ds_bpermute stays within one half of a 64-lane wave.
    if (mask == 32 && isRdna())
      return emit.intrinsic("llvm.amdgcn.permlane64", value.getType(), value);
    return emit.intrinsic("llvm.amdgcn.ds.bpermute", value.getType(),
                          {((lane ^ mask) * 4).value(), value});
  }

  void barrier(Emitter& emit, const Config& config) const override {
    // A fence would also wait for the direct loads, which are meant to stay in flight.
    if (config.copy == CopyKind::Direct && !arch.directLoads.asynchronous) {
      wait(emit, amd::anyVectorMemory, 0);
      emit.intrinsic("llvm.amdgcn.s.barrier", {});
      return;
    }
    emit.make<LLVM::FenceOp>(LLVM::AtomicOrdering::release, "workgroup");
    emit.intrinsic("llvm.amdgcn.s.barrier", {});
    emit.make<LLVM::FenceOp>(LLVM::AtomicOrdering::acquire, "workgroup");
  }

  void schedulingFence(Emitter& emit) const override {
    emit.intrinsic("llvm.amdgcn.sched.barrier", {}, emit.i32(0));
  }

  void interleave(Emitter& emit, const Refill& refill) const override {
    constexpr int matrix = 0x8, globalRead = 0x20, sharedWrite = 0x200, mostRounds = 8;
    int rounds = std::min({refill.matrixInstructions, refill.globalLoads, mostRounds});
    for (int round = 0; round < rounds; ++round)
      for (auto [kind, total] : {std::pair{sharedWrite, refill.sharedWrites},
                                 {globalRead, refill.globalLoads},
                                 {matrix, refill.matrixInstructions}})
        if (int count = total * (round + 1) / rounds - total * round / rounds)
          emit.intrinsic("llvm.amdgcn.sched.group.barrier", {},
                         {emit.i32(kind), emit.i32(count), emit.i32(0)});
  }

  Value convertPair(Emitter& emit, Value word, int pair, ElementType type,
                    bool needsHalves) const override {
    // On RDNA, LLVM takes a lower half only from the first 128 registers, and spills to get it
    // there.
    if (isRdna() && pair == 0)
      return convertPair(emit, (emit.index(word) * (1 << 16)).value(), 1, type, needsHalves);
    Value floats = emit.intrinsic(
        info(type).exponentBits == 4 ? "llvm.amdgcn.cvt.pk.f32.fp8" : "llvm.amdgcn.cvt.pk.f32.bf8",
        vectorOf(emit.getF32Type(), 2), {word, emit.integer(emit.getI1Type(), pair)});
    if (!needsHalves)
      return floats;
    auto element = [&](int i) -> Value {
      return emit.make<LLVM::ExtractElementOp>(floats, emit.i32(i));
    };
    return emit.intrinsic("llvm.amdgcn.cvt.pkrtz", vectorOf(emit.getF16Type(), 2),
                          {element(0), element(1)});
  }

  bool convertsPairsOf(ElementType type) const override {
    return type != ElementType::F8E5M2 && arch.multiplies(type);
  }

  Value load(Emitter& emit, const GlobalAddress& address, Type type) const override {
    if (address.lane.bits() > 32)
      return Backend::load(emit, address, type);
    return emit.intrinsic(
        "llvm.amdgcn.raw.ptr.buffer.load", type,
        {buffer(emit, address), offset(emit, address), address.uniform.value(), emit.i32(0)});
  }

  void store(Emitter& emit, const GlobalAddress& address, Value value) const override {
    if (address.lane.bits() > 32) {
      Backend::store(emit, address, value);
      return;
    }
    emit.intrinsic("llvm.amdgcn.raw.ptr.buffer.store", {},
                   {value, buffer(emit, address), offset(emit, address), address.uniform.value(),
                    emit.i32(0)});
  }

  void copyToShared(Emitter& emit, const GlobalAddress& address, Value shared,
                    int bytes) const override {
    if (!arch.directLoads.asynchronous) {
      copyLaneLinear(emit, address, shared, bytes);
      return;
    }
    emit.when(address.mask, [&] {
      emit.intrinsic(fmt::format("llvm.amdgcn.global.load.async.to.lds.b{}", 8 * bytes), {},
                     {pointerTo(emit, address), shared, emit.i32(0), emit.i32(0)});
    });
  }

  void waitForCopies(Emitter& emit, int, int instructions) const override {
    int pending = std::min(instructions, amd::anyVectorMemory - 1);
    if (arch.directLoads.asynchronous)
      emit.intrinsic("llvm.amdgcn.s.wait.asynccnt", {}, emit.integer(emit.getI16Type(), pending));
    else
      wait(emit, pending, amd::anyShared(generation()));
  }

  std::string triple() const override { return amd::triple; }

  void finishKernel(llvm::Function& kernel, const Config& config) const override {
    kernel.setCallingConv(llvm::CallingConv::AMDGPU_KERNEL);
    kernel.addFnAttr("amdgpu-flat-work-group-size", fmt::format("{0},{0}", config.threads()));
    kernel.addFnAttr("uniform-work-group-size", "true");
    if (config.subgroupSize != arch.subgroupSizes.front())
      kernel.addFnAttr("target-features", fmt::format("+wavefrontsize{}", config.subgroupSize));
    // Sums in ordinary registers need no moves; accumulator registers are for what does not fit.
    if (amd::sumRegisters(config) <= arch.registers.general * 3 / 4 &&
        !arch.registers.separateAccumulators)
      kernel.addFnAttr("amdgpu-agpr-alloc", "0");
    // What LLVM's attributor would infer, without its cost.
    for (const char* unused :
         {"completion-action", "default-queue", "dispatch-id", "dispatch-ptr", "flat-scratch-init",
          "heap-ptr", "hostcall-ptr", "implicitarg-ptr", "lds-kernel-id", "multigrid-sync-arg",
          "queue-ptr", "workgroup-id-z", "workitem-id-y", "workitem-id-z"})
      kernel.addFnAttr(fmt::format("amdgpu-no-{}", unused));
    // Version 5 loads in ROCm 5.3 and later.
    kernel.getParent()->setModuleFlag(llvm::Module::Error, "amdhsa_code_object_version", 500);
    amd::annotateMemory(kernel, config);
    amd::permuteWords(kernel);
    amd::orderMainLoop(kernel, arch, config);
  }

  MachineCode generate(llvm::Module& module) const override {
    return {.syntax = &amdgcnSyntax,
            .assembly = emit(module, false),
            .features = module.begin()->getFnAttribute("target-features").getValueAsString().str()};
  }

  void assemble(MachineCode& code) const override { amd::buildCodeObject(code, arch.processor); }

  InstructionKind classify(StringRef line) const override {
    using enum InstructionKind;
    return classifyByPrefix(line.ltrim(), {{"v_mfma", Matrix},
                                           {"v_wmma", Matrix},
                                           {"v_accvgpr", AccumulatorMove},
                                           {"ds_read", SharedRead},
                                           {"ds_load", SharedRead},
                                           {"ds_write", SharedWrite},
                                           {"ds_store", SharedWrite},
                                           {"buffer_load", GlobalLoad},
                                           {"global_load", GlobalLoad},
                                           {"buffer_store", GlobalStore},
                                           {"global_store", GlobalStore},
                                           {"global_atomic", GlobalStore},
                                           {"scratch_", SpillAccess},
                                           {"s_barrier", Barrier},
                                           {"s_wait", Wait},
                                           {"s_", Other},
                                           {"v_", Other},
                                           {"ds_", Other},
                                           {"buffer_", Other},
                                           {"global_", Other}});
  }

  bool isInert(StringRef callee) const override {
    return callee.starts_with("llvm.amdgcn.sched.") ||
           callee.starts_with("llvm.amdgcn.make.buffer");
  }

private:
  StringRef deviceScope() const override { return "agent"; }

  unsigned generation() const { return llvm::AMDGPU::getIsaVersion(arch.processor).Major; }
  bool isRdna() const { return generation() >= 10; }

  void wait(Emitter& emit, int vectorMemory, int shared) const {
    emit.intrinsic("llvm.amdgcn.s.waitcnt", {},
                   emit.i32(amd::waitCounts(generation(), vectorMemory, shared)));
  }

  /// The shared address goes through the register m0. The instruction's constant offset counts on
  /// both sides, so neighbouring copies share m0 if their global offsets make up for it.
  void copyLaneLinear(Emitter& emit, GlobalAddress address, Value shared, int bytes) const {
    int64_t constant = 0;
    auto last = shared.getDefiningOp<LLVM::GEPOp>();
    if (auto distance =
            last ? emit.index(last.getDynamicIndices().front()).known() : std::nullopt) {
      constant = *distance % directOffsets;
      shared = emit.offsetPointer(last.getBase(), emit.index(*distance - constant));
    }
    // An earlier base keeps the offsets from being negative.
    address.base = emit.offsetPointer(address.base, emit.index(-directOffsets, 64));
    address.constant += directOffsets - constant;
    emit.intrinsic("llvm.amdgcn.raw.ptr.buffer.load.lds", {},
                   {buffer(emit, address), shared, emit.i32(bytes), offset(emit, address),
                    address.uniform.value(), emit.i32(constant), emit.i32(0)});
  }

  Value buffer(Emitter& emit, const GlobalAddress& address) const {
    // The descriptor's last word: a 32-bit format, and on RDNA the range check of raw buffers.
    int64_t flags = 7 << 12 | 4 << 15 | (isRdna() ? 1 << 24 | 3 << 28 : 0);
    return emit.intrinsic("llvm.amdgcn.make.buffer.rsrc",
                          LLVM::LLVMPointerType::get(emit.getContext(), bufferAddressSpace),
                          {address.base, emit.zero(emit.getI16Type()),
                           emit.index(bufferBytes, 64).value(), emit.i32(flags)});
  }

  static Value offset(Emitter& emit, const GlobalAddress& address) {
    return emit.select(address.mask, address.lane + address.constant, emit.index(maskedOffset))
        .value();
  }
};

} // namespace

std::unique_ptr<Backend> makeAmdBackend(const Architecture& arch) {
  return std::make_unique<AmdBackend>(arch);
}

} // namespace gs
