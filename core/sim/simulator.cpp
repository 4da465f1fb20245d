#include "sim/simulator.h"

#include "sim/engine/cluster.h"
#include "sim/ir/module.h"
#include "support/error.h"
#include "support/parallel.h"

#include <fmt/ranges.h>

namespace gs::sim {
namespace {

void checkLaunch(const Program& program, const Architecture& arch, const Launch& launch) {
  constexpr int64_t maxGridSize = INT32_MAX, maxWorkgroups = int64_t{1} << 48;
  double workgroups = 1, threads = 1;
  for (int d = 0; d < 3; ++d) {
    if (launch.grid[d] < 1 || launch.block[d] < 1)
      badInput("the sizes of the grid and the block must be positive");
    workgroups *= launch.grid[d];
    threads *= launch.block[d];
    if (launch.grid[d] > maxGridSize || workgroups > maxWorkgroups)
      badInput("a grid of {} is too large", fmt::join(launch.grid, " x "));
  }
  if (threads > arch.maxWorkgroupThreads)
    badInput("a block of {} threads is more than the {} of {}", threads, arch.maxWorkgroupThreads,
             arch.name);
  if (program.requiredThreads && threads != program.requiredThreads)
    badInput("{} is compiled for blocks of {} threads, not {}", program.name,
             program.requiredThreads, threads);
  if (program.maxThreads && threads > program.maxThreads)
    badInput("{} is compiled for blocks of at most {} threads, not {}", program.name,
             program.maxThreads, threads);
  if (launch.grid[0] % program.clusterSize != 0)
    badInput("{} is compiled for clusters of {} workgroups, which do not divide a grid of {}",
             program.name, program.clusterSize, launch.grid[0]);
  if (launch.dynamicSharedBytes < 0 ||
      launch.dynamicSharedBytes > arch.sharedBytes - program.staticSharedBytes)
    badInput("{} static and {} dynamic bytes of shared memory do not fit the {} of {}",
             program.staticSharedBytes, launch.dynamicSharedBytes, arch.sharedBytes, arch.name);
  for (const Dim3& id : launch.workgroups ? std::span(*launch.workgroups) : std::span<const Dim3>())
    for (int d = 0; d < 3; ++d)
      if (id[d] < 0 || id[d] >= launch.grid[d])
        badInput("workgroup ({}) lies outside the grid", fmt::join(id, ", "));
}

/// The first workgroups of the clusters that hold those which the launch lists.
std::vector<Dim3> listedClusters(const Program& program, const Launch& launch) {
  std::vector<Dim3> firsts;
  std::set<Dim3> seen;
  for (Dim3 id : launch.workgroups.value_or(std::vector<Dim3>())) {
    id[0] -= id[0] % program.clusterSize;
    if (seen.insert(id).second)
      firsts.push_back(id);
  }
  return firsts;
}

/// Hands clusters to the host's threads and gathers what they find.
class Dispatch {
public:
  Dispatch(const Program& program, const Architecture& arch, const Launch& launch)
      : program(program), arch(arch), launch(launch), arguments(program, launch),
        listed(listedClusters(program, launch)),
        total(launch.workgroups
                  ? std::ssize(listed)
                  : launch.grid[0] * launch.grid[1] * launch.grid[2] / program.clusterSize) {}

  Result run() {
    int64_t threads = launch.threads > 0 ? launch.threads : std::thread::hardware_concurrency();
    parallelFor(std::min(std::max<int64_t>(threads, 1), total), [&](int64_t) {
      try {
        work();
      } catch (...) {
        next = total;
        throw;
      }
    });
    for (auto& [key, first] : findings)
      result.findings.push_back(std::move(first.finding));
    return std::move(result);
  }

private:
  struct FirstFinding {
    int64_t workgroup = 0;
    Finding finding;
  };

  Dim3 placeOf(int64_t index) const {
    if (launch.workgroups)
      return listed[index];
    index *= program.clusterSize;
    const Dim3& grid = launch.grid;
    return {index % grid[0], index / grid[0] % grid[1], index / grid[0] / grid[1]};
  }

