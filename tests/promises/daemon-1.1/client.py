"""A client of version 1.1, which shares no folder with its daemon."""
import base64
import json
import socket
import sys
from pathlib import Path

address, path = sys.argv[1], Path(sys.argv[2])
request = {"id": 1, "op": "decode", "inline": True, "name": path.name,
           "data": base64.b64encode(path.read_bytes()).decode()}
with socket.socket(socket.AF_UNIX) as link:
    link.connect(address)
    link.sendall(json.dumps(request).encode() + b"\n")
    for answer in map(json.loads, link.makefile("rb")):
        if "file" not in answer:
            sys.exit(answer["error"]["message"] if "error" in answer else 0)
        for name, text in answer["data"].items():
            print(answer["file"]["path"], name, len(base64.b64decode(text)))
