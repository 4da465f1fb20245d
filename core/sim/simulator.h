#pragma once

#include "target/target.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

namespace gs::sim {

using Dim3 = std::array<int64_t, 3>;

/// Device memory, read and written in place. The kernel sees it at an address aligned to 256 bytes
/// whatever the host's is. Several arguments may name the same bytes.
using Bytes = std::span<std::byte>;

struct Null {};

/// The bits of an integer or floating-point argument, zero-extended.
struct Scalar {
  uint64_t bits = 0;
  int width = 32; ///< in bits; must be the parameter's
};

/// What a driver would encode as a tensor map for tile copies. Dimensions run from the innermost.
struct TensorMap {
  Bytes memory; ///< begins at the tensor's first element
  int elementBytes = 2;
  std::vector<int64_t> shape;
  std::vector<int64_t> strideBytes; ///< of every dimension but the first
  std::vector<int64_t> box;
  int swizzleBytes = 0; ///< 0, 32, 64 or 128
};

using Argument = std::variant<Bytes, Null, Scalar, TensorMap>;

struct Launch {
  std::string kernel; ///< may be empty where the module has one
  Dim3 grid{1, 1, 1}; ///< in workgroups
  Dim3 block{1, 1, 1};
  int64_t dynamicSharedBytes = 0;
  std::vector<Argument> arguments;
  /// The workgroups to run, each with the rest of its cluster; all of the grid if unset.
  std::optional<std::vector<Dim3>> workgroups;
  int threads = 0; ///< of the host; 0 is one per core
  /// A subgroup that goes round loops more often than this is reported as never ending.
  int64_t maxLoopIterations = int64_t{1} << 22;
  std::stop_token stop;
  /// Told of finished workgroups, from any thread but never from two at once.
  std::function<void(int64_t done, int64_t total)> progress;
};

enum class FindingKind { Race, OutOfBounds, Uninitialized, MissingWait, Misaligned, Deadlock };

/// As in JSON: race, out_of_bounds, ...
std::string_view nameOf(FindingKind kind);

/// A fault of the kernel. Those of one kind at one line are reported once, for the first workgroup.
struct Finding {
  FindingKind kind{};
  std::string message; ///< names the workgroup, the lanes, the address and the line
  int line = 0;        ///< of the IR text, from 1
  int64_t occurrences = 1;
  std::string source; ///< Simulator::sourceOf(line)
};

/// Accesses, matrix instructions and barriers count once per subgroup that executes them.
struct Counters {
  int64_t sharedAccesses = 0;
  int64_t readConflictCycles = 0; ///< extra cycles of shared memory
  int64_t writeConflictCycles = 0;
  int64_t globalAccesses = 0;
  int64_t globalSectors = 0; ///< of `sectorBytes`, summed over the accesses
  int64_t globalBytes = 0;   ///< distinct bytes, summed over the accesses
  int64_t matrixInstructions = 0;
  int64_t barriers = 0;

  static constexpr int sectorBytes = 32;

  int64_t bankConflicts() const { return readConflictCycles + writeConflictCycles; }
  Counters& operator+=(const Counters& other);
  bool operator==(const Counters&) const = default;
};

struct Result {
  std::vector<Finding> findings;  ///< by line
  std::vector<std::string> notes; ///< doubts that depend on how the kernel is compiled
  Counters total;
  std::map<int, Counters> lines; ///< by line of the IR text; only lines that count something
  int64_t workgroups = 0;        ///< that ran; a deadlock ends the launch early
};

/// The kernels of one LLVM module, ready to run on the CPU as they would on `arch`.
class Simulator {
public:
  /// Throws, with the line, for text that is not valid IR for this vendor or that uses an
  /// instruction or intrinsic which the simulator or the chip lacks.
  Simulator(std::string_view llvmIr, const Architecture& arch);
  Simulator(Simulator&&) noexcept;
  Simulator& operator=(Simulator&&) noexcept;
  ~Simulator();

  std::vector<std::string> kernelNames() const;

  /// The file, line and column that the debug location of a line of the IR text names, as
  /// `gemm.py:12:7`; empty without one.
  std::string sourceOf(int line) const;

  /// Runs with every check on. Accesses out of bounds are reported and skipped. Throws if the
  /// launch does not fit the kernel or the chip, or is stopped. May be called from several threads.
  Result launch(const Launch& launch) const;

private:
  struct Module;
  std::unique_ptr<const Module> module;
};

} // namespace gs::sim
