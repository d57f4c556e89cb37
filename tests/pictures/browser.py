"""Drives headless Chromium through its DevTools pipe."""
import base64
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from harness import ScratchTest

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--remote-debugging-pipe"]


class Browser:
    """One tab. It keeps what the page threw or logged, and every address that it asked for."""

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
        self.problems: list[Any] = []
        self.requests: list[str] = []
        target = self.send("Target.createTarget", url="about:blank")["targetId"]
        self.session = {"sessionId": self.send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}
        for domain in "Page", "Runtime", "Network", "Log":
            self.send(f"{domain}.enable")
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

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
            self.problems.append(message["params"])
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
        while self.receive().get("method") != "Page.loadEventFired":
            pass

    def evaluate(self, expression: str) -> Any:
        """Its value once the page has been drawn."""
        drawn = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        reply = self.send("Runtime.evaluate", expression=f"{drawn}.then(() => {expression})", awaitPromise=True,
                          returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['exceptionDetails']}")
        return reply["result"].get("value")

    def wait_for(self, condition: str) -> None:
        deadline = time.monotonic() + 120
        while not self.evaluate(condition):
            if time.monotonic() > deadline:
                raise TimeoutError(condition)

    def text(self, selector: str) -> str:
        """What a user sees there."""
        return str(self.evaluate(f"[...document.querySelectorAll('{selector}:not([hidden])')]"
                                 ".map((found) => found.innerText).join('\\n')"))

    def box(self, selector: str) -> Any:
        return self.evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")

    def mouse(self, kind: str, x: float, y: float, **details: object) -> None:
        self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, **details)

    def click_at(self, x: float, y: float) -> None:
        self.mouse("mouseMoved", x, y)
        for kind in "mousePressed", "mouseReleased":
            self.mouse(kind, x, y, button="left", clickCount=1)

    def click(self, selector: str) -> None:
        box = self.box(selector)
        self.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def enter(self, selector: str, text: str) -> None:
        """Types over what a box holds, and leaves it."""
        self.click(selector)
        self.evaluate("document.activeElement.select()")
        self.send("Input.insertText", text=text)
        self.evaluate("document.activeElement.blur()")

    def screenshot(self) -> bytes:
        self.evaluate("0")
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])


class PageTest(ScratchTest):
    """Has a browser, in which no page may throw or log anything."""

    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.problems, [])
