#!/usr/bin/env python3
"""Multiplies two matrices that are lists of rows."""

import api


def multiply(a, b):
    m, k, n = len(a), len(b), len(b[0])
    result = api.post("/v1/jobs", {
        "module": api.upload("matmul.cu"),
        "buffers": {
            "a": {"type": "f32", "data": [x for row in a for x in row]},
            "b": {"type": "f32", "data": [x for row in b for x in row]},
            "c": {"type": "f32", "count": m * n},
        },
        "steps": [api.launch("matmul", n, m, "a", "b", "c", m, k, n)],
        "outputs": ["c"],
    })
    c = result["outputs"]["c"]["data"]
    return [c[row * n:(row + 1) * n] for row in range(m)]


print(multiply([[1, 2, 3], [4, 5, 6]], [[7, 8], [9, 10], [11, 12]]))
