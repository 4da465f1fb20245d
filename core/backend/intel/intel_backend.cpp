#include "backend/intel/intel_backend.h"

#include "backend/intel/spirv_labels.h"
#include "backend/tools.h"
#include "support/error.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/OptBisect.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/IR/BuiltinOps.h>

#include <mutex>

using namespace mlir;

namespace gs {
namespace {

/// The sections of a zebin by name. ocloc succeeds on kernels that call unknown functions, which
/// show only as undefined symbols.
std::map<std::string, std::string> checkedSections(const std::string& zebin) {
  auto elf = llvm::cantFail(llvm::object::ELF64LEFile::create(zebin));
  std::map<std::string, std::string> sections;
  for (const auto& section : llvm::cantFail(elf.sections())) {
    sections[llvm::cantFail(elf.getSectionName(section)).str()] =
        llvm::toStringRef(llvm::cantFail(elf.getSectionContents(section)));
    if (section.sh_type != llvm::ELF::SHT_SYMTAB)
      continue;
    StringRef names = llvm::cantFail(elf.getStringTableForSymtab(section));
    for (const auto& symbol : llvm::cantFail(elf.symbols(&section)))
      if (StringRef name = llvm::cantFail(symbol.getName(names));
          symbol.isUndefined() && !name.empty())
        internalError("ocloc does not know the function {}", name.str());
  }
  return sections;
}

/// LLVM's SPIR-V back end folds zext(trunc x) into a mask of the wrong width.
void foldExtendedTruncations(llvm::Module& module) {
  for (llvm::Function& kernel : module)
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(kernel))) {
      auto* narrow = isa<llvm::ZExtInst>(instruction)
                         ? dyn_cast<llvm::TruncInst>(instruction.getOperand(0))
                         : nullptr;
      if (!narrow)
        continue;
      llvm::IRBuilder<> builder(&instruction);
      llvm::Type* type = instruction.getType();
      instruction.replaceAllUsesWith(
          builder.CreateAnd(builder.CreateZExtOrTrunc(narrow->getOperand(0), type),
                            llvm::APInt::getLowBitsSet(type->getScalarSizeInBits(),
                                                       narrow->getType()->getScalarSizeInBits())));
      instruction.eraseFromParent();
    }
}

/// That pass serves instruction selection, which is left to ocloc. It would join an addition and a
/// comparison into OpIAddCarry, on which ocloc fails without a message.
class WithoutCodeGenPrepare : public llvm::OptPassGate {
public:
  bool isEnabled() const override { return true; }
  bool shouldRunPass(StringRef pass, StringRef) const override { return pass != "codegenprepare"; }
};

const Syntax spirvSyntax{.suffix = "spvasm"};
const Syntax xeSyntax{.kind = Syntax::Kind::Assembly,
                      .suffix = "s",
                      .registerFiles = "ra",
                      .blockLabels = {"L"},
                      .modifiers = {"W"}};

class IntelBackend : public Backend {
public:
  explicit IntelBackend(const Architecture& arch) : Backend(arch) {
    [[maybe_unused]] static const bool registered = [] {
      LLVMInitializeSPIRVTargetInfo();
      LLVMInitializeSPIRVTarget();
      LLVMInitializeSPIRVTargetMC();
      LLVMInitializeSPIRVAsmPrinter();
      setLlvmOption("spirv-ext", "+SPV_EXT_shader_atomic_float_add");
      return true;
    }();
  }

  Value threadId(Emitter& emit) const override { return position(emit, "_Z12get_local_idj", 0); }

  Value workgroupId(Emitter& emit, int dimension) const override {
    return position(emit, "_Z12get_group_idj", dimension);
  }

  Value shuffleXor(Emitter& emit, Value value, Index, int mask) const override {
    return call(emit, "_Z21sub_group_shuffle_xorij", value.getType(), {value, emit.i32(mask)});
  }

  void barrier(Emitter& emit, const Config&) const override {
    constexpr int localMemoryFence = 1;
    call(emit, "_Z7barrierj", {}, emit.i32(localMemoryFence));
  }

  Value call(Emitter& emit, StringRef callee, Type result, ValueRange arguments) const override {
    auto module = emit.getInsertionBlock()->getParentOp()->getParentOfType<ModuleOp>();
    auto function = module.lookupSymbol<LLVM::LLVMFuncOp>(callee);
    if (!function) {
      OpBuilder::InsertionGuard guard(emit);
      emit.setInsertionPointToEnd(module.getBody());
      function = emit.make<LLVM::LLVMFuncOp>(
          callee,
          LLVM::LLVMFunctionType::get(result ? result : LLVM::LLVMVoidType::get(emit.getContext()),
                                      llvm::to_vector(arguments.getTypes())));
      function.setCConv(LLVM::CConv::SPIR_FUNC);
      function.setConvergent(true);
      function.setNoUnwind(true);
    }
    auto call = emit.make<LLVM::CallOp>(function, arguments);
    call.setCConv(LLVM::CConv::SPIR_FUNC);
    return result ? call.getResult() : Value();
  }

  bool permutesBytes() const override { return false; }

  // ocloc reads a bfloat as a half, and says nothing.
  bool hasBfloat() const override { return false; }

  std::string triple() const override { return "spirv64-unknown-unknown"; }

