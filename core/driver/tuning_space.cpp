#include "driver/tuning_space.h"

#include "plan/eligibility.h"
#include "plan/validation.h"
#include "support/error.h"

namespace gs {
namespace {

constexpr std::array tileSides{16, 32, 48, 64, 96, 128, 160, 192, 224, 256};
constexpr std::array tileDepthBytes{32, 64, 128, 256};
constexpr std::array<SubgroupGrid, 11> grids{
    {{2, 2}, {4, 1}, {1, 4}, {4, 2}, {2, 4}, {8, 1}, {1, 8}, {4, 4}, {2, 1}, {1, 2}, {1, 1}}};
constexpr std::array<OperandSet, 5> promotions{{{true, true, false},
                                                {true, true, true},
                                                {true, false, false},
                                                {false, true, false},
                                                {false, false, false}}};
constexpr std::array copies{CopyKind::Registers, CopyKind::Direct, CopyKind::Tma};
constexpr std::array swizzles{Swizzle::Xor, Swizzle::Pad};
constexpr std::array stageCounts{2, 3, 4, 5, 1};
constexpr std::array<WorkgroupGrid, 3> clusters{{{2, 1}, {1, 2}, {1, 1}}};

/// The details are varied for at least this many of the best shapes.
constexpr int leastShapes = 48;
/// What a config loses for each better one of the same tile. The model rates many variants alike,
/// and they would crowd out the tiles about which it may be wrong.
constexpr double samenessPenalty = 0.04;

/// Replaces each of `all` by one per value of a key, unless the user has set that key.
template <typename T, typename Values>
void vary(std::vector<Settings>& all, std::optional<T> Settings::* key, const Values& values) {
  if (all.empty() || all.front().*key)
    return;
  std::vector<Settings> varied;
  for (Settings settings : all)
    for (const T& value : values) {
      settings.*key = value;
      varied.push_back(settings);
    }
  all = std::move(varied);
}

/// Up to the first that covers the extent.
std::vector<int> sidesFor(int64_t extent) {
  auto covering = std::ranges::lower_bound(tileSides, extent);
  return {tileSides.begin(), covering + (covering != tileSides.end())};
}

/// Rates every shape with the planner's own details, and then all details of the best shapes.
class TuningSpace {
public:
  TuningSpace(const TargetedProblem& work, const Settings& settings, const std::stop_token& stop)
      : work(work), settings(settings), stop(stop) {}

  Shortlist best(int count) {
    Plan planned = plan(work.problem, work.target, settings);
    add({planned.config, planned.estimate});
    for (const Intrinsic* intrinsic : intrinsicsBeside(planned.config.intrinsic)) {
      search({settings}, intrinsic);
      if (intrinsic || !work.isSkinny())
        search(shapesFor(intrinsic), intrinsic);
    }
    for (const Config& shape : bestShapes(std::max(count, leastShapes)))
      search(detailsFor(shape), shape.intrinsic);

    sortByPromise();
    auto valid = std::ssize(rated);
    rated.resize(std::min<int64_t>(valid, count));
    return {std::move(rated), valid};
  }

private:
  std::vector<const Intrinsic*> intrinsicsBeside(const Intrinsic* planned) const {
    if (settings.intrinsic)
      return {planned};
    std::vector<const Intrinsic*> all = usableIntrinsics(work, settings);
    if (!planned)
      all.push_back(nullptr);
    return all;
  }

  std::vector<Settings> shapesFor(const Intrinsic* intrinsic) const {
    int bytes = bytesOf(workingType(work.problem, {.intrinsic = intrinsic}, 0));
    TileShape step =
        intrinsic ? TileShape{intrinsic->m, intrinsic->n, intrinsic->k} : TileShape{1, 1, 1};
    std::vector<TileShape> tiles;
    for (int m : sidesFor(std::max<int64_t>(work.m, step.m)))
      for (int n : sidesFor(std::max<int64_t>(work.n, step.n)))
        for (int depthBytes : tileDepthBytes)
          if (int k = depthBytes / bytes; m % step.m == 0 && n % step.n == 0 && k % step.k == 0 &&
                                          (k == step.k || k < 2 * work.k))
            tiles.push_back({m, n, k});
    std::vector all{settings};
    vary(all, &Settings::workgroup, tiles);
    vary(all, &Settings::subgroups, grids);
    return all;
  }

