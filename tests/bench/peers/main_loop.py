"""Counts the main loop of AMDGPU assembly, in the same way for every compiler."""

import re
from dataclasses import dataclass

LABEL = re.compile(r"\s*([.\w$]+):")
INSTRUCTION = re.compile(r"\s*((?:[sv]|ds|buffer|global|flat|scratch)_\w+)\s*([.\w$]*)")
MATRIX_SHAPE = re.compile(r"v_(?:mfma|wmma)_.*?(\d+)x(\d+)x(\d+)")


def flops_of(mnemonic: str) -> int:
    shape = MATRIX_SHAPE.match(mnemonic)
    return 2 * int(shape[1]) * int(shape[2]) * int(shape[3]) if shape else 0


@dataclass
class Loop:
    mnemonics: list[str]

    def flops(self) -> int:
        return sum(map(flops_of, self.mnemonics))

    def count(self, prefix: str) -> int:
        return sum(mnemonic.startswith(prefix) for mnemonic in self.mnemonics)

    def others_per_mflop(self) -> float:
        return sum(not flops_of(mnemonic) for mnemonic in self.mnemonics) * 1e6 / self.flops()


def main_loop(assembly: str) -> Loop | None:
    """Of the spans that end in a backward branch, the tightest around the most matrix work."""
    mnemonics: list[str] = []
    starts: dict[str, int] = {}
    loops: list[Loop] = []
    for line in assembly.splitlines():
        if label := LABEL.match(line):
            starts[label[1]] = len(mnemonics)
        elif instruction := INSTRUCTION.match(line):
            mnemonic, operand = instruction.groups()
            mnemonics.append(mnemonic)
            if "branch" in mnemonic and operand in starts:
                loops.append(Loop(mnemonics[starts[operand]:]))
    loops.sort(key=lambda loop: (-loop.flops(), len(loop.mnemonics)))
    return loops[0] if loops and loops[0].flops() else None
