#include "target/target_json.h"

#include "support/json_array.h"

namespace gs {
namespace {

using Json = nlohmann::ordered_json;

Json ruleJson(const BankModel::Rule& rule) {
  return {{"bytes", rule.bytes},
          {"direction", rule.direction == Direction::Read ? "read" : "write"},
          {"banks", rule.banks},
          {"lane_group", rule.laneGroup}};
}

Json readJson(const CollectiveRead& read) {
  return {{"mnemonic", read.mnemonic},
          {"element_bits", read.elementBits},
          {"transposes", read.transposes}};
}

} // namespace

Json toJson(const Intrinsic& intrinsic) {
  return {{"name", intrinsic.name},
          {"mnemonic", intrinsic.mnemonic},
          {"m", intrinsic.m},
          {"n", intrinsic.n},
          {"k", intrinsic.k},
          {"a", nameOf(intrinsic.a)},
          {"b", nameOf(intrinsic.b)},
          {"c", nameOf(intrinsic.c)},
          {"family", intrinsic.family},
          {"subgroup_size", intrinsic.subgroupSize},
          {"subgroups", intrinsic.cLayout.subgroupCount()},
          {"flops_per_clock", intrinsic.flopsPerClock}};
}

Json toJson(const Architecture& arch) {
  return {
      {"arch", arch.name},
      {"vendor", arch.vendor},
      {"family", arch.family},
      {"aliases", arch.aliases},
      {"subgroup_sizes", arch.subgroupSizes},
      {"max_workgroup_threads", arch.maxWorkgroupThreads},
      {"shared_bytes", arch.sharedBytes},
      {"shared_bytes_per_unit", arch.sharedBytesPerUnit},
      {"simds_per_unit", arch.simdsPerUnit},
      {"max_subgroups_per_simd", arch.maxSubgroupsPerSimd},
      {"registers_per_simd", arch.registers.perSimd},
      {"registers_per_lane", arch.registers.perLane},
      {"atomic_add", jsonArray(arch.atomicAdd, nameOf)},
      {"packed_atomic_add", jsonArray(arch.packedAtomicAdd, nameOf)},
      {"direct_load_bits", arch.directLoads.bits},
      {"direct_loads_asynchronous", arch.directLoads.asynchronous},
      {"collective_reads", jsonArray(arch.collectiveReads, readJson)},
      {"banks", jsonArray(arch.banks.rules, ruleJson)},
      {"intrinsics", jsonArray(arch.intrinsics, [](const Intrinsic& it) { return toJson(it); })},
      {"unused_matrix_unit", arch.unusedMatrixUnit.empty() ? Json() : Json(arch.unusedMatrixUnit)},
      {"source", arch.source},
      {"banks_source", arch.banksSource}};
}

Json toJson(const Device& device) {
  return {{"name", device.name},
          {"label", device.label},
          {"arch", device.arch},
          {"compute_units", device.computeUnits},
          {"clock_ghz", device.clockGhz},
          {"bandwidth_gb_per_s", device.bandwidthGbPerS},
          {"l2_bytes", device.l2Bytes},
          {"chiplets", device.chiplets},
          {"devices_per_card", device.devicesPerCard},
          {"source", device.source}};
}

Json toJson(const LinearLayout& layout) {
  Json lanes = Json::array();
  for (int lane = 0; lane < layout.laneCount() * layout.subgroupCount(); ++lane) {
    Json& elements = lanes.emplace_back();
    for (int reg = 0; reg < layout.registerCount(); ++reg) {
      Coord element = layout.at(reg, lane % layout.laneCount(), lane / layout.laneCount());
      elements.push_back(Json::array({element.row, element.col}));
    }
  }
  return lanes;
}

} // namespace gs
