"""Calls an exported ?x?x? f16 product with an f32 result. Usage: use_module.py FOLDER M N K"""

import ctypes
import importlib
import struct
import sys
from typing import Any

torch: Any = importlib.import_module("torch")
sys.path.append(sys.argv[1])
module: Any = importlib.import_module("product")
m, n, k = map(int, sys.argv[2:])


def matrix(rows: int, cols: int) -> tuple[Any, list[int]]:
    values = [i * 7 % 11 - 5 for i in range(rows * cols)]
    tensor = torch.empty(len(values), torch.float16, torch.gpu).as_strided([rows, cols], [cols, 1])
    ctypes.memmove(tensor.data_ptr(), struct.pack(f"{len(values)}e", *values), 2 * len(values))
    return tensor, values


def refusal(*inputs: Any, **options: Any) -> str:
    try:
        module.run(*inputs, **options)
    except (TypeError, ValueError) as error:
        return str(error)
    return "accepted"


(a, a_values), (b, b_values) = matrix(m, k), matrix(k, n)
c = module.run(a, b)
assert (c.shape, c.dtype) == ([m, n], torch.float32)
assert list(struct.unpack(f"{m * n}f", ctypes.string_at(c.data_ptr(), 4 * m * n))) == [
    sum(a_values[row * k + i] * b_values[i * n + col] for i in range(k))
    for row in range(m)
    for col in range(n)
]
assert "out=None" in refusal(a)
assert "must have shape" in refusal(a, a)
assert "must be float32" in refusal(a, b, out=matrix(m, n)[0])
assert "must have strides" in refusal(a, b.as_strided([k, n], [1, k]))
assert "multiple of 16" in refusal(a, b.as_strided([k, n], [n, 1], 1))
