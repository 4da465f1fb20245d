#include "sim/engine/subgroup.h"

#include "sim/engine/cluster.h"
#include "support/error.h"

namespace gs::sim {
namespace {

constexpr int64_t iterationsPerTurn = 256;
constexpr int64_t maxStrayIterations = 4096;

} // namespace

std::string describeLanes(Mask lanes) {
  constexpr int maxRuns = 6;
  std::string text = std::has_single_bit(lanes) ? "lane" : "lanes";
  for (int runs = 0; lanes; ++runs) {
    if (runs == maxRuns)
      return text + fmt::format(" and {} more", std::popcount(lanes));
    int first = std::countr_zero(lanes), count = std::countr_one(lanes >> first);
    text += fmt::format("{} {}", runs ? "," : "", first);
    if (count > 1)
      text += fmt::format("-{}", first + count - 1);
    lanes &= ~firstLanes(first + count);
  }
  return text;
}

Subgroup::Subgroup(Workgroup& workgroup, int number, int place)
    : workgroup(workgroup), number(number), place(place), lanes(workgroup.program.lanes),
      launched(firstLanes(std::min(lanes, workgroup.threads - number * lanes))),
      program(workgroup.program), registers(size_t{program.rowCount} * lanes) {
  for (const Preset& preset : program.presets)
    fill(preset);
}

void Subgroup::fill(const Preset& preset) {
  const Dim3& block = workgroup.launch.block;
  auto valueOf = [&](int64_t thread) -> uint32_t {
    switch (preset.kind) {
    case Preset::Kind::Constant:
      return preset.value;
    case Preset::Kind::ArgumentWord:
      return workgroup.arguments.words[preset.value];
    case Preset::Kind::ThreadId:
      return Dim3{thread % block[0], thread / block[0] % block[1],
                  thread / block[0] / block[1]}[preset.value];
    case Preset::Kind::WorkgroupId:
      return workgroup.id[preset.value];
    case Preset::Kind::BlockSize:
      return block[preset.value];
    case Preset::Kind::GridSize:
      return workgroup.launch.grid[preset.value];
    case Preset::Kind::FlatId:
      break;
    }
    return thread;
  };
  for (int lane = 0; lane < lanes; ++lane)
    row(preset.row)[lane] = valueOf(number * lanes + lane);
}

void Subgroup::restart() {
  for (const Preset& preset : program.presets)
    if (preset.kind == Preset::Kind::WorkgroupId)
      fill(preset);
  active = launched;
  state = State::Running;
  next = 0;
  parked.clear();
  clock.clear();
  clock.advance(agent(Track::Program), 1);
  barrierClock.clear();
  teamClock.clear();
  barrierOpen = true;
  matrixFenced = hasNewStores = strayed = false;
  closedGroups = {};
  iterations = strayIterations = 0;
  if (program.hasAsyncRegisters)
    deliveredBy.assign(program.rowCount, 0);
}

bool Subgroup::run() {
  const bool watch = program.hasAsyncRegisters;
  int64_t steps = 0;
  for (state = State::Running; state == State::Running; ++steps) {
    op = &program.ops[next++];
    rows = program.rows.data() + op->firstRow;
    if (op->predicate == noRow && parked.empty() && !watch)
      op->run(*this, op->state);
    else
      runWithCare();
  }
  return steps > 1 || state != State::Stalled;
}

void Subgroup::runWithCare() {
  if (program.hasAsyncRegisters)
    followAsyncRegisters();
  // Ops write every lane, so what the parked lanes hold is put back afterwards.
  Mask kept = 0;
  for (const Path& path : parked)
    kept |= path.lanes;
  if (kept) {
    saved.resize(size_t{op->outputs} * lanes);
    for (uint32_t i = 0; i < op->outputs; ++i)
      std::copy_n(out(i), lanes, &saved[size_t{i} * lanes]);
  }
  if (op->predicate == noRow) {
    op->run(*this, op->state);
  } else {
    Mask all = std::exchange(active, lanesWhere(row(op->predicate)));
    if (active)
      op->run(*this, op->state);
    active = all;
  }
  for (uint32_t i = 0; kept && i < op->outputs; ++i)
    forEachLane(kept, [&, to = out(i), from = &saved[size_t{i} * lanes]](int lane) {
      to[lane] = from[lane];
    });
}

void Subgroup::followAsyncRegisters() {
  const Row* inputs = rows + op->outputs;
  if (op->use == Op::Use::Moves) {
    for (uint32_t i = 0; i < op->outputs; ++i)
      deliveredBy[rows[i]] = deliveredBy[inputs[i]];
    return;
  }
  uint32_t group = 0;
  // An accumulating op takes its first inputs in order with the instructions that deliver them.
  for (uint32_t i = op->use == Op::Use::Accumulates ? op->outputs : 0; i < op->inputs; ++i)
    group = std::max(group, deliveredBy[inputs[i]]);
  if (op->use != Op::Use::Repacks) {
    if (group > clock[agent(Track::Matrix)])
      report(FindingKind::MissingWait, active, [] {
        return "use of the result of an asynchronous matrix instruction before its wait";
      });
    group = op->use == Op::Use::Accumulates ? groups(Track::Matrix) + 1 : 0;
  }
  for (uint32_t i = 0; i < op->outputs; ++i)
    deliveredBy[rows[i]] = group;
}

Mask Subgroup::lanesWhere(const uint32_t* values) const {
  uint32_t any = 0, all = 1;
  for (int lane = 0; lane < lanes; ++lane) {
    any |= values[lane];
    all &= values[lane];
  }
  if (all || !any)
    return all ? active : 0;
  Mask set = 0;
  for (int lane = 0; lane < lanes; ++lane)
    set |= Mask{values[lane] != 0} << lane;
  return set & active;
}

Counters& Subgroup::counters() {
  return workgroup.counters[op - program.ops.data()];
}

void Subgroup::report(FindingKind kind, Mask faulty, const std::function<std::string()>& describe) {
  Finding& finding = workgroup.findings[{op->line, kind}];
  if (!finding.message.empty()) {
    ++finding.occurrences;
    return;
  }
  const Dim3& id = workgroup.id;
  finding = {kind,
             fmt::format("line {}, workgroup ({}, {}, {}), subgroup {}, {}: {}", op->line, id[0],
                         id[1], id[2], number, describeLanes(faulty), describe()),
             op->line};
}

void Subgroup::requireAllLanes(std::string_view what) {
  if (active != launched)
    report(FindingKind::Deadlock, active, [&] {
      return fmt::format("{} is reached without {}", what, describeLanes(launched & ~active));
    });
}

void Subgroup::stall(const char* what) {
  awaited = what;
  state = State::Stalled;
  --next;
}

void Subgroup::park(uint32_t label, Mask parkedLanes) {
  uint32_t target = program.labels[label];
  auto at = std::ranges::find_if(parked, [&](const Path& path) { return path.next <= target; });
  if (at != parked.end() && at->next == target)
    at->lanes |= parkedLanes;
  else
    parked.insert(at, {target, parkedLanes});
}

void Subgroup::resumeEarliest() {
  next = parked.back().next;
  active = parked.back().lanes;
  parked.pop_back();
}

void Subgroup::branch(Mask taken, uint32_t takenLabel, uint32_t otherLabel) {
  if (taken)
    park(takenLabel, taken);
  if (taken != active)
    park(otherLabel, active & ~taken);
  resumeEarliest();
}

void Subgroup::repeat(uint32_t label) {
  next = program.labels[label];
  strayIterations += std::exchange(strayed, false);
  if (++iterations % iterationsPerTurn == 0)
    state = State::Paused;
  if (iterations <= workgroup.launch.maxLoopIterations && strayIterations < maxStrayIterations)
    return;
  std::string text = fmt::format("the loop has not ended after {} iterations", iterations);
  if (strayIterations)
    text += fmt::format(", {} of them outside its buffers", strayIterations);
  hang(active, text);
}

void Subgroup::hang(Mask stuck, const std::string& why) {
  report(FindingKind::Deadlock, stuck, [&] { return why; });
  workgroup.cluster.hung = true;
  state = State::Paused;
}

void Subgroup::endLanes() {
  if (parked.empty())
    state = State::Ended;
  else
    resumeEarliest();
}

void Subgroup::await(Track track, uint32_t pending) {
  if (groups(track) > pending)
    clock.advance(agent(track), groups(track) - pending);
}

void Subgroup::publishStores() {
  if (!std::exchange(hasNewStores, false))
    return;
  clock.advance(agent(Track::Published), clock[agent(Track::Program)]);
  release(clock);
}

void Subgroup::release(Clock& into) {
  into.join(clock);
  clock.advance(agent(Track::Program), clock[agent(Track::Program)] + 1);
}

} // namespace gs::sim
