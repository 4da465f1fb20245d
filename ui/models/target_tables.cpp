#include "models/target_tables.h"

#include "driver/analysis_summary.h"
#include "style/strings.h"
#include "support/text.h"

namespace gs::ui {
namespace {

template <typename Range>
Entry listed(const Range& items) {
  return items.empty() ? muted("none") : Entry{qformat("{}", fmt::join(items, " "))};
}

template <typename Number>
Entry figure(Number value) {
  return {qformat("{:.5g}", static_cast<double>(value))};
}

std::vector<std::string_view> namesOf(std::span<const ElementType> types) {
  std::vector<std::string_view> names;
  for (ElementType type : types)
    if (std::ranges::count(names, nameOf(type)) == 0)
      names.push_back(nameOf(type));
  return names;
}

Entry matrixUnitOf(const Architecture& arch) {
  if (arch.intrinsics.empty())
    return muted("none");
  std::vector<ElementType> types;
  for (const Intrinsic& intrinsic : arch.intrinsics)
    types.push_back(intrinsic.a);
  QString operands = listed(namesOf(types)).text;
  return {qs(arch.intrinsics.front().family),
          {.tone = Tone::Muted},
          operands,
          (operands + '\n' + qs(arch.unusedMatrixUnit)).trimmed()};
}

} // namespace

TargetTable TargetTable::matching(const QString& query) const {
  QStringList words = query.split(' ', Qt::SkipEmptyParts);
  TargetTable found{headers};
  for (size_t i = 0; i < rows.size(); ++i) {
    QString text =
        qs(targets[i].arch->vendor + ' ' + targets[i].arch->family + ' ' + targets[i].name());
    for (const Entry& entry : rows[i])
      text += ' ' + entry.text + ' ' + entry.detail;
    if (matchesWords(text, words)) {
      found.rows.push_back(rows[i]);
      found.targets.push_back(targets[i]);
    }
  }
  return found;
}

TargetTable targetNames() {
  TargetTable table{{"Target", "What"}};
  auto add = [&](const std::string& name, const QString& what) {
    table.targets.push_back(findTarget(name));
    table.rows.push_back({{qs(table.targets.back().label())}, muted(what)});
  };
  for (const Architecture& arch : allArchitectures()) {
    add(arch.name, qformat("{} {}", arch.vendor, arch.family));
    for (const Device& device : allDevices())
      if (device.arch == arch.name)
        add(device.name, qformat("{}, {} units", arch.name, device.computeUnits));
  }
  return table;
}

TargetTable architectureTable() {
  TargetTable table{{"Chip", "Family", "Lanes", "Shared", "Registers", "Direct loads", "Atomic add",
                     "Matrix unit"}};
  for (const Architecture& arch : allArchitectures()) {
    table.targets.push_back(findTarget(arch.name));
    Entry direct = listed(arch.directLoads.bits);
    direct.tip = qformat("Bits per lane. {}", arch.directLoads.mnemonic);
    table.rows.push_back({{.text = qs(arch.name), .tip = "Source: " + qs(arch.source)},
                          muted(qs(arch.family)),
                          listed(arch.subgroupSizes),
                          {qs(formatBytes(arch.sharedBytes))},
                          figure(arch.registers.perLane),
                          direct,
                          listed(namesOf(arch.atomicAdd)),
                          matrixUnitOf(arch)});
  }
  return table;
}

TargetTable productTable() {
  TargetTable table{{"Product", "Chip", "Compute units", "GHz", "GB/s", "L2", "Source"}};
  for (const Device& device : allDevices()) {
    table.targets.push_back(findTarget(device.name));
    table.rows.push_back({{qs(device.label)},
                          muted(qs(device.arch)),
                          figure(device.computeUnits),
                          figure(device.clockGhz),
                          figure(device.bandwidthGbPerS),
                          {qs(formatBytes(device.l2Bytes))},
                          muted(qs(device.source))});
  }
  return table;
}

TargetTable instructionTable() {
  TargetTable table{{"Chip", "Instruction", "Shape", "A", "B", "C", "Peak TFLOP/s", "Assembly"}};
  for (const Architecture& arch : allArchitectures()) {
    Target target = findTarget(arch.name);
    for (const Intrinsic& intrinsic : arch.intrinsics) {
      table.targets.push_back(target);
      table.rows.push_back({muted(qs(arch.name)),
                            {qs(intrinsic.name)},
                            {qs(shortName(&intrinsic))},
                            {qs(nameOf(intrinsic.a))},
                            {qs(nameOf(intrinsic.b))},
                            {qs(nameOf(intrinsic.c))},
                            {.text = qformat("{:.0f}", target.peakTflops(intrinsic)),
                             .tip = "On " + qs(target.device->label)},
                            muted(qs(intrinsic.mnemonic))});
    }
  }
  return table;
}

} // namespace gs::ui
