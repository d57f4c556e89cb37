"""Drives headless Firefox through Marionette, its own remote protocol."""
import base64
import json
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from browser import Browser

# Firefox chooses a free port, and can reach no other machine.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0,
               "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False,
               "media.peerconnection.enabled": False, "fission.autostart": False, "dom.ipc.processCount": 1,
               "dom.ipc.processPrelaunch.enabled": False, "browser.sessionhistory.max_total_viewers": 0}
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "End": "\ue010", "Home": "\ue011", "ArrowLeft": "\ue012",
        "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}


def move(x: float, y: float) -> dict[str, object]:
    return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}


class Firefox(Browser):
    """One tab. It hears of what a page throws only once that has loaded."""

    def __init__(self, width: int = 1200, height: int = 700) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        folder = Path(self.profile.name)
        (folder / "user.js").write_text("".join(f'user_pref("{name}", {json.dumps(value)});\n'
                                                for name, value in PREFERENCES.items()))
        self.process = subprocess.Popen(["firefox-esr", "--headless", "--marionette", "--profile", folder],
                                        env={**os.environ, "HOME": str(folder)},
                                        stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        port, deadline = folder / "MarionetteActivePort", time.monotonic() + 240
        while not (port.exists() and port.read_text()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError("Firefox did not start")
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(port.read_text()))) as connection:
            self.stream = connection.makefile("rwb")
        self.thrown: list[Any] = []
        self.receive()
        self.send("WebDriver:NewSession", timeouts={"script": 240_000})
        self.resize(width, height)

    def close(self) -> None:
        self.process.terminate()
        self.process.wait(timeout=60)
        self.stream.close()
        self.profile.cleanup()

    def receive(self) -> Any:
        size = b""
        while (byte := self.stream.read(1)) != b":":
            if not byte:
                raise EOFError("Firefox has ended")
            size += byte
        return json.loads(self.stream.read(int(size)))

    def send(self, command: str, **parameters: object) -> Any:
        text = json.dumps([0, 1, command, parameters]).encode()
        self.stream.write(b"%d:%b" % (len(text), text))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(f"{command} {parameters}: {error['message']}")
        return result

    def navigate(self, command: str, **parameters: object) -> None:
        self.thrown = self.take_problems()
        self.send(command, **parameters)
        self.await_value("addEventListener('error', ({ message }) => (window.thrown ??= []).push(message))")

    def open(self, page: Path) -> None:
        self.navigate("WebDriver:Navigate", url=page.as_uri())

    def back(self) -> None:
        self.navigate("WebDriver:Back")

    def resize(self, width: int, height: int) -> None:
        across, down = self.await_value("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("WebDriver:SetWindowRect", width=width + across, height=height + down)

    def await_value(self, promise: str) -> Any:
        return self.send("WebDriver:ExecuteScript", script=f"return {promise}", args=[])["value"]

    def take_problems(self) -> list[Any]:
        problems, self.thrown = self.thrown + self.await_value("window.thrown?.splice(0) ?? []"), []
        return list(problems)

    def act(self, device: str, *actions: dict[str, object]) -> None:
        self.send("WebDriver:PerformActions", actions=[{"type": device, "id": device, "actions": actions}])

    def point_at(self, x: float, y: float) -> None:
        self.act("pointer", move(x, y))

    def drag(self, x: float, y: float, by: float) -> None:
        self.act("pointer", move(x, y), {"type": "pointerDown", "button": 0}, move(x + by, y),
                 {"type": "pointerUp", "button": 0})

    def turn_wheel(self, x: float, y: float, by: int) -> None:
        self.act("wheel", {**move(x, y), "type": "scroll", "deltaX": 0, "deltaY": by})

    def type(self, text: str) -> None:
        self.act("key", *({"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")))

    def press(self, key: str) -> None:
        self.type(KEYS[key])

    def screenshot(self) -> bytes:
        self.evaluate("0")
        return base64.b64decode(self.send("WebDriver:TakeScreenshot", full=False)["value"])
