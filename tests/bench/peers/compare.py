"""Measures gemmscope beside Triton and IREE, in turns, and prints the ratios as Markdown tables."""

import argparse
import json
import random
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from compilers import (Compiled, Compiler, Failure, Gemm, LowerProcess, Worker, installed_peers,
                       run_timed)
from main_loop import Loop, main_loop

TARGETS = "gfx90a,gfx942,gfx950,gfx1100,gfx1201,sm_80,sm_90a"
IN_PROCESS_GOAL, PROCESS_GOAL, ANALYZE_GOAL, LOOP_GOAL = 0.5, 0.65, 5.0, 0.75
PROBLEMS = 1000


def print_table(title: str, rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    rows.insert(1, ["-" * width for width in widths])
    print(f"\n{title}\n")
    for row in rows:
        print("|", " | ".join(map(str.ljust, row, widths)), "|", flush=True)


def shown(value: float | None) -> str:
    return "-" if value is None else f"{value:.0f}"


def ratio(ours: float | None, theirs: float | None, goal: float = 0) -> str:
    if ours is None or theirs is None:
        return "-"
    return f"{ours / theirs:.2f}" + (" MISSED" if goal and ours / theirs > goal else "")


def draw_log(draws: random.Random, problems: int) -> str:
    """Distinct problems in rocMLIR's format: half of the sizes are round, as in models."""
    def size() -> int:
        value = round(2 ** draws.uniform(5, 14))
        return draws.choice([value, -(-value // 64) * 64])

    lines: dict[str, None] = {}
    while len(lines) < problems:
        types = draws.choice(["f16 -out_datatype f16", "bf16 -out_datatype bf16",
                              "f32 -out_datatype f32", "i8 -out_datatype i32"])
        a, b = draws.choices(["false", "true"], k=2)
        batch = draws.choice([1, 1, 1, 12])
        lines[f"-t {types} -transA {a} -transB {b} -g {batch} "
              f"-m {size()} -n {size()} -k {size()}"] = None
    return "\n".join(lines) + "\n"


class Bench:
    def __init__(self, build: Path, targets: list[str], rounds: int, seed: int) -> None:
        self.targets, self.rounds, self.random = targets, rounds, random.Random(seed)
        self.tritons, self.irees = installed_peers(build / "peers")
        self.program = build / "bin/gemmscope"
        self.ours: Compiler = Worker("gemmscope", [build / "tests/compile_bench"])
        self.process: Compiler = LowerProcess(self.program)
        self.everyone: list[Compiler] = [self.ours, self.process, *self.tritons, *self.irees]
        self.failed = False

    def draw(self, arch: str) -> Gemm:
        """Around 4096 cubed."""
        return Gemm(arch, [128 * self.random.randint(24, 40) for _ in range(3)])

    def attempt(self, compiler: Compiler, gemm: Gemm) -> Compiled | None:
        try:
            return compiler.compile(gemm)
        except Failure as failure:
            first_line = str(failure).strip().partition("\n")[0]
            print(f"{compiler.name} failed on {gemm}: {first_line}", file=sys.stderr)
            self.failed |= compiler in (self.ours, self.process)
            return None

    def median_times(self, arch: str) -> dict[str, float]:
        # This first compile warms each one up, and is not counted.
        working = [each for each in self.everyone if self.attempt(each, self.draw(arch))]
        times: dict[str, list[float]] = defaultdict(list)
        for _ in range(self.rounds):
            gemm = self.draw(arch)
            for compiler in working:
                if compiled := self.attempt(compiler, gemm):
                    times[compiler.name].append(compiled.cpu_ms)
        return {name: median(samples) for name, samples in times.items()}

    def compile(self) -> None:
        pairs: list[tuple[Compiler, Compiler, float]] = []
        for triton in self.tritons:
            pairs += [(self.ours, triton, IN_PROCESS_GOAL), (self.process, triton, PROCESS_GOAL)]
        pairs += [(self.process, iree, 0) for iree in self.irees]
        times = {arch: self.median_times(arch) for arch in self.targets}
        rows = [["CPU ms", *times]]
        rows += [[each.name, *(shown(by_name.get(each.name)) for by_name in times.values())]
                 for each in self.everyone]
        rows += [[f"{ours.name} / {peer.name}" + (f" (goal {goal})" if goal else ""),
                  *(ratio(by_name.get(ours.name), by_name.get(peer.name), goal)
                    for by_name in times.values())] for ours, peer, goal in pairs]
        print_table(
            f"Problem to binary: f16 x @ w.T, sizes from 3072 to 5120, tile 128x128x64 (x32 on "
            f"gfx11), median of {self.rounds}.\ngemmscope and Triton are warm and uncached, with "
            "one ptxas for gemmscope and the older Triton.\n`lower` and IREE are whole processes; "
            "IREE picks its own tile and stops at PTX.", rows)

    def analyze(self) -> None:
        runs: dict[str, list[tuple[float, float]]] = defaultdict(list)
        peer_times: dict[str, list[float]] = defaultdict(list)
        working = [triton for triton in self.tritons if self.attempt(triton, self.draw("gfx942"))]
        for _ in range(self.rounds):
            log = draw_log(self.random, PROBLEMS)
            for flags in ("", "--json"):
                words = f"analyze - --arch all {flags}".split()
                finished = run_timed([self.program, *words], log)
                runs[" ".join(words)].append((finished.cpu_ms, finished.wall_ms))
            if len(json.loads(finished.output)["ops"]) != PROBLEMS:
                raise Failure("`analyze` did not report every problem")
            for triton in working:
                if compiled := self.attempt(triton, self.draw("gfx942")):
                    peer_times[triton.name].append(compiled.cpu_ms)
        rows = [["Command", "CPU ms", "wall ms",
                 *(f"{name} compiles of {median(times):.0f} ms (goal {ANALYZE_GOAL:.0f})"
                   for name, times in peer_times.items())]]
        for name, samples in runs.items():
            cpu, wall = median(cpu for cpu, _ in samples), median(wall for _, wall in samples)
            rows.append([name, shown(cpu), shown(wall),
                         *(ratio(cpu, median(times), ANALYZE_GOAL)
                           for times in peer_times.values())])
        print_table(f"{PROBLEMS} distinct problems on every target, median of {self.rounds}. The "
                    "ratio is of CPU time over all threads,\nto one compile for gfx942.", rows)

    def loop_of(self, compiler: Compiler, gemm: Gemm) -> Loop | None:
        compiled = self.attempt(compiler, gemm)
        return main_loop(compiled.assembly) if compiled else None

    def bank_conflicts(self, gemm: Gemm) -> str:
        """Simulated, with the GEMM's own config on one tile."""
        lowered = json.loads(run_timed([self.program, "lower", *gemm.arguments(), "--json"]).output)
        pins = [f"--set={key}={str(value).lower()}" for key, value in lowered["config"].items()]
        small = Gemm(gemm.arch, [128, 128, 512])
        ran = json.loads(run_timed([self.program, "run", *small.arguments(), *pins,
                                    "--json"]).output)
        return str(ran["bank_conflicts"])

    def loops(self) -> None:
        gemms = [self.draw(arch) for arch in self.targets if arch.startswith("gfx")]
        loops = {compiler.name: [self.loop_of(compiler, gemm) for gemm in gemms]
                 for compiler in [self.ours, *self.tritons]}
        density = {name: [loop.others_per_mflop() if loop else None for loop in row]
                   for name, row in loops.items()}
        rows = [["Other instructions per MFLOP", *(gemm.arch for gemm in gemms)]]
        rows += [[name, *map(shown, row)] for name, row in density.items()]
        rows += [[f"gemmscope / {triton.name} (goal {LOOP_GOAL})",
                  *(ratio(ours, theirs, LOOP_GOAL)
                    for ours, theirs in zip(density[self.ours.name], density[triton.name]))]
                 for triton in self.tritons]
        for what, prefix in (("spill accesses", "scratch_"), ("accumulator moves", "v_accvgpr")):
            rows += [[f"{name}: {what}", *(shown(loop.count(prefix) if loop else None)
                                           for loop in row)] for name, row in loops.items()]
        rows.append(["gemmscope: bank conflicts, simulated", *map(self.bank_conflicts, gemms)])
        print_table("The main loop on AMD at the same tile, counted in the assembly.", rows)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("parts", nargs="+", choices=["compile", "analyze", "loops"])
    parser.add_argument("--arch", default=TARGETS)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    bench = Bench(options.build.resolve(), options.arch.split(","), options.rounds, options.seed)
    print(f"Sizes are drawn with --seed {options.seed}.")
    if not bench.tritons:
        print("No peer is installed, so there are no ratios; `./dev bench --peers` installs them.")
    for part in options.parts:
        try:
            getattr(bench, part)()
        except Failure as failure:
            print(f"{part} failed: {failure}", file=sys.stderr)
            bench.failed = True
    return int(bench.failed)


if __name__ == "__main__":
    sys.exit(main())
