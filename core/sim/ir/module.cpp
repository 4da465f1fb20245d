#include "sim/ir/module.h"

#include "sim/ir/translator.h"
#include "support/error.h"
#include "support/text.h"

#include <llvm/AsmParser/LLParser.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <fmt/ranges.h>

namespace gs::sim {
namespace {

constexpr const char* lineKind = "gs.line";

/// Lines travel as metadata, which survives inlining.
void attachLines(llvm::Module& module, const llvm::AsmParserContext& places) {
  llvm::LLVMContext& context = module.getContext();
  unsigned kind = context.getMDKindID(lineKind);
  for (llvm::Function& function : module) {
    auto start = places.getFunctionLocation(&function);
    unsigned line = start ? start->Start.Line + 1 : 0;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      // The parser replaces calls of outdated intrinsics, and forgets where they were.
      auto place = places.getInstructionLocation(&instruction);
      line = place && place->Start.Line >= line ? place->Start.Line + 1 : line + !place;
      auto* number = llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), line);
      instruction.setMetadata(kind,
                              llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(number)));
    }
  }
}

void parse(std::string_view text, llvm::Module& module) {
  if (text.starts_with("BC\xc0\xde"))
    badInput("this is LLVM bitcode; llvm-dis turns it into the text that the simulator reads");
  consume(text, "\xef\xbb\xbf"); // the byte order mark of some editors
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text), {});
  llvm::SMDiagnostic error;
  llvm::AsmParserContext places;
  // Upgrading debug information would abort on a module that does not verify.
  if (llvm::LLParser(sources.getMemoryBuffer(1)->getBuffer(), sources, error, &module, nullptr,
                     module.getContext(), nullptr, &places)
          .Run(/*UpgradeDebugInfo=*/false))
    throw Error(Error::Kind::BadInput, "not LLVM IR: " + error.getMessage().str(),
                {std::max(error.getLineNo(), 0), error.getColumnNo() + 1});

  std::string complaint;
  llvm::raw_string_ostream stream(complaint);
  bool brokenDebugInfo = false;
  if (llvm::verifyModule(module, &stream, &brokenDebugInfo))
    badInput("not valid LLVM IR: {}", trimmed(complaint).substr(0, 1000));
  attachLines(module, places);
  if (brokenDebugInfo)
    llvm::StripDebugInfo(module);
}

const InstructionSet* instructionSetOf(const llvm::Function& function) {
  switch (function.getCallingConv()) {
  case llvm::CallingConv::AMDGPU_KERNEL:
    return &amdInstructions;
  case llvm::CallingConv::PTX_Kernel:
    return &nvidiaInstructions;
  case llvm::CallingConv::SPIR_KERNEL:
    return &intelInstructions;
  default:
    return nullptr;
  }
}

void inlineCalls(llvm::Function& kernel) {
  constexpr int maxRounds = 32, maxInstructions = 1 << 20;
  for (int round = 0;; ++round) {
    std::vector<llvm::CallInst*> calls;
    for (llvm::Instruction& instruction : llvm::instructions(kernel))
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call && call->getCalledFunction() && !call->getCalledFunction()->isDeclaration())
        calls.push_back(call);
    if (calls.empty())
      return;
    for (llvm::CallInst* call : calls) {
      llvm::InlineFunctionInfo info;
      std::string name = call->getCalledFunction()->getName().str();
      Place place{lineOf(*call)};
      if (round == maxRounds || call->getCalledFunction() == &kernel ||
          kernel.getInstructionCount() > maxInstructions ||
          !llvm::InlineFunction(*call, info).isSuccess())
        throw Error(Error::Kind::BadInput,
                    fmt::format("the simulator cannot inline {}, which may be recursive", name),
                    place);
    }
  }
}

int64_t metadataNumber(const llvm::MDNode* node, unsigned index) {
  const auto* number =
      node && index < node->getNumOperands()
          ? llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(node->getOperand(index))
          : nullptr;
  return number ? number->getLimitedValue(1 << 20) : 0;
}

