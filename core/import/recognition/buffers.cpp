#include "import/recognition/buffers.h"

#include "import/limits.h"
#include "import/mlir_types.h"
#include "import/recognition/loop_order.h"

#include <mlir/IR/TypeUtilities.h>
#include <mlir/Support/DebugStringHelper.h>

namespace gs {
namespace {

using namespace mlir;

Buffer bufferOf(const Element& element, std::string name, const LoopNest& nest) {
  Type type = element.value.getType();
  if (auto shaped = dyn_cast<ShapedType>(type))
    checkSize(shaped);
  std::vector<Size> shape;
  for (const Coordinate& coordinate : element.point)
    shape.push_back(nest.resolved(coordinate.extent));
  Buffer buffer = Buffer::dense(std::move(name), Buffer::Use::Input,
                                *toElementType(getElementTypeOrSelf(type)), std::move(shape));
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || memref.getLayout().isIdentity())
    return buffer;

  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(memref.getStridesAndOffset(strides, offset)) ||
      llvm::any_of(strides, [](int64_t stride) { return stride < 0; }))
    badInput("{} has a stride that is dynamic or negative", debugString(type));
  buffer.strides.assign(strides.begin(), strides.end());
  // With a dynamic offset, the kernel takes a pointer to the first element.
  buffer.offset = ShapedType::isDynamic(offset) ? 0 : offset;
  double span = static_cast<double>(buffer.offset);
  for (auto [size, stride] : llvm::zip(buffer.shape, strides))
    span += static_cast<double>(size.factor) * static_cast<double>(stride);
  if (buffer.offset < 0 || span > limits::bufferElements)
    badInput("{} spans more than {} elements", debugString(type), limits::bufferElements);
  return buffer;
}

/// Unset where dynamic sizes hide the answer.
std::optional<bool> canMiss(const IndexedDimension& dimension, std::span<const Loop> loops) {
  if (dimension.divisor > 1)
    return true;
  auto range = rangeOf(dimension.coefficients, dimension.constant, loops);
  if (!range || !dimension.extent.isStatic())
    return std::nullopt;
  return range->low < 0 || range->high >= dimension.extent.factor;
}

Access accessOf(const Element& element, int index, const Problem& problem, const LoopNest& nest) {
  auto dimensionOf = [&](const Coordinate& coordinate, Size stride) {
    return IndexedDimension{coordinate.index.coefficients, coordinate.index.constant,
                            coordinate.index.divisor, nest.resolved(coordinate.extent),
                            std::move(stride)};
  };
  const Buffer& buffer = problem.buffers[index];
  Access access{index, buffer.offset};
  for (auto [coordinate, stride] : llvm::zip(element.point, buffer.strides)) {
    IndexedDimension& dimension = access.dimensions.emplace_back(dimensionOf(coordinate, stride));
    dimension.guarded = canMiss(dimension, problem.loops).value_or(false);
    if (dimension.guarded && element.guards.empty())
      badInput("it indexes past the end of {}", debugString(element.value.getType()));
  }
  for (const Coordinate& coordinate : element.guards) {
    IndexedDimension guard = dimensionOf(coordinate, 0);
    if (!canMiss(guard, problem.loops).value_or(true))
      continue;
    auto same = llvm::find_if(access.dimensions, [&](const IndexedDimension& other) {
      return std::tie(other.coefficients, other.constant, other.divisor, other.extent) ==
             std::tie(guard.coefficients, guard.constant, guard.divisor, guard.extent);
    });
    (same == access.dimensions.end() ? access.dimensions.emplace_back(guard) : *same).guarded =
        true;
  }
  return access;
}

