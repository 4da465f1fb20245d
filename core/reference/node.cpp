#include "reference/node.h"

#include "support/error.h"
#include "support/parallel.h"

#include <llvm/ADT/SetVector.h>

#include <numeric>

namespace gs::reference {
namespace {

/// Evaluation recurses along a chain of nodes.
constexpr int maxDepth = 1000;

/// `node` and all it still depends on, inputs first.
void collect(Node* node, llvm::SetVector<Node*>& order) {
  if (node->stored || order.contains(node))
    return;
  for (Node* input : node->inputs)
    collect(input, order);
  order.insert(node);
}

Values gatherFrom(const Node& source, const Node* fallback, std::vector<int64_t> located,
                  Request& request) {
  if (!fallback)
    return source.at(std::move(located), request.stop);
  std::array<std::vector<int64_t>, 2> indices;
  std::array<std::vector<size_t>, 2> places;
  for (size_t i = 0; i < located.size(); ++i) {
    bool outside = located[i] < 0;
    indices[outside].push_back(outside ? request.indices[i] : located[i]);
    places[outside].push_back(i);
  }
  Values values;
  for (int part : {0, 1})
    if (!places[part].empty())
      values.place((part ? *fallback : source).at(std::move(indices[part]), request.stop),
                   places[part], located.size());
  return values;
}

} // namespace

const Values& Request::of(const Node& node) {
  auto found = known.find(&node);
  return (found != known.end() ? found : known.emplace(&node, node.at(*this)).first)->second;
}

Values Node::at(Request& request) const {
  if (!stored)
    return compute(request);
  Values values;
  auto read = [&](auto& into) {
    into.resize(request.indices.size());
    stored->read(request.indices, into);
  };
  isFloat(type) ? read(values.reals) : read(values.integers);
  return values;
}

Values Node::at(std::vector<int64_t> indices, const std::stop_token& stop) const {
  Request request(std::move(indices), stop);
  return at(request);
}

Node* Graph::add(Node node) {
  if (std::ranges::any_of(node.shape, [](int64_t size) { return size < 0; }))
    badInput("its shape would be {}", formatShape(node.shape));
  elementCount(node.shape);
  for (const Node* input : node.inputs) {
    node.depth = std::max(node.depth, input->depth + 1);
    if (node.block.empty() && input->shape == node.shape && input->work == 0)
      node.block = input->block;
  }
  if (node.depth > maxDepth)
    badInput("it ends a chain of more than {} ops", maxDepth);
  return nodes.emplace_back(std::make_unique<Node>(std::move(node))).get();
}

Node* Graph::constant(Tensor tensor) {
  return add({.type = tensor.type(), .shape = tensor.shape(), .stored = tensor});
}

Node* Graph::uniform(ElementType type, Shape shape, Values value) {
  return add({type, std::move(shape), {}, [value = std::move(value)](Request& request) {
                return value.repeated(request.indices.size());
              }});
}

Node* Graph::zeros(ElementType type, Shape shape) {
  return uniform(type, std::move(shape),
                 isFloat(type) ? Values{.reals = {0}} : Values{.integers = {0}});
}

Node* Graph::splat(Node* scalar, Shape shape) {
  return add({scalar->type, std::move(shape), {scalar}, [scalar](Request& request) {
                return scalar->at({0}, request.stop).repeated(request.indices.size());
              }});
}

Node* Graph::reshape(Node* source, Shape shape) {
  if (shape == source->shape)
    return source;
  if (elementCount(shape) != elementCount(source->shape))
    badInput("{} elements do not make {}", formatShape(source->shape), formatShape(shape));
  return add({source->type, std::move(shape), {source}, [source](Request& request) {
                return request.of(*source);
              }});
}

Node* Graph::gather(Node* source, Shape shape, Locator locator, Node* fallback) {
  std::vector<Node*> inputs = {source};
  if (fallback)
    inputs.push_back(fallback);
  return add({source->type, std::move(shape), inputs,
              [source, fallback, locator = std::move(locator)](Request& request) {
                std::vector<int64_t> located(request.indices.size());
                locator(request.indices, located);
                return gatherFrom(*source, fallback, std::move(located), request);
              }});
}

Node* Graph::extract(Node* source, const Strided& window) {
  if (window.extent() > elementCount(source->shape))
    badInput("it reads beyond its source");
  return gather(source, window.shape, std::bind_front(&Strided::locate, window));
}

Node* Graph::insert(Node* source, Node* destination, const Strided& window) {
  if (elementCount(window.shape) != elementCount(source->shape))
    badInput("{} elements do not fit {}", formatShape(source->shape), formatShape(window.shape));
  return gather(source, destination->shape, std::bind_front(&Strided::find, window), destination);
}

void Graph::prepare(Node* node) const {
  llvm::SetVector<Node*> order;
  collect(node, order);
  for (Node* needed : order)
    if (needed->load)
      needed->stored = needed->load();
    else if (needed->work > 0)
      needed->stored = computeWhole(*needed);
}

double Graph::pendingWork(Node* node) const {
  llvm::SetVector<Node*> order;
  collect(node, order);
  double work = 0;
  for (const Node* needed : order)
    work += needed->work;
  return work;
}

Tensor Graph::store(Node* node) const {
  prepare(node);
  return node->stored ? *node->stored : computeWhole(*node);
}

int64_t Graph::integer(Node* scalar) const {
  prepare(scalar);
  return scalar->at({0}, stop).integers.at(0);
}

Tensor Graph::computeWhole(const Node& node) const {
  Tensor tensor(node.type, node.shape);
  tensor.prepareToFill();
  Blocks blocks(node);
  parallelFor(blocks.count(), [&](int64_t block) {
    throwIfStopped(stop);
    Request request(blocks.indices(block), stop);
    write(tensor, request.indices, node.at(request));
  });
  return tensor;
}

Blocks::Blocks(const Node& node) : shape(node.shape), extents(node.block) {
  constexpr int64_t side = 128;
  if (extents.empty()) {
    std::vector<int> dimensions(shape.size());
    std::iota(dimensions.begin(), dimensions.end(), 0);
    std::span<const int> all = dimensions;
    size_t leading = all.empty() ? 0 : all.size() - 1;
    extents.assign(shape.size(), 1);
    growBlock(extents, shape, all.subspan(leading), side);
    growBlock(extents, shape, all.first(leading), side * side / elementCount(extents));
  }
  for (auto [size, extent] : llvm::zip(shape, extents))
    grid.push_back(ceilDiv(size, extent));
}

std::vector<int64_t> Blocks::indices(int64_t block) const {
  std::vector<int64_t> place = coordinatesOf(block, grid), indices = {0};
  for (size_t d = 0; d < shape.size(); ++d) {
    int64_t first = place[d] * extents[d], end = std::min(first + extents[d], shape[d]);
    std::vector<int64_t> longer;
    longer.reserve(indices.size() * (end - first));
    for (int64_t outer : indices)
      for (int64_t inner = first; inner < end; ++inner)
        longer.push_back(outer * shape[d] + inner);
    indices = std::move(longer);
  }
  return indices;
}

void growBlock(Shape& block, const Shape& shape, std::span<const int> dimensions,
               int64_t elements) {
  for (int d : llvm::reverse(dimensions)) {
    block[d] = std::max<int64_t>(1, std::min(shape[d], elements));
    elements /= block[d];
  }
}

void write(const Tensor& tensor, std::span<const int64_t> indices, const Values& values) {
  if (isFloat(tensor.type()))
    tensor.write(indices, values.reals);
  else
    tensor.write(indices, values.integers);
}

} // namespace gs::reference
