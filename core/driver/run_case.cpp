#include "driver/run_case.h"

#include "driver/packing.h"
#include "driver/program_module.h"
#include "import/implicit_gemm.h"
#include "reference/argument_sizes.h"
#include "reference/evaluator.h"
#include "reference/values.h"
#include "support/parallel.h"
#include "support/plural.h"
#include "support/random_tensor.h"

#include <mlir/Support/DebugStringHelper.h>

#include <set>

namespace gs {
namespace {

/// Multiply-adds of earlier ops beyond which random inputs are not worth passing through them.
constexpr double maxEarlierWork = 4e9;

/// How much smaller than usual the random inputs are; tried in turn until the result tells enough.
struct Shrinking {
  double floats = 1;
  int integerBits = 8;
};
constexpr auto shrinkings = std::to_array<Shrinking>(
    {{1, 8}, {0x1p-3, 8}, {0x1p-6, 8}, {0x1p-9, 8}, {0x1p-3, 5}, {0x1p-3, 3}});

reference::Precision precisionOf(const Config& config) {
  const Intrinsic* intrinsic = config.intrinsic;
  if (!intrinsic)
    return {};
  reference::Precision precision{.tf32 = config.tf32 && intrinsic->a == ElementType::TF32,
                                 .termsPerRounding = intrinsic->k};
  if (isFloat(intrinsic->c) && bitsOf(intrinsic->c) == 16)
    precision.narrowAccumulator = intrinsic->c;
  if (intrinsic->sumsNarrowly)
    precision.truncatedTerms = config.workgroup.k;
  return precision;
}

/// An array without its dimensions of 1, so that a column can be given as a vector.
Shape squeezed(Shape shape) {
  std::erase(shape, 1);
  return shape;
}

Shape shapeAsArgument(const RunInput& input, mlir::Value argument, size_t number) {
  auto type = mlir::dyn_cast<mlir::ShapedType>(argument.getType());
  Shape wanted = type && type.hasRank() ? type.getShape().vec() : Shape();
  const Shape& shape = input.array.shape;
  if (mlir::succeeded(mlir::verifyCompatibleShape(wanted, shape)))
    return shape;
  if (wanted.size() != shape.size() && squeezed(wanted) == squeezed(shape))
    return wanted;
  bool transposed =
      mlir::succeeded(mlir::verifyCompatibleShape(wanted, Shape(shape.rbegin(), shape.rend())));
  badInput("{} is {}, but argument {} is {}{}", input.name, formatShape(shape), number,
           mlir::debugString(argument.getType()),
           transposed ? "; give it as it is stored, which is transposed" : "");
}

/// Sizes that the ops relate by more than equality may not suit each other.
Error withSizes(const Error& error, std::span<const DynamicSize> sizes) {
  if (sizes.empty())
    return error;
  std::vector<std::string> parts;
  for (const DynamicSize& size : sizes)
    parts.push_back(fmt::format("{} is {}", size.name, size.value));
  return {error.kind,
          fmt::format("{} (here {}; --sizes or --input sets them)", error.what(),
                      fmt::join(parts, ", ")),
          error.place};
}

/// A run of elements from the middle of an array.
std::vector<int64_t> probeOf(int64_t count) {
  std::vector<int64_t> indices(std::min<int64_t>(count, 64));
  std::iota(indices.begin(), indices.end(), (count - static_cast<int64_t>(indices.size())) / 2);
  return indices;
}

/// Whether the values neither overflow, nor come close, nor are all pressed against a bound.
bool tellsEnough(const Tensor& values, std::span<const int64_t> indices) {
  std::vector<double> numbers(indices.size());
  values.read(indices, numbers);
  double most = isFloat(values.type()) ? FloatFormat(values.type()).largest() / 8 : HUGE_VAL;
  return llvm::all_of(numbers, [&](double number) { return std::abs(number) < most; }) &&
         std::set(numbers.begin(), numbers.end()).size() * 6 > numbers.size();
}

} // namespace

class RunCase::Maker {
public:
  Maker(RunCase& made, const Lowering& lowering, const RunOptions& options,
        std::function<void(const Tensor&)> adjustRandom)
      : made(made), seed(options.seed), adjustRandom(std::move(adjustRandom)),
        packers(packersOf(lowering)),
        source(moduleOf(*lowering.program, lowering.request.op, *lowering.request.setup.target.arch,
                        *context)),
        gemm(recognize(source.op)), function(gemm.op->getParentOfType<mlir::FunctionOpInterface>()),
        subject{gemm.op, gemm.last, gemm.values, gemm.values.back(),
                precisionOf(lowering.plan.config)} {
    if (!function)
      badInput("an op outside any function cannot be run");
    if (gemm.problem.buffers.back().use == Buffer::Use::Output)
      subject.inputs.pop_back();
    arguments = reference::argumentsOf(function);
    convertInputs(options.inputs);
    argumentSizes = reference::chooseArgumentSizes(function, given, options.sizes);
    for (const auto& [name, value] : argumentSizes.free)
      made.sizes.push_back({name, value});

    bool settled = false;
    for (Shrinking shrinking : shrinkings) {
      attempt(shrinking);
      settled = !usesRandom || resultTellsEnough();
      if (settled)
        break;
    }
    if (!settled)
      attempt({});
    llvm::append_range(made.notes, notes);
    if (!given.empty() && !randomArguments.empty())
      made.notes.push_back(
          fmt::format("no input is given for argument{} {}, so random values are used",
                      randomArguments.size() > 1 ? "s" : "", fmt::join(randomArguments, ", ")));
    fillBuffers();
  }