int subgroupSizeOf(const llvm::Function& kernel, const Architecture& arch) {
  llvm::StringRef features = kernel.getFnAttribute("target-features").getValueAsString();
  int size = features.contains("+wavefrontsize64") ? 64
             : features.contains("+wavefrontsize32")
                 ? 32
                 : metadataNumber(kernel.getMetadata("intel_reqd_sub_group_size"), 0);
  if (size && !std::ranges::count(arch.subgroupSizes, size))
    badInput("{} has subgroups of {} lanes, not {}", arch.name,
             fmt::join(arch.subgroupSizes, " or "), size);
  return size ? size : arch.subgroupSizes.front();
}

/// The code generator relies on these promises.
void readBlockLimits(const llvm::Function& kernel, Program& program) {
  auto numbers = [&](const char* attribute) {
    std::vector<int64_t> values;
    for (std::string_view field : split(kernel.getFnAttribute(attribute).getValueAsString(), ","))
      values.push_back(std::clamp<int64_t>(parseInteger(field).value_or(0), 0, 1 << 20));
    values.resize(std::min<size_t>(values.size(), 3));
    return values;
  };
  auto product = [](const std::vector<int64_t>& values) {
    return std::reduce(values.begin(), values.end(), int64_t{!values.empty()}, std::multiplies());
  };
  const llvm::MDNode* required = kernel.getMetadata("reqd_work_group_size");
  program.requiredThreads =
      std::max(product(numbers("nvvm.reqntid")),
               product({metadataNumber(required, 0), metadataNumber(required, 1),
                        metadataNumber(required, 2)}));
  std::vector<int64_t> range = numbers("amdgpu-flat-work-group-size");
  program.maxThreads = std::max(product(numbers("nvvm.maxntid")), range.empty() ? 0 : range.back());
  constexpr int largestCluster = 8;
  if (std::vector<int64_t> cluster = numbers("nvvm.cluster_dim"); product(cluster) > 1) {
    if (product(cluster) != cluster[0] || cluster[0] > largestCluster)
      badInput("the simulator runs clusters of up to {} workgroups along x, not {}", largestCluster,
               fmt::join(cluster, " x "));
    program.clusterSize = static_cast<int>(cluster[0]);
  }
}

Program decodeKernel(llvm::Function& kernel, const InstructionSet& instructions,
                     const Architecture& arch) {
  Program program{.name = kernel.getName().str()};
  if (instructions.vendor != arch.vendor)
    badInput("{} is a kernel for {} chips, and {} is not one", program.name, instructions.vendor,
             arch.name);
  program.lanes = subgroupSizeOf(kernel, arch);
  readBlockLimits(kernel, program);
  inlineCalls(kernel);
  Builder b(arch, program);
  try {
    translateKernel(b, instructions, kernel);
  } catch (Error& error) {
    error.place = {b.line};
    throw;
  }
  return program;
}

} // namespace

int lineOf(const llvm::Instruction& instruction) {
  for (const llvm::Instruction* at = &instruction; at; at = at->getPrevNode())
    if (const llvm::MDNode* node = at->getMetadata(lineKind))
      return llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(0))->getZExtValue();
  return 0;
}

DecodedModule decodeModule(std::string_view llvmIr, const Architecture& arch) {
  llvm::LLVMContext context;
  llvm::Module module("", context);
  parse(llvmIr, module);
  for (const llvm::Function& function : module)
    if (const InstructionSet* set = instructionSetOf(function);
        set && set->triple && module.getDataLayoutStr().empty())
      module.setDataLayout(llvm::Triple(set->triple).computeDataLayout());

  DecodedModule decoded;
  for (llvm::Function& function : module)
    for (const llvm::Instruction& instruction : llvm::instructions(function))
      if (const llvm::DebugLoc& at = instruction.getDebugLoc(); at && at.getLine())
        decoded.sources[lineOf(instruction)] =
            fmt::format("{}:{}:{}", at->getFilename().str(), at.getLine(), at.getCol());
  for (llvm::Function& function : module)
    if (const InstructionSet* instructions = instructionSetOf(function);
        instructions && !function.isDeclaration())
      decoded.kernels.push_back(decodeKernel(function, *instructions, arch));
  if (decoded.kernels.empty())
    badInput("the module defines no amdgpu_kernel, ptx_kernel or spir_kernel function");
  return decoded;
}

} // namespace gs::sim
