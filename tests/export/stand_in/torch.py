"""The little of PyTorch that an exported module uses, with its tensors on the stand-in GPU."""

from __future__ import annotations

import contextlib
import ctypes
import os
from dataclasses import dataclass, replace
from types import SimpleNamespace

float16, float32, int32, uint8 = "float16", "float32", "int32", "uint8"
_BYTES = {float16: 2, float32: 4, int32: 4, uint8: 1}
_ARCH = os.environ["STAND_IN_GPUS"].split("=")[0]
_HIP = _ARCH.startswith("gfx")
_driver = ctypes.CDLL(os.environ["GEMMSCOPE_HIP_LIBRARY" if _HIP else "GEMMSCOPE_CUDA_LIBRARY"])
if _HIP:
    _driver.hipInit(0)
else:
    _driver.cuInit(0)
    _driver.cuCtxSetCurrent(ctypes.c_void_p(1))

gpu = SimpleNamespace(type="cuda", index=0)
version = SimpleNamespace(hip="7.0" if _HIP else None)
cuda = SimpleNamespace(
    device=lambda index: contextlib.nullcontext(),
    current_stream=lambda index: SimpleNamespace(cuda_stream=2**40 + 7),
    get_device_properties=lambda index: SimpleNamespace(
        gcnArchName=_ARCH + ":xnack-", major=_ARCH[3:-1], minor=_ARCH[-1], multi_processor_count=3
    ),
)


@dataclass
class Tensor:
    address: int
    dtype: str
    device: SimpleNamespace
    shape: list[int]
    strides: list[int]

    def data_ptr(self) -> int:
        return self.address

    def stride(self) -> list[int]:
        return self.strides

    def as_strided(self, shape: list[int], strides: list[int], offset: int = 0) -> Tensor:
        address = self.address + offset * _BYTES[self.dtype]
        return replace(self, address=address, shape=shape, strides=strides)


def empty(count: int, dtype: str, device: SimpleNamespace) -> Tensor:
    pointer, size = ctypes.c_void_p(), ctypes.c_size_t(count * _BYTES[dtype])
    allocate = _driver.hipMalloc if _HIP else _driver.cuMemAlloc_v2
    assert allocate(ctypes.byref(pointer), size) == 0 and pointer.value
    ctypes.memset(pointer, 0xFF, size.value)
    return Tensor(pointer.value, dtype, device, [count], [1])
