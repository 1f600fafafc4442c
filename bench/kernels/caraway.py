"""Starts a Caraway server on loopback and runs workloads through its REST API."""

from __future__ import annotations

import base64
import contextlib
import os
import shlex
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import requests

from report import REPETITIONS, WARM_UP_SECONDS, Timing
from workloads import Inside, Launch, Texture, Workload

JAR = Path(__file__).resolve().parents[2] / "server/target/caraway.jar"
COMMAND = shlex.split(os.environ.get("CARAWAY_COMMAND", "")) or ["java", "-jar", str(JAR)]


@contextlib.contextmanager
def serve(kind: str, *options: str) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as data, open(Path(data) / "log", "w+") as log:
        process = subprocess.Popen([*COMMAND, "serve", "--port", str(port), "--data-dir", data, *options], stdout=log, stderr=log)
        try:
            while not is_ready(port):
                if process.poll() is not None:
                    raise SystemExit(Path(log.name).read_text())
                time.sleep(0.2)
            yield Server(f"http://127.0.0.1:{port}", kind)
        finally:
            process.terminate()
            process.wait()


def is_ready(port: int) -> bool:
    try:
        return requests.get(f"http://127.0.0.1:{port}/health").ok
    except requests.ConnectionError:
        return False


class Server:
    def __init__(self, url: str, kind: str) -> None:
        self.url, self.http = url, requests.Session()
        devices = [device for device in self.call("GET", "/v1/devices").json()["devices"] if device["kind"] == kind]
        if not devices:
            raise SystemExit(f"Caraway found no {kind} device")
        self.device = devices[0]

    def call(self, method: str, path: str, **request) -> requests.Response:
        reply = self.http.request(method, self.url + path, **request)
        if not reply.ok:
            raise RuntimeError(f"{method} {path}: {reply.status_code} {reply.text[:2000]}")
        return reply

    def upload(self, source: Path) -> str:
        return self.call("POST", "/v1/modules", files={"file": (source.name, source.read_bytes())}).json()["id"]

    @contextlib.contextmanager
    def session(self, workload: Workload) -> Iterator[Session]:
        path = "/v1/sessions/" + self.call("POST", "/v1/sessions", json={"device": self.device["id"]}).json()["id"]
        try:
            yield Session(self, path, workload)
        finally:
            self.call("DELETE", path)


class Session:
    """A workload's buffers on the device."""

    def __init__(self, server: Server, path: str, workload: Workload) -> None:
        self.server, self.path, self.workload = server, path, workload
        originals = {f"{name}.original": workload.buffers[name] for name in workload.restored}
        for name, array in (workload.buffers | originals).items():
            server.call("PUT", f"{path}/buffers/{name}", data=array.tobytes())

    def prepare(self, source: Path, patience_seconds: float, checked: bool = False) -> Callable[[], Timing]:
        """Uploads a source and warms it up. Returns what times it."""
        module = self.server.upload(source)
        steps = self.steps() * REPETITIONS
        job = {"module": module, "steps": steps, "checked": checked}

        def repeat() -> list[dict]:
            """All repetitions are one job, so that launches follow each other as the baseline's do."""
            results = self.server.call("POST", f"{self.path}/jobs", json=job).json()["steps"]
            return [result for result, step in zip(results, steps) if step["op"] == "launch"]

        def measure() -> Timing:
            self.clear_outputs()
            launches = np.array([launch["deviceMicros"] for launch in repeat()])
            micros = statistics.median(launches.reshape(REPETITIONS, -1).sum(axis=1))
            return Timing(micros, {name: self.download(name) for name in self.workload.outputs})

        self.server.call("POST", f"{self.path}/jobs", json={"module": module, "steps": list(map(step_of, self.workload.setup))})
        repeat()
        # The server builds and tries variants for repeated launches. It has settled once a job runs only those.
        start, settled = time.monotonic(), False
        while time.monotonic() - start < (WARM_UP_SECONDS if settled else patience_seconds):
            settled = all(launch.get("specialized") for launch in repeat())
        return measure

    def clear_outputs(self) -> None:
        fills = [{"op": "fill", "to": {"buffer": name}, "value": {"u32": 0}, "count": self.workload.buffers[name].nbytes // 4}
                 for name in self.workload.outputs]
        self.server.call("POST", f"{self.path}/jobs", json={"steps": fills})

    def download(self, name: str) -> np.ndarray:
        with self.server.call("GET", f"{self.path}/buffers/{name}", stream=True) as reply:
            return np.frombuffer(reply.raw.read(), self.workload.buffers[name].dtype)

    def steps(self) -> list[dict]:
        steps = [{"op": "write", "to": {"symbol": name}, "value": {"bytes": base64.b64encode(array.tobytes()).decode()}}
                 for name, array in self.workload.symbols.items()]
        steps += [{"op": "copy", "from": {"buffer": f"{name}.original"}, "to": {"buffer": name},
                   "bytes": self.workload.buffers[name].nbytes} for name in self.workload.restored]
        return steps + list(map(step_of, self.workload.launches))


def step_of(launch: Launch) -> dict:
    return {"op": "launch", "kernel": launch.kernel, "grid": launch.grid, "block": launch.block,
            "sharedBytes": launch.shared_bytes, "args": [argument(arg) for arg in launch.args]}


def argument(value: np.generic | str | Inside | Texture) -> dict:
    if isinstance(value, Inside):
        return {"buffer": value.buffer, "offset": value.offset}
    if isinstance(value, Texture):
        return {"texture": {"buffer": value.buffer, "type": "f32", "size": [value.side] * 2, "filter": "linear"}}
    return {"buffer": value} if isinstance(value, str) else {f"{value.dtype.kind}32": value.item()}
