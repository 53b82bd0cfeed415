"""Drives headless Chromium over its DevTools pipe, with real key presses and clicks."""

import base64
import json
import os
import select
import shutil
import subprocess
from pathlib import Path

from support import PATIENCE, wait_until

CHROMIUM = os.environ.get("RETRODEC_CHROMIUM") or shutil.which("chromium")
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--mute-audio",
    "--remote-debugging-pipe",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]
NO_DESKTOP = {"DBUS_SYSTEM_BUS_ADDRESS": "disabled:", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, " ": 32}
COMPLAINTS = ("Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening")


class Browser:
    def __init__(self, profile):
        with_pipe_on_3_and_4 = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh"]
        self.process = subprocess.Popen(
            [*with_pipe_on_3_and_4, CHROMIUM, *FLAGS, f"--user-data-dir={profile}", "about:blank"],
            env={**os.environ, **NO_DESKTOP},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.unread = b""
        self.last_id = 0
        self.session = {}
        self.complaints = []  # exceptions, failed loads and breaches of the page's policy
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self):
        self.process.stdin.close()
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "Chromium hangs"
            piece = self.process.stdout.read1()
            assert piece, "Chromium has ended"
            self.unread += piece
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, **parameters):
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.last_id:
            if message.get("method") in COMPLAINTS:
                self.complaints.append(message["params"])
        assert "error" not in message, message
        return message["result"]

    def value(self, expression):
        """Evaluates JavaScript, in which $ and $$ find elements as in the console."""
        reply = self.call(
            "Runtime.evaluate",
            expression=expression,
            includeCommandLineAPI=True,
            returnByValue=True,
            awaitPromise=True,
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def wait_for(self, expression):
        def holds():
            assert not any("exceptionDetails" in each for each in self.complaints), self.complaints
            return self.value(f"Boolean({expression})")

        wait_until(holds)

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **metrics)

    def open(self, path):
        self.complaints.clear()
        self.value("window.isOldPage = true")
        self.call("Page.navigate", url=Path(path).resolve().as_uri())
        self.wait_for("!window.isOldPage && document.readyState == 'complete'")

    def press(self, *keys):
        for key in keys:
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def click(self, selector, drag=(0, 0)):
        box = self.value(f"$({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        start = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        end = {"x": start["x"] + drag[0], "y": start["y"] + drag[1]}
        steps = [("Moved", start), ("Pressed", start), ("Moved", end), ("Released", end)]
        for index, (action, place) in enumerate(steps):
            button = {"button": "left", "clickCount": 1} if index > 0 else {}
            self.call("Input.dispatchMouseEvent", type=f"mouse{action}", **button, **place)

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