  void work() {
    Cluster cluster(program, arch, launch, arguments);
    for (int64_t index = next++; index < total; index = next++) {
      cluster.run(placeOf(index));
      if (cluster.hung)
        next = total;
      std::scoped_lock lock(mutex);
      for (const Workgroup& workgroup : cluster.workgroups)
        merge(workgroup.findings, index);
      result.workgroups += program.clusterSize;
      if (launch.progress)
        launch.progress(result.workgroups, total * program.clusterSize);
    }
    std::scoped_lock lock(mutex);
    for (const Workgroup& workgroup : cluster.workgroups)
      addUp(workgroup);
  }

  void addUp(const Workgroup& workgroup) {
    if (workgroup.reliesOnBareBarriers)
      result.notes = {
          fmt::format("{} never waits for its stores to shared memory before a barrier, and on {} "
                      "LLVM 22 adds no such wait; put a release fence there",
                      program.name, arch.name)};
    for (size_t op = 0; op < program.ops.size(); ++op)
      if (const Counters& counters = workgroup.counters[op]; counters != Counters{}) {
        result.lines[program.ops[op].line] += counters;
        result.total += counters;
      }
  }

  void merge(const Findings& more, int64_t workgroup) {
    for (const auto& [key, finding] : more) {
      auto [entry, isNew] = findings.try_emplace(key, FirstFinding{workgroup, finding});
      FirstFinding& first = entry->second;
      if (isNew)
        continue;
      first.finding.occurrences += finding.occurrences;
      if (workgroup < first.workgroup) {
        first.workgroup = workgroup;
        first.finding.message = finding.message;
      }
    }
  }

  const Program& program;
  const Architecture& arch;
  const Launch& launch;
  const Arguments arguments;
  const std::vector<Dim3> listed;
  const int64_t total;
  std::atomic<int64_t> next = 0;
  std::mutex mutex;
  std::map<Findings::key_type, FirstFinding> findings;
  Result result;
};

} // namespace

std::string_view nameOf(FindingKind kind) {
  static constexpr std::string_view names[] = {"race",         "out_of_bounds", "uninitialized",
                                               "missing_wait", "misaligned",    "deadlock"};
  return names[static_cast<int>(kind)];
}

Counters& Counters::operator+=(const Counters& other) {
  sharedAccesses += other.sharedAccesses;
  readConflictCycles += other.readConflictCycles;
  writeConflictCycles += other.writeConflictCycles;
  globalAccesses += other.globalAccesses;
  globalSectors += other.globalSectors;
  globalBytes += other.globalBytes;
  matrixInstructions += other.matrixInstructions;
  barriers += other.barriers;
  return *this;
}

struct Simulator::Module {
  const Architecture& arch;
  DecodedModule decoded;
};

Simulator::Simulator(std::string_view llvmIr, const Architecture& arch)
    : module(new Module{arch, decodeModule(llvmIr, arch)}) {}
Simulator::Simulator(Simulator&&) noexcept = default;
Simulator& Simulator::operator=(Simulator&&) noexcept = default;
Simulator::~Simulator() = default;

std::vector<std::string> Simulator::kernelNames() const {
  std::vector<std::string> names;
  for (const Program& program : module->decoded.kernels)
    names.push_back(program.name);
  return names;
}

std::string Simulator::sourceOf(int line) const {
  auto entry = module->decoded.sources.find(line);
  return entry == module->decoded.sources.end() ? "" : entry->second;
}

Result Simulator::launch(const Launch& launch) const {
  const std::vector<Program>& kernels = module->decoded.kernels;
  auto program = launch.kernel.empty() && kernels.size() == 1
                     ? kernels.begin()
                     : std::ranges::find(kernels, launch.kernel, &Program::name);
  if (program == kernels.end())
    badInput("{}; the module has {}",
             launch.kernel.empty() ? "name the kernel to run"
                                   : "there is no kernel " + launch.kernel,
             fmt::join(kernelNames(), ", "));
  checkLaunch(*program, module->arch, launch);
  Result result = Dispatch(*program, module->arch, launch).run();
  for (Finding& finding : result.findings)
    finding.source = sourceOf(finding.line);
  return result;
}

} // namespace gs::sim
