#!/usr/bin/env python3
"""Times the benchmark kernels through Caraway and through native CUDA, on the same NVIDIA GPU."""

from __future__ import annotations

import argparse
import contextlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import caraway
import native_cuda
import suite
from report import WARM_UP_SECONDS, Table, require_same

COLUMNS = {"ptx": "From nvcc's PTX", "cuda": "From CUDA", "portable": "Portable", "checked": "Checked / unchecked",
           "portable-checked": "Portable, checked / unchecked"}
# What each column is a ratio to, where that is not native CUDA.
BASELINES = {"checked": "ptx", "portable-checked": "portable"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a regex on the kernels' names")
    parser.add_argument("--columns", default=",".join(COLUMNS), help="some of %(default)s")
    parser.add_argument("--clang-ptx", type=Path, metavar="DIR",
                        help="on a host with no clang: a folder with NAME.ptx from `caraway translate --emit ptx`")
    parser.add_argument("--patience", type=float, default=3, metavar="SECONDS",
                        help="how long to wait for a kernel to be specialised (%(default)s)")
    args = parser.parse_args()
    columns = args.columns.split(",")

    with ThreadPoolExecutor() as pool:
        for build in (suite.ptx, native_cuda.cubin):
            list(pool.map(build, suite.names(args.only)))

    with contextlib.ExitStack() as stack:
        tuned = stack.enter_context(caraway.serve("gpu"))
        portable = stack.enter_context(caraway.serve("gpu", "--override", "ptxArchitecture=0")) if any("portable" in c for c in columns) else None
        print(f"{native_cuda.device_name()}\n")
        table = Table("Native CUDA, µs", [COLUMNS[column] for column in columns])
        for name, workload in suite.chosen(args.only, gpu=True):
            native = native_cuda.run(name, workload, WARM_UP_SECONDS)
            ptx = suite.ptx(name)
            timings = {}
            with tuned.session(workload) as session:
                timings["ptx"] = session.prepare(ptx, args.patience)()
                if "cuda" in columns:
                    timings["cuda"] = session.prepare(args.clang_ptx / f"{name}.ptx" if args.clang_ptx else suite.cuda(name), args.patience)()
                if "checked" in columns:
                    timings["checked"] = session.prepare(ptx, args.patience, checked=True)()
            if portable:
                with portable.session(workload) as session:
                    timings["portable"] = session.prepare(ptx, args.patience)()
                    if "portable-checked" in columns:
                        timings["portable-checked"] = session.prepare(ptx, args.patience, checked=True)()
            for column, timing in timings.items():
                require_same(f"{name}, {column}", workload, timing, native)
            baselines = {column: timings[BASELINES[column]] if column in BASELINES else native for column in columns}
            table.add(name, native.micros, {COLUMNS[c]: baselines[c].micros / timings[c].micros for c in columns})
        table.finish()


if __name__ == "__main__":
    main()
