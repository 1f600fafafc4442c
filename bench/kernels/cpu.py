#!/usr/bin/env python3
"""Times the benchmark kernels on PoCL: through Caraway, with and without checks, and as OpenCL ports."""

from __future__ import annotations

import argparse
import re

import caraway
import native_opencl
import workloads
from report import Table, require_same

PORT, CHECKED = "Trusted / port", "Checked / trusted"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a regex on the kernels' names")
    parser.add_argument("--patience", type=float, default=25, metavar="SECONDS",
                        help="how long to wait for a kernel to be specialised (%(default)s)")
    args = parser.parse_args()

    pocl = native_opencl.Pocl()
    with caraway.serve("cpu", "--trust-kernels") as server:
        print(f"{server.device['name']}, {server.device['limits']['computeUnits']} cores, {pocl.version}\n")
        table = Table("Trusted, µs", [PORT, CHECKED])
        for name, make in workloads.ALL.items():
            if not re.search(args.only, name):
                continue
            workload, ptx = make(False), workloads.SOURCES / name / "kernel.ptx"
            with server.session(workload) as session:
                trusted, checked = (session.run(ptx, args.patience, checked) for checked in (False, True))
            require_same(f"{name}, checked", workload, checked, trusted)
            ratios = {CHECKED: trusted.micros / checked.micros}
            if (native_opencl.PORTS / f"{name}.cl").exists():
                port = pocl.run(name, workload)
                require_same(name, workload, trusted, port)
                ratios[PORT] = port.micros / trusted.micros
            table.add(name, trusted.micros, ratios)
        table.finish()


if __name__ == "__main__":
    main()
