#include "plan/config.h"

#include "support/error.h"
#include "support/text.h"

namespace gs {
namespace {

constexpr int64_t largestCount = 65535;

/// How one key is read and written. Both work on a Settings member.
struct KeyCodec {
  ConfigKey key;
  std::function<bool(Settings&, std::string_view)> read;
  std::function<std::optional<std::string>(const Settings&)> write;
};

template <typename T, typename Read, typename Write>
KeyCodec codec(ConfigKey key, std::optional<T> Settings::* member, const Read& read,
               const Write& write) {
  return {std::move(key),
          [=](Settings& settings, std::string_view text) {
            if (lowerCase(text) == "auto") {
              (settings.*member).reset();
              return true;
            }
            std::optional<T> value = read(text);
            if (value)
              settings.*member = value;
            return value.has_value();
          },
          [=](const Settings& settings) -> std::optional<std::string> {
            if (!(settings.*member))
              return std::nullopt;
            return write(*(settings.*member));
          }};
}

std::optional<int> readCount(std::string_view text) {
  std::optional<int64_t> value = parseInteger(text);
  if (!value || *value < 1 || *value > largestCount)
    return std::nullopt;
  return static_cast<int>(*value);
}

/// Empty unless there are exactly `count` of them.
std::vector<int> readProduct(std::string_view text, size_t count) {
  std::vector<int> values;
  for (std::string_view field : split(text, "xX")) {
    std::optional<int> value = readCount(field);
    if (!value)
      return {};
    values.push_back(*value);
  }
  return values.size() == count ? values : std::vector<int>();
}

std::optional<OperandSet> readOperands(std::string_view text) {
  OperandSet operands{};
  if (lowerCase(text) == "none")
    return operands;
  for (std::string_view field : split(text, ",")) {
    std::optional<int64_t> index = parseInteger(field);
    if (!index || *index < 0 || *index >= operands.size())
      return std::nullopt;
    operands[*index] = true;
  }
  return operands;
}

std::string writeOperands(const OperandSet& operands) {
  std::vector<int> indices;
  for (int i = 0; i < operands.size(); ++i)
    if (operands[i])
      indices.push_back(i);
  return indices.empty() ? "none" : fmt::format("{}", fmt::join(indices, ","));
}

KeyCodec countKey(ConfigKey key, std::optional<int> Settings::* member) {
  return codec(std::move(key), member, readCount, [](int value) { return std::to_string(value); });
}

KeyCodec gridKey(ConfigKey key, std::optional<SubgroupGrid> Settings::* member) {
  auto read = [](std::string_view text) -> std::optional<SubgroupGrid> {
    std::vector<int> sizes = readProduct(text, 2);
    if (sizes.empty())
      return std::nullopt;
    return SubgroupGrid{sizes[0], sizes[1]};
  };
  return codec(std::move(key), member, read,
               [](SubgroupGrid grid) { return fmt::format("{}x{}", grid.m, grid.n); });
}

/// For an enum or bool whose values are the key's words in order.
template <typename T>
KeyCodec wordKey(const ConfigKey& key, std::optional<T> Settings::* member) {
  auto read = [words = key.values](std::string_view text) -> std::optional<T> {
    auto found = std::ranges::find(words, lowerCase(text));
    if (found == words.end())
      return std::nullopt;
    return static_cast<T>(found - words.begin());
  };
  auto write = [words = key.values](T value) {
    return std::string(words[static_cast<int>(value)]);
  };
  return codec(key, member, read, write);
}

const std::vector<KeyCodec>& codecs() {
  static const std::vector<KeyCodec> all = {
      codec(
          {"intrinsic", "the name of a matrix instruction, or none", {"none"}, true},
          &Settings::intrinsic,
          [](std::string_view text) -> std::optional<std::string> {
            if (text.empty())
              return std::nullopt;
            return lowerCase(text) == "none" ? "none" : std::string(text);
          },
          [](const std::string& name) { return name; }),
      codec(
          {"workgroup",
           "a workgroup's tile in elements, MxNxK",
           {"128x128x64", "128x128x32", "256x128x32", "64x64x32", "32x32x32"},
           true},
          &Settings::workgroup,
          [](std::string_view text) -> std::optional<TileShape> {
            std::vector<int> sizes = readProduct(text, 3);
            if (sizes.empty())
              return std::nullopt;
            return TileShape{sizes[0], sizes[1], sizes[2]};
          },
          [](TileShape tile) { return fmt::format("{}x{}x{}", tile.m, tile.n, tile.k); }),
      gridKey({"subgroups",
               "the grid of subgroups over M and N",
               {"2x2", "1x1", "1x4", "4x1", "2x4", "4x2"},
               true},
              &Settings::subgroups),
      countKey({"subgroup_size", "the lanes of a subgroup", {"8", "16", "32", "64"}},
               &Settings::subgroupSize),
      codec({"promote_operands",
             "the operands staged through shared memory (0 is A, 1 is B, 2 is the result)",
             {"0,1", "0", "1", "0,1,2", "0,2", "1,2", "2", "none"}},
            &Settings::promote, readOperands, writeOperands),
      wordKey({"copy", "how operands reach shared memory", {"registers", "direct", "tma"}},
              &Settings::copy),
      wordKey({"swizzle", "how shared memory avoids bank conflicts", {"xor", "pad", "none"}},
              &Settings::swizzle),
      countKey({"stages", "the number of K tiles in flight", {"1", "2", "3", "4"}, true},
               &Settings::stages),
      countKey({"split_k",
                "the number of workgroups that share one tile's K",
                {"1", "2", "4", "8"},
                true},
               &Settings::splitK),
      wordKey({"data_tiling",
               "whether operands are packed in the instruction's order first",
               {"false", "true"}},
              &Settings::dataTiling),
      wordKey({"tf32", "whether f32 may be multiplied with 10 mantissa bits", {"false", "true"}},
              &Settings::tf32),
      gridKey({"cluster",
               "the workgroups over M and N that share their fetches",
               {"1x1", "2x1", "1x2"}},
              &Settings::cluster),
  };
  return all;
}

} // namespace

std::span<const ConfigKey> configKeys() {
  static const std::vector<ConfigKey> keys = [] {
    std::vector<ConfigKey> list;
    for (const KeyCodec& entry : codecs())
      list.push_back(entry.key);
    return list;
  }();
  return keys;
}

void Settings::set(std::string_view assignment) {
  size_t equals = assignment.find('=');
  if (equals == std::string_view::npos)
    badInput("'{}' is not of the form KEY=VALUE", assignment);
  std::string name = lowerCase(trimmed(assignment.substr(0, equals)));
  std::ranges::replace(name, '-', '_');
  std::string_view value = trimmed(assignment.substr(equals + 1));

  std::vector<std::string> names;
  for (const KeyCodec& entry : codecs()) {
    names.emplace_back(entry.key.name);
    if (entry.key.name != name)
      continue;
    if (!entry.read(*this, value))
      badInput("{}={}: expected {}, {} {}", name, value, entry.key.meaning,
               entry.key.open ? "such as" : "one of", fmt::join(entry.key.values, " | "));
    return;
  }
  std::vector<std::string> near = nearNames(name, names);
  if (!near.empty())
    badInput("unknown config key '{}'; did you mean {}?", name, near.front());
  badInput("unknown config key '{}'; the keys are {}", name, fmt::join(names, ", "));
}

Settings Settings::overriddenBy(const Settings& others) const {
  Settings merged = *this;
  for (const std::string& assignment : others.assignments())
    merged.set(assignment);
  return merged;
}

std::vector<std::string> Settings::assignments() const {
  std::vector<std::string> list;
  for (const KeyCodec& entry : codecs())
    if (std::optional<std::string> value = entry.write(*this))
      list.push_back(fmt::format("{}={}", entry.key.name, *value));
  return list;
}

Settings Settings::parse(std::span<const std::string> assignments) {
  Settings settings;
  for (const std::string& assignment : assignments)
    settings.set(assignment);
  return settings;
}

Settings Settings::pinning(const Config& config) {
  return {.intrinsic = config.intrinsic ? config.intrinsic->name : "none",
          .workgroup = config.workgroup,
          .subgroups = config.subgroups,
          .subgroupSize = config.subgroupSize,
          .promote = config.promote,
          .copy = config.copy,
          .swizzle = config.swizzle,
          .stages = config.stages,
          .splitK = config.splitK,
          .dataTiling = config.dataTiling,
          .tf32 = config.tf32,
          .cluster = config.cluster};
}

Config Settings::asConfig(const Architecture& arch) const {
  if (assignments().size() != codecs().size())
    badInput("a lowering config leaves no key open");
  return {.intrinsic = *intrinsic == "none" ? nullptr : &arch.intrinsic(*intrinsic),
          .workgroup = *workgroup,
          .subgroups = *subgroups,
          .subgroupSize = *subgroupSize,
          .promote = *promote,
          .copy = *copy,
          .swizzle = *swizzle,
          .stages = *stages,
          .splitK = *splitK,
          .dataTiling = *dataTiling,
          .tf32 = *tf32,
          .cluster = *cluster};
}

std::vector<std::pair<std::string, std::string>> describe(const Config& config) {
  Settings pinned = Settings::pinning(config);
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const KeyCodec& entry : codecs())
    pairs.emplace_back(entry.key.name, *entry.write(pinned));
  return pairs;
}

} // namespace gs
