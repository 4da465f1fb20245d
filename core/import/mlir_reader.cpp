#include "import/mlir_reader.h"

#include "import/context.h"
#include "import/implicit_gemm.h"
#include "import/iree_config.h"
#include "import/limits.h"
#include "import/locations.h"
#include "import/recognition/convolution.h"
#include "import/text/iree_ops.h"
#include "import/text/lines.h"
#include "import/text/mlir_scanner.h"
#include "import/text/older_spellings.h"
#include "import/unknown_ops.h"

#include <llvm/Support/SourceMgr.h>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/AsmParser/AsmParserState.h>
#include <mlir/IR/Verifier.h>

namespace gs {
namespace {

using namespace mlir;

/// One of the modules that `// -----` lines separate in test files and pass dumps.
struct Part {
  std::string_view text;
  int linesBefore = 0;
};

std::vector<Part> partsOf(std::string_view text) {
  text = withoutByteOrderMark(text);
  std::vector<Part> parts;
  int lines = 0;
  for (size_t end; (end = text.find("\n// -----")) != std::string_view::npos;) {
    parts.push_back({text.substr(0, end + 1), lines});
    lines += static_cast<int>(std::ranges::count(parts.back().text, '\n'));
    text.remove_prefix(end + 1);
  }
  parts.push_back({text, lines});
  return parts;
}

/// For input that is one step short of linalg.
std::optional<Error> conversionAdvice(std::string_view text) {
  struct Advice {
    std::string_view sign, dialect, command;
  };
  constexpr auto table = std::to_array<Advice>({
      {"stablehlo.", "StableHLO", "stablehlo-opt --stablehlo-legalize-to-linalg FILE"},
      {"mhlo.", "MHLO", "mlir-hlo-opt --hlo-legalize-to-linalg FILE"},
      {"torch.", "the Torch dialect",
       "torch-mlir-opt --torch-backend-to-linalg-on-tensors-backend-pipeline FILE"},
      {"tosa.", "TOSA",
       "mlir-opt --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,"
       "tosa-to-arith,tosa-to-tensor))' FILE"},
  });
  for (const Advice& advice : table)
    for (std::string_view before : {"= ", "= \""})
      if (size_t at = text.find(fmt::format("{}{}", before, advice.sign)); at != std::string::npos)
        return Error(Error::Kind::BadInput,
                     fmt::format("this is {}, and gemmscope reads linalg; convert it with\n  {}\n"
                                 "or with\n  iree-compile --compile-to=input FILE",
                                 advice.dialect, advice.command),
                     placeAt(text, at + before.size()));
  return std::nullopt;
}

/// The outermost name. Aliases can nest a location deeper than a full walk could follow.
NameLoc nameIn(Location location) {
  for (int depth = 0; depth < limits::nesting; ++depth) {
    if (auto call = dyn_cast<CallSiteLoc>(location))
      location = call.getCallee();
    else if (auto fused = dyn_cast<FusedLoc>(location); fused && !fused.getLocations().empty())
      location = fused.getLocations().front();
    else
      break;
  }
  return dyn_cast<NameLoc>(location);
}

/// Makes each op's location its place in the user's text, keeping its name.
void relocate(const AsmParserState& state, const llvm::SourceMgr& sources, StringAttr file,
              int linesBefore) {
  for (const AsmParserState::OperationDefinition& definition : state.getOpDefs()) {
    auto [line, column] = sources.getLineAndColumn(definition.loc.Start);
    Location location = FileLineColLoc::get(file, line + linesBefore, column);
    if (NameLoc named = nameIn(definition.op->getLoc()))
      location = NameLoc::get(named.getName(), location);
    // The body of a named linalg op is not in the text.
    if (isa<linalg::LinalgOp>(definition.op))
      definition.op->walk([&](Operation* inner) {
        if (!state.getOpDef(inner))
          inner->setLoc(location);
      });
    definition.op->setLoc(location);
  }
}

/// Places in errors count from the start of `code`.
OwningOpRef<ModuleOp> parseCode(const std::string& code, std::string_view name, int linesBefore,
                                MLIRContext& context) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(code, name), SMLoc());
  std::optional<Error> failure;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic& diagnostic) {
    if (!failure && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      failure.emplace(Error::Kind::BadInput, diagnostic.str(), placeOf(diagnostic.getLocation()));
  });
  Block block;
  AsmParserState state;
  bool relocates = linesBefore != 0 || contains(code, "loc(");
  if (failed(parseAsmSourceFile(sources, &block, ParserConfig(&context, false),
                                relocates ? &state : nullptr)))
    throw conversionAdvice(code).value_or(
        failure.value_or(Error(Error::Kind::BadInput, "this is not MLIR")));
  auto file = StringAttr::get(&context, name);
  relocate(state, sources, file, linesBefore);

  OwningOpRef<ModuleOp> module;
  if (llvm::hasSingleElement(block) && isa<ModuleOp>(block.front())) {
    module = cast<ModuleOp>(block.front());
    module.get()->remove();
  } else {
    module = ModuleOp::create(FileLineColLoc::get(file, linesBefore + 1, 1));
    module->getBody()->getOperations().splice(module->end(), block.getOperations());
  }
  if (failed(verify(*module))) {
    failure->place.line -= failure->place.line ? linesBefore : 0;
    throw Error(*failure);
  }
  return module;
}

