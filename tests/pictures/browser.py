"""What the tests do with a browser. chromium.py and firefox.py drive one each."""
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any


class Browser(ABC):
    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def open(self, page: Path) -> None: ...

    @abstractmethod
    def back(self) -> None:
        """To the page before this one."""

    @abstractmethod
    def resize(self, width: int, height: int) -> None: ...

    @abstractmethod
    def await_value(self, promise: str) -> Any: ...

    @abstractmethod
    def take_problems(self) -> list[Any]:
        """What pages have thrown since the last call."""

    @abstractmethod
    def point_at(self, x: float, y: float) -> None: ...

    @abstractmethod
    def drag(self, x: float, y: float, by: float) -> None:
        """To the right."""

    @abstractmethod
    def turn_wheel(self, x: float, y: float, by: int) -> None: ...

    @abstractmethod
    def type(self, text: str) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def screenshot(self) -> bytes: ...

    def evaluate(self, expression: str) -> Any:
        """Its value once the page has been drawn."""
        drawn = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        return self.await_value(f"{drawn}.then(() => {expression})")

    def wait_for(self, condition: str) -> None:
        deadline = time.monotonic() + 120
        while not self.evaluate(condition):
            if time.monotonic() > deadline:
                raise TimeoutError(condition)

    def text(self, selector: str) -> str:
        """What a user sees there."""
        return str(self.evaluate(f"[...document.querySelectorAll('{selector}')].filter((found) => !found.hidden)"
                                 ".map((found) => found.innerText).join('\\n')"))

    def box(self, selector: str) -> Any:
        return self.evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")

    def click_at(self, x: float, y: float) -> None:
        self.drag(x, y, 0)

    def click(self, selector: str) -> None:
        box = self.box(selector)
        self.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def type_over(self, selector: str, text: str) -> None:
        self.click(selector)
        self.evaluate("document.activeElement.select()")
        self.type(text)

    def enter(self, selector: str, text: str) -> None:
        """Types over what a box holds, and leaves it."""
        self.type_over(selector, text)
        self.evaluate("document.activeElement.blur()")
