#pragma once

#include "driver/analysis.h"

namespace gs {

/// Row-major. An unset size is dynamic or, for a Triton dot, unknown.
struct OpSizes {
  std::optional<int64_t> batch, m, n, k;
};
/// A logged GEMM's are the log's, even where its kernel takes a batch with one B as a longer M.
OpSizes sizesOf(const Op& op);

/// "512x512x64", "16x512x512x64" with a batch, "?x512x64", or "tile 32x64x16".
std::string describeSizes(const Op& op);
/// Of the operands as multiplied and of the stored result. A log's fp8 of unknown kind is "fp8" or
/// "bf8" unless there is an architecture to settle it.
std::array<std::string_view, 3> typeNamesOf(const Op& op, const Architecture* arch = nullptr);
/// The same as "f16 x f16 -> f32".
std::string describeTypes(const Op& op, const Architecture* arch = nullptr);
/// "MFMA 32x32x8", or "-" for none.
std::string shortName(const Intrinsic* intrinsic);
/// "12.3 us", "4.56 ms", "1.20 s"
std::string describeTime(double microseconds);
/// KEY=VALUE for the tile, the promotion, the copies, the stages and whatever else is not off.
std::string describeConfig(const Config& config);
/// "IREE for gfx942: mma_kind = ..., workgroup = [32, 32, 0]"
std::string describe(const Recorded& recorded);
/// Unset if settings were refused. An op that a chip cannot run at all has the verdict `none`.
std::optional<Verdict> verdictOf(const Analysis& analysis, size_t op, size_t setup);
/// The plan's reason or the refusal, and which fp8 was assumed for a log that does not say.
std::string reasonOf(const Analysis& analysis, size_t op, size_t setup);

/// How the program's work divides on one target. Calls count; refused ops, Triton dots and ops of
/// dynamic size have no share.
struct Shares {
  std::vector<std::optional<double>> timeByOp; ///< of the estimated time
  std::array<double, 5> timeByVerdict{}, flopsByVerdict{};
  std::array<int64_t, 5> opsByVerdict{};
  double microseconds = 0; ///< estimated, in all
};
/// By setup.
std::vector<Shares> sharesOf(const Analysis& analysis);
/// The ops, those with the largest share of time over all setups first.
std::vector<size_t> rankOps(std::span<const Shares> shares);

} // namespace gs
