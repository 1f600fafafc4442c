"""Compares results, and prints a table of ratios with their geometric means."""

from __future__ import annotations

import statistics
from dataclasses import dataclass

import numpy as np

from workloads import Workload

REPETITIONS = 15
WARM_UP_SECONDS = 0.8


@dataclass(frozen=True)
class Timing:
    micros: float
    outputs: dict[str, np.ndarray]


def require_same(what: str, workload: Workload, got: Timing, want: Timing) -> None:
    for name, tolerance in workload.outputs.items():
        ours, theirs = got.outputs[name], want.outputs[name]
        if not np.array_equal(ours, theirs):
            error = np.abs(ours - theirs).max() / np.abs(theirs).max()
            if tolerance == 0 or not error <= tolerance:
                raise SystemExit(f"{what}: {name} differs from the baseline by {error:g} of its largest value")


class Table:
    """Rows are printed as they come, in Markdown. A ratio above 1 means faster than its baseline."""

    def __init__(self, time_heading: str, columns: list[str]) -> None:
        self.ratios: dict[str, list[float]] = {column: [] for column in columns}
        self.print("Kernel", time_heading, *columns)
        self.print("---", *["---:"] * (len(columns) + 1))

    def add(self, name: str, micros: float, ratios: dict[str, float]) -> None:
        for column, ratio in ratios.items():
            self.ratios[column].append(ratio)
        self.print(name, f"{micros:.0f}", *(f"{ratios[c]:.2f}" if c in ratios else "" for c in self.ratios))

    def finish(self) -> None:
        means = (f"**{statistics.geometric_mean(ratios):.2f}**" if ratios else "" for ratios in self.ratios.values())
        self.print("**Geometric mean**", "", *means)

    @staticmethod
    def print(*cells: str) -> None:
        print("| " + " | ".join(cells) + " |", flush=True)
