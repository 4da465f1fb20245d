#include "driver/packing.h"

#include "support/text.h"
#include "transforms/schedule.h"

#include <cstring>

namespace gs {
namespace {

constexpr std::array<std::string_view, 2> operandLetters{"a", "b"};

/// For each position along an axis, what it adds to the index of each of the view's dimensions.
std::vector<int64_t> indicesAlong(const View& view, View::Axis axis) {
  size_t rank = view.dimensions.size();
  int64_t extent = view.extent(axis).factor;
  std::vector<int64_t> indices(extent * rank);
  for (int64_t position = 0; position < extent; ++position) {
    int64_t rest = position;
    for (size_t loop = view.axes[axis].size(); loop-- > 0;) {
      int64_t size = view.axes[axis][loop].factor;
      for (auto [i, dimension] : llvm::enumerate(view.dimensions))
        indices[position * rank + i] +=
            rest % size * dimension.coefficients[view.firstLoop(axis) + loop];
      rest /= size;
    }
  }
  return indices;
}

/// A whole tile of an unguarded matrix, as runs that are contiguous both before and after packing.
struct TileRuns {
  std::vector<int64_t> starts; ///< from the tile's first element; empty for any other view
  int length = 1;
};

TileRuns runsOf(const View& view, const std::vector<Coord>& order) {
  if (view.isGuarded() || view.axes[View::Rows].size() != 1 || view.axes[View::Cols].size() != 1)
    return {};
  int64_t down = view.stride(view.firstLoop(View::Rows)).value_or(0),
          across = view.stride(view.firstLoop(View::Cols)).value_or(0);
  auto offset = [&](size_t i) { return order[i].row * down + order[i].col * across; };
  size_t length = order.size();
  for (size_t i = 1; i < order.size(); ++i)
    if (offset(i) != offset(i - 1) + 1)
      length = std::gcd(length, i);
  TileRuns runs{.length = static_cast<int>(length)};
  for (size_t i = 0; i < order.size(); i += length)
    runs.starts.push_back(offset(i));
  return runs;
}

/// With a constant size, a short copy is a load and a store and not a call.
template <int Most = 16>
void copyBytes(void* to, const void* from, int bytes) {
  if constexpr (Most == 0)
    std::memcpy(to, from, bytes);
  else if (bytes == Most)
    std::memcpy(to, from, Most);
  else
    copyBytes<Most / 2>(to, from, bytes);
}

void requirePackable(const TargetedProblem& work, int operand) {
  const Problem& problem = work.problem;
  const Operand& own = work.operand(operand);
  std::string_view name = operandName(operand);
  if (own.computed)
    badInput("{} is computed from {} in the kernel, and only a stored operand can be packed ahead",
             name, own.sources.size() == 1 ? "its buffer" : "several buffers");
  int buffer = own.sources.front().buffer;
  if (std::ranges::count(work.operand(1 - operand).sources, buffer, &Access::buffer) ||
      std::ranges::count(problem.epilogueSources, buffer, &Access::buffer) ||
      buffer == problem.result.buffer)
    badInput("the op uses the buffer of {} elsewhere too, so it cannot be packed ahead", name);
  const View& view = work.views[operand];
  if (!std::ranges::all_of(problem.buffers[buffer].shape, &Size::isStatic) ||
      !(view.extent(View::Batch) * view.extent(View::Rows) * view.extent(View::Cols)).isStatic())
    badInput("{} has a dynamic size, and only an operand of known size can be packed ahead", name);
}

} // namespace

OperandSet parsePackedOperands(std::string_view names) {
  OperandSet operands{};
  for (std::string_view name : split(names, ",")) {
    auto found = std::ranges::find(operandLetters, lowerCase(trimmed(name)));
    if (found == operandLetters.end())
      badInput("the operands that can be packed are a and b, not '{}'", name);
    operands[found - operandLetters.begin()] = true;
  }
  if (operands == OperandSet{})
    badInput("name the operands that are packed: a, b or a,b");
  return operands;
}

std::string packedOperandNames(const OperandSet& operands) {
  std::vector<std::string_view> names;
  for (auto [letter, isPacked] : llvm::zip(operandLetters, operands))
    if (isPacked)
      names.push_back(letter);
  return fmt::format("{}", fmt::join(names, ","));
}

Settings withPacking(Settings settings, const OperandSet& packed) {
  if (packed == OperandSet{})
    return settings;
  if (settings.dataTiling == false)
    badInput("a packed operand needs data_tiling=true");
  settings.dataTiling = true;
  return settings;
}

Packer::Packer(const Problem& problem, const Target& target, const Config& config, int operand)
    : operand(operand) {
  TargetedProblem work(problem, target);
  requirePackable(work, operand);
  index = work.operand(operand).sources.front().buffer;
  plain = problem.buffers[index];
  packed = packedBuffer(work, config, operand);
  packed.use = Buffer::Use::Input;
  view = work.views[operand];
  tile = packedTile(work, config, operand);
}

template <typename Move>
void Packer::forEachElement(const Move& move) const {
  const std::vector<int64_t> batches = indicesAlong(view, View::Batch),
                             rows = indicesAlong(view, View::Rows),
                             cols = indicesAlong(view, View::Cols);
  const size_t rank = view.dimensions.size();
  auto plainPosition = [&](int64_t batch, int64_t row, int64_t col) -> std::optional<int64_t> {
    int64_t position = view.offset;
    for (auto [i, dimension] : llvm::enumerate(view.dimensions)) {
      int64_t at = dimension.constant + batches[batch * rank + i] + rows[row * rank + i] +
                   cols[col * rank + i];
      if (dimension.guarded) {
        if (at < 0 || at % dimension.divisor || at / dimension.divisor >= dimension.extent.factor)
          return std::nullopt;
        at /= dimension.divisor;
      }
      position += at * dimension.stride.factor;
    }
    return position;
  };

  const std::vector<Coord> order = tile.order();
  const Coord step = tile.shape();
  const int64_t height = view.extent(View::Rows).factor, width = view.extent(View::Cols).factor;
  const TileRuns runs = runsOf(view, order);
  int64_t next = 0;
  auto moveTile = [&](int64_t batch, int64_t top, int64_t left) {
    if (!runs.starts.empty() && top + step.row <= height && left + step.col <= width) {
      int64_t corner = plainPosition(batch, top, left).value_or(0);
      for (int64_t start : runs.starts)
        move(std::exchange(next, next + runs.length), corner + start, runs.length);
      return;
    }
    for (auto [row, col] : order) {
      if (top + row < height && left + col < width)
        if (std::optional<int64_t> position = plainPosition(batch, top + row, left + col))
          move(next, *position, 1);
      ++next;
    }
  };
  for (int64_t batch = 0; batch < view.extent(View::Batch).factor; ++batch)
    for (int64_t top = 0; top < height; top += step.row)
      for (int64_t left = 0; left < width; left += step.col)
        moveTile(batch, top, left);
}

Tensor Packer::pack(const Tensor& values) const {
  Tensor result(packed, {});
  result.prepareToFill();
  const int bytes = bytesOf(plain.type);
  forEachElement(
      [&, into = result.bytes(), outOf = values.bytes()](int64_t to, int64_t from, int count) {
        copyBytes(&into[to * bytes], &outOf[from * bytes], count * bytes);
      });
  return result;
}

Tensor Packer::unpack(const Tensor& values) const {
  Tensor result(plain, {});
  const int bytes = bytesOf(plain.type);
  forEachElement(
      [&, into = result.bytes(), outOf = values.bytes()](int64_t from, int64_t to, int count) {
        copyBytes(&into[to * bytes], &outOf[from * bytes], count * bytes);
      });
  return result;
}

void Packer::requirePackedShape(const RunInput& input) const {
  Shape wanted = Strided::of(packed, {}).shape;
  if (input.array.shape != wanted)
    badInput(
        "{} is {}, but packed {} is {}; `gemmscope pack` writes that when it is given the same "
        "op, target and settings",
        input.name, formatShape(input.array.shape), operandName(operand), formatShape(wanted));
}

void Packer::replaceIn(LaunchPlan& launch) const {
  const int workspace = static_cast<int>(
      std::ranges::find(launch.buffers, packed.name, &Buffer::name) - launch.buffers.begin());
  launch.buffers[index] = packed;
  launch.buffers.erase(launch.buffers.begin() + workspace);
  std::erase_if(launch.kernels, [&](const KernelLaunch& kernel) {
    return kernel.job == KernelLaunch::Job::Pack && kernel.operand == operand;
  });
  auto moved = [&](int buffer) {
    return buffer == workspace ? index : buffer - (buffer > workspace);
  };
  for (KernelLaunch& kernel : launch.kernels)
    std::ranges::transform(kernel.buffers, kernel.buffers.begin(), moved);
  for (auto& [buffer, count] : std::exchange(launch.copies, {}))
    launch.copies[moved(buffer)] = count;
}

std::vector<Packer> packersOf(const Lowering& lowering) {
  const LowerRequest& request = lowering.request;
  const Target& target = request.setup.target;
  std::vector<Packer> packers;
  for (int operand = 0; operand < 2; ++operand)
    if (request.packed[operand])
      packers.emplace_back(lowering.program->ops[request.op].problemFor(*target.arch), target,
                           lowering.plan.config, operand);
  return packers;
}

PackResult packOperand(const Op& op, const Setup& setup, int operand, const RunInput& input) {
  if (op.tile)
    badInput("a tt.dot has a tile but no GEMM sizes, so there is nothing to pack");
  OperandSet operands{operand == 0, operand == 1};
  const Problem& problem = op.problemFor(*setup.target.arch);
  Config config =
      plan(problem, setup.target, withPacking(op.settingsFrom(setup.settings), operands)).config;
  Packer packer(problem, setup.target, config, operand);

  Shape wanted = Strided::of(packer.plain, {}).shape;
  if (input.array.shape != wanted)
    badInput("{} is {}, but {} is stored as {}", input.name, formatShape(input.array.shape),
             operandName(operand), formatShape(wanted));
  NpyConversion values = convertNpy(input.array, packer.plain.type, input.name);
  Tensor stored(packer.plain, {});
  stored.assign(values.tensor);
  Settings all = Settings::pinning(config);
  Settings layout{
      .intrinsic = all.intrinsic, .workgroup = all.workgroup, .subgroups = all.subgroups};
  return {packer.pack(stored), layout.assignments(), std::move(values.notes)};
}

} // namespace gs
