#!/usr/bin/env python3
"""Times the first result of kernels that are hard to build, on PoCL with an empty cache, against ptxas."""

from __future__ import annotations

import argparse
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import caraway
import suite
from report import Table
from varied_workloads import halves
from workloads import Launch, Workload, i32, integers, zeros


def cases() -> Iterator[tuple[str, list[str], Workload]]:
    """Each has its source's name, and options for nvcc."""
    words = {"in": integers(1024, 1 << 32), "out": zeros(1024, np.uint32)}
    yield "divergent_nest", [], Workload(words, [Launch("k", (3,), (33,), (*words, i32(150), np.uint32(5)))], {})
    tiles = {"a": halves(1 << 16), "b": halves(1 << 19), "c": zeros(2048)}
    for steps in (16, 160):
        yield "wmma_unrolled", [f"-DSTEPS={steps}"], Workload(tiles, [Launch("k", (1,), (32,), (*tiles, i32(1)))], {})


def ptxas_seconds(ptx: Path) -> float:
    start = time.monotonic()
    subprocess.run(["ptxas", "-arch=sm_80", "-o", ptx.with_suffix(".cubin"), ptx], check=True)
    return time.monotonic() - start


def first_result(server: caraway.Server, ptx: Path, workload: Workload) -> tuple[float | None, int]:
    """The seconds from the upload to the result, unless the build ran out of time, and the size of the OpenCL C."""
    with server.session(workload) as session:
        start = time.monotonic()
        module = server.upload(ptx)
        reply = server.http.post(f"{server.url}{session.path}/jobs", json={"module": module, "steps": session.steps()})
        seconds = time.monotonic() - start
    if not reply.ok and "did not build kernel" not in reply.text:
        raise SystemExit(reply.text)
    code = server.call("GET", f"/v1/modules/{module}/opencl", params={"device": server.device["id"]})
    return seconds if reply.ok else None, len(code.content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a regex on the kernels' names and options")
    parser.add_argument("--limit", type=int, default=300, metavar="SECONDS", help="for each build (%(default)s)")
    parser.add_argument("--optimised", action="store_true", help="wait for the optimised build, as a large launch does")
    args = parser.parse_args()
    no_draft = ["--no-specialize"] if args.optimised else []

    Table.print("Kernel", "PTX, KB", "OpenCL C, KB", "`ptxas`, s", "First result, s", "Times as long")
    Table.print("---", *["---:"] * 5)
    with caraway.serve("cpu", "--driver", "libpocl.so.2", f"--build-timeout={args.limit}s", *no_draft) as server:
        for name, options, workload in cases():
            label = " ".join([name, *options])
            if not re.search(args.only, label):
                continue
            ptx = Path(suite.SCRATCH.name) / "kernel.ptx"
            subprocess.run(["nvcc", "-arch=sm_80", "-w", "-ptx", *options, "-o", ptx, suite.cuda(name)], check=True)
            native = ptxas_seconds(ptx)
            seconds, size = first_result(server, ptx, workload)
            bound = "" if seconds else "over "
            seconds = seconds or args.limit
            sizes = (f"{each / 1000:.0f}" for each in (ptx.stat().st_size, size))
            Table.print(label, *sizes, f"{native:.2f}", f"{bound}{seconds:.1f}", f"{bound}{seconds / native:.2g}")


if __name__ == "__main__":
    main()
