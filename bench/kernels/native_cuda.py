"""Runs a workload as `nvcc -O3` builds it, through CUDA. Needs nvcc and CuPy."""

from __future__ import annotations

import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import cupy
import numpy as np

from report import REPETITIONS, Timing
from workloads import SOURCES, Workload

# Keeps the GPU busy while Python queues a repetition, so that no launch's time includes waiting for Python.
HOLD = cupy.RawKernel(
    'extern "C" __global__ void hold() { for (long long end = clock64() + 100000000; clock64() < end;); }', "hold")


def build(name: str) -> tuple[cupy.RawModule, list[str]]:
    """The module and its mangled symbols."""
    with tempfile.TemporaryDirectory() as folder:
        cubin = Path(folder) / "kernel.cubin"
        subprocess.run(["nvcc", "-O3", "-arch=native", "-cubin", "-o", cubin, SOURCES / name / "kernel.cu"], check=True)
        module = cupy.RawModule(path=str(cubin))
        module.compile()
    return module, re.findall(r"\.entry (\w+)", (SOURCES / name / "kernel.ptx").read_text())


def device_name() -> str:
    return cupy.cuda.runtime.getDeviceProperties(0)["name"].decode()


def run(name: str, workload: Workload, warm_up_seconds: float) -> Timing:
    module, symbols = build(name)
    buffers = {key: cupy.asarray(array) for key, array in workload.buffers.items()}
    originals = {key: buffers[key].copy() for key in workload.restored}
    for symbol, array in workload.symbols.items():
        cupy.ndarray(array.shape, array.dtype, module.get_global(symbol)).set(array)

    kernels = {launch.kernel: module.get_function(next(s for s in symbols if f"{len(launch.kernel)}{launch.kernel}" in s))
               for launch in workload.launches}

    def queue() -> list[tuple[cupy.cuda.Event, cupy.cuda.Event]]:
        for key, original in originals.items():
            buffers[key][:] = original
        events = [(cupy.cuda.Event(), cupy.cuda.Event()) for _ in workload.launches]
        for launch, (start, end) in zip(workload.launches, events):
            args = tuple(buffers[arg] if isinstance(arg, str) else arg for arg in launch.args)
            start.record()
            kernels[launch.kernel](launch.grid, launch.block, args, shared_mem=launch.shared_bytes)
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
