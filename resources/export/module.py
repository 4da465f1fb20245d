"""Runs the kernels in this folder on PyTorch tensors, on ROCm or CUDA. Written by gemmscope.

    result = run(a, b)

manifest.json lists the arguments, with their types and shapes, as each target's `buffers`.
"""

from __future__ import annotations

import contextlib
import ctypes
import functools
import json
import math
import os
from pathlib import Path
from typing import Any, Iterator

import torch

_FOLDER = Path(__file__).resolve().parent
_MANIFEST = json.loads((_FOLDER / "manifest.json").read_text(encoding="utf-8"))
_DTYPES = {
    "f64": "float64", "f32": "float32", "f16": "float16", "bf16": "bfloat16",
    "f8E4M3FN": "float8_e4m3fn", "f8E5M2": "float8_e5m2",
    "f8E4M3FNUZ": "float8_e4m3fnuz", "f8E5M2FNUZ": "float8_e5m2fnuz",
    "i1": "bool", "i8": "int8", "u8": "uint8", "i16": "int16", "i32": "int32", "i64": "int64",
}  # fmt: skip
_MAX_DYNAMIC_SHARED_BYTES = 8
_MAP_BYTES, _MAP_ALIGNMENT, _PROMOTE_TO_128_BYTES = 128, 64, 2
_Handle = ctypes.c_void_p
# A CUlaunchAttribute that allows programmatic stream serialization.
_EARLY_START = (ctypes.c_uint64 * 9)(6, 1)


class _LaunchConfig(ctypes.Structure):
    _fields_ = [
        ("shape", ctypes.c_uint * 7),
        ("stream", _Handle),
        ("attributes", _Handle),
        ("attribute_count", ctypes.c_uint),
    ]


def _evaluate(size: Any, sizes: dict[int, int]) -> int:
    if isinstance(size, int):
        return size
    if not all(index in sizes for index in size["sizes"]):
        raise ValueError("the inputs do not determine every size; pass out=")
    return int(size["factor"] * math.prod(sizes[index] for index in size["sizes"]))


