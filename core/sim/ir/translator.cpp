#include "sim/ir/translator.h"

#include "sim/ops/arithmetic.h"
#include "sim/ops/memory.h"
#include "support/error.h"
#include "support/size.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace gs::sim {
namespace {

using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;

constexpr unsigned sharedSpace = 3;
constexpr int64_t maxValueBytes = 1 << 16, maxSharedBytes = 1 << 30;

template <typename T>
std::string printed(const T& thing) {
  std::string text;
  llvm::raw_string_ostream(text) << thing;
  return text;
}

bool isUsedIn(const llvm::Value& value, const llvm::Function& function) {
  return llvm::any_of(value.users(), [&](const llvm::User* user) {
    const auto* instruction = dyn_cast<Instruction>(user);
    return instruction ? instruction->getFunction() == &function
                       : !isa<llvm::GlobalValue>(user) && isUsedIn(*user, function);
  });
}

int alignmentOf(llvm::MaybeAlign align) {
  return std::min<uint64_t>(align.valueOrOne().value(), 16);
}

Value withPart(Value whole, size_t offset, const Value& part) {
  if (offset < whole.bytes.size())
    std::ranges::copy(part.bytes, whole.bytes.begin() + offset);
  return whole;
}

} // namespace

Translator::Translator(Builder& b, const InstructionSet& instructions, const llvm::Function& kernel)
    : b(b), instructions(instructions), layout(kernel.getDataLayout()) {
  for (const llvm::Argument& argument : kernel.args()) {
    Type type = typeOf(argument.getType());
    bool isPointer = type.kind == Type::Kind::Pointer;
    if (type.bytes() > 8 || !type.bits ||
        (isPointer && (type.bits != 64 || type.addressSpace == sharedSpace)))
      badInput("argument {} is a {}; the simulator passes only global pointers and scalars",
               argument.getArgNo(), printed(*argument.getType()));
    b.program.parameters.push_back({isPointer, type.bits * type.count});
    uint32_t word = 2 * argument.getArgNo();
    define(&argument, concatenate({b.preset(Preset::Kind::ArgumentWord, word),
                                   b.preset(Preset::Kind::ArgumentWord, word + 1)})
                          .as(type));
  }
  placeSharedVariables(kernel);
}

void Translator::placeSharedVariables(const llvm::Function& kernel) {
  int64_t& size = b.program.staticSharedBytes;
  std::vector<const llvm::GlobalVariable*> dynamic;
  for (const llvm::GlobalVariable& variable : kernel.getParent()->globals()) {
    if (variable.getAddressSpace() != sharedSpace || !variable.getValueType()->isSized() ||
        !isUsedIn(variable, kernel))
      continue;
    uint64_t bytes = layout.getTypeAllocSize(variable.getValueType());
    if (bytes == 0) {
      dynamic.push_back(&variable);
      continue;
    }
    size = roundUp(size, layout.getPreferredAlign(&variable).value());
    define(&variable, constant(typeOf(variable.getType()), size));
    size += std::min<uint64_t>(bytes, maxSharedBytes);
  }
  for (const llvm::GlobalVariable* variable : dynamic)
    size = roundUp(size, variable->getAlign().valueOrOne().value());
  for (const llvm::GlobalVariable* variable : dynamic)
    define(variable, constant(typeOf(variable->getType()), size));
}

Type Translator::typeOf(llvm::Type* type) const {
  auto limited = [&](Type element, int64_t count) {
    if (count > maxValueBytes || element.bytes() * count > maxValueBytes)
      badInput("the simulator holds values of at most {} bytes", maxValueBytes);
    return element.times(element.count * count);
  };
  if (auto* vector = dyn_cast<llvm::FixedVectorType>(type))
    return limited(typeOf(vector->getElementType()), vector->getNumElements());
  if (auto* array = dyn_cast<llvm::ArrayType>(type))
    return i8.times(limited(typeOf(array->getElementType()),
                            std::min<uint64_t>(array->getNumElements(), maxValueBytes + 1))
                        .bytes());
  if (type->isStructTy()) {
    int64_t bytes = 0;
    for (llvm::Type* field : type->subtypes())
      bytes += typeOf(field).bytes();
    return limited(i8, bytes);
  }
  if (type->isPointerTy()) {
    int space = type->getPointerAddressSpace();
    return {Type::Kind::Pointer, static_cast<int>(layout.getPointerSizeInBits(space)), 1, space};
  }
  if (type->isIntegerTy())
    return limited(integerType(type->getIntegerBitWidth()), 1);
  if (type->isBFloatTy())
    return bf16;
  if (type->isHalfTy() || type->isFloatTy() || type->isDoubleTy())
    return {Type::Kind::Float, static_cast<int>(type->getScalarSizeInBits())};
  if (!type->isVoidTy())
    badInput("the simulator does not know the type {}", printed(*type));
  return {};
}

