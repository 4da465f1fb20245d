#include "target/target.h"

#include "support/error.h"
#include "support/text.h"
#include "target/table.h"

#include <fmt/ranges.h>

namespace gs {
namespace {

const VendorTable& allVendors() {
  static const VendorTable all = [] {
    VendorTable merged;
    for (std::string_view text : embeddedVendorTables()) {
      VendorTable table = parseVendorTable(text);
      std::ranges::move(table.architectures, std::back_inserter(merged.architectures));
      std::ranges::move(table.devices, std::back_inserter(merged.devices));
      std::ranges::move(table.brandWords, std::back_inserter(merged.brandWords));
    }
    return merged;
  }();
  return all;
}

/// "AMD Radeon RX 9070", "rx-9070" and "rx9070" have one key.
std::string keyOf(std::string_view name) {
  const std::string lower = lowerCase(name);
  const std::vector<std::string>& brands = allVendors().brandWords;
  std::string key;
  for (std::string_view word : split(lower, " -_")) {
    for (const std::string& brand : brands)
      if (key.empty() && word.starts_with(brand))
        word.remove_prefix(brand.size());
    key += word;
  }
  return key;
}

/// "gfx942" of "gfx942:sramecc+:xnack-".
std::string_view withoutFeatures(std::string_view name) {
  name = trimmed(name);
  while ((name.ends_with('+') || name.ends_with('-')) && name.rfind(':') != std::string_view::npos)
    name = name.substr(0, name.rfind(':'));
  return name;
}

template <typename Entry>
const Entry& entryNamed(std::span<const Entry> entries, const std::string& name) {
  auto found = std::ranges::find(entries, name, &Entry::name);
  if (found == entries.end())
    internalError("the target tables lack '{}'", name);
  return *found;
}

template <typename Entry>
const Entry* entryWithKey(std::span<const Entry> entries, const std::string& key) {
  auto matches = [&](const std::string& name) { return keyOf(name) == key; };
  auto found = std::ranges::find_if(entries, [&](const Entry& entry) {
    return matches(entry.name) || std::ranges::any_of(entry.aliases, matches);
  });
  return found == entries.end() ? nullptr : &*found;
}

Target targetOf(const Architecture& arch) {
  return {&arch, &entryNamed(allDevices(), arch.typicalDevice)};
}

std::string suggestion(std::string_view wanted, std::span<const std::string> names) {
  std::vector<std::string> near = nearNames(wanted, names);
  return near.empty() ? "" : fmt::format(" Did you mean {}?", fmt::join(near, " or "));
}

[[noreturn]] void missingTarget() {
  badInput("no target is named; give an architecture or a product, such as gfx942, sm_80 or h100");
}

} // namespace

TileLayout Intrinsic::tile(int operand) const {
  return operand == 0   ? TileLayout{aLayout, {m, k}}
         : operand == 1 ? TileLayout{bLayout, {k, n}}
                        : TileLayout{cLayout, {m, n}};
}

std::vector<const Intrinsic*> Architecture::intrinsicsFor(ElementType a, ElementType b,
                                                          ElementType c) const {
  std::vector<const Intrinsic*> matches;
  for (const Intrinsic& candidate : intrinsics)
    if (candidate.a == a && candidate.b == b && candidate.c == c)
      matches.push_back(&candidate);
  return matches;
}

const Intrinsic& Architecture::intrinsic(std::string_view wanted) const {
  auto sameLetter = [](unsigned char left, unsigned char right) {
    return std::tolower(left) == std::tolower(right);
  };
  for (const Intrinsic& candidate : intrinsics)
    if (std::ranges::equal(candidate.name, trimmed(wanted), sameLetter))
      return candidate;
  if (intrinsics.empty())
    badInput("{} has no matrix instructions, so no intrinsic '{}'", name, wanted);
  std::vector<std::string> names;
  std::ranges::transform(intrinsics, std::back_inserter(names), &Intrinsic::name);
  badInput("{} has no intrinsic '{}'.{} `gemmscope targets {}` lists them.", name, wanted,
           suggestion(wanted, names), name);
}

bool Architecture::multiplies(ElementType type) const {
  return std::ranges::find(intrinsics, type, &Intrinsic::a) != intrinsics.end();
}

bool Architecture::hasAtomicAdd(ElementType type) const {
  return std::ranges::find(atomicAdd, type) != atomicAdd.end();
}

double Target::flopsPerClock(const Intrinsic& intrinsic) const {
  return intrinsic.flopsPerClock *
         (intrinsic.c == ElementType::F32 ? device->f32AccumulateRate : 1);
}

double Target::peakTflops(const Intrinsic& intrinsic) const {
  return flopsPerClock(intrinsic) * device->computeUnits * device->clockGhz / 1000;
}

std::span<const Architecture> allArchitectures() {
  return allVendors().architectures;
}

std::span<const Device> allDevices() {
  return allVendors().devices;
}

Target findTarget(std::string_view name) {
  if (trimmed(name).empty())
    missingTarget();
  const std::string key = keyOf(withoutFeatures(name));
  if (const Architecture* arch = entryWithKey(allArchitectures(), key))
    return targetOf(*arch);
  if (const Device* device = entryWithKey(allDevices(), key))
    return {&entryNamed(allArchitectures(), device->arch), device, true};

  std::vector<std::string> names;
  auto addNames = [&](const auto& entry) {
    names.push_back(entry.name);
    names.insert(names.end(), entry.aliases.begin(), entry.aliases.end());
  };
  std::ranges::for_each(allArchitectures(), addNames);
  std::ranges::for_each(allDevices(), addNames);
  badInput("unknown target '{}'.{} `gemmscope targets` lists them.", trimmed(name),
           suggestion(key, names));
}

std::vector<Target> findTargets(std::string_view names) {
  std::vector<Target> targets;
  auto add = [&](const Target& target) {
    if (std::ranges::find(targets, target) == targets.end())
      targets.push_back(target);
  };
  for (std::string_view name : split(names, ",")) {
    if (lowerCase(name) == "all")
      for (const Architecture& arch : allArchitectures())
        add(targetOf(arch));
    else if (!name.empty())
      add(findTarget(name));
  }
  if (targets.empty())
    missingTarget();
  return targets;
}

} // namespace gs
