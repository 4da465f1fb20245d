#include "driver/tuning_sweep.h"

#include "driver/tuning_store.h"
#include "support/text.h"

namespace gs {

Shard Shard::parse(std::string_view text) {
  std::vector<std::string_view> fields = split(text, "/");
  int64_t index = parseInteger(fields.front()).value_or(-1);
  int64_t count = fields.size() == 2 ? parseInteger(fields.back()).value_or(0) : 0;
  if (count < 1 || count > INT_MAX || index < 0)
    badInput("--shard takes I/N, such as 0/4, not '{}'", text);
  if (index >= count)
    badInput("--shard {}: shards count from 0, so the last is {}/{}", text, count - 1, count);
  return {static_cast<int>(index), static_cast<int>(count)};
}

std::vector<SweepItem> sweepOf(const Program& program, std::span<const int> ops,
                               std::span<const Setup> setups, Shard shard) {
  std::vector<SweepItem> all;
  for (size_t setup = 0; setup < setups.size(); ++setup) {
    std::map<std::pair<std::string, std::vector<std::string>>, size_t> itemOf;
    for (int index : ops) {
      const Op& op = program.ops[index];
      auto [entry, isNew] =
          itemOf.try_emplace({digestOf(op.problemFor(*setups[setup].target.arch)),
                              op.settingsFrom(setups[setup].settings).assignments()},
                             all.size());
      if (isNew)
        all.push_back({.setup = setup});
      all[entry->second].ops.push_back(index);
    }
  }
  std::vector<SweepItem> dealt;
  for (size_t i = shard.index; i < all.size(); i += shard.count)
    dealt.push_back(std::move(all[i]));
  return dealt;
}

} // namespace gs
