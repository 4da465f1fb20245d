#include "command.h"

#include "driver/device.h"
#include "support/columns.h"
#include "support/error.h"
#include "support/text.h"
#include "target/target_json.h"

#include <fmt/ranges.h>

namespace gs::cli {
namespace {

using Json = nlohmann::ordered_json;

template <typename Items>
std::string listed(const Items& items) {
  return items.empty() ? "none" : fmt::format("{}", fmt::join(items, " "));
}

template <typename Item>
void addOnce(std::vector<Item>& items, const std::type_identity_t<Item>& item) {
  if (std::ranges::find(items, item) == items.end())
    items.push_back(item);
}

std::string typeNames(std::span<const ElementType> types) {
  std::vector<std::string_view> names;
  std::ranges::transform(types, std::back_inserter(names), [](auto type) { return nameOf(type); });
  return listed(names);
}

std::vector<std::string> productsOf(const Architecture& arch) {
  std::vector<std::string> names;
  for (const Device& device : allDevices())
    if (device.arch == arch.name)
      names.push_back(device.name);
  return names;
}

/// "MFMA f32 f16 fp8 i8".
std::string matrixSummary(const Architecture& arch) {
  std::vector<std::string_view> words;
  for (const Intrinsic& intrinsic : arch.intrinsics) {
    addOnce(words, intrinsic.family);
    const ElementInfo& type = info(intrinsic.a);
    if (type.bits == 8 && isFloat(type.type))
      addOnce(words, type.specials == Specials::NanAtMinusZero ? "fp8-fnuz" : "fp8");
    else
      addOnce(words, type.name);
  }
  return listed(words);
}

void printList(std::span<const Target> targets, bool json) {
  Json entries = Json::array();
  TextRows rows{{"architecture", "vendor", "family", "matrix instructions", "products"}};
  for (const Target& target : targets) {
    const Architecture& arch = *target.arch;
    entries.push_back({{"arch", arch.name},
                       {"vendor", arch.vendor},
                       {"family", arch.family},
                       {"aliases", arch.aliases},
                       {"products", productsOf(arch)}});
    rows.push_back(
        {arch.name, arch.vendor, arch.family, matrixSummary(arch), listed(productsOf(arch))});
  }
  if (json)
    printJson({{"targets", entries}});
  else
    fmt::print("{}\n`gemmscope targets NAME` describes an architecture, a family or a product.\n",
               formatColumns(rows));
}

std::string describeDevice(const Device& device) {
  std::string text = fmt::format("{}: {} compute units at {:g} GHz, {:g} GB/s, {} of L2",
                                 device.label, device.computeUnits, device.clockGhz,
                                 device.bandwidthGbPerS, formatBytes(device.l2Bytes));
  if (device.chiplets > 1)
    text += fmt::format(" in {} chiplets", device.chiplets);
  if (device.devicesPerCard > 1)
    text += fmt::format(" (one of the card's {} devices)", device.devicesPerCard);
  return text;
}

TextRows facts(const Target& target) {
  const Architecture& arch = *target.arch;
  const DirectLoads& loads = arch.directLoads;
  std::vector<std::string> reads;
  for (const CollectiveRead& read : arch.collectiveReads)
    addOnce(reads, read.mnemonic.substr(0, read.mnemonic.find('.')));
  std::string atomics = typeNames(arch.atomicAdd);
  if (!arch.packedAtomicAdd.empty())
    atomics += "; in pairs " + typeNames(arch.packedAtomicAdd);
  return {
      {target.isProduct ? "product" : "estimates assume", describeDevice(*target.device)},
      {"subgroup sizes", listed(arch.subgroupSizes)},
      {"compute unit",
       fmt::format("{} SIMDs of up to {} subgroups; workgroups of up to {} threads",
                   arch.simdsPerUnit, arch.maxSubgroupsPerSimd, arch.maxWorkgroupThreads)},
      {"registers", fmt::format("up to {} per lane, of {} per SIMD", arch.registers.perLane,
                                arch.registers.perSimd)},
      {"shared memory",
       fmt::format("{} per workgroup, {} per compute unit, {} banks", formatBytes(arch.sharedBytes),
                   formatBytes(arch.sharedBytesPerUnit),
                   arch.banks.rule(16, Direction::Read).banks)},
      {"direct loads", loads.bits.empty()
                           ? "none"
                           : fmt::format("{} bits ({}{})", listed(loads.bits), loads.mnemonic,
                                         loads.asynchronous ? ", asynchronous" : "")},
      {"collective reads", listed(reads)},
      {"atomic add", atomics},
      {"products", listed(productsOf(arch))},
  };
}

void printDetails(const Target& target) {
  const Architecture& arch = *target.arch;
  fmt::print("{} ({}, {})\n{}\n", arch.name, arch.vendor, arch.family,
             formatColumns(facts(target), "", "  "));
  TextRows rows{{"intrinsic", "A", "B", "C", "op/clock/unit", "peak TOP/s", "instruction"}};
  for (const Intrinsic& it : arch.intrinsics)
    rows.push_back({it.name, std::string(nameOf(it.a)), std::string(nameOf(it.b)),
                    std::string(nameOf(it.c)), fmt::format("{:g}", target.flopsPerClock(it)),
                    fmt::format("{:.1f}", target.peakTflops(it)), it.mnemonic});
  fmt::print("{}\n",
             arch.intrinsics.empty() ? "No matrix instructions.\n" : formatColumns(rows, "llllrr"));
  if (!arch.unusedMatrixUnit.empty())
    fmt::print("{}\n\n", arch.unusedMatrixUnit);
  fmt::print("Sources\n{}", formatColumns({{arch.name, arch.source},
                                           {"banks", arch.banksSource},
                                           {target.device->label, target.device->source}},
                                          "", "  "));
}

class Targets : public Command {
public:
  std::vector<Option> options() override {
    return {
        {"TARGET", &name, "An architecture, family or product to describe, or native", "T[,T...]"}};
  }

  ExitStatus run(Invocation& invocation) override {
    std::vector<Target> targets = resolveTargets(name.value_or("all"), "sim", invocation.stop);
    if (targets.size() > 1) {
      printList(targets, invocation.json);
    } else if (invocation.json) {
      const Target& target = targets.front();
      Json object = toJson(*target.arch);
      object["device"] = toJson(*target.device);
      for (size_t i = 0; i < target.arch->intrinsics.size(); ++i)
        object["intrinsics"][i]["peak_tflops"] = target.peakTflops(target.arch->intrinsics[i]);
      printJson(std::move(object));
    } else {
      printDetails(targets.front());
    }
    return Fine;
  }

private:
  std::optional<std::string> name;
};

const Registration<Targets> registration(10, "targets",
                                         "List the GPUs, or describe one and its instructions",
                                         "gemmscope targets mi300x");

} // namespace
} // namespace gs::cli
