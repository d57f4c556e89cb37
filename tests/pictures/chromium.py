"""Drives headless Chromium through its DevTools pipe."""
import base64
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from browser import Browser

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--remote-debugging-pipe"]
KEY_CODES = {"Tab": 9, "Enter": 13, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39,
             "ArrowDown": 40}


class Chromium(Browser):
    """One tab. It keeps every address that it asked for."""

    def __init__(self, width: int = 1200, height: int = 700) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        commands, ours_to_write = os.pipe()
        ours_to_read, replies = os.pipe()

        def place_pipes() -> None:
            for number, descriptor in enumerate([os.dup(commands), os.dup(replies)], start=3):
                os.dup2(descriptor, number)

        self.process = subprocess.Popen(
            ["chromium-headless-shell", *FLAGS, f"--user-data-dir={self.profile.name}",
             *["--no-sandbox"] * (os.geteuid() == 0)],
            preexec_fn=place_pipes, close_fds=False, stderr=subprocess.DEVNULL)
        os.close(commands)
        os.close(replies)
        self.writer = open(ours_to_write, "wb", buffering=0)
        self.reader = open(ours_to_read, "rb", buffering=0)
        self.unread = b""
        self.session: dict[str, str] = {}
        self.logged: list[Any] = []
        self.requests: list[str] = []
        target = self.send("Target.createTarget", url="about:blank")["targetId"]
        self.session = {"sessionId": self.send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}
        for domain in "Page", "Runtime", "Network", "Log":
            self.send(f"{domain}.enable")
        self.resize(width, height)

    def close(self) -> None:
        """Chromium ends when its pipe does."""
        self.writer.close()
        self.process.wait(timeout=60)
        self.reader.close()
        self.profile.cleanup()

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            block = self.reader.read(1 << 16)
            if not block:
                raise EOFError("Chromium has ended")
            self.unread += block
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if message.get("method") in ("Runtime.exceptionThrown", "Log.entryAdded"):
            self.logged.append(message["params"])
        if message.get("method") == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        return message

    def send(self, method: str, **parameters: object) -> Any:
        command = {"id": 1, "method": method, "params": parameters, **self.session}
        self.writer.write(json.dumps(command).encode() + b"\0")
        while "id" not in (message := self.receive()):
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def open(self, page: Path) -> None:
        self.requests.clear()
        self.send("Page.navigate", url=page.as_uri())
        self.wait_until_loaded()

    def back(self) -> None:
        history = self.send("Page.getNavigationHistory")
        self.send("Page.navigateToHistoryEntry", entryId=history["entries"][history["currentIndex"] - 1]["id"])
        self.wait_until_loaded()

    def wait_until_loaded(self) -> None:
        while self.receive().get("method") != "Page.loadEventFired":
            pass

    def resize(self, width: int, height: int) -> None:
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def await_value(self, promise: str) -> Any:
        reply = self.send("Runtime.evaluate", expression=promise, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{promise}: {reply['exceptionDetails']}")
        return reply["result"].get("value")

    def take_problems(self) -> list[Any]:
        problems, self.logged = self.logged, []
        return problems

    def point_at(self, x: float, y: float) -> None:
        self.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def drag(self, x: float, y: float, by: float) -> None:
        self.point_at(x, y)
        for kind, at in ("mousePressed", x), ("mouseMoved", x + by), ("mouseReleased", x + by):
            self.send("Input.dispatchMouseEvent", type=kind, x=at, y=y, button="left", clickCount=1)

    def turn_wheel(self, x: float, y: float, by: int) -> None:
        self.send("Input.dispatchMouseEvent", type="mouseWheel", x=x, y=y, deltaX=0, deltaY=by)

    def type(self, text: str) -> None:
        self.send("Input.insertText", text=text)

    def press(self, key: str) -> None:
        for kind in "rawKeyDown", "keyUp":
            self.send("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=KEY_CODES[key])

    def screenshot(self) -> bytes:
        self.evaluate("0")
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])
