#include "target/table.h"

#include "support/error.h"
#include "support/text.h"
#include "target/notation.h"

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace gs {
namespace {

constexpr int64_t kibibyte = 1024;

[[noreturn]] void failAt(const toml::source_region& where, std::string_view message) {
  throw Error(Error::Kind::BadInput, std::string(message), {static_cast<int>(where.begin.line)});
}

/// A table that takes the keys it lacks from the one that its `like` names in `parents`.
class Row {
public:
  Row(const toml::node& node, const toml::table* parents = nullptr) {
    constexpr size_t longestChain = 16;
    for (const toml::node* link = &node; link;) {
      if (!link->is_table() || chain.size() == longestChain)
        failAt(node.source(), "expected a table that is not like itself");
      chain.push_back(link->as_table());
      const toml::node* like = chain.back()->get("like");
      link = like ? &named(parents, like->value_or(std::string_view()), *like) : nullptr;
    }
  }

  static const toml::node& named(const toml::table* section, std::string_view name,
                                 const toml::node& user) {
    const toml::node* found = section ? section->get(name) : nullptr;
    if (!found)
      failAt(user.source(), fmt::format("'{}' is not defined", name));
    return *found;
  }

  /// Catches a misspelt optional key, which would otherwise be ignored.
  const Row& allowing(std::initializer_list<std::string_view> keys) const {
    for (const auto& [key, value] : own())
      if (key != "like" && std::ranges::find(keys, key.str()) == keys.end())
        failAt(value.source(), fmt::format("unknown key '{}'", key.str()));
    return *this;
  }

  const toml::table& own() const { return *chain.front(); }

  const toml::node* find(std::string_view key) const {
    for (const toml::table* table : chain)
      if (const toml::node* node = table->get(key))
        return node;
    return nullptr;
  }

  const toml::node& at(std::string_view key) const {
    const toml::node* node = find(key);
    if (!node)
      failAt(own().source(), fmt::format("'{}' is missing", key));
    return *node;
  }

  template <typename T>
  T get(std::string_view key) const {
    std::optional<T> value = at(key).value<T>();
    if (!value)
      failAt(at(key).source(), fmt::format("'{}' has the wrong type", key));
    return *value;
  }

  template <typename T>
  T get(std::string_view key, const T& fallback) const {
    return find(key) ? get<T>(key) : fallback;
  }

  std::string_view text(std::string_view key) const { return get<std::string_view>(key); }

  /// The entry of `section` that the value of `key` names.
  const toml::node& follow(std::string_view key, const toml::table* section) const {
    return named(section, text(key), at(key));
  }

private:
  std::vector<const toml::table*> chain;
};

const toml::array& arrayOf(const toml::node& node) {
  if (!node.is_array())
    failAt(node.source(), "expected an array");
  return *node.as_array();
}

std::vector<int> integers(const toml::node& node) {
  std::vector<int> values;
  for (const toml::node& element : arrayOf(node))
    values.push_back(element.value_or(0));
  return values;
}

std::vector<ElementType> typesOf(std::span<const std::string_view> names) {
  std::vector<ElementType> types;
  for (std::string_view name : names)
    types.push_back(parseElementType(name));
  return types;
}

/// Aliases name one row, so they are not inherited.
std::vector<std::string> aliasesOf(const Row& row) {
  std::vector<std::string_view> names = words(row.own()["aliases"].value_or(std::string_view()));
  return {names.begin(), names.end()};
}

/// A section's entries as they are written; toml++ sorts them by name.
std::vector<std::pair<std::string_view, const toml::node*>> inFileOrder(const toml::node& section) {
  std::vector<std::pair<std::string_view, const toml::node*>> entries;
  const Row row(section);
  for (const auto& [key, node] : row.own())
    entries.emplace_back(key.str(), &node);
  std::ranges::sort(entries, [](const auto& left, const auto& right) {
    return left.second->source().begin < right.second->source().begin;
  });
  return entries;
}

std::string constantCase(std::string_view text) {
  std::string result(text);
  for (char& letter : result)
    letter = letter == '.' ? '_' : static_cast<char>(std::toupper(letter));
  return result;
}

/// Names an instruction whose types and layouts are set, and spells out its call.
void applyForm(Intrinsic& intrinsic, const Row& form) {
  auto spelt = [&](ElementType type) {
    const toml::node* spelling = form.find("spelling");
    std::string_view name = nameOf(type);
    return std::string(spelling ? toml::node_view(spelling)[name].value_or(name) : name);
  };
  const bool mixed = intrinsic.a != intrinsic.b;
  const std::string a = spelt(intrinsic.a), b = spelt(intrinsic.b);
  const std::string shape = fmt::format("{}x{}x{}", intrinsic.m, intrinsic.n, intrinsic.k);
  const auto values = std::to_array<std::pair<std::string_view, std::string>>({
      {"a", a},
      {"b", b},
      {"c", spelt(intrinsic.c)},
      {"ab", mixed ? a + "." + b : a},
      {"shape", shape},
      {"m", std::to_string(intrinsic.m)},
      {"n", std::to_string(intrinsic.n)},
      {"k", std::to_string(intrinsic.k)},
      {"operand", std::string(form.get("operand", nameOf(intrinsic.a)))},
  });
  intrinsic.family = form.text("family");
  intrinsic.name =
      fmt::format("{}_{}_{}_{}", constantCase(intrinsic.family), constantCase(nameOf(intrinsic.c)),
                  shape, constantCase(nameOf(intrinsic.a)));
  if (mixed)
    intrinsic.name += "_" + constantCase(nameOf(intrinsic.b));
  intrinsic.mnemonic = substitute(form.text("mnemonic"), values);
  intrinsic.callee = substitute(form.text("callee"), values);
  intrinsic.arguments = parseArguments(substitute(form.text("arguments"), values), intrinsic);
  intrinsic.readsTransposed = form.get("reads_transposed", false);
  intrinsic.sumsNarrowly = form.get("sums_narrowly", false);
}

/// The same instruction, repeated along N.
Intrinsic widened(Intrinsic intrinsic, int width) {
  for (; width % (2 * intrinsic.n) == 0; intrinsic.n *= 2)
    for (LinearLayout* layout : {&intrinsic.bLayout, &intrinsic.cLayout})
      layout->registers.push_back({0, intrinsic.n});
  intrinsic.n = width;
  return intrinsic;
}

RegisterFile readRegisters(const Row& row) {
  row.allowing({"per_simd", "per_lane", "general", "granule", "fixed_per_subgroup",
                "separate_accumulators"});
  return {.perSimd = row.get<int>("per_simd"),
          .perLane = row.get<int>("per_lane"),
          .general = row.get("general", row.get<int>("per_lane")),
          .granule = row.get<int>("granule"),
          .fixedPerSubgroup = row.get("fixed_per_subgroup", false),
          .separateAccumulators = row.get("separate_accumulators", false)};
}

DirectLoads readDirectLoads(const Row& row) {
  row.allowing({"mnemonic", "bits", "lane_linear", "asynchronous", "zero_fills"});
  return {.mnemonic = row.get<std::string>("mnemonic"),
          .bits = integers(row.at("bits")),
          .laneLinear = row.get("lane_linear", false),
          .asynchronous = row.get("asynchronous", false),
          .zeroFills = row.get("zero_fills", false)};
}

TileCopies readTileCopies(const Row& row) {
  row.allowing({"mnemonic", "alignment", "longest_side", "largest_cluster"});
  return {row.get<std::string>("mnemonic"), row.get<int>("alignment"), row.get<int>("longest_side"),
          row.get("largest_cluster", 1)};
}

BankModel readBanks(const Row& row) {
  row.allowing({"source", "read4", "read8", "read16", "write4", "write8", "write16"});
  BankModel model;
  for (int bytes : {4, 8, 16})
    for (auto [word, direction] : {std::pair{"read", Direction::Read}, {"write", Direction::Write}})
      model.rules.push_back(
          parseBankRule(row.text(word + std::to_string(bytes)), bytes, direction));
  return model;
}

class TableReader {
public:
  explicit TableReader(const toml::table& root) : root(root) {}

  VendorTable read() {
    VendorTable table;
    for (auto [name, node] : inFileOrder(root.at("architectures")))
      table.architectures.push_back(readArchitecture(name, {*node, section("architectures")}));
    for (auto [label, node] : inFileOrder(root.at("products")))
      table.devices.push_back(readDevice(label, {*node, section("products")}));
    for (const toml::node& word : arrayOf(root.at("brand_words")))
      table.brandWords.emplace_back(word.value_or(""));
    return table;
  }

private:
  const toml::table* section(std::string_view name) const { return root.own()[name].as_table(); }

  std::string sourceOf(const Row& row) const {
    return row.follow("source", section("sources")).value_or("");
  }

  static Intrinsic withLayouts(const Row& row) {
    row.allowing({"a", "b", "c"});
    Intrinsic shaped{.aLayout = parseLayout(row.text("a"), "m", "k"),
                     .bLayout = parseLayout(row.get("b", row.text("a")), "k", "mn"),
                     .cLayout = parseLayout(row.text("c"), "m", "n")};
    shaped.m = shaped.cLayout.shape().row;
    shaped.n = shaped.cLayout.shape().col;
    shaped.k = shaped.aLayout.shape().col;
    shaped.subgroupSize = shaped.cLayout.laneCount();
    return shaped;
  }

  /// One instruction for each of the row's layouts and each choice of its types.
  void expand(const Row& row, std::vector<Intrinsic>& intrinsics) const {
    row.allowing({"types", "layouts", "operand", "mnemonic", "callee", "arguments", "widths",
                  "reads_transposed", "sums_narrowly"});
    std::vector<std::vector<ElementType>> choices;
    for (std::string_view operand : split(row.text("types"), ","))
      choices.push_back(typesOf(split(operand, "|")));
    if (choices.size() != 3)
      failAt(row.at("types").source(), "expected the types of A, B and C");
    std::vector<Intrinsic> shapes;
    for (std::string_view name : words(row.text("layouts"))) {
      const toml::table* layouts = section("layouts");
      const Intrinsic shaped = withLayouts({Row::named(layouts, name, row.own()), layouts});
      for (int width : row.find("widths") ? integers(row.at("widths")) : std::vector{shaped.n})
        shapes.push_back(widened(shaped, width));
    }
    for (const Intrinsic& shaped : shapes) {
      for (ElementType a : choices[0])
        for (ElementType b : choices[1])
          for (ElementType c : choices[2]) {
            Intrinsic& added = intrinsics.emplace_back(shaped);
            std::tie(added.a, added.b, added.c) = std::tie(a, b, c);
            applyForm(added, row);
          }
    }
  }

  const std::vector<Intrinsic>& instructionSet(std::string_view name, const toml::node& user) {
    auto [set, isNew] = instructionSets.try_emplace(name);
    if (isNew)
      for (const toml::node& row : arrayOf(Row::named(section("instructions"), name, user)))
        expand({row, section("forms")}, set->second);
    return set->second;
  }

  std::vector<Intrinsic> readIntrinsics(const toml::node& rates) {
    std::vector<std::pair<const Intrinsic*, double>> rated;
    for (auto [name, rate] : inFileOrder(rates))
      for (const Intrinsic& intrinsic : instructionSet(name, *rate))
        rated.emplace_back(&intrinsic, rate->value_or(0.0));
    std::ranges::sort(rated, {}, [](const auto& entry) {
      const Intrinsic& it = *entry.first;
      return std::tuple(it.a, it.b, it.c, -entry.second, -it.m, -it.k, -it.n);
    });
    std::vector<Intrinsic> intrinsics;
    intrinsics.reserve(rated.size());
    for (auto [intrinsic, rate] : rated)
      intrinsics.emplace_back(*intrinsic).flopsPerClock = rate;
    return intrinsics;
  }

  std::vector<CollectiveRead> readCollectiveReads(const toml::node& rows) const {
    std::vector<CollectiveRead> reads;
    for (const toml::node& node : arrayOf(rows)) {
      const Row row(node, section("forms"));
      row.allowing({"mnemonic", "callee", "bits", "transposes", "layout", "result"});
      reads.push_back({.mnemonic = row.get<std::string>("mnemonic"),
                       .callee = row.get<std::string>("callee"),
                       .elementBits = row.get<int>("bits"),
                       .transposes = row.get("transposes", false),
                       .source = parseLayout(row.text("layout"), "l", "e"),
                       .result = parseCallType(row.text("result"))});
    }
    return reads;
  }

  Architecture readArchitecture(std::string_view name, const Row& row) {
    // clang-format off
    row.allowing({"family", "aliases", "processor", "features", "typical_device", "source",
                  "subgroup_sizes", "max_workgroup_threads", "shared_kib", "shared_kib_per_unit",
                  "shared_bytes_per_clock", "banks", "simds_per_unit", "max_subgroups_per_simd",
                  "registers", "f32_flops_per_clock", "f64_flops_per_clock", "atomic_add",
                  "packed_atomic_add", "direct_loads", "collective_reads", "instructions",
                  "tile_copies", "starts_early", "unused_matrix_unit", "iree_names",
                  "iree_spelling"});
    // clang-format on
    const Row banks(row.follow("banks", section("banks")), section("banks"));
    Architecture arch{.name = std::string(name),
                      .vendor = root.get<std::string>("vendor"),
                      .family = row.get<std::string>("family"),
                      .processor = std::string(row.get("processor", name)),
                      .features = row.get("features", std::string()),
                      .subgroupSizes = integers(row.at("subgroup_sizes")),
                      .maxWorkgroupThreads = row.get<int>("max_workgroup_threads"),
                      .sharedBytes = row.get<int64_t>("shared_kib") * kibibyte,
                      .sharedBytesPerUnit = row.get<int64_t>("shared_kib_per_unit") * kibibyte,
                      .simdsPerUnit = row.get<int>("simds_per_unit"),
                      .maxSubgroupsPerSimd = row.get<int>("max_subgroups_per_simd"),
                      .registers = readRegisters(row.at("registers")),
                      .f32FlopsPerClock = row.get<double>("f32_flops_per_clock"),
                      .f64FlopsPerClock = row.get<double>("f64_flops_per_clock"),
                      .sharedBytesPerClock = row.get<double>("shared_bytes_per_clock"),
                      .banks = readBanks(banks),
                      .atomicAdd = typesOf(words(row.text("atomic_add"))),
                      .packedAtomicAdd =
                          typesOf(words(row.get("packed_atomic_add", std::string_view()))),
                      .ordersMainLoop = root.get("orders_main_loop", false),
                      .startsEarly = row.get("starts_early", false),
                      .unusedMatrixUnit = row.get("unused_matrix_unit", std::string()),
                      .ireeNames = row.get("iree_names", std::string()),
                      .ireeSpelling = row.get("iree_spelling", std::string("$&")),
                      .typicalDevice = row.get<std::string>("typical_device"),
                      .aliases = aliasesOf(row),
                      .source = sourceOf(row),
                      .banksSource = banks.get<std::string>("source")};
    if (const toml::node* loads = row.find("direct_loads"))
      arch.directLoads = readDirectLoads(*loads);
    if (const toml::node* copies = row.find("tile_copies"))
      arch.tileCopies = readTileCopies(*copies);
    if (row.find("collective_reads"))
      arch.collectiveReads =
          readCollectiveReads(row.follow("collective_reads", section("collective_reads")));
    if (const toml::node* rates = row.find("instructions"))
      arch.intrinsics = readIntrinsics(*rates);
    return arch;
  }

  Device readDevice(std::string_view label, const Row& row) const {
    row.allowing({"arch", "units", "ghz", "gb_per_s", "l2_mib", "chiplets", "devices_per_card",
                  "f32_accumulate_rate", "f16_tflops", "aliases", "source"});
    row.follow("arch", section("architectures"));
    std::string name = lowerCase(label);
    std::erase(name, ' ');
    return {.name = name,
            .label = std::string(label),
            .arch = row.get<std::string>("arch"),
            .computeUnits = row.get<int>("units"),
            .clockGhz = row.get<double>("ghz"),
            .bandwidthGbPerS = row.get<double>("gb_per_s"),
            .l2Bytes = row.get<int64_t>("l2_mib") * kibibyte * kibibyte,
            .chiplets = row.get("chiplets", 1),
            .devicesPerCard = row.get("devices_per_card", 1),
            .f32AccumulateRate = row.get("f32_accumulate_rate", 1.0),
            .publishedF16Tflops = row.get("f16_tflops", 0.0),
            .aliases = aliasesOf(row),
            .source = sourceOf(row)};
  }

  Row root;
  std::map<std::string_view, std::vector<Intrinsic>> instructionSets;
};

} // namespace

VendorTable parseVendorTable(std::string_view toml) {
  try {
    const toml::table root = toml::parse(toml);
    return TableReader(root).read();
  } catch (const toml::parse_error& error) {
    failAt(error.source(), error.description());
  }
}

} // namespace gs