  void finishKernel(llvm::Function& kernel, const Config& config) const override {
    llvm::LLVMContext& context = kernel.getContext();
    auto numbers = [&](std::initializer_list<int> values) {
      SmallVector<llvm::Metadata*> list;
      for (int value : values)
        list.push_back(llvm::ConstantAsMetadata::get(
            llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), value)));
      return llvm::MDNode::get(context, list);
    };
    kernel.setCallingConv(llvm::CallingConv::SPIR_KERNEL);
    kernel.setMetadata("intel_reqd_sub_group_size", numbers({config.subgroupSize}));
    kernel.setMetadata("reqd_work_group_size", numbers({config.threads(), 1, 1}));
  }

  MachineCode generate(llvm::Module& module) const override {
    // Lines are not traced through ocloc.
    llvm::StripDebugInfo(module);
    foldExtendedTruncations(module);
    static WithoutCodeGenPrepare gate;
    module.getContext().setOptPassGate(gate);
    std::optional<std::string> ocloc = findTool("ocloc"), iga = findTool("iga64");
    MachineCode code{.syntax = &spirvSyntax, .format = "spv", .binary = emitSpirv(module)};
    if (ocloc && iga) {
      compile(code, *ocloc, *iga);
      return code;
    }
    code.assembly = emitAlone(module, false);
    code.notes.emplace_back("ocloc or iga64 was not found, so the code stays SPIR-V, and registers "
                            "and spills are unknown");
    return code;
  }

  InstructionKind classify(StringRef line) const override {
    using enum InstructionKind;
    line = line.trim();
    if (line.empty() || line.starts_with("//") || line.ends_with(":"))
      return None;
    if (line.contains("dpas"))
      return Matrix;
    if (line.contains("sync.bar") || line.contains("send.gtwy"))
      return Barrier;
    if (line.contains("send.slm"))
      return line.contains("fence") ? Wait : line.contains("store") ? SharedWrite : SharedRead;
    if (line.contains("scratch") || line.contains(".ss["))
      return SpillAccess;
    if (line.contains("send.ugm"))
      return line.contains("load") ? GlobalLoad : GlobalStore;
    return line.contains("sync.") ? Wait : Other;
  }

private:
  std::string processor() const override { return {}; }

  Value position(Emitter& emit, StringRef function, int dimension) const {
    return emit.index(call(emit, function, emit.getI64Type(), emit.i32(dimension))).as(32).value();
  }

  /// LLVM's SPIR-V back end is not thread-safe.
  std::string emitAlone(llvm::Module& module, bool asObject) const {
    static std::mutex mutex;
    std::scoped_lock lock(mutex);
    return emit(module, asObject);
  }

  /// That back end also remembers the ids of blocks by the address of their function, and gives
  /// them to a later one at the same address. Taking the freed memory moves the next attempt.
  std::string emitSpirv(const llvm::Module& module) const {
    constexpr int attempts = 12;
    std::vector<std::vector<char>> taken;
    for (int attempt = 0; attempt < attempts; ++attempt) {
      if (std::string binary = emitAlone(*llvm::CloneModule(module), true);
          intel::hasDistinctLabels(binary))
        return binary;
      taken.resize(size_t{16} << attempt, std::vector<char>(sizeof(llvm::MachineFunction)));
    }
    internalError("LLVM wrote invalid SPIR-V {} times", attempts);
  }

  void compile(MachineCode& code, const std::string& ocloc, const std::string& iga) const {
    TemporaryFolder folder;
    ToolRun run =
        runTool(folder, ocloc,
                {"compile", "-spirv_input", "-file", toolInput(folder, "in.spv", code.binary),
                 "-device", arch.processor, "-options", "-cl-intel-256-GRF-per-thread", "--format",
                 "zebin", "-output", "out", "-output_no_suffix", "-out_dir", folder.path()});
    if (!run.succeeded)
      internalError("ocloc failed: {}", run.log);
    code.syntax = &xeSyntax;
    code.format = "zebin";
    code.portableBinary = std::exchange(code.binary, readFile(folder / "out"));

    std::map<std::string, std::string> sections = checkedSections(code.binary);
    // A register is as wide as the narrowest subgroup, and that also tells the two ISAs apart.
    int narrowest = std::ranges::min(arch.subgroupSizes);
    for (StringRef entry : llvm::drop_begin(llvm::split(sections[".ze_info"], "\n  - name:"))) {
      std::string symbol = entry.split('\n').first.trim().str();
      std::optional<int> lanes = numberIn(entry, "simd_size: *([0-9]+)");
      if (!lanes)
        continue;
      ToolRun listing = runTool(folder, iga,
                                {"-d", narrowest == 16 ? "-p=xehpc" : "-p=xehpg",
                                 toolInput(folder, "text.bin", sections[".text." + symbol])});
      // The zebin gives only a rounded size of scratch memory, so count the stores to it.
      auto spills = llvm::count_if(llvm::split(listing.log, '\n'), [&](StringRef line) {
        return classify(line) == InstructionKind::SpillAccess && line.contains("rd:0");
      });
      code.kernels.push_back(
          {symbol, numberIn(entry, "grf_count: *([0-9]+)").value_or(0) * narrowest / *lanes, spills,
           numberIn(entry, "slm_size: *([0-9]+)").value_or(0)});
      code.assembly += fmt::format("// {}\n{}", symbol, listing.log);
    }
  }
};

} // namespace

std::unique_ptr<Backend> makeIntelBackend(const Architecture& arch) {
  return std::make_unique<IntelBackend>(arch);
}

} // namespace gs