  const reference::Evaluator& reference() const { return *evaluator; }
  const Problem& problem() const { return gemm.problem; }

private:
  void convertInputs(std::span<const RunInput> files) {
    if (files.size() > arguments.size())
      badInput("{} inputs are given, but the function has {}", files.size(),
               counted(arguments.size(), "argument"));
    for (auto [file, argument] : llvm::zip(files, arguments)) {
      if (takePacked(file, argument))
        continue;
      Shape shape = shapeAsArgument(file, argument, given.size());
      // Only a kernel's buffer knows whether the ops read a signless integer as unsigned.
      ElementType stored = reference::storageType(argument.getType()), meant = stored;
      if (auto buffer = llvm::find(gemm.values, argument); buffer != gemm.values.end())
        meant = gemm.problem.buffers[buffer - gemm.values.begin()].type;
      NpyConversion conversion = convertNpy(file.array, meant, file.name);
      llvm::append_range(made.notes, conversion.notes);
      given.push_back(conversion.tensor.view(stored, Strided::dense(shape)));
    }
  }

  /// The kernel gets a packed input as it is, and the reference gets it unpacked.
  bool takePacked(const RunInput& file, mlir::Value argument) {
    auto packer =
        llvm::find_if(packers, [&](auto& it) { return gemm.values[it.index] == argument; });
    if (packer == packers.end())
      return false;
    packer->requirePackedShape(file);
    NpyConversion conversion = convertNpy(file.array, packer->packed.type, file.name);
    llvm::append_range(made.notes, conversion.notes);
    Tensor plain = packer->unpack(conversion.tensor).converted(packer->plain.type);
    given.push_back(plain.view(reference::storageType(argument.getType()), plain.layout()));
    givenPacked[packer->index] = conversion.tensor;
    return true;
  }

  Tensor random(ElementType type, const Shape& shape, uint64_t stream) {
    Tensor tensor(type, shape);
    RandomValues values = scale;
    values.seed = seed * 1'000'003 + stream;
    fillRandom(tensor, values);
    if (adjustRandom)
      adjustRandom(tensor);
    usesRandom = true;
    return tensor;
  }

  Tensor argumentValue(unsigned number) {
    if (number < given.size())
      return given[number];
    ElementType type = reference::storageType(arguments[number].getType());
    if (auto size = argumentSizes.integers[number]) {
      Tensor scalar(type, Shape());
      scalar.set(0, static_cast<double>(*size));
      return scalar;
    }
    randomArguments.insert(number);
    return random(type, argumentSizes.shapes[number], number);
  }

  /// The sizes that the kernel takes as arguments, which the values' shapes must agree on.
  void findSymbols() {
    std::vector<int64_t>& symbols = made.trial.symbolValues;
    symbols.assign(gemm.problem.symbolCount, 0);
    auto shapeOf = [&](size_t buffer) -> const Shape& {
      return buffer < subject.inputs.size() ? evaluator->inputShape(buffer)
                                            : evaluator->resultShape();
    };
    for (auto [i, buffer] : llvm::enumerate(gemm.problem.buffers))
      for (auto [size, actual] : llvm::zip(buffer.shape, shapeOf(i)))
        if (size.factor == 1 && size.symbols.size() == 1)
          symbols[size.symbols[0]] = actual;
    int64_t inputBytes = 0;
    for (auto [i, buffer] : llvm::enumerate(gemm.problem.buffers)) {
      Strided layout = Strided::of(buffer, symbols);
      if (layout.shape != shapeOf(i) || layout.extent() == 0)
        badInput("with these sizes the kernel's buffer '{}' would be {}, and it must be {}",
                 buffer.name, formatShape(shapeOf(i)),
                 layout.extent() ? formatShape(layout.shape) : "larger");
      inputBytes += buffer.use == Buffer::Use::Output ? 0 : buffer.bytes(symbols);
    }
    requireMemory(inputBytes);
  }

  /// What earlier ops make of the arguments, or random values where that is no use to a test.
  Tensor kernelInput(size_t input) {
    if (!given.empty() || llvm::is_contained(arguments, subject.inputs[input]))
      return evaluator->input(input);
    std::string reason = "computing it from the function's arguments would take long";
    double work = evaluator->workFor(input);
    try {
      if (work <= maxEarlierWork) {
        Tensor computed = evaluator->input(input);
        if (work == 0 || tellsEnough(computed, probeOf(computed.count())))
          return computed;
        reason = "earlier ops overflow or saturate on random arguments";
      }
    } catch (const Error& error) {
      if (error.kind != Error::Kind::BadInput)
        throw;
      reason = error.place.line ? fmt::format("line {}: {}", error.place.line, error.what())
                                : error.what();
    }
    notes.push_back(fmt::format("the kernel's input '{}' is given random values: {}",
                                gemm.problem.buffers[input].name, reason));
    Tensor substitute = random(reference::storageType(subject.inputs[input].getType()),
                               evaluator->inputShape(input), arguments.size() + input);
    evaluator->replaceInput(input, substitute);
    return substitute;
  }

