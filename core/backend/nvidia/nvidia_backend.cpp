#include "backend/nvidia/nvidia_backend.h"

#include "backend/nvidia/hopper.h"
#include "backend/tools.h"
#include "plan/teams.h"
#include "support/error.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/TargetSelect.h>

using namespace mlir;

namespace gs {
namespace {

/// From the log of `ptxas -v`.
std::vector<MachineCode::Kernel> readKernels(StringRef log) {
  std::vector<MachineCode::Kernel> kernels;
  for (StringRef section : llvm::drop_begin(llvm::split(log, "Compiling entry function '"))) {
    std::optional<int> spilledBytes = numberIn(section, "([0-9]+) bytes spill stores");
    kernels.push_back({section.split('\'').first.str(),
                       numberIn(section, "Used ([0-9]+) registers"), spilledBytes.value_or(0) / 4,
                       numberIn(section, "([0-9]+) bytes smem").value_or(0)});
  }
  return kernels;
}

/// ptxas unrolls a loop of few trips whole, moves all its loads to the top, and spills them.
void forbidUnrolling(llvm::Function& kernel) {
  llvm::LLVMContext& context = kernel.getContext();
  SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> backEdges;
  llvm::FindFunctionBackedges(kernel, backEdges);
  for (llvm::BasicBlock& block : kernel) {
    if (!llvm::is_contained(llvm::make_first_range(backEdges), &block))
      continue;
    llvm::MDNode* loop = llvm::MDNode::getDistinct(
        context, {nullptr, llvm::MDNode::get(
                               context, llvm::MDString::get(context, "llvm.loop.unroll.disable"))});
    loop->replaceOperandWith(0, loop);
    block.getTerminator()->setMetadata(llvm::LLVMContext::MD_loop, loop);
  }
}

const Syntax ptxSyntax{.kind = Syntax::Kind::Assembly,
                       .suffix = "ptx",
                       .fixedNameEndings = {".x", ".y", ".z"},
                       .blockLabels = {"$L__BB", "BB"},
                       .debugLabels = {"$L__tmp", "$L__func_"}};

class NvidiaBackend : public Backend {
public:
  explicit NvidiaBackend(const Architecture& arch) : Backend(arch) {
    [[maybe_unused]] static const bool registered = [] {
      LLVMInitializeNVPTXTargetInfo();
      LLVMInitializeNVPTXTarget();
      LLVMInitializeNVPTXTargetMC();
      LLVMInitializeNVPTXAsmPrinter();
      setLlvmOption("nvptx-short-ptr", "true"); // 32-bit addresses in shared memory
      // Packed f32 FMAs need their operands in pairs, which costs ptxas registers and spills.
      setLlvmOption("nvptx-no-f32x2", "true");
      return true;
    }();
  }

  Value threadId(Emitter& emit) const override {
    return emit.intrinsic("llvm.nvvm.read.ptx.sreg.tid.x", emit.getI32Type());
  }

  Value workgroupId(Emitter& emit, int dimension) const override {
    return emit.intrinsic(fmt::format("llvm.nvvm.read.ptx.sreg.ctaid.{}", "xyz"[dimension]),
                          emit.getI32Type());
  }

  Value shuffleXor(Emitter& emit, Value value, Index, int mask) const override {
    constexpr int allLanes = -1, lastLane = 31;
    return emit.intrinsic("llvm.nvvm.shfl.sync.bfly.i32", value.getType(),
                          {emit.i32(allLanes), value, emit.i32(mask), emit.i32(lastLane)});
  }

  void barrier(Emitter& emit, const Config& config) const override {
    if (usesTeams(config))
      publishShared(emit);
    emit.intrinsic("llvm.nvvm.barrier.cta.sync.aligned.all", {}, emit.i32(0));
  }

  void awaitEarlierKernels(Emitter& emit) const override {
    if (!arch.startsEarly)
      return;
    emit.intrinsic("llvm.nvvm.griddepcontrol.wait", {});
    emit.intrinsic("llvm.nvvm.griddepcontrol.launch.dependents", {});
  }

  Value quickExp2(Emitter& emit, Value x) const override {
    return emit.intrinsic("llvm.nvvm.ex2.approx.ftz.f32", x.getType(), x);
  }

  Value quickReciprocal(Emitter& emit, Value x) const override {
    return emit.intrinsic("llvm.nvvm.rcp.approx.ftz.f", x.getType(), x);
  }

  Value convertPair(Emitter& emit, Value word, int pair, ElementType, bool) const override {
    Value bytes = LLVM::TruncOp::create(emit, emit.getI16Type(),
                                        (emit.index(word) / (1 << 16 * pair)).value());
    return emit.intrinsic("llvm.nvvm.e4m3x2.to.f16x2.rn", vectorOf(emit.getF16Type(), 2), bytes);
  }

