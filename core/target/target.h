#pragma once

#include "layout/banks.h"
#include "layout/tile_layout.h"
#include "support/element_type.h"

#include <span>
#include <string>
#include <vector>

namespace gs {

/// An LLVM scalar or vector type, written `i32`, `v4f16` or `v8bf16` in the tables.
struct CallType {
  ElementType element = ElementType::I32; ///< I1 is LLVM's i1 here
  int count = 1;                          ///< 1 is a scalar
};

/// One argument of the call that stands for a matrix instruction in LLVM IR.
///
/// A fragment is bit-cast to `type`. One that is wider than `type` becomes several arguments in a
/// row (and C is returned as a struct of them). A C that is half as wide as `type` lies in the even
/// elements.
struct CallArgument {
  enum class Kind { A, B, C, Constant };
  Kind kind = Kind::Constant;
  CallType type;
  int64_t value = 0; ///< of a constant
};

/// A matrix instruction, D = A * B + C, for one choice of types.
struct Intrinsic {
  std::string name;     ///< unique within an architecture: MFMA_F32_16x16x16_F16
  std::string family;   ///< the vendor's word: MFMA, WMMA, mma.sync, DPAS
  std::string mnemonic; ///< as it appears in the assembly
  ElementType a{}, b{}, c{};
  LinearLayout aLayout;     ///< M x K
  LinearLayout bLayout;     ///< K x N
  LinearLayout cLayout;     ///< M x N, also D's
  int m = 0, n = 0, k = 0;  ///< of the layouts; where N is no power of two, they repeat along it
  int subgroupSize = 0;     ///< derived from the layouts
  double flopsPerClock = 0; ///< of one compute unit
  std::string callee;       ///< an LLVM intrinsic without its overload suffix, or a function
  std::vector<CallArgument> arguments;
  bool readsTransposed = false; ///< a team's A and B may lie along M and N, as well as along K
  bool sumsNarrowly = false;    ///< it keeps fewer bits of a running sum than `c` has

