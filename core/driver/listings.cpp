#include "driver/listings.h"

#include "dialect/values.h"
#include "support/text.h"

#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormattedStream.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <mlir/IR/AsmState.h>

using namespace mlir;

namespace gs {
namespace {

using Mark = Listing::Mark;

/// What a load, store or call is for, from its callee and the address spaces of its pointers.
Mark markOfAccess(const Backend& backend, StringRef callee, ArrayRef<unsigned> addressSpaces) {
  if (!callee.empty() && llvm::any_of(backend.arch.intrinsics, [&](const Intrinsic& intrinsic) {
        return callee.starts_with(intrinsic.callee);
      }))
    return Mark::Matrix;
  if (backend.isInert(callee))
    return Mark::None;
  if (callee.contains("barrier"))
    return Mark::Barrier;
  if (addressSpaces.empty())
    return Mark::None;
  return llvm::all_of(addressSpaces, [](unsigned space) { return space == sharedAddressSpace; })
             ? Mark::Shared
             : Mark::Global;
}

Mark markOf(Operation* op, const Backend& backend) {
  if (isa<ir::DotOp, ir::StartDotOp>(op) ||
      (isa<linalg::LinalgOp>(op) && op->hasAttr(ir::configAttrName)))
    return Mark::Matrix;
  if (isa<ir::ReadOp, ir::WriteOp, ir::SharedOp>(op))
    return Mark::Shared;
  if (isa<ir::LoadOp, ir::StoreOp, ir::CopyOp, ir::FetchOp, ir::SendOp>(op))
    return Mark::Global;
  if (isa<ir::BarrierOp, ir::AwaitOp, ir::ArriveOp>(op))
    return Mark::Barrier;
  StringRef callee;
  if (auto intrinsic = dyn_cast<LLVM::CallIntrinsicOp>(op))
    callee = intrinsic.getIntrin();
  else if (auto assembly = dyn_cast<LLVM::InlineAsmOp>(op))
    callee = assembly.getAsmString();
  else if (auto call = dyn_cast<LLVM::CallOp>(op))
    callee = call.getCallee().value_or("");
  else if (!isa<LLVM::LoadOp, LLVM::StoreOp, LLVM::AtomicRMWOp>(op))
    return Mark::None;
  SmallVector<unsigned> spaces;
  for (Type type : op->getOperandTypes())
    if (auto pointer = dyn_cast<LLVM::LLVMPointerType>(type))
      spaces.push_back(pointer.getAddressSpace());
  return markOfAccess(backend, callee, spaces);
}

Mark markOf(const llvm::Instruction& instruction, const Backend& backend) {
  const auto* call = dyn_cast<llvm::CallInst>(&instruction);
  if (!call && !instruction.mayReadOrWriteMemory())
    return Mark::None;
  SmallVector<unsigned> spaces;
  for (const llvm::Value* operand : instruction.operands())
    if (operand->getType()->isPointerTy() && !isa<llvm::Function>(operand))
      spaces.push_back(operand->getType()->getPointerAddressSpace());
  if (call && call->isInlineAsm())
    return markOfAccess(backend, cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString(),
                        spaces);
  return markOfAccess(backend, call ? call->getCalledOperand()->getName() : "", spaces);
}

Mark markOf(InstructionKind kind) {
  switch (kind) {
  case InstructionKind::Matrix:
    return Mark::Matrix;
  case InstructionKind::SharedRead:
  case InstructionKind::SharedWrite:
    return Mark::Shared;
  case InstructionKind::GlobalLoad:
  case InstructionKind::GlobalStore:
    return Mark::Global;
  case InstructionKind::Barrier:
    return Mark::Barrier;
  default:
    return Mark::None;
  }
}

Stage before(Stage stage) {
  return static_cast<Stage>(static_cast<int>(stage) - 1);
}

std::optional<StageLine> originIn(Stage stage, unsigned line) {
  return line ? std::optional(StageLine{stage, static_cast<int>(line)}) : std::nullopt;
}

size_t lineCount(StringRef text) {
  return text.count('\n') + !text.ends_with("\n");
}

/// The main loop is the one with the most matrix instructions, or failing that the longest.
struct LoopChoice {
  void offer(Listing& listing, int first, int last, int matrixInstructions) {
    // Of loops with the same matrix work, the shortest is the innermost.
    std::pair rank(matrixInstructions, matrixInstructions ? first - last : last - first);
    if (listing.mainLoopFirst && rank <= best)
      return;
    best = rank;
    listing.mainLoopFirst = first;
    listing.mainLoopLast = last;
  }
  void offerMarked(Listing& listing, int first, int last) {
    auto lines = std::span(listing.lines).subspan(first - 1, last - first + 1);
    offer(listing, first, last,
          static_cast<int>(std::ranges::count(lines, Mark::Matrix, &Listing::Line::mark)));
  }
  std::pair<int, int> best;
};

struct LineRecorder : llvm::AssemblyAnnotationWriter {
  void emitInstructionAnnot(const llvm::Instruction* instruction,
                            llvm::formatted_raw_ostream& out) override {
    lines[instruction] = static_cast<int>(out.getLine()) + 1;
  }
  llvm::DenseMap<const llvm::Instruction*, int> lines;
};

} // namespace

Listing listMlir(Stage stage, ModuleOp module, const Backend& backend, bool trace) {
  Listing listing{.stage = stage, .syntax = &mlirSyntax};
  AsmState::LocationMap places;
  AsmState state(
      module,
      OpPrintingFlags().assumeVerified().elideLargeElementsAttrs(64).elideLargeResourceString(64),
      trace ? &places : nullptr);
  llvm::raw_string_ostream out(listing.text);
  module->print(out, state);
  if (!StringRef(listing.text).ends_with("\n"))
    listing.text += '\n';
  if (!trace)
    return listing;

  listing.lines.resize(lineCount(listing.text));
  auto file = StringAttr::get(module.getContext(), nameOf(stage));
  module.walk([&](Operation* op) {
    auto place = places.find(op);
    if (place == places.end())
      return; // an implicit terminator, or the body of a named op
    auto [line, column] = place->second;
    Listing::Line& entry = listing.lines[line - 1];
    entry.mark = markOf(op, backend);
    if (auto from = op->getLoc()->findInstanceOf<FileLineColLoc>();
        from && stage != Stage::Input && from.getFilename() == StringRef(nameOf(before(stage))))
      entry.origin = originIn(before(stage), from.getLine());
    op->setLoc(FileLineColLoc::get(file, line, column));
  });
  // The ops that a named op leaves unprinted stand for it.
  module.walk<WalkOrder::PreOrder>([&](Operation* op) {
    if (!places.contains(op) && op->getParentOp())
      op->setLoc(op->getParentOp()->getLoc());
  });
  LoopChoice choice;
  module.walk([&](scf::ForOp loop) {
    if (auto end = places.find(loop.getBody()->getTerminator()); end != places.end())
      choice.offerMarked(listing, static_cast<int>(places[loop].first),
                         static_cast<int>(end->second.first) + 1);
  });
  return listing;
}

Listing listLlvm(llvm::Module& module, const Backend& backend, bool trace) {
  Listing listing{.stage = Stage::Llvm, .syntax = &llvmSyntax};
  llvm::raw_string_ostream out(listing.text);
  if (!trace) {
    module.print(out, nullptr);
    return listing;
  }
  // The text is the same as without tracing; the debug locations stay behind, in the module.
  llvm::ValueToValueMapTy copies;
  std::unique_ptr<llvm::Module> plain = llvm::CloneModule(module, copies);
  llvm::StripDebugInfo(*plain);
  LineRecorder recorder;
  plain->print(out, &recorder);
  listing.lines.resize(lineCount(listing.text));

  auto lineOf = [&](llvm::Instruction& instruction) {
    return recorder.lines.lookup(cast<llvm::Instruction>(copies[&instruction]));
  };
  LoopChoice choice;
  for (llvm::Function& kernel : module)
    for (llvm::Instruction& instruction : llvm::instructions(kernel)) {
      int line = lineOf(instruction);
      const llvm::DebugLoc& from = instruction.getDebugLoc();
      listing.lines[line - 1] = {markOf(instruction, backend),
                                 originIn(Stage::Distributed, from ? from.getLine() : 0)};
      instruction.setDebugLoc(
          llvm::DILocation::get(module.getContext(), line, 0, kernel.getSubprogram()));
      if (auto* branch = dyn_cast<llvm::BranchInst>(&instruction))
        for (llvm::BasicBlock* target : branch->successors())
          if (int first = lineOf(target->front()); first < line)
            choice.offerMarked(listing, first, line);
    }
  return listing;
}

Listing listAssembly(const MachineCode& code, const Backend& backend, bool trace) {
  const Syntax& syntax = *code.syntax;
  Listing listing{.stage = Stage::Isa, .syntax = &syntax};
  LoopChoice choice;
  llvm::StringMap<int> labels;
  std::optional<StageLine> origin;
  bool isDebugData = false;
  for (StringRef line : llvm::split(StringRef(code.assembly).rtrim(), '\n')) {
    StringRef text = line.trim();
    auto [word, rest] = llvm::getToken(text);
    if (word == ".section" || word == ".text" || word == ".ident" ||
        llvm::is_contained(syntax.sectionDirectives, std::string_view(word)))
      isDebugData = rest.contains(".debug_");
    if (word == ".loc") {
      auto number = parseInteger(llvm::getToken(llvm::getToken(rest).second).first);
      origin = originIn(Stage::Llvm, number.value_or(0));
    }
    bool isDebugLabel =
        llvm::any_of(syntax.debugLabels, [&](StringRef start) { return text.starts_with(start); });
    if (isDebugData || isDebugLabel || word == ".loc" || word == ".file" ||
        word.starts_with(".cfi_"))
      continue;

    listing.text.append(line).push_back('\n');
    InstructionKind kind = backend.classify(line);
    listing.lines.push_back({markOf(kind), kind == InstructionKind::None ? std::nullopt : origin});
    int number = static_cast<int>(listing.lines.size());
    if (word.ends_with(":"))
      labels[word.drop_back()] = number;
    else if (kind != InstructionKind::None)
      for (StringRef operand = rest; !operand.empty();) {
        StringRef token;
        std::tie(token, operand) = llvm::getToken(operand, " \t;,");
        if (int first = labels.lookup(token))
          choice.offerMarked(listing, first, number);
      }
  }
  if (!trace)
    listing.lines.clear();
  return listing;
}

std::optional<LoopMix> mainLoopMix(const Listing& assembly, const Backend& backend) {
  if (!assembly.mainLoopFirst)
    return std::nullopt;
  std::map<InstructionKind, int> counts;
  std::vector<std::string_view> lines = split(assembly.text, "\n");
  for (int line = assembly.mainLoopFirst; line <= assembly.mainLoopLast; ++line)
    ++counts[backend.classify(lines[line - 1])];
  using enum InstructionKind;
  return LoopMix{.matrix = counts[Matrix],
                 .sharedReads = counts[SharedRead],
                 .sharedWrites = counts[SharedWrite],
                 .globalLoads = counts[GlobalLoad],
                 .barriers = counts[Barrier],
                 .waits = counts[Wait],
                 .other = counts[Other] + counts[GlobalStore],
                 .accumulatorMoves = counts[AccumulatorMove],
                 .spillAccesses = counts[SpillAccess]};
}

Listing listBinary(const Lowering& lowering) {
  Listing listing{.stage = Stage::Binary};
  listing.text = fmt::format("{} for {}, {}\n", lowering.binaryFormat,
                             lowering.request.setup.target.arch->name,
                             formatBytes(static_cast<int64_t>(lowering.binary.size())));
  auto figure = [](std::optional<int> value) { return value ? std::to_string(*value) : "unknown"; };
  for (auto [kernel, resources] : llvm::zip(lowering.launch.kernels, lowering.resources))
    listing.text +=
        fmt::format("\n{}\n  threads        {}\n  registers      {}\n  spills         {}\n"
                    "  shared memory  {}\n",
                    kernel.symbol, kernel.threads, figure(resources.registers),
                    figure(resources.spills), formatBytes(resources.sharedBytes));
  if (lowering.request.traceLines)
    listing.lines.resize(lineCount(listing.text));
  return listing;
}

} // namespace gs
