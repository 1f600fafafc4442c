"""Finds the benchmark's workloads and their sources."""

from __future__ import annotations

import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import varied_workloads  # noqa: F401  It adds to workloads.ALL.
import workloads

OWN_SOURCES = Path(__file__).parent / "sources"
SCRATCH = tempfile.TemporaryDirectory()


def names(pattern: str) -> list[str]:
    return [name for name in workloads.ALL if re.search(pattern, name)]


def chosen(pattern: str, *, gpu: bool) -> Iterator[tuple[str, workloads.Workload]]:
    for name in names(pattern):
        yield name, workloads.ALL[name](gpu)


def cuda(name: str) -> Path:
    own = OWN_SOURCES / f"{name}.cu"
    return own if own.exists() else workloads.SOURCES / name / "kernel.cu"


def ptx(name: str) -> Path:
    """What nvcc makes of the source. A conformance case has it recorded."""
    source = cuda(name)
    if source.parent != OWN_SOURCES:
        return source.with_suffix(".ptx")
    made = Path(SCRATCH.name) / f"{name}.ptx"
    if not made.exists():
        subprocess.run(["nvcc", "-arch=sm_80", "-ptx", "-o", made, source], check=True)
    return made


def symbol(name: str, kernel: str) -> str:
    """A kernel's name in the object code, which is mangled unless it is extern "C"."""
    entries: list[str] = re.findall(r"\.entry (\w+)", ptx(name).read_text())
    return next(entry for entry in entries if entry == kernel or f"{len(kernel)}{kernel}" in entry)