Value Translator::valueOf(const llvm::Value* value) {
  if (auto known = values.find(value); known != values.end())
    return known->second;
  if (const auto* constant = dyn_cast<llvm::Constant>(value))
    return constantValue(*constant);
  badInput("the simulator does not know the operand {}", printed(*value));
}

Value Translator::constantValue(const llvm::Constant& value) {
  Type type = typeOf(value.getType());
  if (value.isNullValue() || isa<llvm::UndefValue>(value))
    return constant(type, 0);
  if (isa<llvm::GlobalValue>(value))
    badInput("the simulator has no global variables outside shared memory, such as @{}",
             value.getName().str());
  if (isa<llvm::ConstantExpr>(value))
    return operation(value);

  Value result{type, {}};
  if (value.getType()->isVectorTy() || value.getType()->isAggregateType()) {
    for (unsigned i = 0; result.bytes.size() < type.bytes(); ++i)
      result.append(valueOf(value.getAggregateElement(i)));
    return result;
  }
  if (!isa<llvm::ConstantInt, llvm::ConstantFP>(value))
    badInput("the simulator does not know the constant {}", printed(value));
  const auto* number = dyn_cast<llvm::ConstantFP>(&value);
  llvm::APInt bits = (number ? number->getValue().bitcastToAPInt() : value.getUniqueInteger())
                         .zext(8 * type.bytes());
  for (int byte = 0; byte < type.bytes(); ++byte)
    result.append(constant(i8, bits.extractBitsAsZExtValue(8, 8 * byte)));
  return result;
}

Value Translator::cast(unsigned opcode, const Value& value, Type to) {
  switch (opcode) {
  case Instruction::BitCast:
    return bitCast(b, value, to);
  case Instruction::AddrSpaceCast:
    return castAddressSpace(b, value, to);
  case Instruction::FPExt:
  case Instruction::FPTrunc:
  case Instruction::FPToSI:
  case Instruction::SIToFP:
    return convert(b, value, to);
  case Instruction::FPToUI:
  case Instruction::UIToFP:
    return convert(b, value, to, false);
  default:
    return resize(b, value, to, opcode == Instruction::SExt);
  }
}

Value Translator::address(const llvm::GEPOperator& gep) {
  Type result = typeOf(gep.getType());
  Type index = integerType(layout.getIndexSizeInBits(gep.getPointerAddressSpace()));
  return vectorOf(result, [&](int element) {
    auto operand = [&](const llvm::Value* value) {
      Value whole = valueOf(value);
      return whole.element(whole.type.count > 1 ? element : 0);
    };
    Value pointer = operand(gep.getPointerOperand());
    uint64_t fixed = 0;
    for (auto step = llvm::gep_type_begin(gep); step != llvm::gep_type_end(gep); ++step) {
      Value count = resize(b, operand(step.getOperand()), index, true);
      if (llvm::StructType* fields = step.getStructTypeOrNull()) {
        fixed += layout.getStructLayout(fields)->getElementOffset(*count.known());
        continue;
      }
      uint64_t stride = step.getSequentialElementStride(layout).getKnownMinValue();
      if (std::optional<uint64_t> known = count.known())
        fixed += *known * stride;
      else if (std::has_single_bit(stride))
        pointer = offsetPointer(
            b, pointer,
            stride == 1 ? count : arithmetic(b, "shl", count, std::countr_zero(stride)));
      else
        pointer = offsetPointer(b, pointer, arithmetic(b, "mul", count, stride));
    }
    if (std::optional<uint64_t> known = pointer.known())
      return constant(pointer.type, *known + fixed);
    return offsetPointer(b, pointer, constant(index, fixed));
  });
}

/// What both instructions and constant expressions can be.
Value Translator::operation(const llvm::User& user) {
  unsigned opcode = llvm::Operator::getOpcode(&user);
  if (const auto* gep = dyn_cast<llvm::GEPOperator>(&user))
    return address(*gep);
  if (Instruction::isCast(opcode))
    return cast(opcode, valueOf(user.getOperand(0)), typeOf(user.getType()));
  const char* name = Instruction::getOpcodeName(opcode);
  if (Instruction::isUnaryOp(opcode))
    return arithmetic(b, name, {valueOf(user.getOperand(0))});
  if (Instruction::isBinaryOp(opcode))
    return arithmetic(b, name, {valueOf(user.getOperand(0)), valueOf(user.getOperand(1))});
  badInput("the simulator does not know the instruction {}", name);
}