  /// Several subgroups, a team, run it together and in the background, on A and B in shared memory.
  /// The layouts of A and B then say only which subgroup needs which element.
  bool isForTeams() const { return !cLayout.subgroups.empty(); }
  /// The whole of A, B or C (0, 1 or 2).
  TileLayout tile(int operand) const;
};

/// A shared-memory read in which lanes receive each other's data (ldmatrix, ds_read_tr).
/// Each lane supplies the address of a run of contiguous elements.
struct CollectiveRead {
  std::string mnemonic;
  std::string callee; ///< an LLVM intrinsic that takes the address
  int elementBits = 16;
  bool transposes = false;
  /// What each register of each lane receives: `row` is the lane that supplied the address and
  /// `col` the element of its run.
  LinearLayout source;
  /// The call's result, or each field of it where the registers need several.
  CallType result;
};

/// Copies from global to shared memory that bypass the registers.
struct DirectLoads {
  std::string mnemonic;      ///< for explanations
  std::vector<int> bits;     ///< per lane, ascending; empty where the chip has none
  bool laneLinear = false;   ///< lane i must write at base + i * width
  bool asynchronous = false; ///< completion has a counter or groups of its own
  bool zeroFills = false;    ///< a masked lane writes zeros, rather than nothing
};

/// An engine that copies whole tiles between global and shared memory, as a tensor map describes.
struct TileCopies {
  std::string mnemonic;   ///< for explanations; empty where the chip has none
  int alignment = 0;      ///< in bytes, of a tensor's start and strides
  int longestSide = 0;    ///< of one copy, in elements
  int largestCluster = 1; ///< of workgroups that one copy serves, with no compute unit left over
};

/// The register file, in 32-bit registers per lane at the default subgroup size.
struct RegisterFile {
  int perSimd = 0; ///< shared by the subgroups resident on one SIMD
  int perLane = 0; ///< the most that one subgroup can have, accumulator registers included
  int general = 0; ///< those of `perLane` that any instruction can use
  int granule = 1; ///< allocation step
  bool fixedPerSubgroup = false; ///< a subgroup has the same bytes whatever its size (Xe)
  /// Half of `perSimd` is for accumulators alone, and the fuller half limits occupancy (gfx908).
  bool separateAccumulators = false;
};

/// A product. On RDNA a compute unit is half a work-group processor.
struct Device {
  std::string name;  ///< mi300x
  std::string label; ///< MI300X
  std::string arch;
  int computeUnits = 0;
  double clockGhz = 0;
  double bandwidthGbPerS = 0;
  int64_t l2Bytes = 0;    ///< over all chiplets
  int chiplets = 1;       ///< dies that take workgroups in turn, each with its own L2
  int devicesPerCard = 1; ///< the figures are those of one device, which is what a kernel runs on
  double f32AccumulateRate = 1;  ///< consumer cards run instructions with an f32 C at half rate
  double publishedF16Tflops = 0; ///< dense, with an f32 C; 0 where the vendor states none
  std::vector<std::string> aliases;
  std::string source;
};

struct Architecture {
  std::string name;               ///< gfx942
  std::string vendor;             ///< amd, nvidia, intel; also names the back end
  std::string family;             ///< cdna3
  std::string processor;          ///< what LLVM or the vendor's compiler calls it
  std::string features;           ///< LLVM's target features, such as +ptx87
  std::vector<int> subgroupSizes; ///< the default first
  int maxWorkgroupThreads = 0;
  int64_t sharedBytes = 0;        ///< the most that one workgroup can have
  int64_t sharedBytesPerUnit = 0; ///< of one compute unit
  int simdsPerUnit = 0;
  int maxSubgroupsPerSimd = 0;
  RegisterFile registers;
  double f32FlopsPerClock = 0;    ///< plain FMAs of one compute unit
  double f64FlopsPerClock = 0;    ///< 0 where the chip has no f64
  double sharedBytesPerClock = 0; ///< of one compute unit
  BankModel banks;
  std::vector<ElementType> atomicAdd;       ///< types with a native scalar add to global memory
  std::vector<ElementType> packedAtomicAdd; ///< the same for aligned pairs
  DirectLoads directLoads;
  TileCopies tileCopies;
  bool ordersMainLoop =
      false;                ///< its back end does, where others leave that to a vendor's compiler
  bool startsEarly = false; ///< a kernel can start before the one ahead of it has ended
  std::vector<CollectiveRead> collectiveReads; ///< the widest first
  std::vector<Intrinsic> intrinsics;           ///< by type, then the fastest and largest first
  std::string unusedMatrixUnit; ///< a sentence on hardware that gemmscope leaves idle, or empty
  /// A pattern for the names of the instructions that IREE has too, and how it spells a match.
  std::string ireeNames, ireeSpelling;
  std::string typicalDevice;        ///< stands in for the architecture in estimates
  std::vector<std::string> aliases; ///< such as the family, where this chip stands for it
  std::string source;
  std::string banksSource;

  /// The instructions that multiply exactly these types.
  std::vector<const Intrinsic*> intrinsicsFor(ElementType a, ElementType b, ElementType c) const;
  /// By name in any letter case; throws, suggesting near names.
  const Intrinsic& intrinsic(std::string_view name) const;
  /// Whether any matrix instruction takes it.
  bool multiplies(ElementType type) const;
  bool hasAtomicAdd(ElementType type) const;
};

/// What `--arch` names: an architecture, and the device that estimates assume.
struct Target {
  const Architecture* arch = nullptr;
  const Device* device = nullptr;
  bool isProduct = false; ///< named as a product, not as an architecture or family

  const std::string& name() const { return isProduct ? device->name : arch->name; }
  const std::string& label() const { return isProduct ? device->label : arch->name; }
  /// Of one compute unit of this device.
  double flopsPerClock(const Intrinsic& intrinsic) const;
  /// Of the whole device, if it did nothing but this instruction.
  double peakTflops(const Intrinsic& intrinsic) const;
  bool operator==(const Target&) const = default;
};

std::span<const Architecture> allArchitectures();
std::span<const Device> allDevices();

/// An architecture, family or product in any letter case, with or without feature suffixes.
/// Throws, suggesting near names.
Target findTarget(std::string_view name);
/// A comma-separated list, or `all`. Throws if it is empty.
std::vector<Target> findTargets(std::string_view names);

} // namespace gs
