"""Times every command of gemmscope on a small input and on one with ten times its size."""

import argparse
import random
import shutil
import struct
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from compare import draw_log, print_table, shown
from compilers import Failure, run_timed

SCALES = (1, 10)
LAYER = """  %{i} = linalg.matmul ins(%{previous}, %w : tensor<512x512xf16>, tensor<512x512xf16>)
      outs(%zeros : tensor<512x512xf16>) -> tensor<512x512xf16>
"""


class Inputs:
    """Each method gives a command's arguments for an input of the given scale."""

    def __init__(self, program: Path, folder: Path, seed: int) -> None:
        self.program, self.folder, self.random = program, folder, random.Random(seed)
        self.fresh = folder / "fresh"

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def log(self, problems: int) -> Path:
        return self.write("problems.log", draw_log(self.random, problems))

    def module(self, layers: int) -> Path:
        matrix = "tensor<512x512xf16>"
        body = "".join(LAYER.format(i=i + 1, previous=i or "x") for i in range(layers))
        return self.write("model.mlir", f"""
          func.func @model(%x: {matrix}, %w: {matrix}) -> {matrix} {{
            %zeros = arith.constant dense<0.0> : {matrix}
            {body}
            return %{layers} : {matrix}
          }}""")

    def zeros(self, name: str, rows: int, columns: int, size: int) -> Path:
        """Of floats with `size` bytes."""
        header = f"{{'descr': '<f{size}', 'fortran_order': False, 'shape': ({rows}, {columns})}}"
        return self.write(name, b"\x93NUMPY\x01\x00" + struct.pack("<H", 118) +
                          f"{header:117}\n".encode() + bytes(rows * columns * size))

    def simulate(self, scale: int) -> str:
        k = 512 * scale
        kernel = self.folder / "kernel.ll"
        self.run(f"lower {gemm(256, 256, k)} --set workgroup=128x128x64 --set subgroups=2x2 "
                 f"--set split_k=1 --stage llvm -o {kernel}")
        operand, result = self.zeros("a.npy", 256, k, 2), self.zeros("c.npy", 256, 256, 4)
        return (f"simulate {kernel} --arch gfx942 --grid 4 --block 256 "
                f"--arg {operand} --arg {operand} --arg {result}")

    def pack(self, scale: int) -> str:
        weights = self.zeros("w.npy", 1024 * scale, 4096, 2)
        return (f"pack {gemm(512, 1024 * scale, 4096)} --input {weights} "
                f"-o {self.fresh}/packed.npy")

    def merge(self, scale: int) -> str:
        shards = [self.folder / f"shard-{i}.sqlite" for i in range(2 * scale)]
        for shard in shards:
            if not shard.exists():
                self.run(f"tune {self.log(2)} --arch gfx942 --top 1 --results {shard}")
        return f"merge {' '.join(map(str, shards))} -o {self.fresh}/merged.sqlite"

    def run(self, arguments: str) -> float:
        shutil.rmtree(self.fresh, ignore_errors=True)
        self.fresh.mkdir()
        return run_timed([self.program, *arguments.split()]).cpu_ms


def gemm(m: int, n: int, k: int, arch: str = "gfx942") -> str:
    return f"--gemm {m}x{n}x{k} --types f16,f16,f32 --trans nt --arch {arch}"


def cases(given: Inputs) -> list[tuple[str, str, Callable[[int], str]]]:
    """The command, its small input, and its arguments by scale."""
    def targets(scale: int) -> str:
        return ",".join(("gfx942 gfx90a gfx950 gfx908 gfx1100 gfx1101 gfx1102 gfx1151 gfx1200 "
                         "gfx1201").split()[:scale])

    def analyze(flags: str) -> tuple[str, str, Callable[[int], str]]:
        return (f"analyze {flags}".strip(), "200 problems, 1 target",
                lambda scale: f"analyze {given.log(200 * scale)} --arch gfx942 {flags}")

    def tile(scale: int) -> str:
        return f"--set workgroup=128x64x{16 * scale} --set subgroups=2x1"

    return [
        ("targets", "does not grow", lambda _: "targets --json"),
        ("layout", "does not grow",
         lambda _: "layout --arch gfx942 --intrinsic MFMA_F32_32x32x8_F16"),
        *map(analyze, ("", "--brief", "--json", "--format csv", "--format markdown")),
        ("analyze, MLIR", "200 chained ops",
         lambda scale: f"analyze {given.module(200 * scale)} --arch gfx942"),
        ("lower", "1024x1024x1024",
         lambda scale: f"lower {gemm(1024 * scale, 1024, 1024)} -o {given.fresh}/kernel"),
        ("lower, a log", "1 of 200 problems",
         lambda scale: f"lower {given.log(200 * scale)} --op 0 --arch gfx942"),
        ("lower, MLIR", "1 of 200 chained ops",
         lambda scale: f"lower {given.module(200 * scale)} --op 100 --arch gfx942"),
        ("diff --stage isa --html", "2 sides, K tile of 16",
         lambda scale: f"diff {gemm(1024, 1024, 1280, 'gfx942,gfx90a')} {tile(scale)} "
                       f"--stage isa --html {given.fresh}/diff.html"),
        ("run", "512x512x512", lambda scale: f"run {gemm(512 * scale, 512, 512)}"),
        ("run --full", "512x512x512", lambda scale: f"run {gemm(512 * scale, 512, 512)} --full"),
        ("simulate", "256x256x512", given.simulate),
        ("export", "1 target",
         lambda scale: f"export {gemm(1024, 1024, 1024, targets(scale))} -o {given.fresh}"),
        ("tune --top 4", "1 problem",
         lambda scale: f"tune {given.log(scale)} --arch gfx942 --top 4 "
                       f"--results {given.fresh}/tuned.sqlite"),
        ("pack", "1024x4096 weights", given.pack),
        ("merge", "2 shards", given.merge),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options, _ = parser.parse_known_args()

    rows = [["Command", "Small input", "CPU ms", "at ten times", "ratio"]]
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        given = Inputs(options.build.resolve() / "bin/gemmscope", Path(folder), options.seed)
        for name, small, arguments_at in cases(given):
            try:
                times = [median(map(given.run, [arguments_at(scale)] * options.rounds))
                         for scale in SCALES]
                rows.append([name, small, *map(shown, times), f"{times[1] / times[0]:.1f}"])
            except Failure as failure:
                print(f"{name} failed: {failure}", file=sys.stderr)
                failed = True
    print_table(f"Whole processes, median of {options.rounds}, with --seed {options.seed}.", rows)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
