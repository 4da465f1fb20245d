#include "sim/isa/ptx.h"

#include "sim/ops/arithmetic.h"
#include "sim/ops/lanes.h"
#include "sim/ops/matrix.h"
#include "sim/ops/memory.h"
#include "sim/ops/sync.h"
#include "support/error.h"
#include "support/text.h"

namespace gs::sim::ptx {
namespace {

bool inSpace(const Instruction& instruction, std::string_view space) {
  return std::ranges::any_of(split(instruction.opcode, ".:"),
                             [&](std::string_view word) { return word == space; });
}

Pointer addressOf(const Instruction& instruction, size_t index) {
  if (inSpace(instruction, "shared"))
    return {Pointer::Space::Shared, instruction.value(index, i32)};
  return {inSpace(instruction, "global") ? Pointer::Space::Global : Pointer::Space::Generic,
          instruction.value(index, i64)};
}

/// The registers of a vector operand, each as the instruction's type.
Value dataOf(const Instruction& instruction, size_t index) {
  Type type = typeOf(instruction.typeName());
  Value data{type.times(type.count * instruction[index].size()), {}};
  for (const Value& part : instruction[index])
    data.append(part.as(type));
  return data;
}

std::optional<Results> accessMemory(Builder& b, const Instruction& instruction) {
  std::string_view name = instruction.name();
  if (!isAnyOf(name, {"ld", "st", "atom", "red"}) || inSpace(instruction, "param") ||
      inSpace(instruction, "local") || inSpace(instruction, "const") ||
      instruction.has("shared::cluster"))
    return std::nullopt;
  bool returns = name == "ld" || name == "atom";
  Pointer pointer = addressOf(instruction, returns);
  Value data = dataOf(instruction, name == "ld" ? 0 : returns + 1);
  if (name == "st") {
    store(b, pointer, data, data.type.bytes());
    return Results{};
  }
  bool isSigned = instruction.typeName()[0] == 's';
  if (name == "ld") {
    Results parts =
        splitEvenly(load(b, pointer, data.type, data.type.bytes()), instruction[0].size());
    for (size_t i = 0; isSigned && i < parts.size(); ++i)
      parts[i] = resize(b, parts[i].as(data.type.element()),
                        integerType(8 * instruction[0][i].bytes.size()), true);
    return parts;
  }
  if (instruction.has("cas"))
    return Results{atomic(b, "cmpxchg", pointer, dataOf(instruction, 3), data)};
  for (std::string operation : {"add", "min", "max", "and", "or", "xor", "exch"}) {
    if (!instruction.has(operation))
      continue;
    if (operation == "exch")
      operation = "xchg";
    else if (data.type.isFloat())
      operation.insert(0, "f");
    else if (operation[0] == 'm' && !isSigned)
      operation.insert(0, "u");
    Value old = atomic(b, operation, pointer, data);
    return returns ? splitEvenly(old, instruction[0].size()) : Results{};
  }
  return std::nullopt;
}

bool copyAsynchronously(Builder& b, const Instruction& instruction) {
  if (instruction.is("cp.async.commit_group")) {
    commitGroup(b, Track::Copies);
  } else if (instruction.is("cp.async.wait_group")) {
    waitForGroups(b, Track::Copies, instruction.immediate(0));
  } else if (instruction.is("cp.async.wait_all")) {
    commitGroup(b, Track::Copies);
    waitForGroups(b, Track::Copies, 0);
  } else if (instruction.is("cp.async.ca") || instruction.is("cp.async.cg")) {
    int bytes = instruction.immediate(2);
    if (bytes != 16 && (instruction.has("cg") || (bytes != 4 && bytes != 8)))
      badInput("{} cannot copy {} bytes", instruction.opcode, bytes);
    Pointer from{Pointer::Space::Global, instruction.value(1, i64)};
    if (instruction.operands.size() > 3 + instruction.has("L2::cache_hint")) {
      const Value& size = instruction[3][0]; // or a predicate that says to ignore the source
      from.validBytes =
          size.type == i1 ? select(b, size, constant(i32, 0), constant(i32, bytes)) : size.as(i32);
    }
    copyToShared(b, instruction.value(0, i32), from, {bytes, bytes, bytes, 1, Track::Copies});
  } else {
    return false;
  }
  requireCapability(b, 80, "cp.async");
  return true;
}

/// ldmatrix and stmatrix.
std::optional<Results> moveMatrices(Builder& b, const Instruction& instruction) {
  std::string callee = "llvm.nvvm.ldmatrix.sync.aligned";
  for (std::string_view word : {"m8n8", "x1", "x2", "x4", "trans", "b16"})
    if (instruction.has(word))
      callee += fmt::format(".{}", word);
  auto read = std::ranges::find(b.arch.collectiveReads, callee, &CollectiveRead::callee);
  if (read == b.arch.collectiveReads.end())
    return std::nullopt;
  if (instruction.name() == "ldmatrix")
    return splitEvenly(readCollectively(b, *read, instruction.value(1, i32)),
                       instruction[0].size());
  requireCapability(b, 90, "stmatrix");
  writeCollectively(b, *read, instruction.value(0, i32), concatenate(instruction[1]));
  return Results{};
}

Results multiply(Builder& b, const Instruction& instruction) {
  if (instruction.typeName(0) == instruction.typeName(3) && instruction.has("sync") &&
      instruction.opcode.find(".row.col") != std::string::npos)
    for (const Intrinsic* row : b.arch.intrinsicsFor(elementTypeOf(instruction.typeName(2)),
                                                     elementTypeOf(instruction.typeName(1)),
                                                     elementTypeOf(instruction.typeName(0))))
      if (instruction.has(fmt::format("m{}n{}k{}", row->m, row->n, row->k))) {
        // A literal stands for a whole register, of whatever width.
        Type reg = row->c == ElementType::F64 ? i64 : i32;
        auto fragment = [&](size_t index) {
          return vectorOf(reg.times(instruction[index].size()),
                          [&](int i) { return instruction[index][i]; });
        };
        return splitEvenly(multiplyFragments(b, *row, fragment(1), fragment(2), fragment(3),
                                             instruction.has("satfinite")),
                           instruction[0].size());
      }
  badInput("the simulator does not know {} on {}", instruction.opcode, b.arch.name);
}

Results shuffle(Builder& b, const Instruction& instruction) {
  enum class Mode { Up, Down, Butterfly, Index };
  Mode mode = instruction.has("up")     ? Mode::Up
              : instruction.has("down") ? Mode::Down
              : instruction.has("bfly") ? Mode::Butterfly
                                        : Mode::Index;
  // The source lane, and in the second byte whether it is in range.
  auto source = [mode](int32_t lane, int32_t operand, int32_t control) -> int32_t {
    int segment = control >> 8 & 31, first = lane & segment;
    int bound = first | (control & 31 & ~segment), amount = operand & 31;
    int from = mode == Mode::Up          ? lane - amount
               : mode == Mode::Down      ? lane + amount
               : mode == Mode::Butterfly ? lane ^ amount
                                         : first | (amount & ~segment);
    return (mode == Mode::Up ? from >= bound : from <= bound) ? from | 0x100 : lane;
  };
  Value from = b.map(i32, source, b.laneId(), instruction.value(2, i32), instruction.value(3, i32));
  return {readLane(b, instruction.value(1, i32), from), from.slice(1, i1)};
}

std::optional<Results> acrossLanes(Builder& b, const Instruction& instruction) {
  if (instruction.is("shfl.sync"))
    return shuffle(b, instruction);
  if (instruction.is("activemask"))
    return Results{ballot(b, constant(i1, 1)).as(i32)};
  if (instruction.is("elect.sync")) {
    requireCapability(b, 90, "elect.sync");
    Value leader = firstActiveLane(b);
    return Results{leader, compare(b, "eq", leader, b.laneId())};
  }
  if (!instruction.is("vote.sync"))
    return std::nullopt;
  auto members = [&](const Value& condition) {
    return arithmetic(b, "and", {ballot(b, condition).as(i32), instruction.value(2, i32)});
  };
  Value votes = members(instruction.value(1, i1));
  if (instruction.has("ballot"))
    return Results{votes};
  Value any = compare(b, "ne", votes, constant(i32, 0));
  Value all = compare(b, "eq", votes, members(constant(i1, 1)));
  return Results{instruction.has("any")   ? any
                 : instruction.has("all") ? all
                                          : compare(b, "eq", any, all)};
}

std::optional<Results> phaseBarrier(Builder& b, const Instruction& instruction) {
  requireCapability(b, 80, "mbarrier");
  Value zero = constant(i32, 0), one = constant(i32, 1);
  auto word = [&](size_t index) { return instruction.value(index, i32); };
  if (instruction.is("mbarrier.arrive")) {
    Value amount = instruction.operands.size() > 2 ? word(2) : one;
    bool expects = instruction.has("expect_tx");
    return Results{
        arriveAtPhaseBarrier(b, word(1), expects ? one : amount, expects ? amount : zero)};
  }
  // The state that an arrival returns is its phase's number, so it serves as a parity.
  if (instruction.is("mbarrier.try_wait") || instruction.is("mbarrier.test_wait"))
    return Results{testPhase(b, word(1), word(2), instruction.has("try_wait"))};
  if (instruction.is("mbarrier.init"))
    initPhaseBarrier(b, word(0), word(1));
  else if (instruction.is("mbarrier.expect_tx"))
    arriveAtPhaseBarrier(b, word(0), zero, word(1));
  else if (!instruction.is("mbarrier.inval"))
    return std::nullopt;
  return Results{};
}

bool synchronise(Builder& b, const Instruction& instruction) {
  std::string_view name = instruction.name();
  if ((name == "bar" || name == "barrier") && !instruction.has("warp")) {
    if (instruction.has("red"))
      return false;
    bool waits = !instruction.has("arrive");
    if (instruction.has("cluster")) {
      requireCapability(b, 90, "barrier.cluster");
      waits ? waitAtBarrier(b) : arriveAtClusterBarrier(b);
      return true;
    }
    arriveAtBarrier(b, instruction.value(0, i32),
                    instruction.operands.size() > 1 ? instruction.value(1, i32) : constant(i32, 0),
                    waits);
    if (waits)
      waitAtBarrier(b);
    return true;
  }
  if (instruction.is("fence.proxy.async") && !instruction.has("global"))
    proxyFence(b);
  return isAnyOf(
      name, {"bar", "fence", "membar", "prefetch", "setmaxnreg", "nanosleep", "griddepcontrol"});
}

} // namespace

std::string_view Instruction::name() const {
  return std::string_view(opcode).substr(0, opcode.find('.'));
}

bool Instruction::is(std::string_view words) const {
  return opcode.starts_with(words) &&
         (opcode.size() == words.size() || opcode[words.size()] == '.');
}

bool Instruction::has(std::string_view modifier) const {
  return (opcode + '.').find(fmt::format(".{}.", modifier)) != std::string::npos;
}

std::string_view Instruction::typeName(size_t fromEnd) const {
  std::vector<std::string_view> words = split(opcode, ".");
  std::erase_if(words, [](std::string_view word) { return typeOf(word).bits == 0; });
  if (fromEnd >= words.size())
    badInput("the simulator does not know the types of {}", opcode);
  return words[words.size() - 1 - fromEnd];
}

const Operand& Instruction::operator[](size_t index) const {
  if (index >= operands.size() || operands[index].empty())
    badInput("{} has too few operands", opcode);
  return operands[index];
}

Value Instruction::value(size_t index, Type type) const {
  return (*this)[index][0].as(type);
}

uint64_t Instruction::immediate(size_t index) const {
  std::optional<uint64_t> known = (*this)[index][0].known();
  if (!known)
    badInput("operand {} of {} must be a constant", index, opcode);
  return *known;
}

Type typeOf(std::string_view name) {
  static const std::map<std::string_view, Type> types = {
      {"pred", i1}, {"f16", f16}, {"bf16", bf16}, {"tf32", f32},
      {"f32", f32}, {"f64", f64}, {"e4m3", i8},   {"e5m2", i8}};
  if (name.size() > 2 && name.ends_with("x2"))
    return typeOf(name.substr(0, name.size() - 2)).times(2);
  if (auto entry = types.find(name); entry != types.end())
    return entry->second;
  if (name.size() > 1 && isAnyOf(name.substr(0, 1), {"b", "u", "s"}) &&
      isAnyOf(name.substr(1), {"8", "16", "32", "64", "128"}))
    return integerType(*parseInteger(name.substr(1)));
  return {};
}

ElementType elementTypeOf(std::string_view name) {
  static const std::map<std::string_view, ElementType> spellings = {{"s8", ElementType::I8},
                                                                    {"s32", ElementType::I32},
                                                                    {"e4m3", ElementType::F8E4M3FN},
                                                                    {"e5m2", ElementType::F8E5M2}};
  auto entry = spellings.find(name);
  return entry == spellings.end() ? parseElementType(name) : entry->second;
}

Results splitEvenly(const Value& value, size_t parts) {
  Results results;
  size_t bytes = value.bytes.size() / parts;
  for (size_t i = 0; i < parts; ++i)
    results.push_back(value.slice(i * bytes, i8.times(bytes)));
  return results;
}

void requireCapability(const Builder& b, int capability, std::string_view what) {
  if (std::stoi(b.arch.name.substr(std::string_view("sm_").size())) < capability)
    chipLacks(b, what);
}

std::optional<Value> specialRegister(Builder& b, std::string_view name) {
  static constexpr std::pair<std::string_view, Preset::Kind> triples[] = {
      {"tid.", Preset::Kind::ThreadId},
      {"ctaid.", Preset::Kind::WorkgroupId},
      {"ntid.", Preset::Kind::BlockSize},
      {"nctaid.", Preset::Kind::GridSize}};
  for (auto [prefix, kind] : triples)
    if (auto dimension = dimensionAfter(name, prefix))
      return b.preset(kind, *dimension);
  if (name == "cluster_ctarank" || name == "cluster.ctarank")
    return arithmetic(b, "urem", b.preset(Preset::Kind::WorkgroupId), b.program.clusterSize);
  if (name == "laneid")
    return b.laneId();
  if (name == "warpid")
    return arithmetic(b, "udiv", b.preset(Preset::Kind::FlatId), b.program.lanes);
  if (name == "warpsize")
    return constant(i32, b.program.lanes);
  return std::nullopt;
}

std::optional<Results> execute(Builder& b, const Instruction& instruction) {
  std::string_view name = instruction.name();
  if (name == "mma")
    return multiply(b, instruction);
  if (name == "wgmma")
    return warpgroupMatrix(b, instruction);
  if (name == "ldmatrix" || name == "stmatrix")
    return moveMatrices(b, instruction);
  if (name == "mbarrier")
    return phaseBarrier(b, instruction);
  if (instruction.is("mapa.shared::cluster"))
    return Results{addressIn(b, instruction.value(1, i32), instruction.value(2, i32))};
  if (instruction.is("cp.async.bulk"))
    return bulkCopy(b, instruction);
  if (copyAsynchronously(b, instruction) || synchronise(b, instruction))
    return Results{};
  for (auto part : {accessMemory, acrossLanes, compute})
    if (std::optional<Results> results = part(b, instruction))
      return results;
  return std::nullopt;
}

} // namespace gs::sim::ptx
