"""Drives headless browsers with real key presses and clicks: Chromium over its DevTools pipe, and
Firefox over Marionette."""

import base64
import json
import os
import select
import shutil
import socket
import subprocess
from pathlib import Path

from support import PATIENCE, wait_until

CHROMIUM = os.environ.get("RETRODEC_CHROMIUM") or shutil.which("chromium")
FIREFOX = os.environ.get("RETRODEC_FIREFOX") or shutil.which("firefox-esr")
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

PREFERENCES = {
    "marionette.port": 0,  # a free one, which it writes into the profile
    "network.dns.disabled": True,
    "media.cubeb.force_mock_context": True,  # it plays nothing without a sound card
    "dom.ipc.processPrelaunch.enabled": False,
}
WEBDRIVER_KEYS = {
    "Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "PageUp": "\ue00e", "End": "\ue010",
    "ArrowLeft": "\ue012", "ArrowRight": "\ue014", "ArrowDown": "\ue015",
}
FINDERS = """const $ = (query) => document.querySelector(query);
const $$ = (query) => [...document.querySelectorAll(query)];"""


class Browser:
    """What is the same for both."""

    def wait_for(self, expression):
        def holds():
            assert not any("exceptionDetails" in each for each in self.complaints), self.complaints
            return self.value(f"Boolean({expression})")

        wait_until(holds)

    def open(self, path, route=""):
        self.complaints.clear()
        self.navigate("about:blank")
        self.wait_for("location.href == 'about:blank'")
        self.navigate(Path(path).resolve().as_uri() + route)
        self.wait_for("location.protocol == 'file:' && document.readyState == 'complete'")

    def middle_of(self, selector):
        box = self.value(f"$({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        return {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}


class Chromium(Browser):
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

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **metrics)

    def navigate(self, url):
        self.call("Page.navigate", url=url)

    def press(self, *keys):
        for key in keys:
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def click(self, selector, drag=(0, 0)):
        start = self.middle_of(selector)
        end = {"x": start["x"] + drag[0], "y": start["y"] + drag[1]}
        steps = [("Moved", start), ("Pressed", start), ("Moved", end), ("Released", end)]
        for index, (action, place) in enumerate(steps):
            button = {"button": "left", "clickCount": 1} if index > 0 else {}
            self.call("Input.dispatchMouseEvent", type=f"mouse{action}", **button, **place)

    def pinch(self, selector, *reaches):
        """Two fingers, at each of these distances from the middle in turn."""
        middle = self.middle_of(selector)
        for index, reach in enumerate(reaches):
            fingers = [{**middle, "x": middle["x"] + way * reach, "id": way + 1} for way in (-1, 1)]
            action = "touchMove" if index > 0 else "touchStart"
            self.call("Input.dispatchTouchEvent", type=action, touchPoints=fingers)
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])


class Firefox(Browser):
    def __init__(self, profile):
        settings = [f"user_pref({json.dumps(item)[1:-1]});" for item in PREFERENCES.items()]
        Path(profile, "user.js").write_text("\n".join(settings))
        self.process = subprocess.Popen(
            [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, **NO_DESKTOP, "HOME": str(profile)},
            stdin=subprocess.DEVNULL,
        )
        port = Path(profile, "MarionetteActivePort")
        wait_until(lambda: port.exists() and port.read_text())
        self.socket = socket.create_connection(("127.0.0.1", int(port.read_text())), PATIENCE)
        self.replies = self.socket.makefile("rb")
        self.complaints = []  # Marionette does not report any
        self.receive()  # its greeting
        self.call("WebDriver:NewSession")

    def close(self):
        self.call("Marionette:Quit")
        self.process.wait(PATIENCE)
        self.replies.close()
        self.socket.close()

    def receive(self):
        length = b""
        while (digit := self.replies.read(1)) != b":":
            assert digit, "Firefox has ended"
            length += digit
        return json.loads(self.replies.read(int(length)))

    def call(self, method, **parameters):
        request = json.dumps([0, 1, method, parameters]).encode()
        self.socket.sendall(b"%d:%s" % (len(request), request))
        _, _, error, result = self.receive()
        assert error is None, error
        return result

    def value(self, expression):
        script = f"{FINDERS} return ({expression});"
        return self.call("WebDriver:ExecuteScript", script=script, args=[])["value"]

    def resize(self, width, height):
        self.call("WebDriver:SetWindowRect", width=width, height=height)

    def navigate(self, url):
        self.call("WebDriver:Navigate", url=url)

    def act(self, device, actions):
        self.call("WebDriver:PerformActions",
                  actions=[{"type": device, "id": device, "actions": actions}])

    def press(self, *keys):
        self.act("key", [{"type": action, "value": WEBDRIVER_KEYS.get(key, key)}
                         for key in keys for action in ("keyDown", "keyUp")])

    def click(self, selector):
        presses = [{"type": action, "button": 0} for action in ("pointerDown", "pointerUp")]
        self.act("pointer", [{"type": "pointerMove", **self.middle_of(selector)}, *presses])

    def screenshot(self):
        return base64.b64decode(self.call("WebDriver:TakeScreenshot", full=False)["value"])
