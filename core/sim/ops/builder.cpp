#include "sim/ops/builder.h"

#include <set>

namespace gs::sim {
namespace {

/// How to build a word from bytes of other rows.
struct Packing {
  struct Run {
    int right = 0, left = 0;
    uint32_t mask = 0; ///< after the shifts
  };
  uint32_t constantBits = 0;
  std::array<Run, 4> runs;
};

GS_HOST_SIMD void runPacking(Subgroup& s, const Packing& packing) {
  uint32_t* __restrict out = s.out(0);
  const int lanes = s.lanes;
  for (uint32_t i = 0; i < s.op->inputs; ++i) {
    const uint32_t* __restrict in = s.in(i);
    const auto [right, left, mask] = packing.runs[i];
    const uint32_t constantBits = packing.constantBits;
#pragma clang loop interleave(disable) unroll(disable)
    for (int lane = 0; lane < lanes; ++lane)
      out[lane] = (i ? out[lane] : constantBits) | (in[lane] >> right << left & mask);
  }
}

void runMoves(Subgroup& s, const void* /*state*/) {
  for (uint32_t i = 0; i < s.op->outputs; ++i)
    std::copy_n(s.in(i), s.lanes, s.out(i));
}

} // namespace

Row Builder::newRow(int bytes) {
  usedBytes.push_back(bytes);
  return program.rowCount++;
}

Value Builder::preset(Preset::Kind kind, uint32_t value) {
  auto [entry, isNew] = presets.try_emplace({kind, value});
  if (isNew) {
    entry->second = newRow(4);
    program.presets.push_back({kind, value, entry->second});
  }
  Row row = entry->second;
  return {i32, {{row, 0}, {row, 1}, {row, 2}, {row, 3}}};
}

Value Builder::laneId() {
  return map(
      i32, [](uint32_t thread, uint32_t mask) { return thread & mask; },
      preset(Preset::Kind::FlatId), constant(i32, program.lanes - 1));
}

Value Builder::fresh(Type type) {
  Value value{type, std::vector<Byte>(type.bytes())};
  Row row = noRow;
  for (uint32_t i = 0; i < value.bytes.size(); ++i) {
    if (i % 4 == 0)
      row = newRow(std::min<int>(4, value.bytes.size() - i));
    value.bytes[i] = {row, i % 4};
  }
  return value;
}

Rows Builder::rowsOfFresh(const Value& value) {
  Rows rows;
  for (size_t i = 0; i < value.bytes.size(); i += 4)
    rows.push_back(value.bytes[i].row);
  return rows;
}

Rows Builder::rowsOf(const Value& value) {
  Rows rows;
  for (size_t i = 0; i < value.bytes.size(); i += 4) {
    std::array<Byte, 4> word{};
    std::copy_n(&value.bytes[i], std::min<size_t>(4, value.bytes.size() - i), word.begin());
    rows.push_back(pack(word));
  }
  return rows;
}

Row Builder::pack(const std::array<Byte, 4>& word) {
  Row first = word[0].row;
  bool inPlace = first != noRow;
  for (uint32_t i = 0; inPlace && i < 4; ++i)
    inPlace = word[i] == (i < usedBytes[first] ? Byte{first, i} : Byte{});
  if (inPlace)
    return first;

  Packing packing;
  Rows sources;
  for (int i = 0; i < 4; ++i) {
    auto [row, index] = word[i];
    if (row == noRow) {
      packing.constantBits |= index << 8 * i;
      continue;
    }
    if (i == 0 || word[i - 1] != Byte{row, index - 1}) {
      packing.runs[sources.size()] = {8 * static_cast<int>(index), 8 * i};
      sources.push_back(row);
    }
    packing.runs[sources.size() - 1].mask |= 0xffU << 8 * i;
  }
  if (sources.empty())
    return preset(Preset::Kind::Constant, packing.constantBits).bytes[0].row;

  auto [entry, isNew] = packed.try_emplace(word);
  if (isNew) {
    entry->second = newRow(4);
    auto run = [](Subgroup& s, const void* state) {
      runPacking(s, *static_cast<const Packing*>(state));
    };
    append(run, keep(packing), {&entry->second, 1}, sources).use = Op::Use::Repacks;
  }
  return entry->second;
}

Op& Builder::append(Handler handler, const void* state, std::span<const Row> outputs,
                    std::span<const Row> inputs) {
  Op op{handler, state};
  op.firstRow = program.rows.size();
  op.outputs = outputs.size();
  op.inputs = inputs.size();
  op.line = line;
  program.rows.insert(program.rows.end(), outputs.begin(), outputs.end());
  program.rows.insert(program.rows.end(), inputs.begin(), inputs.end());
  return program.ops.emplace_back(op);
}

void Builder::keepErased(const void* state, void (*destroy)(const void*)) {
  program.states.emplace_back(state, destroy);
}

Value Builder::emitOp(Type result, const std::vector<Value>& inputs, Handler handler,
                      const void* state, Op::Use use) {
  Rows rows;
  for (const Value& input : inputs)
    std::ranges::copy(rowsOf(input), std::back_inserter(rows));
  Row guard = predicate && predicate->known() != 1 ? rowsOf(*predicate)[0] : noRow;
  Value value = fresh(result);
  Op& op = append(handler, state, rowsOfFresh(value), rows);
  op.predicate = guard;
  op.use = use;
  return value;
}

Value Builder::mapElements(Type result, Handler handler, const void* state,
                           std::initializer_list<Value> operands, std::span<const int> operandBytes,
                           int resultBytes) {
  return vectorOf(result, [&](int element) {
    Rows inputs;
    const int* bytes = operandBytes.data();
    for (const Value& operand : operands) {
      Value part = operand.element(operand.type.count == 1 ? 0 : element);
      std::ranges::copy(rowsOf(part.as(i8.times(*bytes++))), std::back_inserter(inputs));
    }
    // The elements of a splat, above all, are computed once.
    auto [entry, isNew] = computed.try_emplace({std::bit_cast<uintptr_t>(handler), state, inputs});
    if (isNew) {
      entry->second = fresh(i8.times(resultBytes));
      append(handler, state, rowsOfFresh(entry->second), inputs);
    }
    return entry->second;
  });
}

void Builder::move(std::span<const Value> targets, std::span<const Value> sources) {
  Rows to, from;
  for (size_t i = 0; i < targets.size(); ++i) {
    Rows targetRows = rowsOfFresh(targets[i]), sourceRows = rowsOf(sources[i]);
    for (size_t word = 0; word < targetRows.size(); ++word)
      if (targetRows[word] != sourceRows[word]) {
        to.push_back(targetRows[word]);
        from.push_back(sourceRows[word]);
      }
  }
  std::set<Row> overwritten(to.begin(), to.end());
  Rows endangered, copies;
  for (Row& row : from)
    if (overwritten.contains(row)) {
      endangered.push_back(row);
      row = copies.emplace_back(newRow(4));
    }
  if (!copies.empty())
    append(runMoves, nullptr, copies, endangered).use = Op::Use::Moves;
  if (!to.empty())
    append(runMoves, nullptr, to, from).use = Op::Use::Moves;
}

Label Builder::newLabel() {
  program.labels.push_back(0);
  return program.labels.size() - 1;
}

void Builder::place(Label label) {
  program.labels[label] = program.ops.size();
  packed.clear();
  computed.clear();
}

void Builder::jump(Label label) {
  emit({}, [label](Subgroup& s) { s.branch(s.active, label, label); });
}

void Builder::branch(const Value& condition, Label ifTrue, Label ifFalse) {
  emit({condition}, [=](Subgroup& s) { s.branch(s.lanesWhere(s.in(0)), ifTrue, ifFalse); });
}

void Builder::repeat(Label head) {
  loops.emplace_back(program.labels[head], program.ops.size());
  emit({}, [head](Subgroup& s) { s.repeat(head); });
}

void Builder::finish() {
  allocateRows(program, loops);
}

} // namespace gs::sim
