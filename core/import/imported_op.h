#pragma once

#include "import/workload.h"
#include "plan/config.h"
#include "support/error.h"

namespace gs {

/// What the tool that wrote the input chose or measured for an op. None of it is gemmscope's.
struct Recorded {
  std::string tool;                                       ///< IREE, Triton, rocMLIR, TunableOp, ...
  std::string arch;                                       ///< as written there; may be empty
  std::vector<std::pair<std::string, std::string>> facts; ///< in the tool's own words
  std::vector<std::string> assignments; ///< the nearest config of ours, as KEY=VALUE; may be empty
};

/// One GEMM or convolution of a program.
struct Op {
  std::string function;
  std::string name; ///< its named location, else the op's own name
  Place place;      ///< in the source
  int64_t calls = 1;
  Problem problem; ///< plan with problemFor
  /// Where a log does not say which fp8 it means, `problem` has OCP types and this has FNUZ.
  std::optional<Problem> fnuzProblem;
  bool allowsTf32 = false; ///< the source asks for tf32
  std::string asLogged;    ///< the log's own view, such as "column-major TN m=1376 n=37 k=520"
  std::optional<Workload> workload; ///< of a logged op, or of a plain convolution in MLIR
  std::optional<Recorded> recorded;
  bool usesRecorded = false; ///< `recorded` has assignments, and they count as settings
  /// Of a Triton dot. The GEMM's size is unknown then, and there is nothing to compile.
  std::optional<TileShape> tile;
  int part = 0, ordinal = 0; ///< in MLIR: which of the file's modules, and which linalg op of it

  const Problem& problemFor(const Architecture& arch) const;
  /// `workload`, which must be set, with its kind of fp8 settled.
  Workload workloadFor(const Architecture& arch) const;
  /// The user's settings, and what the source asks for wherever they do not say.
  Settings settingsFrom(Settings user) const;
};

/// Something in the source that was not taken as an op, or that was read in a way worth knowing.
struct Remark {
  Place place;
  std::string text;
  bool damaged = false; ///< a fault of the input, rather than something gemmscope does not do
};

/// What a reader finds in a source.
struct Contents {
  std::vector<Op> ops; ///< in the source's order
  std::vector<Remark> skipped;
  std::vector<Remark> notes;
  int64_t otherLines = 0; ///< lines of a log that describe no GEMM or convolution
};

} // namespace gs