  std::vector<Settings> detailsFor(const Config& shape) const {
    std::vector all{settings};
    all[0].workgroup = shape.workgroup;
    all[0].subgroups = shape.subgroups;
    vary(all, &Settings::promote, promotions);
    vary(all, &Settings::copy, copies);
    vary(all, &Settings::stages, stageCounts);
    vary(all, &Settings::swizzle, swizzles);
    if (shape.intrinsic && shape.intrinsic->isForTeams())
      vary(all, &Settings::cluster, clusters);
    std::erase_if(all, [&](const Settings& one) { return isPointless(one); });
    return all;
  }

  /// Whether a variant loads one tile several times, or gains nothing over another.
  bool isPointless(const Settings& one) const {
    auto [a, b, c] = *one.promote;
    if (!settings.promote && ((!a && one.subgroups->n > 1) || (!b && one.subgroups->m > 1)))
      return true;
    // An operand that stays in registers is never more than one tile ahead.
    if (!settings.stages && one.stages > 2 && (!a || !b))
      return true;
    return !settings.swizzle && one.swizzle != Swizzle::Xor && !a && !b;
  }

  std::vector<Config> bestShapes(int count) {
    sortByPromise();
    std::vector<Config> shapes;
    for (const RatedConfig& one : rated) {
      Config shape{one.config.intrinsic, one.config.workgroup, one.config.subgroups};
      if (std::ssize(shapes) < count && !std::ranges::count(shapes, shape))
        shapes.push_back(shape);
    }
    return shapes;
  }

  void search(const std::vector<Settings>& all, const Intrinsic* intrinsic) {
    for (const Settings& one : all) {
      throwIfStopped(stop);
      searchConfigs(work, one, intrinsic, [&](const RatedConfig& found) { add(found); });
    }
  }

  void add(const RatedConfig& found) {
    const Config& config = found.config;
    auto [entry, isNew] =
        byShape.try_emplace({config.intrinsic, config.workgroup.m, config.workgroup.n,
                             config.workgroup.k, config.subgroups.m, config.subgroups.n});
    if (!isNew && std::ranges::count(entry->second, config))
      return;
    entry->second.push_back(config);
    rated.push_back(found);
  }

  /// The planner's choice stays first, and ties stay in the order in which they were found.
  void sortByPromise() {
    std::vector<std::pair<std::pair<double, double>, size_t>> order;
    order.reserve(rated.size());
    for (const RatedConfig& one : rated)
      order.push_back({{std::max(1.0, one.strain), one.estimate.microseconds}, order.size()});
    std::sort(order.begin() + 1, order.end());
    std::map<std::pair<int, int>, int> better;
    for (auto& [rank, index] : order) {
      const TileShape& tile = rated[index].config.workgroup;
      rank.second *= 1 + samenessPenalty * better[std::minmax(tile.m, tile.n)]++;
    }
    std::sort(order.begin() + 1, order.end());
    std::vector<RatedConfig> sorted;
    sorted.reserve(order.size());
    for (const auto& [rank, index] : order)
      sorted.push_back(rated[index]);
    rated = std::move(sorted);
  }

  const TargetedProblem& work;
  const Settings& settings;
  const std::stop_token& stop;
  std::vector<RatedConfig> rated;
  std::map<std::tuple<const Intrinsic*, int, int, int, int, int>, std::vector<Config>> byShape;
};

} // namespace

Shortlist shortlist(const TargetedProblem& work, const Settings& settings, int count,
                    const std::stop_token& stop) {
  return TuningSpace(work, settings, stop).best(count);
}

bool obeys(const TargetedProblem& work, const Config& config, const Settings& settings) {
  Settings overruled = Settings::pinning(config);
  overruled.tf32 = overruled.dataTiling = false;
  for (const std::string& assignment : settings.assignments())
    overruled.set(assignment);
  return overruled.asConfig(work.arch) == config &&
         (!config.intrinsic ||
          eligibilityOf(work.problem, *config.intrinsic, settings).isUsable()) &&
         validate(work, config);
}

std::string configText(const Config& config) {
  return fmt::to_string(fmt::join(Settings::pinning(config).assignments(), " "));
}

} // namespace gs
