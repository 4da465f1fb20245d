#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace gs::sim {

struct Subgroup;

/// One 32-bit word for each lane of a subgroup. Wider values take several rows.
using Row = uint32_t;
constexpr Row noRow = ~Row{0};

/// A bit per lane.
using Mask = uint64_t;
constexpr int maxLanes = 64;

/// One step of a subgroup, for all its lanes at once.
struct Op {
  /// How an op treats a register that an asynchronous instruction has yet to deliver.
  enum class Use : uint8_t { Reads, Moves, Repacks, Accumulates };

  void (*run)(Subgroup&, const void* state) = nullptr;
  const void* state = nullptr;
  uint32_t firstRow = 0; ///< in Program::rows: the outputs, then the inputs
  uint32_t outputs = 0;
  uint32_t inputs = 0;
  Row predicate = noRow; ///< lanes where it is 0 sit the op out, and their outputs are undefined
  int line = 0;
  Use use = Use::Reads;
};

/// What a row holds when a subgroup starts.
struct Preset {
  enum class Kind { Constant, ArgumentWord, ThreadId, WorkgroupId, BlockSize, GridSize, FlatId };
  Kind kind = Kind::Constant;
  uint32_t value = 0; ///< the constant, the word's number or the dimension
  Row row = noRow;
};

struct Parameter {
  bool isPointer = false;
  int bits = 0;
};

/// A kernel, decoded. Blocks lie in an order in which lanes that have parted meet again if those
/// at the earliest op always go first.
struct Program {
  std::string name;
  int lanes = 0;
  std::vector<Parameter> parameters; ///< each has two argument words
  int64_t staticSharedBytes = 0;     ///< dynamic shared memory follows
  int64_t privateBytes = 0;          ///< per thread
  int64_t requiredThreads = 0;       ///< 0 where the kernel does not say
  int64_t maxThreads = 0;            ///< likewise
  int clusterSize = 1;               ///< workgroups along x that run together
  bool hasAsyncRegisters = false;
  bool storesOutliveBarriers = false; ///< others see a shared store only after a wait for it
  bool waitsForStores = false;        ///< the kernel has such a wait somewhere
  bool accessesCountAsCopies = false; ///< every global access is a group of Track::Copies

  std::vector<Op> ops;
  std::vector<Row> rows;
  std::vector<uint32_t> labels; ///< op numbers
  std::vector<Preset> presets;
  uint32_t rowCount = 0;
  std::vector<std::shared_ptr<const void>> states;
};

/// The first and last op of a loop.
using LoopRange = std::pair<uint32_t, uint32_t>;

/// Renumbers rows so that values share them, which keeps a subgroup's registers in the host's
/// cache. An op's outputs never share with its inputs. Inner loops come first in `loops`.
void allocateRows(Program& program, const std::vector<LoopRange>& loops);

} // namespace gs::sim