def _workgroups(extent: Any, sizes: dict[int, int]) -> int:
    if isinstance(extent, int):
        return extent
    return int(math.prod(-(-_evaluate(part["size"], sizes) // part["tile"]) for part in extent))


def _layout(buffer: Any, sizes: dict[int, int]) -> tuple[list[int], list[int], int]:
    """The shape, the strides, and the elements from the kernel's pointer to the end."""
    shape = [_evaluate(size, sizes) for size in buffer["shape"]]
    strides = [_evaluate(size, sizes) for size in buffer["strides"]]
    return shape, strides, buffer["offset"] + 1 + sum((n - 1) * s for n, s in zip(shape, strides))


def _driver_file(hip: bool) -> str:
    chosen = os.environ.get("GEMMSCOPE_HIP_LIBRARY" if hip else "GEMMSCOPE_CUDA_LIBRARY")
    if chosen or not hip:
        return chosen or "libcuda.so.1"
    # PyTorch brings its own HIP runtime, and its streams mean nothing to another copy.
    maps = Path("/proc/self/maps").read_text(encoding="utf-8").splitlines()
    return next((m[m.index("/") :] for m in maps if "/libamdhip64" in m), "libamdhip64.so")


def _choose_target(arch: str) -> tuple[Any, bool]:
    """The chip's own target, else the newest whose PTX the driver can compile for it."""
    targets = {target["arch"]: target for target in _MANIFEST["targets"]}
    if arch in targets:
        return targets[arch], True
    if arch.startswith("sm_"):
        if arch + "a" in targets:
            return targets[arch + "a"], True
        for older in range(int(arch[3:]), 0, -1):
            if f"sm_{older}" in targets:
                return targets[f"sm_{older}"], False
    raise RuntimeError(f"the GPU is a {arch}, and this export is for {', '.join(targets)}")


class _Plan:
    """The kernels of one target, loaded on one device."""

    def __init__(self, index: int) -> None:
        self.index = index
        self.hip = bool(torch.version.hip)
        self.driver = ctypes.CDLL(_driver_file(self.hip))
        chip = torch.cuda.get_device_properties(index)
        arch = chip.gcnArchName.split(":")[0] if self.hip else f"sm_{chip.major}{chip.minor}"
        self.compute_units = chip.multi_processor_count
        self.target, own_chip = _choose_target(arch)
        self.kernels = [k for k in _MANIFEST["kernels"] if k["arch"] == self.target["arch"]]
        self.context = _Handle()
        if not self.hip:
            self.call("", "cuDevicePrimaryCtxRetain", ctypes.byref(self.context), index)
        with self.current():
            module = self.load(own_chip)
            self.functions = [self.function(module, kernel) for kernel in self.kernels]

    def call(self, hip_name: str, cuda_name: str, *arguments: Any) -> None:
        name = hip_name if self.hip else cuda_name
        if status := getattr(self.driver, name)(*arguments):
            raise RuntimeError(f"{name} failed with error {status}")

    @contextlib.contextmanager
    def current(self) -> Iterator[None]:
        if self.hip:
            with torch.cuda.device(self.index):
                yield
            return
        self.call("", "cuCtxPushCurrent_v2", self.context)
        try:
            yield
        finally:
            self.call("", "cuCtxPopCurrent_v2", ctypes.byref(_Handle()))

    def load(self, own_chip: bool) -> _Handle:
        module = _Handle()
        portable = self.target.get("portable_file")
        name = self.target["file"] if own_chip or not portable else portable
        self.image = (_FOLDER / name).read_bytes()  # HIP may read it again later
        try:
            self.call("hipModuleLoadData", "cuModuleLoadData", ctypes.byref(module), self.image)
        except RuntimeError:
            if not (own_chip and portable):
                raise
            return self.load(own_chip=False)  # the driver may be older than the cubin
        return module

    def function(self, module: _Handle, kernel: Any) -> _Handle:
        function = _Handle()
        name, shared = kernel["symbol"].encode(), kernel["dynamic_shared_bytes"]
        self.call("hipModuleGetFunction", "cuModuleGetFunction", ctypes.byref(function), module, name)
        if shared and not self.hip:
            self.call("", "cuFuncSetAttribute", function, _MAX_DYNAMIC_SHARED_BYTES, shared)
        return function

    def tensor_map(self, plan: Any, pointers: list[int], sizes: dict[int, int]) -> Any:
        def array(kind: Any, values: list[Any]) -> Any:
            return (kind * len(values))(*(_evaluate(value, sizes) for value in values))

        space = ctypes.create_string_buffer(_MAP_BYTES + _MAP_ALIGNMENT)
        start = -ctypes.addressof(space) % _MAP_ALIGNMENT
        encoded = (ctypes.c_char * _MAP_BYTES).from_buffer(space, start)
        rank = len(plan["shape"])
        # cuda.h numbers the unsigned types from 0 for one byte, and the swizzles from 1 for 32 bytes.
        self.call(
            "", "cuTensorMapEncodeTiled", encoded, plan["element_bytes"] // 2, rank,
            _Handle(pointers[plan["buffer"]] + plan["offset_bytes"]),
            array(ctypes.c_uint64, plan["shape"]), array(ctypes.c_uint64, plan["stride_bytes"]),
            array(ctypes.c_uint32, plan["box"]), array(ctypes.c_uint32, [1] * rank),
            0, plan["swizzle_bytes"] // 64 + 1, _PROMOTE_TO_128_BYTES, 0,
        )  # fmt: skip
        return encoded

    def launch(self, pointers: list[int], sizes: dict[int, int]) -> None:
        stream = _Handle(torch.cuda.current_stream(self.index).cuda_stream)
        grids = [[_workgroups(extent, sizes) for extent in k["grid"]] for k in self.kernels]
        if any(extent >= 2**31 for grid in grids for extent in grid):
            raise ValueError("the sizes need more workgroups than a launch can have")
        with self.current():
            for index in self.target["cleared"]:
                buffer = self.target["buffers"][index]
                count = ctypes.c_size_t(_layout(buffer, sizes)[2] * buffer["element_bytes"])
                pointer = _Handle(pointers[index])
                self.call("hipMemsetD8Async", "cuMemsetD8Async", pointer, 0, count, stream)
            for kernel, function, grid in zip(self.kernels, self.functions, grids):
                values: list[Any] = [
                    _Handle(pointers[a["buffer"]]) for a in kernel["args"] if a["kind"] == "pointer"
                ]
                values += [ctypes.c_int32(sizes[i]) for i in range(self.target["size_count"])]
                maps = [a for a in kernel["args"] if a["kind"] == "tensor_map"]
                values += [self.tensor_map(plan, pointers, sizes) for plan in maps]
                if kernel["persistent"]:  # its workgroups loop over the tiles
                    clusters = max(1, self.compute_units // kernel["cluster"])
                    grid[0] = min(grid[0], clusters * kernel["cluster"])
                arguments = (_Handle * len(values))(*map(ctypes.addressof, values))
                self.start(kernel, function, grid, stream, arguments)

    def start(self, kernel: Any, function: _Handle, grid: list[int], stream: _Handle, arguments: Any) -> None:
        shape = (*grid, *kernel["block"], kernel["dynamic_shared_bytes"])
        if kernel["starts_early"]:
            config = _LaunchConfig(shape, stream, ctypes.addressof(_EARLY_START), 1)
            self.call("", "cuLaunchKernelEx", ctypes.byref(config), function, arguments, None)
        else:
            self.call("hipModuleLaunchKernel", "cuLaunchKernel", function, *shape, stream, arguments, None)


_plan_for = functools.lru_cache(maxsize=None)(_Plan)


def _allocate(buffer: Any, sizes: dict[int, int], device: Any) -> Any:
    shape, strides, extent = _layout(buffer, sizes)
    extent *= _workgroups(buffer.get("copies", 1), sizes)
    storage = torch.empty(extent, dtype=getattr(torch, _DTYPES[buffer["type"]]), device=device)
    return storage.as_strided(shape, strides, buffer["offset"])


def _pointer(buffer: Any, tensor: Any, sizes: dict[int, int], device: Any) -> int:
    """The kernel's argument for a tensor that must be exactly what it was compiled for."""
    name, dtype = buffer["name"], getattr(torch, _DTYPES[buffer["type"]])
    shape, strides, _ = _layout(buffer, sizes)
    if tensor.dtype != dtype:
        raise TypeError(f"{name} must be {dtype}, not {tensor.dtype}")
    if tensor.device != device:
        raise ValueError(f"{name} is on {tensor.device}, not on {device}")
    if list(tensor.shape) != shape:
        raise ValueError(f"{name} must have shape {shape}, not {list(tensor.shape)}")
    if any(n > 1 and got != want for n, got, want in zip(shape, tensor.stride(), strides)):
        raise ValueError(f"{name} must have strides {strides}, not {list(tensor.stride())}")
    pointer = int(tensor.data_ptr() - buffer["offset"] * buffer["element_bytes"])
    if pointer % 16:
        raise ValueError(f"{name} must start at a multiple of 16 bytes; clone it")
    return pointer


def run(*inputs: Any, out: Any = None) -> Any:
    """Enqueues the op on the current stream and returns its result. There is no backward pass.

    An op that adds to its result takes that as its last input and updates it in place.
    """
    if not inputs or inputs[0].device.type != "cuda":
        raise ValueError("the inputs must be tensors on a GPU")
    device = inputs[0].device
    plan = _plan_for(device.index)
    buffers = plan.target["buffers"]
    read = [i for i, buffer in enumerate(buffers) if buffer["use"].startswith("input")]
    result = next(i for i, buffer in enumerate(buffers) if buffer["use"].endswith("output"))
    if len(inputs) != len(read) or (out is not None and result in read):
        names = [buffers[i]["name"] for i in read] + ([] if result in read else ["out=None"])
        raise TypeError(f"call run({', '.join(names)})")
    tensors = dict(zip(read, inputs))
    if out is not None:
        tensors[result] = out

    sizes: dict[int, int] = {}
    for index, tensor in tensors.items():
        name, shape = buffers[index]["name"], buffers[index]["shape"]
        if len(tensor.shape) != len(shape) or not all(0 < n <= 2 * 10**9 for n in tensor.shape):
            raise ValueError(f"{name} must have {len(shape)} dimensions of 1 to 2e9 elements")
        for size, value in zip(shape, tensor.shape):
            if not isinstance(size, int) and size["factor"] == 1 and len(size["sizes"]) == 1:
                sizes.setdefault(size["sizes"][0], value)
    for index, buffer in enumerate(buffers):
        if index not in tensors:
            tensors[index] = _allocate(buffer, sizes, device)
    plan.launch([_pointer(b, tensors[i], sizes, device) for i, b in enumerate(buffers)], sizes)
    return tensors[result]
