"""Workloads for the kernels in sources/. Each leans on one feature that the applications hardly use."""

from __future__ import annotations

import numpy as np

from workloads import RANDOM, Inside, Launch, Texture, Workload, f32, i32, integers, uniform, workload, zeros

# One unit in the last place of a half, as a share of the largest.
HALF_ULP = 2**-10


def halves(count: int) -> np.ndarray:
    return uniform(count).astype(np.float16)


def over_image(kernel: str, side: int, block: tuple[int, int], *args: np.generic | str | Texture) -> Launch:
    return Launch(kernel, (side // block[0], side // block[1]), block, args)


@workload
def automata(gpu: bool) -> Workload:
    n, events = 1 << (17 if gpu else 10), 4096
    buffers = {"events": integers(events, 1 << 32), "misses": zeros(n, np.uint32)}
    return Workload(buffers, [Launch("automata", (n // 128,), (128,), (i32(events), *buffers))], {"misses": 0})


@workload
def best_bids(gpu: bool) -> Workload:
    n, lots = (1 << 24, 1 << 16) if gpu else (1 << 20, 1 << 12)
    buffers = {"lots": integers(n, lots), "prices": integers(n, 1 << 32), "best": zeros(lots, np.uint64)}
    return Workload(buffers, [Launch("best_bids", (n // 256,), (256,), (*buffers,))], {"best": 0}, ("best",))


@workload
def block_totals(gpu: bool) -> Workload:
    blocks = 1 << (15 if gpu else 12)
    buffers = {"in": integers(256 * blocks, 100).astype(f32), "totals": zeros(blocks)}
    return Workload(buffers, [Launch("block_totals", (blocks,), (256,), (*buffers,))], {"totals": 0})


@workload
def byte_gemm(gpu: bool) -> Workload:
    n = 2048 if gpu else 384
    buffers = {name: integers(n * n // 4, 1 << 32).view(i32) for name in "ab"} | {"c": zeros(n * n, i32)}
    return Workload(buffers, [over_image("byte_gemm", n, (32, 8), i32(n), *buffers)], {"c": 0})


@workload
def crowded_sums(gpu: bool) -> Workload:
    n = 1 << (20 if gpu else 14)
    buffers = {"terms": integers(8 * n, 3).astype(f32), "sums": zeros(64)}
    return Workload(buffers, [Launch("crowded_sums", (n // 256,), (256,), (*buffers,))], {"sums": 0}, ("sums",))


@workload
def edit_distances(gpu: bool) -> Workload:
    n, length = 1 << (18 if gpu else 13), 32
    buffers = {"pairs": integers(2 * length * n, 4, np.uint8), "distances": zeros(n, i32)}
    launch = Launch("edit_distances", (n // 128,), (128,), (i32(n), i32(length), *buffers))
    return Workload(buffers, [launch], {"distances": 0})


@workload
def escape_times(gpu: bool) -> Workload:
    side = 4096 if gpu else 512
    launch = over_image("escape_times", side, (16, 16), i32(side), i32(200), "times")
    return Workload({"times": zeros(side * side, i32)}, [launch], {"times": 0})


@workload
def fir_filter(gpu: bool) -> Workload:
    size, taps = 1 << (24 if gpu else 20), 31
    buffers = {"taps": uniform(taps), "in": uniform(size), "out": zeros(size)}
    launch = Launch("fir_filter", (size // 256,), (256,), (i32(size - taps), i32(taps), *buffers))
    return Workload(buffers, [launch], {"out": 1e-6})


@workload
def float_scatter(gpu: bool) -> Workload:
    n, blocks = (1 << 24, 1024) if gpu else (1 << 21, 64)
    buffers = {"bins": integers(n, 256), "values": uniform(n, 0, 1), "totals": zeros(256)}
    launch = Launch("float_scatter", (blocks,), (256,), (i32(n), *buffers))
    return Workload(buffers, [launch], {"totals": 1e-5}, ("totals",))


@workload
def half_polynomial(gpu: bool) -> Workload:
    pairs = 1 << (24 if gpu else 16)
    buffers = {"x": halves(2 * pairs), "y": zeros(2 * pairs, np.float16)}
    return Workload(buffers, [Launch("half_polynomial", (pairs // 256,), (256,), (*buffers,))], {"y": 0})


@workload
def keep_positive(gpu: bool) -> Workload:
    n = 1 << (24 if gpu else 21)
    buffers = {"in": uniform(n), "out": zeros(n), "counts": zeros(n // 32, i32)}
    return Workload(buffers, [Launch("keep_positive", (n // 256,), (256,), (*buffers,))], {"out": 0, "counts": 0})


@workload
def kepler(gpu: bool) -> Workload:
    n = 1 << (22 if gpu else 15)
    buffers = {"means": RANDOM.uniform(0, 3, n), "eccentricities": RANDOM.uniform(0, 0.7, n), "anomalies": np.zeros(n)}
    return Workload(buffers, [Launch("true_anomalies", (n // 128,), (128,), (*buffers,))], {"anomalies": 1e-13})


@workload
def lower_bounds(gpu: bool) -> Workload:
    n, count = 1 << (23 if gpu else 18), 50000
    buffers = {"sorted": np.sort(integers(count, 1 << 32)), "keys": integers(n, 1 << 32), "places": zeros(n, i32)}
    return Workload(buffers, [Launch("lower_bounds", (n // 256,), (256,), (i32(count), *buffers))], {"places": 0})


@workload
def monte_carlo(gpu: bool) -> Workload:
    n = 1 << (20 if gpu else 12)
    launch = Launch("monte_carlo", (n // 128,), (128,), (i32(64), "prices"))
    return Workload({"prices": np.zeros(n)}, [launch], {"prices": 1e-13})


@workload
def naive_gemm(gpu: bool) -> Workload:
    n = 2048 if gpu else 288
    launch = over_image("naive_gemm", n, (32, 8), i32(n), f32(1.25), "a", "b", "c")
    return Workload({"a": uniform(n * n), "b": uniform(n * n), "c": zeros(n * n)}, [launch], {"c": 1e-5})


@workload
def nearest_centres(gpu: bool) -> Workload:
    n, dimensions, count = 1 << (20 if gpu else 15), 16, 32
    # Whole numbers give exact distances, so that rounding breaks no tie.
    points, centres = (integers(rows * dimensions, 100).astype(f32) for rows in (n, count))
    buffers = {"points": points, "centres": centres, "nearest": zeros(n, i32)}
    launch = Launch("nearest_centres", (n // 256,), (256,), (i32(dimensions), i32(count), *buffers))
    return Workload(buffers, [launch], {"nearest": 0})


@workload
def plain_dft(gpu: bool) -> Workload:
    n, count = 1 << (18 if gpu else 12), 500
    buffers = {"samples": uniform(count), "real": zeros(n), "imaginary": zeros(n)}
    launch = Launch("plain_dft", (n // 256,), (256,), (i32(n), i32(count), *buffers))
    return Workload(buffers, [launch], {"real": 1e-5, "imaginary": 1e-5})


@workload
def recursion(gpu: bool) -> Workload:
    n = 1 << (18 if gpu else 12)
    buffers = {"weights": integers(10, 100), "capacities": integers(n, 400), "counts": zeros(n, np.uint32)}
    return Workload(buffers, [Launch("count_subsets", (n // 128,), (128,), (i32(10), *buffers))], {"counts": 0})


@workload
def rotary_halves(gpu: bool) -> Workload:
    pairs = 1 << (23 if gpu else 19)
    buffers = {"frequencies": uniform(64, 0, 1), "in": halves(2 * pairs), "out": zeros(2 * pairs, np.float16)}
    return Workload(buffers, [Launch("rotate_pairs", (pairs // 256,), (256,), (*buffers,))], {"out": HALF_ULP})


@workload
def row_checksums(gpu: bool) -> Workload:
    n, width = 1 << (17 if gpu else 14), 1500
    buffers = {"rows": integers(n * width, 256, np.uint8), "sums": zeros(n, np.uint32)}
    return Workload(buffers, [Launch("row_checksums", (n // 128,), (128,), (i32(width), *buffers))], {"sums": 0})


@workload
def row_extremes(gpu: bool) -> Workload:
    n = 1 << (24 if gpu else 20)
    buffers = {"in": uniform(n), "out": zeros(n)}
    return Workload(buffers, [Launch("row_extremes", (n // 256,), (256,), (*buffers,))], {"out": 0})


@workload
def row_pointers(gpu: bool) -> Workload:
    side = 4096 if gpu else 2048
    buffers = {"in": uniform(side * side), "out": zeros(side * side)}
    setup = [Launch("find_rows", (side // 256,), (256,), (i32(side), name, f"{name}_rows")) for name in buffers]
    buffers |= {"in_rows": zeros(side, np.uint64), "out_rows": zeros(side, np.uint64)}
    launch = over_image("smooth", side, (32, 8), i32(side), "in_rows", "out_rows")
    return Workload(buffers, [launch], {"out": 1e-6}, setup=setup)


@workload
def row_products(gpu: bool) -> Workload:
    n, width = 1 << (16 if gpu else 12), 1000
    buffers = {"matrix": uniform(n * width), "vector": uniform(width), "out": zeros(n)}
    return Workload(buffers, [Launch("row_products", (n // 128,), (128,), (i32(width), *buffers))], {"out": 1e-5})


@workload
def texture_warp(gpu: bool) -> Workload:
    side = 4096 if gpu else 256
    launch = over_image("swirl", side, (16, 16), Texture("image", side), i32(side), "out")
    return Workload({"image": uniform(side * side), "out": zeros(side * side)}, [launch], {"out": 1e-5})


@workload
def tile_walks(gpu: bool) -> Workload:
    n = 1 << (20 if gpu else 15)
    buffers = {"in": integers(n, 1 << 32), "out": zeros(n, np.uint32)}
    return Workload(buffers, [Launch("tile_walks", (n // 256,), (256,), (*buffers,))], {"out": 0})


@workload
def tree_search(gpu: bool) -> Workload:
    nodes, node_bytes, n = 65535, 24, 1 << (24 if gpu else 17)
    buffers = {"nodes": zeros(nodes * node_bytes, np.uint8), "keys": integers(n, nodes), "found": zeros(n, np.uint32)}
    setup = [Launch("link_nodes", (256,), (256,), (i32(nodes), "nodes"))]
    launch = Launch("search", (n // 256,), (256,), (Inside("nodes", nodes // 2 * node_bytes), "keys", "found"))
    return Workload(buffers, [launch], {"found": 0}, setup=setup)


@workload
def virtual_shapes(gpu: bool) -> Workload:
    side = 2048 if gpu else 128
    buffers = {"shapes": zeros(64, np.uint64), "depth": zeros(side * side)}
    launch = over_image("march", side, (8, 8), i32(64), i32(side), *buffers)
    return Workload(buffers, [launch], {"depth": 1e-5}, setup=[Launch("create", (1,), (1,), (i32(64), "shapes"))])


@workload
def window_medians(gpu: bool) -> Workload:
    n = 1 << (22 if gpu else 16)
    buffers = {"in": uniform(n + 15), "out": zeros(n)}
    return Workload(buffers, [Launch("window_medians", (n // 256,), (256,), (i32(15), *buffers))], {"out": 0})


@workload
def wmma_tiles(gpu: bool) -> Workload:
    n = 4096 if gpu else 256
    buffers = {"a": halves(n * n), "b": halves(n * n), "c": zeros(n * n)}
    return Workload(buffers, [Launch("wmma_tiles", (n // 128, n // 128), (128,), (i32(n), *buffers))], {"c": 1e-4})
