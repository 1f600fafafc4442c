"""What the Python examples share. They need only the standard library."""

import json
import os
import urllib.error
import urllib.request
import uuid
from pathlib import Path

SERVER = os.environ.get("CARAWAY_SERVER", "http://localhost:8080")
KEY = os.environ.get("CARAWAY_KEY")


def request(method, path, body=None, content_type="application/octet-stream"):
    """Returns the reply's bytes, or exits with the server's explanation."""
    headers = {"Content-Type": content_type}
    if KEY:
        headers["Authorization"] = f"Bearer {KEY}"
    try:
        with urllib.request.urlopen(urllib.request.Request(SERVER + path, body, headers, method=method)) as reply:
            return reply.read()
    except urllib.error.HTTPError as error:
        problem = json.load(error)
        raise SystemExit(f"{problem['code']}: {problem['detail']}")


def post(path, document):
    return json.loads(request("POST", path, json.dumps(document).encode(), "application/json"))


def upload(name):
    """Returns the module id of a kernel file of the examples."""
    source = (Path(__file__).resolve().parent.parent / name).read_text()
    boundary = uuid.uuid4().hex
    form = (
        f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        f"{source}\r\n--{boundary}--\r\n"
    )
    reply = request("POST", "/v1/modules", form.encode(), f"multipart/form-data; boundary={boundary}")
    return json.loads(reply)["id"]


def launch(kernel, width, height, *args):
    """A step with a thread for each cell of a rectangle. An argument that is a string names a buffer."""
    return {
        "op": "launch",
        "kernel": kernel,
        "grid": [(width + 15) // 16, (height + 15) // 16],
        "block": [16, 16],
        "args": [{"buffer": arg} if isinstance(arg, str) else arg for arg in args],
    }
