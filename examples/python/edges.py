#!/usr/bin/env python3
"""Finds the edges in a binary PGM image: edges.py IN.pgm OUT.pgm"""

import base64
import sys
from pathlib import Path

import api

if len(sys.argv) != 3:
    sys.exit(__doc__)
_, size, _, pixels = Path(sys.argv[1]).read_bytes().split(b"\n", 3)
width, height = map(int, size.split())

result = api.post("/v1/jobs", {
    "module": api.upload("edges.cu"),
    "buffers": {
        "in": {"type": "u8", "base64": base64.b64encode(pixels).decode()},
        "out": {"type": "u8", "count": width * height},
    },
    "steps": [api.launch("edges", width, height, "in", "out", width, height)],
    "outputs": ["out"],
    "encoding": "base64",
})

Path(sys.argv[2]).write_bytes(b"P5\n%s\n255\n" % size + base64.b64decode(result["outputs"]["out"]["base64"]))
print("Wrote", sys.argv[2])
