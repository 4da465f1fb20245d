"""Triton's side of the comparison, run in its own environment. No GPU is needed.

Each line of standard input is {"arch", "size", "tile"}. The answer is a line with the CPU time of
one uncached compile of that f16 x @ w.T with an f32 result, and its assembly.
"""

import json
import os
import resource
import sys
import tempfile

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget

SUBGROUPS = 4
STAGES = 2


def matmul(x: tl.tensor, w: tl.tensor, y: tl.tensor, columns: tl.constexpr, depth: tl.constexpr,
           tile_m: tl.constexpr, tile_n: tl.constexpr, tile_k: tl.constexpr) -> None:
    """The tile divides the sizes, so that Triton pays for no masks."""
    across = columns // tile_n
    m = (tl.program_id(0) // across) * tile_m + tl.arange(0, tile_m)[:, None]
    n = (tl.program_id(0) % across) * tile_n + tl.arange(0, tile_n)[None, :]
    k = tl.arange(0, tile_k)
    x_tile = x + (m * depth + k[None, :])
    w_tile = w + (n * depth + k[:, None])
    sums = tl.zeros((tile_m, tile_n), tl.float32)
    for _ in range(depth // tile_k):
        sums = tl.dot(tl.load(x_tile), tl.load(w_tile), sums)
        x_tile += tile_k
        w_tile += tile_k
    tl.store(y + (m * columns + n), sums)


def cpu_seconds() -> float:
    """With that of child processes, such as ptxas."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def compile_once(kernel: triton.JITFunction, arch: str, size: list[int],
                 tile: list[int]) -> dict[str, object]:
    is_amd = arch.startswith("gfx")
    # What Triton's launcher would find out about real tensors: aligned, and under 2 GiB.
    facts = [["tt.divisibility", 16]]
    if is_amd:
        facts.append(["tt.pointer_range", 32])
        target = GPUTarget("hip", arch, 64 if arch.startswith("gfx9") else 32)
    else:
        target = GPUTarget("cuda", int("".join(filter(str.isdigit, arch))), 32)
    constants = dict(zip(kernel.arg_names[3:], size[1:] + tile))
    signature = {"x": "*fp16", "w": "*fp16", "y": "*fp32"} | dict.fromkeys(constants, "constexpr")

    start = cpu_seconds()
    source = triton.compiler.ASTSource(kernel, signature, constants,
                                       {(pointer,): facts for pointer in range(3)})
    compiled = triton.compile(source, target, {"num_warps": SUBGROUPS, "num_stages": STAGES})
    return {"cpu_ms": 1000 * (cpu_seconds() - start),
            "assembly": compiled.asm["amdgcn" if is_amd else "ptx"]}


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        os.environ.update(TRITON_CACHE_DIR=cache, TRITON_ALWAYS_COMPILE="1",
                          TRITON_DEFAULT_FP_FUSION="1")
        kernel = triton.jit(matmul)
        for line in sys.stdin:
            try:
                answer = compile_once(kernel, **json.loads(line))
            except Exception as error:  # Triton's stages share no base class.
                answer = {"error": str(error)}
            print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
