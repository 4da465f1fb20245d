#include "sim/isa/call.h"
#include "sim/ops/arithmetic.h"
#include "sim/ops/lanes.h"
#include "sim/ops/sync.h"
#include "support/error.h"

#include <charconv>

namespace gs::sim {
namespace {

/// `barrier` of `_Z7barrierj`.
std::string_view plainName(std::string_view name) {
  if (!consume(name, "_Z"))
    return name;
  size_t length = 0;
  const char* rest = std::from_chars(name.begin(), name.end(), length).ptr;
  return name.substr(rest - name.begin(), length);
}

std::optional<Value> workItemFunction(Builder& b, std::string_view name, const Call& call) {
  auto along = [&](Preset::Kind kind) {
    uint64_t dimension = call.immediate(0);
    if (dimension > 2)
      badInput("{} has no dimension {}", name, dimension);
    return b.preset(kind, dimension).as(call.result);
  };
  auto timesBlock = [&](Preset::Kind kind) {
    return arithmetic(b, "mul", {along(kind), along(Preset::Kind::BlockSize)});
  };
  if (name == "get_local_id")
    return along(Preset::Kind::ThreadId);
  if (name == "get_group_id")
    return along(Preset::Kind::WorkgroupId);
  if (name == "get_local_size")
    return along(Preset::Kind::BlockSize);
  if (name == "get_num_groups")
    return along(Preset::Kind::GridSize);
  if (name == "get_global_size")
    return timesBlock(Preset::Kind::GridSize);
  if (name == "get_global_id")
    return arithmetic(b, "add",
                      {timesBlock(Preset::Kind::WorkgroupId), along(Preset::Kind::ThreadId)});
  if (name == "get_sub_group_id")
    return arithmetic(b, "udiv", b.preset(Preset::Kind::FlatId), b.program.lanes);
  if (name == "get_sub_group_local_id")
    return b.laneId();
  if (name == "get_sub_group_size" || name == "get_max_sub_group_size")
    return constant(i32, b.program.lanes);
  return std::nullopt;
}

std::optional<Value> builtIn(Builder& b, const Call& call) {
  std::string_view name = plainName(call.name);
  if (name == "barrier" || name == "work_group_barrier") {
    constexpr uint64_t localFence = 1;
    if (!(call.immediate(0) & localFence))
      badInput("the simulator knows only barriers with CLK_LOCAL_MEM_FENCE");
    workgroupBarrier(b);
    return Value{};
  }
  if (name == "sub_group_barrier")
    return Value{};
  if (std::optional<Value> id = workItemFunction(b, name, call))
    return id;
  consume(name, "intel_");
  if (name == "sub_group_shuffle" || name == "sub_group_broadcast")
    return readLane(b, call[0], call[1]);
  if (name == "sub_group_shuffle_xor")
    return readLane(b, call[0], arithmetic(b, "xor", {b.laneId(), call[1].as(i32)}));
  consume(name, "native_");
  if (std::optional<Value> result = mathFunction(b, name, call))
    return result;
  return callFromTable(b, call);
}

void noAssembly(Builder& /*b*/, InlineAssembly& code) {
  if (!code.text.empty())
    badInput("the simulator does not know the assembly `{}`", code.text);
}

} // namespace

const InstructionSet intelInstructions{"intel", builtIn, noAssembly, [](Builder&) {}};

} // namespace gs::sim