OwningOpRef<ModuleOp> parsePart(const Part& part, std::string_view name, bool elidesConstants,
                                MLIRContext& context, Contents& contents) {
  try {
    std::vector<Remark> notes;
    std::string code = condenseMlir(part.text, elidesConstants);
    limitProducts(code);
    code = replaceIreeOps(upgradeSpellings(std::move(code), notes), notes);
    OwningOpRef<ModuleOp> module = parseCode(code, name, part.linesBefore, context);
    if (!contains(code, "linalg."))
      if (auto advice = conversionAdvice(code))
        throw Error(*advice);
    for (Remark& note : notes) {
      note.place.line += part.linesBefore;
      contents.notes.push_back(std::move(note));
    }
    return module;
  } catch (Error& error) {
    error.place.line += error.place.line ? part.linesBefore : 0;
    throw;
  }
}

SmallVector<Operation*> linalgOpsOf(ModuleOp module) {
  SmallVector<Operation*> ops;
  module.walk<WalkOrder::PreOrder>([&](linalg::LinalgOp op) { ops.push_back(op); });
  return ops;
}

std::string nameOf(Operation* op) {
  auto named = dyn_cast<NameLoc>(op->getLoc());
  return (named ? named.getName().getValue() : op->getName().getStringRef()).str();
}

/// Ops of other dialects that multiply matrices, by their names.
void listForeignProducts(ModuleOp module, Contents& contents) {
  module.walk([&](Operation* op) {
    StringRef name = op->getName().getStringRef();
    auto names = [&](StringRef word) { return name.contains(word); };
    if (!isa<linalg::LinalgOp>(op) && !name.contains("convert") &&
        llvm::any_of(ArrayRef<StringRef>{"matmul", "attention", ".conv", ".dot", "gemm", "mma",
                                         "vector.contract", "inner_tiled"},
                     names))
      contents.skipped.push_back(
          {placeOf(op->getLoc()), fmt::format("{}: only linalg ops are analysed", name.str())});
  });
}

void addOps(ModuleOp module, int part, Contents& contents, const std::stop_token& stop) {
  listForeignProducts(module, contents);
  exposeUnknownInputs(module);
  Recognition found = recognizeAll(module, stop);
  SmallVector<Operation*> all = linalgOpsOf(module);
  auto* position = all.begin();
  for (ImplicitGemm& gemm : found.gemms) {
    position = std::find(position, all.end(), gemm.op);
    auto function = gemm.op->getParentOfType<func::FuncOp>();
    std::optional<Workload> workload = describeConvolution(gemm);
    contents.ops.push_back({.function = function ? function.getName().str() : "",
                            .name = nameOf(gemm.op),
                            .place = placeOf(gemm.op->getLoc()),
                            .problem = std::move(gemm.problem),
                            .workload = std::move(workload),
                            .recorded = recordedByIree(gemm.op),
                            .part = part,
                            .ordinal = static_cast<int>(position - all.begin())});
  }
  for (const SkippedOp& skipped : found.skipped)
    contents.skipped.push_back({placeOf(skipped.op->getLoc()),
                                fmt::format("{}: {}", nameOf(skipped.op), skipped.reason),
                                skipped.isProduct});
}

} // namespace

Contents readMlir(std::string_view name, std::string_view text, const std::stop_token& stop) {
  Contents contents;
  std::vector<Part> parts = partsOf(text);
  std::unique_ptr<MLIRContext> context = makeContext();
  for (auto [index, part] : llvm::enumerate(parts)) {
    throwIfStopped(stop);
    try {
      addOps(*parsePart(part, name, true, *context, contents), static_cast<int>(index), contents,
             stop);
    } catch (const Error& error) {
      if (error.kind != Error::Kind::BadInput || parts.size() == 1)
        throw;
      contents.skipped.push_back({error.place, error.what(), true});
    }
    if (contents.ops.size() > limits::ops)
      limits::refuseMoreOps(contents.ops[limits::ops].place);
  }
  return contents;
}

OpModule parseModuleOf(const Op& op, std::string_view name, std::string_view text,
                       MLIRContext& context) {
  Contents ignored;
  Part part = partsOf(text)[op.part];
  OpModule result{
      parsePart(part, name, part.text.size() > limits::mlirCodeBytes, context, ignored)};
  exposeUnknownInputs(*result.module);
  result.op = linalgOpsOf(*result.module)[op.ordinal];
  return result;
}

} // namespace gs
