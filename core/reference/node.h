#pragma once

#include "reference/values.h"
#include "support/tensor.h"

#include <map>
#include <stop_token>

namespace gs::reference {

struct Node;

/// Some elements of a tensor. Tensors of one shape share a request, so that a value with several
/// users is computed once.
class Request {
public:
  Request(std::vector<int64_t> indices, std::stop_token stop)
      : indices(std::move(indices)), stop(std::move(stop)) {}

  const Values& of(const Node& node);

  const std::vector<int64_t> indices; ///< row-major
  const std::stop_token stop;

private:
  std::map<const Node*, Values> known;
};

/// A tensor, or a scalar, that computes whichever of its elements are asked for.
struct Node {
  ElementType type = ElementType::F32;
  Shape shape;
  std::vector<Node*> inputs;
  /// Safe to call from several threads.
  std::function<Values(Request&)> compute;
  /// The extents of a box of elements that is cheap to compute at once; empty for no preference.
  Shape block;
  /// The terms that computing all elements takes, if each is a reduction. Such a node is computed
  /// whole and kept before it is used, unless it is the op under test.
  double work = 0;
  std::function<Tensor()> load; ///< instead of `compute`, for what is stored anyway
  std::optional<Tensor> stored;
  int depth = 0; ///< of its longest chain of inputs

  Values at(Request& request) const;
  Values at(std::vector<int64_t> indices, const std::stop_token& stop) const;
};

/// Owns nodes, and makes those that only move elements.
class Graph {
public:
  /// Gives each index of the result the index of the source's element, or -1.
  using Locator = std::function<void(std::span<const int64_t>, std::span<int64_t>)>;

  explicit Graph(std::stop_token stop) : stop(std::move(stop)) {}

  Node* add(Node node);
  Node* constant(Tensor tensor);
  /// `value` has one point.
  Node* uniform(ElementType type, Shape shape, Values value);
  Node* zeros(ElementType type, Shape shape);
  Node* splat(Node* scalar, Shape shape);
  Node* reshape(Node* source, Shape shape);
  /// Where `locator` gives -1, the element is that of `fallback`, which has the result's shape.
  Node* gather(Node* source, Shape shape, Locator locator, Node* fallback = nullptr);
  /// `window` counts in row-major indices of the source.
  Node* extract(Node* source, const Strided& window);
  Node* insert(Node* source, Node* destination, const Strided& window);

  /// Computes the reductions that `node` depends on. Required before any of its elements are read.
  void prepare(Node* node) const;
  /// The terms that store() would have to compute.
  double pendingWork(Node* node) const;
  /// All elements, dense.
  Tensor store(Node* node) const;
  int64_t integer(Node* scalar) const;

  const std::stop_token stop;

private:
  Tensor computeWhole(const Node& node) const;

  std::vector<std::unique_ptr<Node>> nodes;
};

/// The elements of a node, cut into boxes that are cheap to compute.
class Blocks {
public:
  explicit Blocks(const Node& node);
  int64_t count() const { return elementCount(grid); }
  std::vector<int64_t> indices(int64_t block) const;

private:
  Shape shape, extents, grid;
};

/// Gives the `dimensions` of `block`, the last first, extents whose product is about `elements`.
void growBlock(Shape& block, const Shape& shape, std::span<const int> dimensions, int64_t elements);

/// Stores the values, without their errors.
void write(const Tensor& tensor, std::span<const int64_t> indices, const Values& values);

} // namespace gs::reference