/// Numbers the symbols in the order of the buffers' dimensions.
bool renumberSymbols(Problem& problem) {
  std::map<int, int> numbers;
  for (const Buffer& buffer : problem.buffers)
    for (const Size& size : buffer.shape)
      if (size.factor == 1 && size.symbols.size() == 1)
        numbers.emplace(size.symbols[0], numbers.size());
  problem.symbolCount = static_cast<int>(numbers.size());
  bool complete = true;
  auto renumber = [&](Size& size) {
    for (int& symbol : size.symbols) {
      complete &= numbers.contains(symbol);
      symbol = complete ? numbers[symbol] : 0;
    }
    std::ranges::sort(size.symbols);
  };
  for (Loop& loop : problem.loops)
    renumber(loop.size);
  for (Buffer& buffer : problem.buffers) {
    llvm::for_each(buffer.shape, renumber);
    llvm::for_each(buffer.strides, renumber);
  }
  for (Access* access : accessesOf(problem)) {
    for (IndexedDimension& dimension : access->dimensions) {
      renumber(dimension.extent);
      renumber(dimension.stride);
    }
  }
  return complete;
}

bool coversBuffer(const Problem& problem) {
  Size elements;
  for (const Size& size : problem.buffers.back().shape)
    elements = elements * size;
  Size written;
  for (const Loop& loop : problem.loops)
    if (loop.role != Role::K)
      written = written * loop.size;
  return written == elements;
}

} // namespace

void checkSize(ShapedType type) {
  double elements = 1;
  for (int64_t size : type.getShape())
    elements *= ShapedType::isDynamic(size) ? 1 : static_cast<double>(size);
  if (elements == 0)
    badInput("{} is empty", debugString(type));
  if (elements > limits::bufferElements)
    badInput("{} has more than {} elements", debugString(type), limits::bufferElements);
}

bool describeMemory(ImplicitGemm& gemm, const KernelElements& elements, LoopNest& nest) {
  struct Named {
    const Element* element;
    std::string name;
  };
  std::vector<Named> distinct{{&elements.result, "result"}};
  bool readsResult = false;
  auto collect = [&](const std::vector<Element>& sources, std::string_view stem) {
    int count = 0;
    for (const Element& source : sources) {
      readsResult |= source.value == elements.result.value;
      auto seen =
          llvm::find_if(distinct, [&](auto& n) { return n.element->value == source.value; });
      if (seen == distinct.end())
        distinct.push_back(
            {&source, ++count == 1 ? std::string(stem) : fmt::format("{}{}", stem, count)});
      else
        for (auto [own, other] : llvm::zip(source.point, seen->element->point))
          nest.equate(own.extent, other.extent);
    }
  };
  collect(elements.a, "a");
  collect(elements.b, "b");
  collect(elements.epilogue, "c");
  // The function's arguments keep their order.
  std::ranges::sort(distinct, {}, [&](const Named& named) {
    auto argument = dyn_cast<BlockArgument>(named.element->value);
    return std::tuple(named.element == &elements.result, argument ? argument.getArgNumber() : ~0U,
                      named.name);
  });

  Problem& problem = gemm.problem;
  for (const Loop& loop : nest.loops())
    problem.loops.push_back({loop.role, nest.resolved(loop.size)});
  for (Named& named : distinct) {
    gemm.values.push_back(named.element->value);
    problem.buffers.push_back(bufferOf(*named.element, std::move(named.name), nest));
  }
  auto access = [&](const Element& element) {
    auto index = llvm::find(gemm.values, element.value) - gemm.values.begin();
    return accessOf(element, static_cast<int>(index), problem, nest);
  };
  llvm::transform(elements.a, std::back_inserter(problem.a.sources), access);
  llvm::transform(elements.b, std::back_inserter(problem.b.sources), access);
  llvm::transform(elements.epilogue, std::back_inserter(problem.epilogueSources), access);
  problem.result = access(elements.result);
  problem.buffers.back().use =
      readsResult || !coversBuffer(problem) ? Buffer::Use::InputOutput : Buffer::Use::Output;
  return renumberSymbols(problem);
}

} // namespace gs
