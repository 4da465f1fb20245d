#pragma once

#include "target/target.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace gs {

enum class CopyKind { Registers, Direct, Tma };
enum class Swizzle { Xor, Pad, None };

struct TileShape {
  int m = 0, n = 0, k = 0;
  bool operator==(const TileShape&) const = default;
};

struct SubgroupGrid {
  int m = 1, n = 1;
  int count() const { return m * n; }
  bool operator==(const SubgroupGrid&) const = default;
};
using WorkgroupGrid = SubgroupGrid;

/// Indexed by operand: 0 is A, 1 is B, 2 is the result.
using OperandSet = std::array<bool, 3>;

/// Every decision that shapes a kernel. The planner makes them; the passes obey.
struct Config {
  const Intrinsic* intrinsic = nullptr; ///< null for plain FMAs
  TileShape workgroup;
  SubgroupGrid subgroups;
  int subgroupSize = 0;
  OperandSet promote{};
  CopyKind copy = CopyKind::Registers;
  Swizzle swizzle = Swizzle::Xor;
  int stages = 1; ///< K tiles in flight; with copy=registers the newest is in registers
  int splitK = 1;
  bool dataTiling = false;
  bool tf32 = false;
  WorkgroupGrid cluster; ///< neighbours that each fetch a part of their common operand for all

  int threads() const { return subgroups.count() * subgroupSize; }
  bool operator==(const Config&) const = default;
};

/// What the user has set; the planner chooses the rest.
struct Settings {
  std::optional<std::string> intrinsic; ///< a name, or "none"
  std::optional<TileShape> workgroup;
  std::optional<SubgroupGrid> subgroups;
  std::optional<int> subgroupSize;
  std::optional<OperandSet> promote;
  std::optional<CopyKind> copy;
  std::optional<Swizzle> swizzle;
  std::optional<int> stages;
  std::optional<int> splitK;
  std::optional<bool> dataTiling;
  std::optional<bool> tf32;
  std::optional<WorkgroupGrid> cluster;

  /// Takes `KEY=VALUE`; `auto` leaves the key to the planner again. Throws, saying what the key
  /// accepts.
  void set(std::string_view assignment);
  /// The keys that are set, as `KEY=VALUE`, in the order of configKeys().
  std::vector<std::string> assignments() const;
  /// These, but for the keys that `others` sets.
  Settings overriddenBy(const Settings& others) const;
  static Settings parse(std::span<const std::string> assignments);
  /// Every key set to the config's value.
  static Settings pinning(const Config& config);
  /// The inverse of pinning(). Throws unless every key is set.
  Config asConfig(const Architecture& arch) const;

  bool operator==(const Settings&) const = default;
};

struct ConfigKey {
  std::string_view name;
  std::string_view meaning;
  std::vector<std::string_view> values; ///< all of them, or examples where `open`
  bool open = false;
};
std::span<const ConfigKey> configKeys();

/// Each key with its value as `--set` takes it, in the order of configKeys().
std::vector<std::pair<std::string, std::string>> describe(const Config& config);

} // namespace gs
