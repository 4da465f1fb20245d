#!/usr/bin/env python3
"""Write the LLVM IR that Triton 3.6 makes of several GEMMs, for sim_test to run. Needs no GPU.

    triton_kernels.py tests/sim/kernels   the few kernels that are kept in the repository
    triton_kernels.py DIR --all           a sweep; then GEMMSCOPE_KERNELS=DIR sim_test
"""

import argparse
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

os.environ["TRITON_DISABLE_LINE_INFO"] = "1"

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

TYPES = {"f64": "fp64", "f32": "fp32", "f16": "fp16", "bf16": "bf16", "i8": "i8", "i32": "i32",
         "f8E4M3FN": "fp8e4nv", "f8E5M2": "fp8e5", "f8E4M3FNUZ": "fp8e4b8"}


@triton.jit
def pointers(a: tl.tensor, b: tl.tensor, c: tl.tensor, M: tl.constexpr, N: tl.constexpr,
             K: tl.constexpr, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr,
             NT: tl.constexpr, SUM: tl.constexpr, STYLE: tl.constexpr) -> None:
    across = tl.cdiv(N, BN)
    i = (tl.program_id(0) // across * BM + tl.arange(0, BM))[:, None]
    j = (tl.program_id(0) % across * BN + tl.arange(0, BN))[None, :]
    total = tl.zeros((BM, BN), SUM)
    if STYLE == "swapped":  # the instruction's A is transposed
        total = tl.zeros((BN, BM), SUM)
    for start in range(0, K, BK):
        ka = (start + tl.arange(0, BK))[None, :]
        kb = (start + tl.arange(0, BK))[:, None]
        left = tl.load(a + i * K + ka, (i < M) & (ka < K), 0.0)
        right = tl.load(b + (j * K + kb if NT else kb * N + j), (j < N) & (kb < K), 0.0)
        if STYLE == "converted":  # A reaches the matrix unit through registers
            left = (left.to(tl.float32) * -1).to(right.dtype)
        if STYLE == "swapped":
            left, right = right.T, left.T
        total = tl.dot(left, right, total, out_dtype=SUM)
    if STYLE == "swapped":
        total = total.T
    if STYLE == "converted":
        total = -total
    if STYLE == "reduced":  # lanes exchange values, and a wrong one spoils the result
        rows = tl.sum(total, 1)[:, None]
        total += tl.sum(rows) - tl.sum(tl.sum(total, 0))
    if STYLE == "atomic":
        tl.atomic_add(c + i * N + j, total.to(c.dtype.element_ty), (i < M) & (j < N))
    else:
        tl.store(c + i * N + j, total.to(c.dtype.element_ty), (i < M) & (j < N))


@triton.jit
def tensor_maps(a: tl.tensor, b: tl.tensor, c: tl.tensor, M: tl.constexpr, N: tl.constexpr,
                K: tl.constexpr, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr,
                NT: tl.constexpr, SUM: tl.constexpr, STYLE: tl.constexpr) -> None:
    across = tl.cdiv(N, BN)
    i = tl.program_id(0) // across * BM
    j = tl.program_id(0) % across * BN
    total = tl.zeros((BM, BN), SUM)
    for k in range(0, K, BK):
        total = tl.dot(a.load([i, k]), b.load([j, k]).T if NT else b.load([k, j]), total)
    c.store([i, j], total.to(c.dtype))


@dataclass
class Case:
    arch: str
    ab: str
    c: str
    tile: tuple[int, int, int]
    trans: str = "nt"
    style: str = "plain"
    size: tuple[int, int, int] = (80, 112, 176)
    warps: int = 4
    stages: int = 3

    def name(self) -> str:
        tile = "x".join(map(str, self.tile))
        return f"{self.arch}_{self.ab}_{self.c}_{tile}_{self.trans}_{self.style}.ll"


def kept() -> Iterator[Case]:
    yield Case("gfx942", "bf16", "f32", (32, 32, 32), "nn", "reduced", stages=2)
    yield Case("gfx950", "f16", "f32", (32, 32, 64), "nn", "direct")
    yield Case("gfx1100", "i8", "i32", (32, 32, 16), stages=2)
    yield Case("gfx1201", "f16", "f32", (32, 32, 16), "nn", "atomic", stages=2)
    yield Case("sm_80", "f16", "f16", (32, 16, 32), "nn", warps=2)
    yield Case("sm_90a", "f16", "f32", (64, 16, 32), "nn")
    yield Case("sm_90a", "bf16", "bf16", (64, 16, 64), "nt", "tma")


def sweep() -> Iterator[Case]:
    for arch in ["gfx908", "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201",
                 "sm_75", "sm_80", "sm_89", "sm_90a", "sm_120"]:
        yield Case(arch, "f16", "f16", (64, 64, 32), "nn")
        yield Case(arch, "bf16", "bf16", (32, 32, 32), size=(50, 45, 37), warps=2)
        yield Case(arch, "f32", "f32", (64, 32, 16), "nn")
        yield Case(arch, "f16", "f32", (16, 16, 16), "nn", warps=1, stages=1)
        yield Case(arch, "f16", "f32", (128, 128, 32), "nn", warps=8, stages=2)
        for style in ["converted", "swapped", "reduced", "atomic"]:
            yield Case(arch, "f16", "f32", (64, 64, 32), "nn", style)
        if arch != "sm_75":
            yield Case(arch, "i8", "i32", (64, 64, 64), "nn")
        if arch in ["gfx950", "gfx1201", "sm_89", "sm_90a", "sm_120"]:
            yield Case(arch, "f8E5M2", "f32", (64, 64, 128), "nn")
            # Triton converts gfx1201's fp8 with an instruction that only gfx950 has.
            style = "plain" if arch == "gfx1201" else "converted"
            yield Case(arch, "f8E4M3FN", "f32", (64, 64, 64), "nt", style)
        if arch in ["sm_80", "sm_90a"]:
            yield Case(arch, "f64", "f64", (32, 32, 16))
    yield Case("gfx942", "f8E4M3FNUZ", "f32", (64, 64, 64))
    yield Case("gfx942", "f16", "f32", (64, 4, 64), warps=1)
    yield Case("gfx942", "f16", "f32", (256, 256, 64), warps=8, stages=2)
    yield Case("gfx950", "bf16", "f32", (64, 64, 64), "nt", "direct")
    yield Case("sm_90a", "bf16", "f32", (64, 256, 64), "nn")
    yield Case("sm_90a", "i8", "i32", (128, 64, 128))
    yield Case("sm_90a", "f16", "f32", (128, 128, 32), "nn", "tma", warps=8)
    yield Case("sm_90a", "f16", "f32", (64, 8, 16), "nn", "tma")
    yield Case("sm_90a", "f32", "f32", (64, 64, 32), "nt", "tma")


class Lowered(Exception):
    """Carries the LLVM IR and its metadata out of Triton, before it needs a vendor's tools."""


def stop_at_llvm(_backend: Any, stages: dict[str, Any], *_rest: Any) -> None:
    lower = stages["llir"]

    def stop(module: Any, metadata: dict[str, Any]) -> None:
        raise Lowered(str(lower(module, metadata)), metadata)

    stages["llir"] = stop


def write(case: Case, folder: Path) -> dict[str, Any]:
    (m, n, k), (bm, bn, bk) = case.size, case.tile
    is_amd, is_nt = case.arch.startswith("gfx"), case.trans == "nt"
    lanes = 64 if case.arch.startswith("gfx9") else 32
    target = (GPUTarget("hip", case.arch, lanes) if is_amd
              else GPUTarget("cuda", int(case.arch[3:].rstrip("a")), lanes))
    constants = {"M": m, "N": n, "K": k, "BM": bm, "BN": bn, "BK": bk, "NT": is_nt,
                 "SUM": {"i32": tl.int32, "f64": tl.float64}.get(case.c, tl.float32),
                 "STYLE": case.style}
    types = [TYPES[case.ab], TYPES[case.ab], TYPES[case.c]]
    boxes = [[bm, bk], [bn, bk] if is_nt else [bk, bn], [bm, bn]]
    uses_maps = case.style == "tma"
    signature = {name: f"tensordesc<{kind}{box}>" if uses_maps else "*" + kind
                 for name, kind, box in zip("abc", types, boxes)}
    hints = [["tt.divisibility", 16]] + [["tt.pointer_range", 32]] * is_amd
    source = ASTSource(tensor_maps if uses_maps else pointers,
                       signature | dict.fromkeys(constants, "constexpr"), constants,
                       {} if uses_maps else {(i,): hints for i in range(3)})
    triton.knobs.amd.use_async_copy = case.style == "direct"
    try:
        triton.compile(source, target, {"num_warps": case.warps, "num_stages": case.stages})
    except Lowered as lowered:
        text, metadata = lowered.args
    (folder / case.name()).write_text(text)
    entry = {"file": case.name(), "arch": case.arch, "m": m, "n": n, "k": k, "trans_b": is_nt,
             "ab": case.ab, "c": case.c, "grid": triton.cdiv(m, bm) * triton.cdiv(n, bn),
             "block": lanes * case.warps, "shared_bytes": metadata["shared"]}
    if uses_maps:
        entry["maps"] = [{"box": one["block_size"], "swizzle": [0, 32, 64, 128][one["swizzle"]]}
                         for one in metadata["tensordesc_meta"]]
    return entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--all", action="store_true")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    triton.knobs.runtime.add_stages_inspection_hook = stop_at_llvm
    entries = [json.dumps(write(case, options.folder))
               for case in (sweep() if options.all else kept())]
    (options.folder / "index.json").write_text("[\n" + ",\n".join(entries) + "\n]\n")


if __name__ == "__main__":
    main()
