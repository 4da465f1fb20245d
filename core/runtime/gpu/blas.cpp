#include "runtime/gpu/blas.h"

#include "support/error.h"

namespace gs {
namespace {

constexpr uint64_t workspaceBytes = uint64_t{128} << 20;

VendorLibrary::Search blasSearch(GpuApi api) {
  // hipBLASLt has had these enumerations since ROCm 6.0.
  if (api == GpuApi::Hip)
    return {"hipBLASLt",
            "GEMMSCOPE_BLAS_LIBRARY",
            {"libhipblaslt.so.1", "libhipblaslt.so.0"},
            toolkitLibraries(api)};
  return {"cuBLASLt",
          "GEMMSCOPE_BLAS_LIBRARY",
          {"libcublasLt.so.13", "libcublasLt.so.12", "libcublasLt.so.11"},
          toolkitLibraries(api)};
}

template <typename Setter, typename Value>
void set(const Setter& setter, Handle object, int attribute, Value value) {
  setter(object, attribute, &value, sizeof value);
}

/// The bits of 1 in the type that scales a sum of this type.
uint64_t one(ElementType sum) {
  if (sum == ElementType::F64)
    return std::bit_cast<uint64_t>(1.0);
  return isFloat(sum) ? std::bit_cast<uint32_t>(1.0F) : 1;
}

} // namespace

Blas::Blas(const GpuDriver& driver) : VendorLibrary(driver.api, blasSearch(driver.api)) {
  // The hipBLASLt of ROCm 5 has the same file name, but other enumerations.
  if (api == GpuApi::Hip && !driver.isRocm6OrLater())
    throw Error(Error::Kind::Unavailable, "hipBLASLt is compared from ROCm 6 on");
  create(&handle);
  resources.add(destroy, handle);
  workspace = driver.allocate(workspaceBytes, resources);
}

void Blas::fail(const char* function, int status) const {
  throw Error(Error::Kind::Unavailable, fmt::format("{} returned status {}", function, status));
}

int Blas::typeCode(ElementType type) const {
  using enum ElementType;
  // cudaDataType and hipDataType agree.
  static const std::map<ElementType, int> codes{
      {F32, 0},       {TF32, 0},    {F64, 1},           {F16, 2},
      {I8, 3},        {U8, 8},      {I32, 10},          {BF16, 14},
      {F8E4M3FN, 28}, {F8E5M2, 29}, {F8E4M3FNUZ, 1000}, {F8E5M2FNUZ, 1001}};
  if (!codes.contains(type))
    throw Error(Error::Kind::Unavailable, fmt::format("{} has no {}", label, nameOf(type)));
  return codes.at(type);
}

Handle Blas::describe(const BlasProblem& problem, Cleanup& owner) const {
  using enum ElementType;
  const int compute = problem.sum == F64    ? code(7, 70)
                      : problem.sum == TF32 ? code(6, 77)
                      : problem.sum == F32  ? code(2, 68)
                                            : code(9, 72);
  const int transposeA = code(0, 3), transposeB = code(1, 4), epilogue = code(2, 7);
  const int plain = code(111, 0), transposed = code(112, 1);
  Handle desc = nullptr;
  createDesc(&desc, compute, typeCode(problem.sum));
  owner.add(destroyDesc, desc);
  set(setDesc, desc, transposeA, problem.b.transposed ? transposed : plain);
  set(setDesc, desc, transposeB, problem.a.transposed ? transposed : plain);

  constexpr uint32_t relu = 2, bias = 4, gelu = 32;
  using enum BlasProblem::Activation;
  const uint32_t steps = (problem.bias ? bias : 0) | (problem.activation == Relu ? relu : 0) |
                         (problem.activation == Gelu ? gelu : 0);
  if (steps != 0)
    set(setDesc, desc, epilogue, steps);
  return desc;
}

Handle Blas::layoutOf(const BlasProblem::Matrix& matrix, ElementType type, int64_t batch,
                      int64_t rows, int64_t cols, Cleanup& owner) const {
  if (matrix.transposed)
    std::swap(rows, cols);
  Handle layout = nullptr;
  createLayout(&layout, typeCode(type), cols, rows, matrix.leadingDimension);
  owner.add(destroyLayout, layout);
  if (batch > 1) {
    const int batchCount = code(0, 5), batchStride = code(1, 6);
    set(setLayout, layout, batchCount, static_cast<int32_t>(batch));
    set(setLayout, layout, batchStride, matrix.batchStride);
  }
  return layout;
}

// The libraries are column-major, so they compute C's transpose, with B as the first operand.
Blas::Matmul Blas::prepare(const BlasProblem& problem, std::span<const Buffer> buffers,
                           std::span<const DevicePointer> addresses, Cleanup& owner) const {
  auto layout = [&](const BlasProblem::Matrix& matrix, int64_t rows, int64_t cols) {
    return layoutOf(matrix, buffers[matrix.buffer].type, problem.batch, rows, cols, owner);
  };
  Handle desc = describe(problem, owner);
  Handle a = layout(problem.a, problem.m, problem.k), b = layout(problem.b, problem.k, problem.n);
  Handle c = layout(problem.c, problem.m, problem.n);
  if (problem.bias) {
    const int biasPointer = code(3, 8), biasType = code(4, 26);
    set(setDesc, desc, biasPointer, addresses[*problem.bias]);
    set(setDesc, desc, biasType, typeCode(buffers[*problem.bias].type));
  }

  constexpr int maxWorkspace = 1;
  Handle preference = nullptr;
  createPreference(&preference);
  owner.add(destroyPreference, preference);
  set(setPreference, preference, maxWorkspace, workspaceBytes);
  // The heuristic's result differs in size between the libraries, but begins with the algorithm.
  std::array<uint64_t, 64> algorithm{};
  int count = 0;
  const int status =
      rankAlgorithms.status(handle, desc, b, a, c, c, preference, 1, algorithm.data(), &count);
  if (status != 0 || count == 0)
    throw Error(Error::Kind::Unavailable, label + " has no kernel for these types and layouts");

  return [=, this](std::span<const DevicePointer> at) {
    auto start = [&](const BlasProblem::Matrix& matrix) {
      return at[matrix.buffer] + matrix.offset * bytesOf(buffers[matrix.buffer].type);
    };
    const uint64_t alpha = one(problem.sum), beta = 0;
    matmul(handle, desc, &alpha, start(problem.b), b, start(problem.a), a, &beta, start(problem.c),
           c, start(problem.c), c, algorithm.data(), workspace, workspaceBytes, nullptr);
  };
}

} // namespace gs
