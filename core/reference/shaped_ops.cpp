// The ops of the tensor and memref dialects, which move elements and change none.

#include "reference/interpreter.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

namespace gs::reference {
namespace {

using namespace mlir;

/// The box of `shape` at `corner` of a dense array.
Strided boxIn(const Shape& whole, const Shape& corner, const Shape& shape) {
  Strided box{shape, rowMajorStrides(whole)};
  for (size_t d = 0; d < whole.size(); ++d) {
    if (corner[d] < 0 || corner[d] + shape[d] > whole[d])
      badInput("{} at {} does not lie within {}", formatShape(shape), fmt::join(corner, ","),
               formatShape(whole));
    box.offset += corner[d] * box.strides[d];
  }
  return box;
}

Shape collapsed(const Shape& shape, ArrayRef<ReassociationIndices> groups) {
  Shape sizes;
  for (const ReassociationIndices& group : groups)
    sizes.push_back(elementCount(std::span(shape).subspan(group.front(), group.size())));
  return sizes;
}

Strided collapsedWindow(const Strided& window, ArrayRef<ReassociationIndices> groups) {
  Strided result{collapsed(window.shape, groups), {}, window.offset};
  for (const ReassociationIndices& group : groups) {
    int64_t& stride = result.strides.emplace_back(1);
    for (int64_t d : group)
      if (window.shape[d] != 1)
        stride = window.strides[d];
  }
  return result;
}

Strided expandedWindow(const Strided& window, const Shape& shape,
                       ArrayRef<ReassociationIndices> groups) {
  if (collapsed(shape, groups) != window.shape)
    badInput("{} does not expand to {}", formatShape(window.shape), formatShape(shape));
  Strided result{shape, std::vector<int64_t>(shape.size(), 1), window.offset};
  for (auto [group, innermost] : llvm::zip(groups, window.strides)) {
    int64_t stride = innermost;
    for (int64_t d : llvm::reverse(group))
      result.strides[d] = std::exchange(stride, stride * shape[d]);
  }
  return result;
}

} // namespace

Strided Interpreter::slice(const Strided& whole, OffsetSizeAndStrideOpInterface op,
                           const llvm::SmallBitVector& dropped) {
  Shape offsets = integers(op.getMixedOffsets()), sizes = integers(op.getMixedSizes());
  Shape steps = integers(op.getMixedStrides());
  Strided part{.offset = whole.offset};
  for (size_t d = 0; d < sizes.size(); ++d) {
    __int128 last = offsets[d] + static_cast<__int128>(sizes[d] - 1) * steps[d];
    if (offsets[d] < 0 || sizes[d] < 0 || steps[d] < 1 || last >= whole.shape[d])
      badInput("{} elements from {} in steps of {} do not lie within a dimension of {}", sizes[d],
               offsets[d], steps[d], whole.shape[d]);
    part.offset += offsets[d] * whole.strides[d];
    if (!dropped[d]) {
      part.shape.push_back(sizes[d]);
      part.strides.push_back(steps[d] * whole.strides[d]);
    }
  }
  return part;
}

Strided Interpreter::element(const Strided& whole, ValueRange coordinates) {
  Strided one{.offset = whole.offset};
  for (auto [value, size, stride] : llvm::zip(coordinates, whole.shape, whole.strides)) {
    int64_t coordinate = integer(value);
    if (coordinate < 0 || coordinate >= size)
      badInput("element {} lies outside a dimension of {}", coordinate, size);
    one.offset += coordinate * stride;
  }
  return one;
}

Node* Interpreter::generate(Region& region, ElementType type, const Shape& shape) {
  Body body(region.front(), region.front().getTerminator()->getOperands(), lookup());
  return graph.add({type, shape, body.captured, [body, shape](Request& request) {
                      auto argument = [&](unsigned d) {
                        return Values{.integers = coordinatesOfAll(request.indices, shape)[d]};
                      };
                      return body.run({request.indices.size(), argument, {}, request.stop})[0];
                    }});
}

bool Interpreter::executeTensorOp(Operation* op) {
  auto source = [&] { return node(op->getOperand(0)); };
  auto whole = [&](Value tensor) { return Strided::dense(node(tensor)->shape); };
  auto type = [&] { return storageType(op->getResult(0).getType()); };
  auto pad = [&](tensor::PadOp padOp) {
    Shape low = integers(padOp.getMixedLowPad()), shape = integers(padOp.getMixedHighPad());
    for (size_t d = 0; d < shape.size(); ++d)
      shape[d] += low[d] + source()->shape[d];
    return graph.insert(source(), generate(padOp.getRegion(), type(), shape),
                        boxIn(shape, low, source()->shape));
  };
  auto concat = [&](tensor::ConcatOp concatOp) {
    Shape shape = source()->shape, corner(shape.size());
    for (Value part : concatOp.getInputs().drop_front())
      shape[concatOp.getDim()] += node(part)->shape[concatOp.getDim()];
    Node* joined = graph.zeros(type(), shape);
    for (Value part : concatOp.getInputs()) {
      joined = graph.insert(node(part), joined, boxIn(shape, corner, node(part)->shape));
      corner[concatOp.getDim()] += node(part)->shape[concatOp.getDim()];
    }
    return joined;
  };
  auto fromElements = [&](tensor::FromElementsOp listed) {
    Node* all = graph.zeros(type(), shapeOf(listed, {}));
    for (auto [index, value] : llvm::enumerate(listed.getElements()))
      all = graph.insert(node(value), all, {.offset = static_cast<int64_t>(index)});
    return all;
  };
  auto reshape = [&](tensor::ReshapeOp reshapeOp) {
    Node* sizes = node(reshapeOp.getShape());
    Shape shape;
    for (int64_t d = 0; d < sizes->shape[0]; ++d)
      shape.push_back(graph.integer(graph.extract(sizes, {.offset = d})));
    return graph.reshape(source(), shape);
  };
  auto dim = [&](auto dimOp) {
    int64_t d = integer(dimOp.getIndex());
    if (d < 0 || d >= source()->shape.size())
      badInput("its operand has no dimension {}", d);
    return integerConstant(source()->shape[d]);
  };

  Node* result =
      llvm::TypeSwitch<Operation*, Node*>(op)
          .Case(pad)
          .Case(concat)
          .Case(fromElements)
          .Case(reshape)
          .Case<tensor::DimOp, memref::DimOp>(dim)
          .Case<tensor::CastOp, bufferization::ToTensorOp, bufferization::ToBufferOp>(
              [&](auto) { return source(); })
          .Case<tensor::EmptyOp, memref::AllocOp, memref::AllocaOp>([&](auto empty) {
            return graph.zeros(type(), shapeOf(empty, empty.getDynamicSizes()));
          })
          .Case([&](tensor::SplatOp splat) {
            return graph.splat(source(), shapeOf(splat, splat.getDynamicSizes()));
          })
          .Case([&](tensor::GenerateOp made) {
            return generate(made.getBody(), type(), shapeOf(made, made.getDynamicExtents()));
          })
          .Case([&](tensor::ExpandShapeOp expand) {
            return graph.reshape(source(), integers(expand.getMixedOutputShape()));
          })
          .Case([&](tensor::CollapseShapeOp collapse) {
            return graph.reshape(source(),
                                 collapsed(source()->shape, collapse.getReassociationIndices()));
          })
          .Case([&](tensor::ExtractSliceOp part) {
            return graph.extract(source(),
                                 slice(whole(part.getSource()), part, part.getDroppedDims()));
          })
          .Case([&](tensor::InsertSliceOp part) {
            return graph.insert(source(), node(part.getDest()),
                                slice(whole(part.getDest()), part, part.getDroppedDims()));
          })
          .Case<tensor::ExtractOp, memref::LoadOp>([&](auto load) {
            return graph.extract(source(), element(whole(op->getOperand(0)), load.getIndices()));
          })
          .Case([&](tensor::InsertOp insert) {
            return graph.insert(source(), node(insert.getDest()),
                                element(whole(insert.getDest()), insert.getIndices()));
          })
          .Case([&](memref::GetGlobalOp get) {
            auto global =
                SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(op, get.getNameAttr());
            if (!global.getConstantInitValue())
              badInput("the global is not a constant");
            return constant(global.getConstantInitValue());
          })
          .Default([](Operation*) { return nullptr; });
  if (result)
    define(op->getResult(0), result);
  return result;
}

bool Interpreter::executeMemoryOp(Operation* op) {
  if (auto copy = dyn_cast<memref::CopyOp>(op)) {
    store(view(copy.getTarget()), node(copy.getSource()));
    return true;
  }
  if (auto one = dyn_cast<memref::StoreOp>(op)) {
    View target = view(one.getMemRef());
    store({target.memory, element(target.window, one.getIndices())}, node(one.getValue()));
    return true;
  }

  auto source = [&] { return view(op->getOperand(0)).window; };
  auto transpose = [&](memref::TransposeOp transposeOp) {
    auto permuted = [&](ArrayRef<int64_t> values) {
      return ArrayRef<int64_t>(applyPermutationMap(transposeOp.getPermutation(), values)).vec();
    };
    return Strided{permuted(source().shape), permuted(source().strides), source().offset};
  };
  auto reinterpret = [&](memref::ReinterpretCastOp cast) {
    Strided window{integers(cast.getMixedSizes()), integers(cast.getMixedStrides()),
                   integer(cast.getMixedOffsets()[0])};
    if (window.offset < 0 ||
        llvm::any_of(
            window.strides, [](int64_t step) { return step < 0; }) ||
        window.extent() > memories[view(cast.getSource()).memory].contents->shape[0])
      badInput("it reaches outside its source");
    return window;
  };
  std::optional<Strided> window =
      llvm::TypeSwitch<Operation*, std::optional<Strided>>(op)
          .Case(transpose)
          .Case(reinterpret)
          .Case<memref::CastOp, memref::AssumeAlignmentOp, memref::MemorySpaceCastOp>(
              [&](auto) { return source(); })
          .Case(
              [&](memref::SubViewOp part) { return slice(source(), part, part.getDroppedDims()); })
          .Case([&](memref::CollapseShapeOp collapse) {
            return collapsedWindow(source(), collapse.getReassociationIndices());
          })
          .Case([&](memref::ExpandShapeOp expand) {
            return expandedWindow(source(), integers(expand.getMixedOutputShape()),
                                  expand.getReassociationIndices());
          })
          .Default([](Operation*) { return std::nullopt; });
  if (!window)
    return false;
  checkShape(op->getResult(0), window->shape);
  View derived{view(op->getOperand(0)).memory, std::move(*window)};
  values[op->getResult(0)] = std::move(derived);
  return true;
}

} // namespace gs::reference
