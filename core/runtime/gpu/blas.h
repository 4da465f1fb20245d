#pragma once

#include "runtime/bundle.h"
#include "runtime/gpu/gpu_driver.h"

namespace gs {

/// cuBLASLt or hipBLASLt on the selected device.
class Blas : public VendorLibrary {
public:
  /// Enqueues the product, given the address of each buffer.
  using Matmul = std::function<void(std::span<const DevicePointer>)>;

  /// Throws Error (Unavailable) if the library is not installed.
  explicit Blas(const GpuDriver& driver);

  /// Takes the algorithm that the library's heuristic ranks first. The result lives as long as
  /// `owner`. Throws if the library has none.
  Matmul prepare(const BlasProblem& problem, std::span<const Buffer> buffers,
                 std::span<const DevicePointer> addresses, Cleanup& owner) const;

private:
  [[noreturn]] void fail(const char* function, int status) const override;
  /// The library's number for something that the two number differently.
  int code(int hip, int cuda) const { return api == GpuApi::Hip ? hip : cuda; }
  int typeCode(ElementType type) const;
  Handle describe(const BlasProblem& problem, Cleanup& owner) const;
  Handle layoutOf(const BlasProblem::Matrix& matrix, ElementType type, int64_t batch, int64_t rows,
                  int64_t cols, Cleanup& owner) const;

  using Setter = Function<Handle, int, const void*, size_t>;
  Function<Handle*> create{this, "hipblasLtCreate", "cublasLtCreate"};
  Function<Handle> destroy{this, "hipblasLtDestroy", "cublasLtDestroy"};
  Function<Handle*, int, int> createDesc{this, "hipblasLtMatmulDescCreate",
                                         "cublasLtMatmulDescCreate"};
  Function<Handle> destroyDesc{this, "hipblasLtMatmulDescDestroy", "cublasLtMatmulDescDestroy"};
  Setter setDesc{this, "hipblasLtMatmulDescSetAttribute", "cublasLtMatmulDescSetAttribute"};
  Function<Handle*, int, uint64_t, uint64_t, int64_t> createLayout{
      this, "hipblasLtMatrixLayoutCreate", "cublasLtMatrixLayoutCreate"};
  Function<Handle> destroyLayout{this, "hipblasLtMatrixLayoutDestroy",
                                 "cublasLtMatrixLayoutDestroy"};
  Setter setLayout{this, "hipblasLtMatrixLayoutSetAttribute", "cublasLtMatrixLayoutSetAttribute"};
  Function<Handle*> createPreference{this, "hipblasLtMatmulPreferenceCreate",
                                     "cublasLtMatmulPreferenceCreate"};
  Function<Handle> destroyPreference{this, "hipblasLtMatmulPreferenceDestroy",
                                     "cublasLtMatmulPreferenceDestroy"};
  Setter setPreference{this, "hipblasLtMatmulPreferenceSetAttribute",
                       "cublasLtMatmulPreferenceSetAttribute"};
  /// The library, the description, four layouts, the preference; then how many, where, how many
  /// found.
  Function<Handle, Handle, Handle, Handle, Handle, Handle, Handle, int, void*, int*> rankAlgorithms{
      this, "hipblasLtMatmulAlgoGetHeuristic", "cublasLtMatmulAlgoGetHeuristic"};
  /// The library, the description, alpha, A, B, beta, C, D, the algorithm, a workspace, the stream.
  Function<Handle, Handle, const void*, DevicePointer, Handle, DevicePointer, Handle, const void*,
           DevicePointer, Handle, DevicePointer, Handle, const void*, DevicePointer, size_t, Handle>
      matmul{this, "hipblasLtMatmul", "cublasLtMatmul"};

  Cleanup resources;
  Handle handle = nullptr;
  DevicePointer workspace = 0;
};

} // namespace gs
