#include "sim/ops/lanes.h"

namespace gs::sim {

Value readLane(Builder& b, const Value& value, const Value& source,
               const std::optional<Value>& otherwise) {
  Value fallback = otherwise.value_or(Value{}).as(value.type);
  return b.emit(value.type, {source.as(i32), value, fallback}, [](Subgroup& s) {
    const uint32_t* sources = s.in(0);
    for (uint32_t word = 0, words = s.op->outputs; word < words; ++word) {
      const uint32_t *from = s.in(1 + word), *other = s.in(1 + words + word);
      uint32_t* to = s.out(word);
      for (int lane = 0; lane < s.lanes; ++lane) {
        uint32_t giver = sources[lane] & (s.lanes - 1);
        to[lane] = s.active >> giver & 1 ? from[giver] : other[lane];
      }
    }
  });
}

Value firstActiveLane(Builder& b) {
  return b.emit(i32, {}, [](Subgroup& s) { std::fill_n(s.out(0), s.lanes, s.firstLane()); });
}

Value ballot(Builder& b, const Value& condition) {
  return b.emit(i64, {condition}, [](Subgroup& s) {
    Mask set = s.lanesWhere(s.in(0));
    std::fill_n(s.out(0), s.lanes, set);
    std::fill_n(s.out(1), s.lanes, set >> 32);
  });
}

Value perLane(Builder& b, const std::function<uint32_t(int)>& function) {
  std::vector<uint32_t> values(b.program.lanes);
  for (int lane = 0; lane < b.program.lanes; ++lane)
    values[lane] = function(lane);
  return b.emit(i32, {}, [values](Subgroup& s) { std::ranges::copy(values, s.out(0)); });
}

} // namespace gs::sim