Value Translator::rearrangement(const Instruction& instruction) {
  auto operand = [&](unsigned i) { return valueOf(instruction.getOperand(i)); };
  Type type = typeOf(instruction.getType());
  Value whole = operand(0);
  if (const auto* shuffle = dyn_cast<llvm::ShuffleVectorInst>(&instruction)) {
    whole.append(operand(1));
    return vectorOf(type,
                    [&](int i) { return whole.element(std::max(shuffle->getMaskValue(i), 0)); });
  }
  bool inserts = isa<llvm::InsertElementInst, llvm::InsertValueInst>(instruction);
  if (isa<llvm::InsertValueInst, llvm::ExtractValueInst>(instruction)) {
    size_t offset = 0;
    llvm::Type* aggregate = instruction.getOperand(0)->getType();
    for (unsigned index : inserts ? llvm::cast<llvm::InsertValueInst>(instruction).getIndices()
                                  : llvm::cast<llvm::ExtractValueInst>(instruction).getIndices()) {
      for (unsigned before = 0; before < index; ++before)
        offset += typeOf(llvm::ExtractValueInst::getIndexedType(aggregate, before)).bytes();
      aggregate = llvm::ExtractValueInst::getIndexedType(aggregate, index);
    }
    return inserts ? withPart(whole, offset, operand(1)) : whole.slice(offset, type);
  }

  Value index = operand(1 + inserts).as(i32);
  if (std::optional<uint64_t> known = index.known()) {
    size_t offset = *known * type.elementBytes();
    return inserts ? withPart(whole, offset, operand(1)) : whole.slice(offset, type);
  }
  auto ifAt = [&](int i, const Value& then, const Value& otherwise) {
    return select(b, compare(b, "eq", index, constant(i32, i)), then, otherwise);
  };
  if (inserts)
    return vectorOf(type, [&](int i) { return ifAt(i, operand(1), whole.element(i)); });
  Value element = whole.element(0);
  for (int i = 1; i < whole.type.count; ++i)
    element = ifAt(i, whole.element(i), element);
  return element;
}

Value Translator::memoryAccess(const Instruction& instruction) {
  auto operand = [&](unsigned i) { return valueOf(instruction.getOperand(i)); };
  // Memory holds a vector of narrow integers without gaps.
  auto stored = [&](llvm::Type* type) {
    if (type->isAggregateType() && typeOf(type).bytes() != layout.getTypeStoreSize(type))
      badInput("the simulator cannot load or store a struct with padding");
    Type held = typeOf(type);
    return held.bits % 8 ? integerType(held.bits * held.count) : held;
  };
  if (const auto* access = dyn_cast<llvm::LoadInst>(&instruction))
    return bitCast(b,
                   load(b, pointerOf(b, operand(0)), stored(access->getType()),
                        alignmentOf(access->getAlign())),
                   typeOf(access->getType()));
  if (const auto* access = dyn_cast<llvm::StoreInst>(&instruction)) {
    store(b, pointerOf(b, operand(1)),
          bitCast(b, operand(0), stored(access->getValueOperand()->getType())),
          alignmentOf(access->getAlign()));
    return {};
  }
  if (const auto* update = dyn_cast<llvm::AtomicRMWInst>(&instruction))
    return atomic(b, llvm::AtomicRMWInst::getOperationName(update->getOperation()),
                  pointerOf(b, operand(0)), operand(1));
  Value old = atomic(b, "cmpxchg", pointerOf(b, operand(0)), operand(2), operand(1));
  return concatenate({old, compare(b, "eq", old, operand(1))});
}

Value Translator::copyOrFill(const llvm::MemIntrinsic& instruction) {
  std::optional<uint64_t> length = valueOf(instruction.getLength()).known();
  if (!length || *length > maxValueBytes)
    badInput("the simulator needs a constant length of at most {} bytes here", maxValueBytes);
  Type bytes = i8.times(*length);
  const auto* copy = dyn_cast<llvm::MemTransferInst>(&instruction);
  Value source = valueOf(instruction.getArgOperand(1));
  Value data = copy ? load(b, pointerOf(b, source), bytes, alignmentOf(copy->getSourceAlign()))
                    : vectorOf(bytes, [&](int) { return source; });
  store(b, pointerOf(b, valueOf(instruction.getRawDest())), data,
        alignmentOf(instruction.getDestAlign()));
  return {};
}

