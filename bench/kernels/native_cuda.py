"""Runs a workload as `nvcc -O3` builds it, through CUDA. Needs nvcc and CuPy."""

from __future__ import annotations

import statistics
import subprocess
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import cupy
import numpy as np

import suite
from report import REPETITIONS, Timing
from workloads import Inside, Launch, Texture, Workload

# Keeps the GPU busy while Python queues a repetition, so that no launch's time includes waiting for Python.
HOLD = cupy.RawKernel(
    'extern "C" __global__ void hold() { for (long long end = clock64() + 100000000; clock64() < end;); }', "hold")


@cache
def cubin(name: str) -> Path:
    made = Path(suite.SCRATCH.name) / f"{name}.cubin"
    subprocess.run(["nvcc", "-O3", "-arch=native", "-cubin", "-o", made, suite.cuda(name)], check=True)
    return made


def texture(texels: cupy.ndarray, side: int) -> cupy.cuda.texture.TextureObject:
    textures, runtime = cupy.cuda.texture, cupy.cuda.runtime
    array = textures.CUDAarray(textures.ChannelFormatDescriptor(32, 0, 0, 0, runtime.cudaChannelFormatKindFloat), side, side)
    array.copy_from(texels.reshape(side, side))
    sampling = textures.TextureDescriptor((runtime.cudaAddressModeClamp,) * 2, runtime.cudaFilterModeLinear, runtime.cudaReadModeElementType)
    return textures.TextureObject(textures.ResourceDescriptor(runtime.cudaResourceTypeArray, cuArr=array), sampling)


def device_name() -> str:
    return cupy.cuda.runtime.getDeviceProperties(0)["name"].decode()


def run(name: str, workload: Workload, warm_up_seconds: float) -> Timing:
    module = cupy.RawModule(path=str(cubin(name)))
    buffers = {key: cupy.asarray(array) for key, array in workload.buffers.items()}
    originals = {key: buffers[key].copy() for key in workload.restored}
    for symbol, array in workload.symbols.items():
        cupy.ndarray(array.shape, array.dtype, module.get_global(symbol)).set(array)

    def argument(value: np.generic | str | Inside | Texture) -> object:
        if isinstance(value, Inside):
            return np.uint64(buffers[value.buffer].data.ptr + value.offset)
        if isinstance(value, Texture):
            return texture(buffers[value.buffer], value.side)
        return buffers[value] if isinstance(value, str) else value

    def prepare(launch: Launch) -> Callable[[], None]:
        kernel = module.get_function(suite.symbol(name, launch.kernel))
        return partial(kernel, launch.grid, launch.block, tuple(map(argument, launch.args)), shared_mem=launch.shared_bytes)

    for launch in workload.setup:
        prepare(launch)()
    launches = list(map(prepare, workload.launches))

    def queue() -> list[tuple[cupy.cuda.Event, cupy.cuda.Event]]:
        for key, original in originals.items():
            buffers[key][:] = original
        events = [(cupy.cuda.Event(), cupy.cuda.Event()) for _ in workload.launches]
        for launch, (start, end) in zip(launches, events):
            start.record()
            launch()
            end.record()
        return events

    def repeat() -> list[float]:
        HOLD((1,), (1,), ())
        repetitions = [queue() for _ in range(REPETITIONS)]
        cupy.cuda.Device().synchronize()
        return [1000 * sum(cupy.cuda.get_elapsed_time(*pair) for pair in events) for events in repetitions]

    end = time.monotonic() + warm_up_seconds
    while time.monotonic() < end:
        repeat()
    times = repeat()
    return Timing(statistics.median(times), {key: np.asarray(buffers[key].get()) for key in workload.outputs})
