#pragma once

#include "driver/analysis.h"
#include "plan/explain.h"
#include "plan/grid.h"
#include "runtime/launch_plan.h"
#include "support/syntax.h"

namespace gs {

enum class Stage { Input, Configured, Tiled, Promoted, Pipelined, Distributed, Llvm, Isa, Binary };
std::span<const Stage> allStages();
std::string_view nameOf(Stage stage);
/// Throws, listing the stages.
Stage parseStage(std::string_view name);

/// A line of one stage.
struct StageLine {
  Stage stage = Stage::Input;
  int line = 0; ///< from 1
  auto operator<=>(const StageLine&) const = default;
};

/// One stage as text.
struct Listing {
  enum class Mark { None, Matrix, Shared, Global, Barrier };
  struct Line {
    Mark mark = Mark::None;
    /// The line of an earlier stage that this one was made from; follow it for the whole chain.
    std::optional<StageLine> origin;
  };

  Stage stage = Stage::Input;
  const Syntax* syntax = &plainSyntax;
  std::string text;
  std::vector<Line> lines;                 ///< only if the request traces lines
  int mainLoopFirst = 0, mainLoopLast = 0; ///< lines from 1; 0 where there is no loop
};

/// The instructions of one trip of the main loop, counted in the assembly.
struct LoopMix {
  int matrix = 0, sharedReads = 0, sharedWrites = 0, globalLoads = 0, barriers = 0, waits = 0;
  int other = 0;
  int accumulatorMoves = 0, spillAccesses = 0; ///< not counted in `other`
};

struct KernelResources {
  std::optional<int> registers; ///< per lane; unknown without the vendor's assembler
  std::optional<int> spills;    ///< spilled registers
  int64_t sharedBytes = 0;
  Occupancy occupancy; ///< from the estimated registers where the real ones are unknown
  std::optional<LoopMix> mainLoop;
};

struct LowerRequest {
  int op = 0;
  Setup setup;
  Stage last = Stage::Binary;
  std::vector<Stage> listings; ///< the stages to keep as text
  bool traceLines = false;     ///< keep every stage, with each line's mark and origin
  OperandSet packed{};         ///< the operands that the caller brings packed
};

struct Lowering {
  std::shared_ptr<const Program> program;
  LowerRequest request;
  Plan plan;
  std::vector<Promotion> promotion;
  std::vector<Listing> listings; ///< in stage order
  LaunchPlan launch;
  TileOrder order;                        ///< of every kernel but Pack
  std::vector<KernelResources> resources; ///< by kernel of `launch`; from Stage::Binary on
  std::string binary;
  std::string binaryFormat;       ///< hsaco, cubin, ptx, zebin or spv; also the file extension
  std::string portableBinary;     ///< the PTX of a cubin, or the SPIR-V of a zebin
  std::vector<std::string> notes; ///< such as a missing optional tool
  double milliseconds = 0;

  /// Null if the stage was not kept.
  const Listing* listing(Stage stage) const;
};

/// Compiles one op. Safe to call from several threads. Throws Error.
Lowering lower(std::shared_ptr<const Program> program, const LowerRequest& request,
               const std::stop_token& stop = {});

} // namespace gs