Value Translator::inlineAssembly(const llvm::CallInst& instruction) {
  const auto& text = *llvm::cast<llvm::InlineAsm>(instruction.getCalledOperand());
  InlineAssembly code{text.getAsmString().str(), {}};
  llvm::Type* result = instruction.getType();
  if (result->isStructTy())
    for (llvm::Type* field : result->subtypes())
      code.operands.push_back(constant(typeOf(field), 0));
  else if (!result->isVoidTy())
    code.operands.push_back(constant(typeOf(result), 0));
  code.outputs = code.operands.size();
  for (const llvm::Use& argument : instruction.args())
    code.operands.push_back(valueOf(argument));

  llvm::InlineAsm::ConstraintInfoVector constraints = text.ParseConstraints();
  for (size_t i = 0; i < code.outputs; ++i)
    if (constraints[i].hasMatchingInput() && constraints[i].MatchingInput < code.operands.size()) {
      code.operands[i] = code.operands[constraints[i].MatchingInput].as(code.operands[i].type);
      code.tiedTo[constraints[i].MatchingInput] = i;
    }
  instructions.assembly(b, code);
  return concatenate(std::span(code.operands).first(code.outputs));
}

Value Translator::call(const llvm::CallInst& instruction) {
  if (instruction.isInlineAsm())
    return inlineAssembly(instruction);
  const llvm::Function* callee = instruction.getCalledFunction();
  if (!callee)
    badInput("the simulator cannot make indirect calls");
  Call call{callee->getName().str(), {}, typeOf(instruction.getType())};
  if (const auto* intrinsic = dyn_cast<llvm::IntrinsicInst>(&instruction)) {
    if (intrinsic->getIntrinsicID() == llvm::Intrinsic::not_intrinsic)
      badInput("the simulator does not know {}, and nor does LLVM", call.name);
    if (intrinsic->isAssumeLikeIntrinsic() && !call.result.bits)
      return {};
    if (const auto* bulk = dyn_cast<llvm::MemIntrinsic>(intrinsic))
      return copyOrFill(*bulk);
    call.name = llvm::Intrinsic::getBaseName(intrinsic->getIntrinsicID());
  }
  // The code generator answers these questions about its options, by default with no.
  if (call.name == "__nvvm_reflect" || call.name == "llvm.nvvm.reflect")
    return constant(call.result, 0);

  for (const llvm::Use& argument : instruction.args())
    call.arguments.push_back(valueOf(argument));
  std::optional<Value> result = instructions.call(b, call);
  if (!result)
    result = callGeneric(b, call);
  if (!result)
    badInput("the simulator does not know {} on {}", callee->getName().str(), b.arch.name);
  if (result->bytes.size() != call.result.bytes())
    badInput("{} returns {} bytes here, not {}", call.name, call.result.bytes(),
             result->bytes.size());
  return *result;
}

void Translator::translate(const Instruction& instruction) {
  auto operand = [&](unsigned i) { return valueOf(instruction.getOperand(i)); };
  Type type = typeOf(instruction.getType());
  Value result;
  if (const auto* callInstruction = dyn_cast<llvm::CallInst>(&instruction)) {
    result = call(*callInstruction);
  } else if (isa<llvm::ShuffleVectorInst, llvm::InsertElementInst, llvm::ExtractElementInst,
                 llvm::InsertValueInst, llvm::ExtractValueInst>(instruction)) {
    result = rearrangement(instruction);
  } else if (isa<llvm::LoadInst, llvm::StoreInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(
                 instruction)) {
    result = memoryAccess(instruction);
  } else if (const auto* comparison = dyn_cast<llvm::CmpInst>(&instruction)) {
    result = compare(b, llvm::CmpInst::getPredicateName(comparison->getPredicate()), operand(0),
                     operand(1));
  } else if (isa<llvm::SelectInst>(instruction)) {
    result = select(b, operand(0), operand(1), operand(2));
  } else if (isa<llvm::FreezeInst>(instruction)) {
    result = operand(0);
  } else if (const auto* fence = dyn_cast<llvm::FenceInst>(&instruction)) {
    llvm::StringRef scope =
        fence->getContext().getSyncScopeName(fence->getSyncScopeID()).value_or("");
    if (llvm::isReleaseOrStronger(fence->getOrdering()) && !scope.starts_with("wavefront") &&
        !scope.starts_with("singlethread"))
      instructions.releaseFence(b);
  } else if (const auto* slot = dyn_cast<llvm::AllocaInst>(&instruction);
             slot && slot->getAllocationSize(layout)) {
    uint64_t bytes = slot->getAllocationSize(layout)->getKnownMinValue();
    result =
        allocatePrivate(b, std::min<uint64_t>(bytes, INT32_MAX), slot->getAlign().value(), type);
  } else {
    result = operation(instruction);
  }
  result.type = type;
  define(&instruction, std::move(result));
}

} // namespace gs::sim
