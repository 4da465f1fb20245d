// bf16 and the 8-bit floats travel as integers. These convert scalars or vectors of them.
#pragma once

#include "backend/backend.h"

namespace gs {

/// Exactly, to f16 or f32, whichever is less work on the way to `wanted`.
mlir::Value decodeFloat(Emitter& emit, const Backend& backend, mlir::Value bits, ElementType type,
                        mlir::Type wanted);

/// From f32, to the nearest even. What is too large becomes infinity or, failing that, NaN.
mlir::Value encodeFloat(Emitter& emit, const Backend& backend, mlir::Value f32, ElementType type);

/// The bf16 of an f32 that has no more bits than that.
mlir::Value upperHalves(Emitter& emit, mlir::Value f32);

} // namespace gs
