#!/usr/bin/env python3
"""Times the benchmark kernels on PoCL: through Caraway, with and without checks, as OpenCL ports and as C++.

The ports also run on Intel's CPU runtime, if the OpenCL loader lists it.
"""

from __future__ import annotations

import argparse
import statistics
from collections.abc import Callable
from functools import partial

import caraway
import native_opencl
import native_openmp
import suite
from report import Table, Timing, require_same
from workloads import Workload

PORT, INTEL_PORT, PLAIN, CHECKED = "Trusted / port", "Trusted / port on Intel's", "Trusted / C++", "Checked / trusted"
PLATFORMS = {PORT: "Portable", INTEL_PORT: "Intel(R) OpenCL"}
TURNS = 5


def take_turns(name: str, workload: Workload, ours: Callable[[], Timing],
               others: dict[str, Callable[[], Timing]]) -> tuple[float, dict[str, float]]:
    """Our time, and each column's ratio. A shared host changes speed, so each pair is timed back to back."""
    times, ratios = [], {column: [] for column in others}
    for _ in range(TURNS):
        for column, other in others.items():
            trusted, theirs = ours(), other()
            require_same(f"{name}, {column}", workload, trusted, theirs)
            times.append(trusted.micros)
            ratios[column].append(trusted.micros / theirs.micros if column == CHECKED else theirs.micros / trusted.micros)
    return statistics.median(times), {column: statistics.median(each) for column, each in ratios.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a regex on the kernels' names")
    parser.add_argument("--patience", type=float, default=25, metavar="SECONDS",
                        help="how long to wait for a kernel to be specialised (%(default)s)")
    parser.add_argument("--from-cuda", action="store_true", help="upload the source in place of nvcc's PTX")
    args = parser.parse_args()

    drivers = {column: native_opencl.Driver(platform) for column, name in PLATFORMS.items()
               if (platform := native_opencl.find_platform(name))}
    with caraway.serve("cpu", "--trust-kernels", "--driver", "libpocl.so.2") as server:
        print(f"{server.device['name']}, {server.device['limits']['computeUnits']} cores, {drivers[PORT].version}\n")
        table = Table("Trusted, µs", [*drivers, PLAIN, CHECKED])
        for name, workload in suite.chosen(args.only, gpu=False):
            source = suite.cuda(name) if args.from_cuda else suite.ptx(name)
            port = native_opencl.PORTS / f"{name}.cl"
            with server.session(workload) as session:
                trusted = session.prepare(source, args.patience)
                others = {CHECKED: session.prepare(source, args.patience, checked=True)}
                if native_openmp.can_build(name):
                    others[PLAIN] = partial(native_openmp.run, name, workload)
                # Intel's native_exp is far less exact than CUDA's __expf, so such a port is no baseline there.
                others |= {column: partial(driver.run, name, workload) for column, driver in drivers.items()
                           if port.exists() and not (column == INTEL_PORT and "native_exp" in port.read_text())}
                table.add(name, *take_turns(name, workload, trusted, others))
        table.finish()


if __name__ == "__main__":
    main()
