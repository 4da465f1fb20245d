#pragma once

#include "backend/emitter.h"
#include "plan/config.h"
#include "support/syntax.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace gs {

constexpr unsigned globalAddressSpace = 1, sharedAddressSpace = 3;

/// Where one lane's access goes: base + uniform + lane + constant, all in bytes. The 32-bit forms
/// of `uniform` and of `lane + constant` are never negative and add up to less than 2 GiB.
struct GlobalAddress {
  mlir::Value base; ///< the same in every lane, like `uniform`
  Index uniform;
  Index lane;
  int64_t constant = 0;
  mlir::Value mask; ///< whether the lane takes part; absent if all do
};

/// What an instruction of the assembly is for.
enum class InstructionKind {
  None, ///< a label, comment or directive
  Matrix,
  SharedRead,
  SharedWrite,
  GlobalLoad,
  GlobalStore,
  Barrier,
  Wait,
  AccumulatorMove,
  SpillAccess,
  Other,
};

/// The end of a trip of the main loop, where shared memory and the staging registers are refilled.
struct Refill {
  int matrixInstructions = 0, sharedWrites = 0, globalLoads = 0;
};

struct MachineCode {
  struct Kernel {
    std::string symbol;
    std::optional<int> registers, spills;
    std::optional<int64_t> staticSharedBytes;
  };
  const Syntax* syntax = nullptr;
  std::string assembly;
  std::string features; ///< LLVM's target features that the assembly needs
  std::string format, binary, portableBinary;
  std::vector<Kernel> kernels; ///< as the binary describes them
  std::vector<std::string> notes;
};

class TeamInstructions;

/// All that differs between vendors: a few instructions, and the way from LLVM IR to a binary.
/// Matrix instructions and collective reads come from the target table, through call().
class Backend {
public:
  explicit Backend(const Architecture& arch) : arch(arch) {}
  virtual ~Backend() = default;

  virtual mlir::Value threadId(Emitter& emit) const = 0;
  virtual mlir::Value workgroupId(Emitter& emit, int dimension) const = 0;
  /// Tells the compiler that all lanes have the same i32.
  virtual mlir::Value uniform(Emitter&, mlir::Value value) const { return value; }
  /// The i32 of the lane whose number differs from `lane` in the bits of `mask`.
  virtual mlir::Value shuffleXor(Emitter& emit, mlir::Value value, Index lane, int mask) const = 0;
  virtual void barrier(Emitter& emit, const Config& config) const = 0;
  /// Comes before any access to global memory, on a chip where kernels start early.
  virtual void awaitEarlierKernels(Emitter&) const {}
  /// Keeps the compiler from moving instructions across this point.
  virtual void schedulingFence(Emitter&) const {}
  /// Asks for the instructions since the last fence to be spread evenly among each other.
  virtual void interleave(Emitter&, const Refill&) const {}
  virtual mlir::Value call(Emitter& emit, llvm::StringRef callee, mlir::Type result,
                           mlir::ValueRange arguments) const;
  /// 2^x and 1/x of an f32, by the chip's own approximations. Subnormal numbers may become zero.
  virtual mlir::Value quickExp2(Emitter& emit, mlir::Value x) const;
  virtual mlir::Value quickReciprocal(Emitter& emit, mlir::Value x) const;
  /// The lower or upper two bytes of a word, of a type that convertsPairsOf(), as two f16s. Unless
  /// halves are needed they may be f32s.
  virtual mlir::Value convertPair(Emitter&, mlir::Value /*word*/, int /*pair*/, ElementType,
                                  bool /*needsHalves*/) const {
    return {};
  }
  /// Whether the chip has an instruction for that, and it beats bit arithmetic.
  virtual bool convertsPairsOf(ElementType) const { return false; }
  /// Whether one instruction picks any four bytes of two words.
  virtual bool permutesBytes() const { return true; }
  /// Whether a few ordinary instructions are faster than one from an integer to a float.
  virtual bool convertsIntegersSlowly() const { return false; }
  /// Whether LLVM's bfloat type is safe to use.
  virtual bool hasBfloat() const { return true; }

  /// A masked lane loads zero and stores nothing.
  virtual mlir::Value load(Emitter& emit, const GlobalAddress& address, mlir::Type type) const;
  virtual void store(Emitter& emit, const GlobalAddress& address, mlir::Value value) const;
  void atomicAdd(Emitter& emit, const GlobalAddress& address, mlir::Value value) const;

  /// Only for chips with direct loads. Where those are lane-linear, `shared` is lane 0's address.
  virtual void copyToShared(Emitter& emit, const GlobalAddress& address, mlir::Value shared,
                            int bytes) const;
  virtual void commitCopies(Emitter&) const {}
  /// Lets the newest `groups` stay unfinished, of which `instructions` were certainly issued.
  virtual void waitForCopies(Emitter&, int /*groups*/, int /*instructions*/) const {}

  /// Only for chips whose table has instructions for teams.
  virtual const TeamInstructions* teamInstructions() const { return nullptr; }

  /// More shared memory than this has to be asked for at launch.
  virtual int64_t mostStaticSharedBytes() const { return arch.sharedBytes; }

  /// Sets the module's triple and data layout.
  void retarget(llvm::Module& module) const;
  /// Gives a translated kernel its calling convention, attributes and metadata.
  virtual void finishKernel(llvm::Function& kernel, const Config& config) const = 0;
  /// The assembly has `.loc` lines if the module has debug locations. Throws Error.
  virtual MachineCode generate(llvm::Module& module) const = 0;
  /// Makes the binary of the assembly, unless generate() has made both.
  virtual void assemble(MachineCode&) const {}
  virtual InstructionKind classify(llvm::StringRef line) const = 0;
  /// Whether a call only informs the compiler or packs a pointer, and so neither waits nor
  /// accesses.
  virtual bool isInert(llvm::StringRef /*callee*/) const { return false; }

  const Architecture& arch;

protected:
  virtual std::string triple() const = 0;
  virtual std::string processor() const { return arch.processor; }
  virtual llvm::StringRef deviceScope() const { return "device"; }
  /// Runs LLVM's code generator.
  std::string emit(llvm::Module& module, bool asObject) const;
  static mlir::Value pointerTo(Emitter& emit, const GlobalAddress& address);
};

std::unique_ptr<Backend> makeBackend(const Architecture& arch);

} // namespace gs
