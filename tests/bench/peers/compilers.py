"""gemmscope and its peers, each behind one call that compiles an f16 x @ w.T."""

import json
import resource
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

TIMEOUT_SECONDS = 60


@dataclass
class Gemm:
    arch: str
    size: list[int]

    @property
    def tile(self) -> list[int]:
        """Triton spills on gfx11 with a K of 64."""
        return [128, 128, 32 if self.arch.startswith("gfx11") else 64]

    def arguments(self) -> list[str]:
        """As gemmscope's commands take it."""
        size, tile = ("x".join(map(str, sizes)) for sizes in (self.size, self.tile))
        return ["--gemm", size, "--types", "f16,f16,f32", "--trans", "nt", "--arch", self.arch,
                "--set", f"workgroup={tile}"]


@dataclass
class Compiled:
    cpu_ms: float
    assembly: str = ""
    format: str = ""


class Failure(Exception):
    """A compiler refused a GEMM, or died."""


class Compiler(Protocol):
    name: str

    def compile(self, gemm: Gemm) -> Compiled: ...


@dataclass
class Finished:
    cpu_ms: float
    wall_ms: float
    output: str


def run_timed(command: Sequence[str | Path], text: str = "") -> Finished:
    """The CPU time includes that of the command's threads and children."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    try:
        ended = subprocess.run(command, input=text, capture_output=True, text=True, check=False,
                               timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise Failure(str(error)) from error
    after, wall = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - start
    if ended.returncode:
        raise Failure(f"status {ended.returncode}: {ended.stderr}")
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Finished(1000 * cpu, 1000 * wall, ended.stdout)


class Worker:
    """A warm process that times its own compiles. It ends with its standard input."""

    def __init__(self, name: str, command: Sequence[str | Path]) -> None:
        self.name = name
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        text=True)

    def compile(self, gemm: Gemm) -> Compiled:
        assert self.process.stdin and self.process.stdout
        request = json.dumps({"arch": gemm.arch, "size": gemm.size, "tile": gemm.tile})
        try:
            print(request, file=self.process.stdin, flush=True)
            answer = json.loads(self.process.stdout.readline())
        except (BrokenPipeError, json.JSONDecodeError) as error:
            raise Failure("its process ended") from error
        if "error" in answer:
            raise Failure(answer["error"])
        return Compiled(**answer)


@dataclass
class LowerProcess:
    program: Path
    name: str = "`lower`"

    def compile(self, gemm: Gemm) -> Compiled:
        with tempfile.NamedTemporaryFile() as binary:
            command = ["lower", *gemm.arguments(), "-o", binary.name]
            return Compiled(run_timed([self.program, *command]).cpu_ms)


@dataclass
class IreeProcess:
    """iree-compile as a whole process, on one thread, with the tile of its own choice."""

    name: str
    program: Path

    def compile(self, gemm: Gemm) -> Compiled:
        m, n, k = gemm.size
        x, w, y = f"tensor<{m}x{k}xf16>", f"tensor<{n}x{k}xf16>", f"tensor<{m}x{n}xf32>"
        maps = ", ".join(f"affine_map<(m, n, k) -> ({axes})>" for axes in ("m, k", "n, k", "m, n"))
        source = f"""func.func @gemm(%x: {x}, %w: {w}) -> {y} {{
          %zero = arith.constant 0.0 : f32
          %empty = tensor.empty() : {y}
          %zeros = linalg.fill ins(%zero : f32) outs(%empty : {y}) -> {y}
          %y = linalg.matmul indexing_maps = [{maps}] ins(%x, %w : {x}, {w}) outs(%zeros : {y}) -> {y}
          return %y : {y}
        }}"""
        device, backend = ("hip", "rocm") if gemm.arch.startswith("gfx") else ("cuda", "cuda")
        chip = gemm.arch if device == "hip" else gemm.arch.rstrip("a")
        with tempfile.TemporaryDirectory() as folder:
            finished = run_timed(
                [self.program, "-", f"--iree-hal-target-device={device}",
                 f"--iree-{backend}-target={chip}", "--mlir-disable-threading",
                 "-o", Path(folder, "gemm.vmfb")], source)
        return Compiled(finished.cpu_ms)


def installed(environment: Path, pattern: str) -> Path | None:
    return next(environment.glob(f"lib/python*/site-packages/{pattern}"), None)


def version_of(environment: Path, package: str) -> str | None:
    record = installed(environment, f"{package}-*.dist-info")
    return record.stem.split("-")[1] if record else None


def installed_peers(folder: Path) -> tuple[list[Compiler], list[Compiler]]:
    """The Tritons, oldest first, and IREE."""
    tritons: list[Compiler] = []
    for environment in (folder / "triton-3.6", folder / "triton-newest"):
        if version := version_of(environment, "triton"):
            script = Path(__file__).with_name("triton_worker.py")
            tritons.append(Worker(f"Triton {version}", [environment / "bin/python", script]))
    # The program itself: the one in bin/ is a wrapper that would add Python's start.
    program = installed(folder / "iree", "iree/compiler/_mlir_libs/iree-compile")
    name = f"IREE {version_of(folder / 'iree', 'iree_base_compiler')}"
    return tritons, [IreeProcess(name, program)] if program else []
