#pragma once

/// Compiles a function also for AVX2 and FMA; the loader picks the version that the host can run.
/// Templates cannot have it, but are compiled both ways when they are GS_INLINE.
#ifdef __x86_64__
#define GS_HOST_SIMD __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define GS_HOST_SIMD
#endif

#define GS_INLINE_LAMBDA __attribute__((always_inline))
#define GS_INLINE GS_INLINE_LAMBDA inline
