#include "plan/teams.h"

#include "plan/padding_copy.h"

#include <fmt/format.h>

#include <bit>

namespace gs {
namespace {

/// A fixed swizzle permutes the chunks of a line, which is at most one row of the banks.
constexpr int chunkBytes = 16, bankRowBytes = 128;

template <typename... Args>
bool refuse(std::string* why, fmt::format_string<Args...> format, Args&&... args) {
  if (why)
    *why = fmt::format(format, std::forward<Args>(args)...);
  return false;
}

int teamSize(const Config& config) {
  return config.intrinsic ? config.intrinsic->cLayout.subgroupCount() : 1;
}

/// In elements; absent unless the axis's loops together step evenly through memory.
std::optional<Size> evenStride(const View& view, View::Axis axis) {
  std::optional<Size> innermost;
  Size inside;
  for (int i = static_cast<int>(view.axes[axis].size()); i-- > 0;) {
    if (view.axes[axis][i] == Size(1) && (axis == View::Batch || view.axes[axis].size() > 1))
      continue;
    int loop = view.firstLoop(axis) + i;
    auto moves = [&](const IndexedDimension& it) { return it.coefficients[loop] != 0; };
    Size stride;
    if (std::optional<int64_t> known = view.stride(loop))
      stride = *known;
    else if (auto only = std::ranges::find_if(view.dimensions, moves);
             std::ranges::count_if(view.dimensions, moves) == 1)
      stride = only->stride * only->coefficients[loop];
    else
      return std::nullopt;
    if (innermost && stride != *innermost * inside)
      return std::nullopt;
    innermost = innermost.value_or(stride);
    inside = inside * view.axes[axis][i];
  }
  return innermost.value_or(0);
}

bool findAddressing(const TileCopies& engine, const View& view, TileAddressing& found,
                    std::string* why) {
  constexpr int64_t strideLimit = int64_t{1} << 40;
  if (view.isGuarded())
    return refuse(why, "it is padded");
  int bytes = bytesOf(view.type);
  found.offsetBytes = view.offset * bytes;
  for (const IndexedDimension& dimension : view.dimensions) {
    if (dimension.constant != 0 && !dimension.stride.isStatic())
      return refuse(why, "its start depends on a dynamic size");
    found.offsetBytes += dimension.constant * dimension.stride.factor * bytes;
  }
  if (found.offsetBytes % engine.alignment != 0)
    return refuse(why, "it does not start at a multiple of {} bytes", engine.alignment);

  bool alongCols = contiguousRun(view).alongCols;
  for (View::Axis axis :
       {alongCols ? View::Cols : View::Rows, alongCols ? View::Rows : View::Cols, View::Batch}) {
    std::optional<Size> stride = evenStride(view, axis);
    if (stride && stride->factor == 0 && axis == View::Batch)
      break;
    if (!stride || stride->factor <= 0 || stride->factor >= strideLimit / bytes)
      return refuse(why, "it is not a strided matrix");
    found.shape.push_back(view.extent(axis));
    if (found.shape.size() == 1) {
      if (*stride != Size(1))
        return refuse(why, "neither its rows nor its columns are contiguous");
      continue;
    }
    found.strideBytes.push_back(*stride * bytes);
    if (stride->factor * bytes % engine.alignment == 0)
      continue;
    return stride->isStatic() ? refuse(why, "its stride of {} bytes is not a multiple of {}",
                                       stride->factor * bytes, engine.alignment)
                              : refuse(why, "its dynamic stride may not be a multiple of {} bytes",
                                       engine.alignment);
  }
  return true;
}

bool canSendResult(const TargetedProblem& work, const Config& config, std::string* why) {
  const TileCopies& engine = work.arch.tileCopies;
  const View& view = work.views[2];
  if (!why && !work.isAddressable[2])
    return false;
  std::string fault;
  if (config.splitK > 1)
    fault = "K is split";
  else if (view.type == ElementType::I1 || bytesOf(view.type) > 4)
    fault = fmt::format("it is {}", nameOf(view.type));
  else if (!work.isAddressable[2])
    tileAddressing(work.arch, view, &fault);
  else if (work.runs[2].elements * bytesOf(view.type) < engine.alignment)
    fault = "its lines end within a chunk that is written whole";
  return fault.empty() ||
         refuse(why, "{} cannot store the result, as {}; leave 2 out of promote_operands",
                engine.mnemonic, fault);
}

} // namespace

int teamThreads(const Config& config) {
  return teamSize(config) * config.subgroupSize;
}

SubgroupGrid teamGrid(const Config& config) {
  return {std::max(1, config.subgroups.m / teamSize(config)), config.subgroups.n};
}

int launchedThreads(const Config& config) {
  return config.threads() + (config.copy == CopyKind::Tma ? teamThreads(config) : 0);
}

bool sumsInSteps(const Config& config) {
  return config.intrinsic && config.intrinsic->sumsNarrowly;
}

int dotsInFlight(const Config& config) {
  return usesTeams(config) && !sumsInSteps(config) && sharedStages(config) >= 3 ? 1 : 0;
}

int tilesAhead(const Config& config) {
  return std::max(1, sharedStages(config) - 1 - dotsInFlight(config));
}

RoleRegisters roleRegisters(const Architecture& arch, const Config& config) {
  constexpr int producerNeeds = 40;
  const RegisterFile& file = arch.registers;
  int consumers = teamGrid(config).count();
  auto allocated = [&](int registers) { return registers / file.granule * file.granule; };
  int even = allocated(file.perSimd / (consumers + 1));
  if (even >= file.perLane)
    return {file.perLane, file.perLane};
  return {producerNeeds, allocated((even * (consumers + 1) - producerNeeds) / consumers), true};
}

int signalBytes(const Config& config) {
  return 2 * config.stages * bytesPerSignal;
}

int64_t ringSlotBytes(const Config& config) {
  auto [m, n, k] = config.workgroup;
  return int64_t{m + n} * k * bytesOf(config.intrinsic->a);
}

bool hasFixedLayout(const Config& config, int operand) {
  return operand < 2 ? usesTeams(config) : config.copy == CopyKind::Tma;
}

SharedLayout fixedLayout(const Config& config, const StagedTile& tile) {
  const Intrinsic& intrinsic = *config.intrinsic;
  SharedLayout layout{.shape = tileOf(config, tile.operand),
                      .elementBytes = bytesOf(tile.type),
                      .colsAreMinor = tile.globalRun.alongCols ||
                                      (tile.operand < 2 && !intrinsic.readsTransposed),
                      .mostLineBytes = bankRowBytes};
  // Along N, each instruction has to begin a panel.
  if (tile.operand == 1 && !layout.colsAreMinor)
    layout.mostLineBytes =
        std::min<int>(bankRowBytes, powerOfTwoFactor(intrinsic.n) * layout.elementBytes);
  if (tile.operand == 2)
    layout.shape = {intrinsic.m,
                    std::min<int>(bankRowBytes / layout.elementBytes,
                                  powerOfTwoFactor(config.workgroup.n / config.subgroups.n))};
  return layout;
}

int sendSlots(const Architecture& arch, const Config& config, const StagedTile& result) {
  auto [m, n, k] = config.workgroup;
  SharedLayout piece = fixedLayout(config, result);
  int teams = teamGrid(config).count();
  int64_t pieces = int64_t{m} * n / (piece.shape.row * piece.shape.col) / teams;
  int64_t room = arch.sharedBytes - signalBytes(config) - config.stages * ringSlotBytes(config);
  // A team writes one piece while the one before is read.
  return teams *
         static_cast<int>(std::min(pieces, std::max<int64_t>(2, room / teams / piece.bytes())));
}

SharedTransfer planPieceWrite(const Architecture& arch, const TileLayout& registers,
                              const SharedLayout& piece) {
  SharedTransfer transfer = planTransfer(arch, registers, piece, Direction::Read);
  transfer.access.direction = Direction::Write;
  return transfer;
}

std::vector<unsigned> fixedSwizzle(const SharedLayout& layout) {
  std::vector<unsigned> flips(std::countr_zero<unsigned>(bankRowBytes));
  for (int flip = chunkBytes; flip < layout.lineBytes(); flip *= 2)
    flips.push_back(flip);
  return flips;
}

Coord panelOf(const SharedLayout& layout) {
  int width = layout.lineBytes() / layout.elementBytes;
  return layout.colsAreMinor ? Coord{layout.shape.row, width} : Coord{width, layout.shape.col};
}

bool isMovedByLanes(const Config& config, int operand, Direction direction) {
  if (direction == Direction::Read)
    return !hasFixedLayout(config, operand);
  return operand == 2 || config.copy != CopyKind::Tma;
}

std::optional<TileAddressing> tileAddressing(const Architecture& arch, const View& view,
                                             std::string* why) {
  TileAddressing found;
  return findAddressing(arch.tileCopies, view, found, why) ? std::optional(found) : std::nullopt;
}

bool suitsTeams(const TargetedProblem& work, const Config& config, std::string* why) {
  if (!usesTeams(config))
    return true;
  const Intrinsic& intrinsic = *config.intrinsic;
  const TileShape& tile = config.workgroup;
  const std::string& name = intrinsic.family;
  const Problem& problem = work.problem;
  if (config.dataTiling)
    return refuse(why, "{} is not used with data_tiling=true", name);
  if (problem.hasZeroPoints || isShifted(problem, config, 0) || isShifted(problem, config, 1))
    return refuse(why, "{} is not used with zero points, which need the sums of rows", name);
  if (tile.m % intrinsic.m != 0)
    return refuse(why, "{} needs {} rows, and the tile has {}; workgroup={}x{}x{} would work", name,
                  intrinsic.m, tile.m, roundUp(tile.m, intrinsic.m), roundUp(tile.n, intrinsic.n),
                  roundUp(tile.k, intrinsic.k));
  if (config.subgroups.m < teamSize(config))
    return refuse(why, "{} needs {} subgroups along M, and subgroups={}x{} has {}", name,
                  teamSize(config), config.subgroups.m, config.subgroups.n, config.subgroups.m);
  if (config.subgroups.n > 1 && !std::has_single_bit<unsigned>(intrinsic.n))
    return refuse(why, "{} is no power of two wide, so it needs subgroups={}x1", intrinsic.name,
                  config.subgroups.m);
  if (!config.promote[0] || !config.promote[1])
    return refuse(why, "{} reads A and B from shared memory, so it needs promote_operands=0,1",
                  name);
  if (config.swizzle != Swizzle::Xor)
    return refuse(why, "{} reads a swizzle of its own, so it needs swizzle=xor", name);
  for (int i = 0; i < 2; ++i)
    if (config.copy == CopyKind::Direct && !work.runs[i].alongCols && !intrinsic.readsTransposed)
      return refuse(why,
                    "{} reads {} only along K, and {} lies along {}; use copy=registers, which "
                    "transposes it",
                    name, nameOf(intrinsic.a), operandName(i), "MN"[i]);
  return true;
}

bool suitsCluster(const TargetedProblem& work, const Config& config, std::string* why) {
  auto [m, n] = config.cluster;
  if (m == 1 && n == 1)
    return true;
  int most = work.arch.tileCopies.largestCluster;
  if (most == 1)
    return refuse(why, "cluster={}x{} is not available on {}; use cluster=1x1", m, n,
                  work.arch.name);
  if (int64_t{m} * n > most)
    return refuse(why,
                  "cluster={}x{}: more than {} workgroups would leave compute units of {} idle", m,
                  n, most, work.arch.name);
  if (config.copy != CopyKind::Tma)
    return refuse(why, "cluster={}x{} shares the fetches of copy=tma; use that or cluster=1x1", m,
                  n);
  for (auto [name, count, isStatic, tiles] :
       {std::tuple{"M", m, work.staticM, ceilDiv(work.m, config.workgroup.m)},
        {"N", n, work.staticN, ceilDiv(work.n, config.workgroup.n)}}) {
    if (count > 1 && !isStatic)
      return refuse(why, "cluster={}x{} needs a static {}; use cluster=1x1", m, n, name);
    if (tiles % count != 0)
      return refuse(
          why,
          "cluster={}x{} needs a multiple of {} tiles along {}, and it has {}; use cluster=1x1", m,
          n, count, name, tiles);
  }
  return true;
}

bool suitsTileCopies(const TargetedProblem& work, const Config& config, std::string* why) {
  const Architecture& arch = work.arch;
  const TileShape& tile = config.workgroup;
  std::string_view other = arch.directLoads.bits.empty() ? "registers" : "direct";
  if (!usesTeams(config)) {
    auto forTeams = std::ranges::find_if(arch.intrinsics, &Intrinsic::isForTeams);
    return forTeams == arch.intrinsics.end()
               ? refuse(why, "copy=tma is not available on {}; use copy={}", arch.name, other)
               : refuse(why, "copy=tma feeds only {}; use copy={}", forTeams->family, other);
  }
  for (int i = 0; i < 2; ++i) {
    if (work.operand(i).computed || work.views[i].type != workingType(work.problem, config, i))
      return refuse(why,
                    "copy=tma moves bytes as they are, but {} is {} on its way; use copy=registers",
                    operandName(i), work.operand(i).computed ? "computed" : "converted");
    if (needsPaddingCopy(work, config, i) && !paddedShape(work, config, i))
      return why && refuse(why,
                           "copy=tma cannot take {}, as {}, and a padding copy needs a matrix with "
                           "lines of a static length; leave copy to the planner",
                           operandName(i), whyPadded(work, config, i));
  }
  if (std::max({tile.m, tile.n, tile.k}) > arch.tileCopies.longestSide)
    return refuse(why, "copy=tma takes tiles with sides of up to {}; use a smaller tile or copy={}",
                  arch.tileCopies.longestSide, other);
  if (launchedThreads(config) > arch.maxWorkgroupThreads)
    return refuse(why, "copy=tma adds {} threads, making {}, and {} allows {}; use fewer subgroups",
                  teamThreads(config), launchedThreads(config), arch.name,
                  arch.maxWorkgroupThreads);
  return !config.promote[2] || canSendResult(work, config, why);
}

} // namespace gs
