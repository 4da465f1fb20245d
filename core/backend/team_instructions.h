#pragma once

#include "backend/emitter.h"
#include "target/target.h"

namespace gs {

/// The instructions of a chip whose subgroups multiply in teams, fed by a copy engine. Pointers are
/// to shared memory, and a `condition` is an i1 that says which lanes act.
class TeamInstructions {
public:
  using Values = Emitter::Values;

  /// What one instruction reads of a tile with a fixed layout: it starts at `start + offset`.
  struct Operand {
    mlir::Value start;
    int64_t offset = 0;
    int lineBytes = 0, panelBytes = 0;
    bool transposed = false; ///< lines run along M or N
  };

  virtual ~TeamInstructions() = default;

  /// Tells the compiler that all lanes have the same i32.
  virtual Index uniform(Emitter& emit, Index value) const = 0;
  /// True in one lane of the subgroup.
  virtual mlir::Value elect(Emitter& emit) const = 0;
  virtual mlir::Value gridSize(Emitter& emit) const = 0;
  /// Waits for every thread of a cluster of `workgroups`, the producers' included.
  virtual void barrierOfAll(Emitter& emit, int workgroups) const = 0;
  /// Waits for the team, and shows its writes to the copy engine.
  virtual void barrierOfTeam(Emitter& emit, Index team, int threads) const = 0;
  /// Sets the team's registers per lane; taking more waits until another team has given them up.
  virtual void tradeRegisters(Emitter& emit, int count, bool takes) const = 0;

  /// One dot is beginDot, its instructions, and endDot. `sums` are single registers.
  virtual void beginDot(Emitter& emit) const = 0;
  virtual Values multiply(Emitter& emit, const Intrinsic& intrinsic, const Operand& a,
                          const Operand& b, mlir::ValueRange sums, bool fromZero) const = 0;
  virtual void endDot(Emitter& emit) const = 0;
  virtual Values finishDots(Emitter& emit, mlir::ValueRange sums, int pending) const = 0;

  virtual void initSignal(Emitter& emit, mlir::Value signal, int arrivals) const = 0;
  virtual void await(Emitter& emit, mlir::Value signal, mlir::Value phase) const = 0;
  virtual void arrive(Emitter& emit, mlir::Value signal, mlir::Value condition) const = 0;
  /// At the same signal of the cluster's workgroup number `rank`.
  virtual void arriveIn(Emitter& emit, mlir::Value signal, Index rank,
                        mlir::Value condition) const = 0;
  /// An arrival that takes effect once fetches have brought this many bytes.
  virtual void arriveAfterBytes(Emitter& emit, mlir::Value signal, int64_t bytes) const = 0;

  /// The write that `read` would undo, of 32-bit words.
  virtual void writeCollectively(Emitter& emit, const CollectiveRead& read, mlir::Value to,
                                 mlir::ValueRange words) const = 0;

  virtual void prefetchMap(Emitter& emit, mlir::Value map) const = 0;
  /// Copies of one box of a tensor map, at `position`. A fetch goes to the same place and signal in
  /// each of the cluster's `workgroups`.
  virtual void fetch(Emitter& emit, mlir::Value map, mlir::ValueRange position, mlir::Value to,
                     mlir::Value signal, int workgroups) const = 0;
  virtual void send(Emitter& emit, mlir::Value map, mlir::ValueRange position,
                    mlir::Value from) const = 0;
  virtual void commitSends(Emitter& emit) const = 0;
  /// Waits until at most `pending` groups of this thread's sends have yet to read their data.
  virtual void finishSends(Emitter& emit, int pending) const = 0;
};

} // namespace gs
