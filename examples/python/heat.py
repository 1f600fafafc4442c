#!/usr/bin/env python3
"""Lets a hot spot cool on a plate. The plate stays on the device, in a session."""

from array import array

import api

SIZE = 64
CENTRE = SIZE // 2 * SIZE + SIZE // 2

module = api.upload("heat.cu")
session = "/v1/sessions/" + api.post("/v1/sessions", {})["id"]
try:
    plate = array("f", [0] * (SIZE * SIZE))
    plate[CENTRE] = 1000
    api.request("PUT", session + "/buffers/plate?type=f32", plate.tobytes())
    api.post(session + "/jobs", {
        "module": module,
        "buffers": {"spare": {"type": "f32", "count": SIZE * SIZE}},
        "steps": [{"op": "write", "to": {"symbol": "diffusivity"}, "value": {"f32": 0.2}}],
    })

    there_and_back = [
        api.launch("spread", SIZE, SIZE, "plate", "spare", SIZE),
        api.launch("spread", SIZE, SIZE, "spare", "plate", SIZE),
    ]
    for step in range(100, 501, 100):
        api.post(session + "/jobs", {"module": module, "steps": there_and_back * 50, "report": "summary"})
        plate = array("f", api.request("GET", session + "/buffers/plate"))
        print(f"step {step}: centre {plate[CENTRE]:.3f}, total {sum(plate):.1f}")
finally:
    api.request("DELETE", session)
