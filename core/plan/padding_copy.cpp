#include "plan/padding_copy.h"

#include "plan/teams.h"
#include "plan/tile_addressing.h"

#include <fmt/format.h>

namespace gs {

bool isPaddedAlongCols(const TargetedProblem& work, const Config& config, int operand) {
  return work.runs[operand].alongCols || !config.intrinsic->readsTransposed;
}

bool needsPaddingCopy(const TargetedProblem& work, const Config& config, int operand) {
  return config.copy == CopyKind::Tma && usesTeams(config) &&
         (isPaddedAlongCols(work, config, operand) != work.runs[operand].alongCols ||
          !work.isAddressable[operand]);
}

std::string whyPadded(const TargetedProblem& work, const Config& config, int operand) {
  std::string why;
  if (tileAddressing(work.arch, work.views[operand], &why))
    why = fmt::format("it lies along {} and {} reads {} only along K", "MN"[operand],
                      config.intrinsic->family, nameOf(config.intrinsic->a));
  return why;
}

std::string paddingRemark(const TargetedProblem& work, const Config& config) {
  std::string remark;
  for (int operand = 0; operand < 2; ++operand)
    if (needsPaddingCopy(work, config, operand))
      remark += fmt::format("; a further kernel first copies {} to a workspace for {}, as {}",
                            operandName(operand), work.arch.tileCopies.mnemonic,
                            whyPadded(work, config, operand));
  return remark;
}

std::optional<std::array<Size, 3>> paddedShape(const TargetedProblem& work, const Config& config,
                                               int operand) {
  const View& view = work.views[operand];
  Size lines = view.extent(View::Rows), line = view.extent(View::Cols);
  if (!isPaddedAlongCols(work, config, operand))
    std::swap(lines, line);
  // A launch plan cannot round a dynamic size up, and a convolution's copy would be many times its
  // input.
  if (!line.isStatic() || work.problem.kind != Problem::Kind::Matmul)
    return std::nullopt;
  return {
      {view.extent(View::Batch), lines, roundUp(line.factor, cacheLineBytes / bytesOf(view.type))}};
}

TileLayout paddingTile(const TargetedProblem& work, const Config& config, int operand) {
  const Run& run = work.runs[operand];
  int bytes = bytesOf(work.views[operand].type), line = cacheLineBytes / bytes;
  bool transposes = isPaddedAlongCols(work, config, operand) != run.alongCols;
  Coord shape{transposes ? line : config.threads() / 4, line};
  return coalescedLayout(run.alongCols ? shape : shape.transposed(), config, run, bytes,
                         transposes ? widestAccessBytes / bytes : 1);
}

} // namespace gs
