// cuBLASLt's and hipBLASLt's column-major product, for f32 alone and without epilogues.

#include "device.h"

#include <array>
#include <cstring>

namespace stand_in {
namespace {

constexpr int notSupported = 15;

/// A description, a layout or a preference.
struct Object {
  int type = 0, compute = 0;
  int64_t rows = 0, cols = 0, leading = 0;
  std::array<int64_t, 32> attributes{};
};

struct Numbering {
  int f32Compute, transposeA, transposeB, transposed, epilogue;
};
constexpr Numbering cuda{68, 3, 4, 1, 7}, hip{2, 0, 1, 112, 2};

int createObject(Object** object) {
  *object = new Object;
  return 0;
}

int createDescription(Object** object, int compute, int scaleType) {
  *object = new Object{scaleType, compute};
  return 0;
}

int createLayout(Object** object, int type, int64_t rows, int64_t cols, int64_t leading) {
  *object = new Object{type, 0, rows, cols, leading};
  return leading >= rows ? 0 : notSupported;
}

int destroyObject(Object* object) {
  delete object;
  return 0;
}

int setAttribute(Object* object, int attribute, const void* value, size_t bytes) {
  std::memcpy(&object->attributes.at(attribute), value, bytes);
  return 0;
}

template <const Numbering& Numbers>
int rank(Object*, Object* description, Object* a, Object* b, Object* c, Object*, Object*, int,
         void*, int* found) {
  *found = description->compute == Numbers.f32Compute && a->type + b->type + c->type == 0 &&
           description->attributes[Numbers.epilogue] == 0;
  return 0;
}

template <const Numbering& Numbers>
int multiply(Object*, Object* description, const float* alpha, const float* a, Object* aLayout,
             const float* b, Object* bLayout, const float* beta, const float*, Object*, float* d,
             Object* dLayout, const void*, void*, size_t, void*) {
  const bool ta = description->attributes[Numbers.transposeA] == Numbers.transposed;
  const bool tb = description->attributes[Numbers.transposeB] == Numbers.transposed;
  const int64_t depth = ta ? aLayout->rows : aLayout->cols;
  if (*beta != 0 || depth != (tb ? bLayout->cols : bLayout->rows) ||
      dLayout->rows != (ta ? aLayout->cols : aLayout->rows) ||
      dLayout->cols != (tb ? bLayout->rows : bLayout->cols))
    return notSupported;
  if (spend(12.5))
    return 0;
  for (int64_t row = 0; row < dLayout->rows; ++row)
    for (int64_t col = 0; col < dLayout->cols; ++col) {
      float sum = 0;
      for (int64_t i = 0; i < depth; ++i)
        sum += a[ta ? i + row * aLayout->leading : row + i * aLayout->leading] *
               b[tb ? col + i * bLayout->leading : i + col * bLayout->leading];
      d[row + col * dLayout->leading] = *alpha * sum;
    }
  return 0;
}

} // namespace
} // namespace stand_in

#define EXPORT_LIBRARY(prefix, numbering)                                                          \
  EXPORT_AS(prefix##Create, createObject);                                                         \
  EXPORT_AS(prefix##Destroy, destroyObject);                                                       \
  EXPORT_AS(prefix##MatmulDescCreate, createDescription);                                          \
  EXPORT_AS(prefix##MatmulDescDestroy, destroyObject);                                             \
  EXPORT_AS(prefix##MatmulDescSetAttribute, setAttribute);                                         \
  EXPORT_AS(prefix##MatrixLayoutCreate, createLayout);                                             \
  EXPORT_AS(prefix##MatrixLayoutDestroy, destroyObject);                                           \
  EXPORT_AS(prefix##MatrixLayoutSetAttribute, setAttribute);                                       \
  EXPORT_AS(prefix##MatmulPreferenceCreate, createObject);                                         \
  EXPORT_AS(prefix##MatmulPreferenceDestroy, destroyObject);                                       \
  EXPORT_AS(prefix##MatmulPreferenceSetAttribute, setAttribute);                                   \
  EXPORT_AS(prefix##MatmulAlgoGetHeuristic, rank<stand_in::numbering>);                            \
  EXPORT_AS(prefix##Matmul, multiply<stand_in::numbering>)

EXPORT_LIBRARY(cublasLt, cuda);
EXPORT_LIBRARY(hipblasLt, hip);
