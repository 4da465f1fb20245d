#include "backend/amd/ir_rewrites.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/MemoryModelRelaxationAnnotations.h>

namespace gs::amd {
namespace {

bool touchesSharedMemory(llvm::Instruction& instruction) {
  return llvm::any_of(instruction.operands(), [](llvm::Value* operand) {
    return operand->getType()->isPointerTy() &&
           operand->getType()->getPointerAddressSpace() == sharedAddressSpace;
  });
}

} // namespace

void annotateMemory(llvm::Function& kernel, const Config& config) {
  llvm::LLVMContext& context = kernel.getContext();
  llvm::MDBuilder builder(context);
  llvm::MDNode* domain = builder.createAliasScopeDomain("shared memory");
  llvm::MDNode* copies =
      llvm::MDNode::get(context, builder.createAliasScope("direct loads", domain));
  llvm::MDNode* reads = llvm::MDNode::get(context, builder.createAliasScope("reads", domain));
  llvm::MDNode* empty = llvm::MDNode::get(context, {});
  for (llvm::Instruction& instruction : llvm::instructions(kernel)) {
    auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (llvm::isa<llvm::FenceInst>(instruction)) {
      instruction.setMetadata(
          llvm::LLVMContext::MD_mmra,
          llvm::MMRAMetadata::getTagMD(context, "amdgpu-synchronize-as", "local"));
    } else if (llvm::isa<llvm::AtomicRMWInst>(instruction)) {
      instruction.setMetadata("amdgpu.no.fine.grained.memory", empty);
      instruction.setMetadata("amdgpu.ignore.denormal.mode", empty);
    } else if (config.copy == CopyKind::Direct &&
               (call || llvm::isa<llvm::LoadInst>(instruction)) &&
               touchesSharedMemory(instruction)) {
      // The kernel's own waits order these; else LLVM waits for every copy before each read.
      bool isCopy = instruction.getType()->isVoidTy();
      instruction.setMetadata(llvm::LLVMContext::MD_alias_scope, isCopy ? copies : reads);
      if (!isCopy)
        instruction.setMetadata(llvm::LLVMContext::MD_noalias, copies);
    }
  }
}

void permuteWords(llvm::Function& kernel) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(kernel))) {
    auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction);
    auto* bytes = llvm::FixedVectorType::get(llvm::Type::getInt8Ty(kernel.getContext()), 4);
    if (!shuffle || shuffle->getType() != bytes || shuffle->changesLength())
      continue;
    uint32_t picks = 0;
    for (int pick : llvm::reverse(shuffle->getShuffleMask()))
      picks = picks << 8 | (pick & 7);
    llvm::IRBuilder<> builder(shuffle);
    auto word = [&](int i) {
      return builder.CreateBitCast(shuffle->getOperand(i), builder.getInt32Ty());
    };
    llvm::Value* permuted = builder.CreateIntrinsic(llvm::Intrinsic::amdgcn_perm,
                                                    {word(1), word(0), builder.getInt32(picks)});
    shuffle->replaceAllUsesWith(builder.CreateBitCast(permuted, bytes));
    shuffle->eraseFromParent();
  }
}

} // namespace gs::amd
