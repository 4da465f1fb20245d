#include "sim/engine/program.h"

#include <algorithm>
#include <span>

namespace gs::sim {
namespace {

template <typename Visit>
void forEachRow(Program& program, Op& op, Visit visit) {
  for (Row& row : std::span(program.rows).subspan(op.firstRow, op.outputs + op.inputs))
    visit(row);
  if (op.predicate != noRow)
    visit(op.predicate);
}

} // namespace

void allocateRows(Program& program, const std::vector<LoopRange>& loops) {
  constexpr uint32_t never = ~0U;
  std::vector<uint32_t> first(program.rowCount, never), last(program.rowCount, 0);
  for (uint32_t at = 0; at < program.ops.size(); ++at)
    forEachRow(program, program.ops[at], [&](Row row) {
      first[row] = std::min(first[row], at);
      last[row] = at;
    });
  for (auto [begin, end] : loops)
    for (Row row = 0; row < program.rowCount; ++row)
      if (first[row] < begin && last[row] >= begin)
        last[row] = std::max(last[row], end);

  std::vector<Row> assigned(program.rowCount, noRow), unused;
  uint32_t count = 0;
  std::erase_if(program.presets, [&](const Preset& preset) { return first[preset.row] == never; });
  for (Preset& preset : program.presets) {
    first[preset.row] = never;
    preset.row = assigned[preset.row] = count++;
  }
  std::vector<std::vector<Row>> ending(program.ops.size());
  for (Row row = 0; row < program.rowCount; ++row)
    if (first[row] != never)
      ending[last[row]].push_back(row);

  for (uint32_t at = 0; at < program.ops.size(); ++at) {
    forEachRow(program, program.ops[at], [&](Row& row) {
      if (assigned[row] == noRow) {
        if (unused.empty())
          unused.push_back(count++);
        assigned[row] = unused.back();
        unused.pop_back();
      }
      row = assigned[row];
    });
    for (Row row : ending[at])
      unused.push_back(assigned[row]);
  }
  program.rowCount = count;
}

} // namespace gs::sim