  bool convertsPairsOf(ElementType type) const override {
    return type == ElementType::F8E4M3FN && arch.multiplies(type);
  }

  // I2F has a quarter of the rate of other integer instructions.
  bool convertsIntegersSlowly() const override { return true; }

  const TeamInstructions* teamInstructions() const override { return &hopperInstructions(); }

  /// A branch would split the main loop, and LLVM would sink its arithmetic below every read.
  Value load(Emitter& emit, const GlobalAddress& address, Type type) const override {
    if (!address.mask)
      return Backend::load(emit, address, type);
    int count = static_cast<int>(elementCount(type)), bits = bitsIn(type) / count;
    int registerBits = std::max(bits, 16);
    std::string code, constraints;
    std::vector<std::string> outputs;
    for (int i = 0; i < count; ++i) {
      outputs.push_back(fmt::format("${}", i));
      code += fmt::format("mov.u{} ${}, 0;\n\t", registerBits, i);
      constraints += registerBits == 16 ? "=h," : "=r,";
    }
    code += fmt::format("@${} ld.global{}.b{} {{{}}}, [${}];", count + 1,
                        count > 1 ? fmt::format(".v{}", count) : "", bits, fmt::join(outputs, ", "),
                        count);
    Type word = emit.getIntegerType(registerBits);
    Type result = count == 1 ? word
                             : LLVM::LLVMStructType::getLiteral(emit.getContext(),
                                                                SmallVector<Type>(count, word));
    Value loaded =
        emit.make<LLVM::InlineAsmOp>(result, ValueRange{pointerTo(emit, address), address.mask},
                                     code, constraints + "l,b", true, false,
                                     LLVM::TailCallKind::None, LLVM::AsmDialectAttr(), ArrayAttr())
            .getRes();
    if (count == 1)
      return emit.index(loaded).as(bits).value();
    SmallVector<Value> words;
    for (int64_t i = 0; i < count; ++i)
      words.push_back(emit.make<LLVM::ExtractValueOp>(loaded, ArrayRef(i)));
    return emit.make<vector::FromElementsOp>(type, words);
  }

  /// Across branches, ptxas keeps the addresses of all stores in registers at once.
  void store(Emitter& emit, const GlobalAddress& address, Value value) const override {
    if (!address.mask) {
      Backend::store(emit, address, value);
      return;
    }
    int count = static_cast<int>(elementCount(value.getType())),
        bits = bitsIn(value.getType()) / count;
    SmallVector<Value> operands{pointerTo(emit, address), address.mask};
    std::vector<std::string> inputs;
    std::string constraints = "l,b";
    for (int64_t i = 0; i < count; ++i) {
      inputs.push_back(fmt::format("${}", operands.size()));
      operands.push_back(count > 1 ? emit.make<vector::ExtractOp>(value, i).getResult()
                                   : emit.index(value).as(std::max(bits, 16)).value());
      constraints += bits <= 16 ? ",h" : ",r";
    }
    emit.make<LLVM::InlineAsmOp>(
        Type(), operands,
        fmt::format("@$1 st.global{}.b{} [$0], {{{}}};",
                    count > 1 ? fmt::format(".v{}", count) : "", bits, fmt::join(inputs, ", ")),
        constraints, true, false, LLVM::TailCallKind::None, LLVM::AsmDialectAttr(), ArrayAttr());
  }

  void copyToShared(Emitter& emit, const GlobalAddress& address, Value shared,
                    int bytes) const override {
    // Only the 16-byte form can skip L1.
    std::string name =
        fmt::format("llvm.nvvm.cp.async.{}.shared.global.{}", bytes == 16 ? "cg" : "ca", bytes);
    SmallVector<Value> arguments{shared, pointerTo(emit, address)};
    if (address.mask) {
      name += ".s";
      arguments.push_back(emit.select(address.mask, emit.index(bytes), emit.index(0)).value());
    }
    emit.intrinsic(name, {}, arguments);
  }

  void commitCopies(Emitter& emit) const override {
    emit.intrinsic("llvm.nvvm.cp.async.commit.group", {});
  }

  void waitForCopies(Emitter& emit, int groups, int) const override {
    emit.intrinsic("llvm.nvvm.cp.async.wait.group", {}, emit.i32(groups));
  }

  int64_t mostStaticSharedBytes() const override { return 48 * 1024; }

  std::string triple() const override { return "nvptx64-nvidia-cuda"; }