  void attempt(Shrinking shrinking) {
    std::vector<reference::Argument> lazily;
    for (unsigned i = 0; i < arguments.size(); ++i)
      lazily.push_back(
          {arguments[i], argumentSizes.shapes[i], [this, i] { return argumentValue(i); }});
    inputs.clear();
    notes.clear();
    try {
      evaluator.emplace(subject, lazily, made.stop);
      findSymbols();
    } catch (const Error& error) {
      throw error.kind == Error::Kind::BadInput ? withSizes(error, made.sizes) : error;
    }
    scale =
        RandomValues::forSumsOf(gemm.problem.size(Role::K).evaluate(made.trial.symbolValues), seed);
    scale.magnitude *= shrinking.floats;
    scale.integerBits = shrinking.integerBits;
    for (size_t input = 0; input < subject.inputs.size(); ++input)
      inputs.push_back(kernelInput(input));
    evaluator->prepareResult();
  }

  bool resultTellsEnough() const {
    Expected probe = evaluator->expected(probeOf(elementCount(evaluator->resultShape())));
    return tellsEnough(probe.values, probeOf(probe.values.count()));
  }

  void fillBuffers() {
    Trial& trial = made.trial;
    trial.result = gemm.problem.result.buffer;
    for (auto [i, buffer] : llvm::enumerate(gemm.problem.buffers)) {
      Strided layout = Strided::of(buffer, trial.symbolValues);
      if (buffer.use == Buffer::Use::Output) {
        trial.buffers.emplace_back(buffer.type, layout);
      } else if (buffer.use == Buffer::Use::Input && layout.isDense()) {
        trial.buffers.push_back(inputs[i].view(buffer.type, layout));
      } else {
        const Tensor& placed = trial.buffers.emplace_back(buffer.type, layout);
        poison(placed);
        placed.assign(inputs[i]);
        // With a stride of 0, elements that were drawn apart are one in memory.
        if (buffer.use == Buffer::Use::Input)
          evaluator->replaceInput(i, placed.converted(inputs[i].type()));
      }
    }
    for (const Packer& packer : packers) {
      Tensor& buffer = trial.buffers[packer.index];
      buffer = givenPacked.contains(packer.index) ? givenPacked[packer.index] : packer.pack(buffer);
    }
    inputs.clear();
  }

  RunCase& made;
  uint64_t seed;
  std::function<void(const Tensor&)> adjustRandom;
  std::vector<Packer> packers;
  std::map<int, Tensor> givenPacked; ///< by buffer
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  OpModule source;
  ImplicitGemm gemm;
  mlir::FunctionOpInterface function;
  reference::Subject subject;
  std::vector<mlir::Value> arguments;
  std::vector<Tensor> given;
  reference::ArgumentSizes argumentSizes;

  // Of the latest attempt.
  std::optional<reference::Evaluator> evaluator;
  RandomValues scale;
  std::vector<Tensor> inputs;
  std::vector<std::string> notes;
  std::set<unsigned> randomArguments;
  bool usesRandom = false;
};

RunCase::RunCase(const Lowering& lowering, const RunOptions& options, const std::stop_token& stop,
                 const std::function<void(const Tensor&)>& adjustRandom)
    : stop(stop) {
  maker = std::make_unique<Maker>(*this, lowering, options, adjustRandom);
}

RunCase::~RunCase() = default;

const Problem& RunCase::problem() const {
  return maker->problem();
}

Expected RunCase::expected(std::vector<int64_t> indices) const {
  Expected right = maker->reference().expected(std::move(indices));
  right.values = right.values.view(trial.buffers[trial.result].type(), right.values.layout());
  return right;
}

Comparison RunCase::compareAll(const Tensor& actual,
                               const std::function<void(double)>& progress) const {
  const reference::Evaluator& evaluator = maker->reference();
  return compare(
      actual, evaluator.blockCount(), [&](int64_t block) { return evaluator.block(block); },
      progress);
}

Comparison RunCase::compare(const Tensor& actual, int64_t pieces,
                            const std::function<std::vector<int64_t>(int64_t)>& indicesOf,
                            const std::function<void(double)>& progress) const {
  Comparison comparison;
  std::mutex mutex;
  int64_t done = 0;
  parallelFor(pieces, [&](int64_t piece) {
    throwIfStopped(stop);
    Expected right = expected(indicesOf(piece));
    std::scoped_lock lock(mutex);
    comparison.add(actual, right);
    progress(static_cast<double>(++done) / static_cast<double>(pieces));
  });
  return comparison;
}

} // namespace gs
