#include "backend/backend.h"

#include "backend/amd/amd_backend.h"
#include "backend/intel/intel_backend.h"
#include "backend/nvidia/nvidia_backend.h"
#include "backend/tools.h"
#include "support/error.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

using namespace mlir;

namespace gs {
namespace {

std::unique_ptr<llvm::TargetMachine>
makeMachine(const std::string& triple, const std::string& processor, const std::string& features) {
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(llvm::Triple(triple), error);
  if (!target)
    internalError("{}", error);
  llvm::TargetOptions options;
  options.MCOptions.AsmVerbose = true;
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      llvm::Triple(triple), processor, features, options, llvm::Reloc::PIC_));
}

thread_local std::string llvmFailure;

/// LLVM aborts on code that it cannot select; that must not take the window down.
void runSafely(llvm::LLVMContext& context, llvm::function_ref<void()> generate) {
  [[maybe_unused]] static const bool installed = [] {
    llvm::CrashRecoveryContext::Enable();
    llvm::install_fatal_error_handler([](void*, const char* reason, bool) {
      llvmFailure = reason;
      llvm::sys::Process::Exit(1);
    });
    return true;
  }();
  llvmFailure.clear();
  context.setDiagnosticHandlerCallBack([](const llvm::DiagnosticInfo* info, void*) {
    if (info->getSeverity() != llvm::DS_Error)
      return;
    llvm::raw_string_ostream out(llvmFailure);
    llvm::DiagnosticPrinterRawOStream printer(out);
    info->print(printer);
  });
  if (!llvm::CrashRecoveryContext().RunSafely(generate) || !llvmFailure.empty())
    internalError("LLVM failed on this kernel: {}",
                  llvmFailure.empty() ? "it crashed" : llvmFailure);
}

} // namespace

Value Backend::pointerTo(Emitter& emit, const GlobalAddress& address) {
  // In this order the first sum is scalar work, and the constant folds into the instruction.
  Value pointer = emit.offsetPointer(address.base, address.uniform.as(64));
  pointer = emit.offsetPointer(pointer, address.lane.as(64));
  return emit.offsetPointer(pointer, emit.index(address.constant, 64));
}

Value Backend::call(Emitter& emit, StringRef callee, Type result, ValueRange arguments) const {
  return emit.intrinsic(callee, result, arguments);
}

Value Backend::quickExp2(Emitter& emit, Value x) const {
  return emit.make<LLVM::Exp2Op>(x, LLVM::FastmathFlags::afn);
}

Value Backend::quickReciprocal(Emitter& emit, Value x) const {
  return emit.make<LLVM::FDivOp>(emit.real(x.getType(), 1), x, LLVM::FastmathFlags::afn);
}

Value Backend::load(Emitter& emit, const GlobalAddress& address, Type type) const {
  Value pointer = pointerTo(emit, address);
  return emit.orZero(address.mask, type, [&] {
    return Value(emit.make<LLVM::LoadOp>(type, pointer, bitsIn(type) / 8));
  });
}

void Backend::store(Emitter& emit, const GlobalAddress& address, Value value) const {
  emit.when(address.mask, [&] {
    emit.make<LLVM::StoreOp>(value, pointerTo(emit, address), bitsIn(value.getType()) / 8);
  });
}

void Backend::atomicAdd(Emitter& emit, const GlobalAddress& address, Value value) const {
  auto operation =
      isa<FloatType>(value.getType()) ? LLVM::AtomicBinOp::fadd : LLVM::AtomicBinOp::add;
  emit.when(address.mask, [&] {
    emit.make<LLVM::AtomicRMWOp>(operation, pointerTo(emit, address), value,
                                 LLVM::AtomicOrdering::monotonic, deviceScope());
  });
}

void Backend::copyToShared(Emitter&, const GlobalAddress&, Value, int) const {
  badInput("{} cannot load from global straight to shared memory", arch.name);
}

void Backend::retarget(llvm::Module& module) const {
  module.setTargetTriple(llvm::Triple(triple()));
  module.setDataLayout(makeMachine(triple(), processor(), arch.features)->createDataLayout());
}

std::string Backend::emit(llvm::Module& module, bool asObject) const {
  llvm::SmallString<0> output;
  runSafely(module.getContext(), [&] {
    std::unique_ptr<llvm::TargetMachine> machine =
        makeMachine(triple(), processor(), arch.features);
    llvm::raw_svector_ostream stream(output);
    llvm::legacy::PassManager passes;
    machine->addPassesToEmitFile(passes, stream, nullptr,
                                 asObject ? llvm::CodeGenFileType::ObjectFile
                                          : llvm::CodeGenFileType::AssemblyFile);
    passes.run(module);
  });
  return std::string(output);
}

std::unique_ptr<Backend> makeBackend(const Architecture& arch) {
  // LLVM's list of targets has no lock, so it is completed before any back end or lld adds to it.
  [[maybe_unused]] static const bool listed = (llvm::InitializeAllTargetInfos(), true);

  // No kernel has flags that could make poison, and the search for it takes over a second in an
  // epilogue with many addresses.
  [[maybe_unused]] static const bool configured =
      (setLlvmOption("enable-poison-reuse-guard", "false"), true);
  if (arch.vendor == "amd")
    return makeAmdBackend(arch);
  if (arch.vendor == "nvidia")
    return makeNvidiaBackend(arch);
  if (arch.vendor == "intel")
    return makeIntelBackend(arch);
  internalError("there is no back end for the vendor '{}'", arch.vendor);
}

} // namespace gs