  void finishKernel(llvm::Function& kernel, const Config& config) const override {
    kernel.setCallingConv(llvm::CallingConv::PTX_Kernel);
    if (config.intrinsic && config.copy != CopyKind::Tma)
      forbidUnrolling(kernel);
    bool hasRoles = false;
    for (llvm::Argument& argument : kernel.args()) {
      // A load of read-only memory may be moved above the wait for the kernel that writes it.
      if (arch.startsEarly)
        argument.removeAttr(llvm::Attribute::ReadOnly);
      if (argument.hasByValAttr()) { // a tensor map, which TMA reads where it is
        argument.addAttr(llvm::Attribute::get(kernel.getContext(), "nvvm.grid_constant"));
        hasRoles = true;
      }
    }
    if (hasRoles && config.cluster.count() > 1)
      kernel.addFnAttr("nvvm.cluster_dim", fmt::format("{},1,1", config.cluster.count()));
    kernel.addFnAttr("nvvm.maxntid",
                     std::to_string(hasRoles ? launchedThreads(config) : config.threads()));
    // The roles trade the registers of a whole SM, so the kernel has to start with all of them.
    if (hasRoles)
      kernel.addFnAttr("nvvm.minctasm", "1");
  }

  MachineCode generate(llvm::Module& module) const override {
    // Debug locations are there to trace lines; with this flag ptxas would compile for a debugger.
    return {.syntax = &ptxSyntax,
            .assembly =
                llvm::Regex("(\\.target [a-z0-9_]+), debug").sub("\\1", emit(module, false))};
  }

  void assemble(MachineCode& code) const override {
    code.format = "ptx";
    code.binary = code.assembly;
    std::optional<std::string> ptxas = findTool("ptxas", {"/usr/local/cuda/bin"});
    if (!ptxas) {
      code.notes.emplace_back(
          "ptxas was not found, so the binary is PTX, which the driver compiles, "
          "and registers and spills are unknown");
      return;
    }
    TemporaryFolder folder;
    std::vector<std::string> arguments{"-v", "-arch=" + arch.processor, "-o",
                                       folder / "kernel.cubin",
                                       toolInput(folder, "kernel.ptx", code.assembly)};
    ToolRun run = runTool(folder, *ptxas, arguments);
    // Unless told that one workgroup per SM will do, ptxas spills to make room for one more.
    if (llvm::any_of(readKernels(run.log), [&](const MachineCode::Kernel& kernel) {
          return kernel.spills > 0 && kernel.registers < arch.registers.perLane;
        })) {
      arguments.emplace_back("--minnctapersm=1");
      run = runTool(folder, *ptxas, arguments);
    }
    if (!run.succeeded) {
      code.notes.push_back(fmt::format("{} failed, so the binary is PTX: {}", *ptxas, run.log));
      return;
    }
    code.format = "cubin";
    code.portableBinary = std::exchange(code.binary, readFile(folder / "kernel.cubin"));
    code.kernels = readKernels(run.log);
    // Such as wgmma that it had to serialise.
    for (StringRef line : llvm::split(run.log, '\n'))
      if (line.contains("Performance Loss"))
        code.notes.push_back(line.str());
  }

  InstructionKind classify(StringRef line) const override {
    using enum InstructionKind;
    line = line.trim();
    if (line.starts_with("@"))
      line = line.drop_until(llvm::isSpace).ltrim();
    if (line.empty() || !llvm::isLower(line.front()))
      return None;
    return classifyByPrefix(line, {{"mma.", Matrix},
                                   {"wgmma.mma", Matrix},
                                   {"wgmma.", Wait},
                                   {"mbarrier.", Barrier},
                                   {"cp.async.bulk.wait", Wait},
                                   {"cp.async.bulk.commit", Wait},
                                   {"cp.async.bulk.tensor.2d.global", GlobalStore},
                                   {"cp.async.bulk.tensor.3d.global", GlobalStore},
                                   {"ldmatrix", SharedRead},
                                   {"ld.shared", SharedRead},
                                   {"st.shared", SharedWrite},
                                   {"cp.async.wait", Wait},
                                   {"cp.async.commit", Wait},
                                   {"cp.async", GlobalLoad},
                                   {"ld.global", GlobalLoad},
                                   {"st.global", GlobalStore},
                                   {"atom.", GlobalStore},
                                   {"red.", GlobalStore},
                                   {"bar", Barrier},
                                   {"", Other}});
  }
};

} // namespace

std::unique_ptr<Backend> makeNvidiaBackend(const Architecture& arch) {
  return std::make_unique<NvidiaBackend>(arch);
}

} // namespace gs
