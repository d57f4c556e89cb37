"""A small client of the Language Server Protocol, which keeps its own copy of each buffer as an editor does."""
import json
import re
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = Any
PATIENCE_SECONDS = 120
MODERN_EDITOR = {"textDocument": {
    "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    "completion": {"completionItem": {"documentationFormat": ["markdown"]},
                   "completionItemKind": {"valueSet": list(range(1, 26))}},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True, "symbolKind": {"valueSet": list(range(1, 27))}},
    "hover": {"contentFormat": ["markdown", "plaintext"]},
    "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
    "rename": {"prepareSupport": True},
}}


def position(text: str, index: int) -> Json:
    lines = re.split(r"\r\n|\r|\n", text[:index])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le", "surrogatepass")) // 2}


def index_of(text: str, where: Json) -> int:
    start = ([0] + [end.end() for end in re.finditer(r"\r\n|\r|\n", text)])[int(where["line"])]
    units = text[start:].encode("utf-16-le", "surrogatepass")[:2 * where["character"]]
    return start + len(units.decode("utf-16-le", "surrogatepass"))


def excerpt(text: str, span: Json) -> str:
    return text[index_of(text, span["start"]):index_of(text, span["end"])]


def edited(text: str, edits: Json) -> str:
    for edit in sorted(edits, key=lambda each: -index_of(text, each["range"]["start"])):
        span = edit["range"]
        text = text[:index_of(text, span["start"])] + edit["newText"] + text[index_of(text, span["end"]):]
    return text


class Client:
    def __init__(self, devsc: Path, *options: str) -> None:
        self.process = subprocess.Popen([devsc, "lsp", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.watchdog = threading.Timer(PATIENCE_SECONDS, self.process.kill)
        self.watchdog.start()
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.reports: list[Json] = []
        self.last_id = 0

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.input.close()
        self.process.wait()
        self.output.close()
        self.watchdog.cancel()

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send(self, content: bytes) -> None:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))

    def notify(self, method: str, parameters: Json = None, **more: Json) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters or {}, **more}).encode())

    def receive(self) -> Json:
        header = re.fullmatch(rb"Content-Length: (\d+)\r\n\r\n", self.output.readline() + self.output.readline())
        assert header, f"the server has stopped, with status {self.process.wait()}"
        message = json.loads(self.output.read(int(header[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.reports.append(message["params"])
        return message

    def response(self) -> Json:
        while "method" in (message := self.receive()):
            pass
        return message

    def request(self, method: str, parameters: Json = None) -> Json:
        self.last_id += 1
        self.notify(method, parameters, id=self.last_id)
        message = self.response()
        assert message["id"] == self.last_id, message
        return message

    def initialize(self, folder: Path, capabilities: Json = MODERN_EDITOR, process: int | None = None) -> Json:
        answer = self.request("initialize",
                              {"processId": process, "rootUri": folder.as_uri(), "capabilities": capabilities})
        self.notify("initialized")
        return answer["result"]["capabilities"]

    def show(self, uri: str, text: str) -> None:
        """Opens the buffer, or replaces its text."""
        if uri in self.texts:
            self.change(uri, 0, len(self.texts[uri]), text)
            return
        self.texts[uri], self.versions[uri] = text, 1
        self.notify("textDocument/didOpen",
                    {"textDocument": {"uri": uri, "languageId": "devs", "version": 1, "text": text}})

    def change(self, uri: str, begin: int, end: int, text: str) -> None:
        old = self.texts[uri]
        self.texts[uri] = old[:begin] + text + old[end:]
        self.versions[uri] += 1
        change = {"range": {"start": position(old, begin), "end": position(old, end)}, "text": text}
        self.notify("textDocument/didChange",
                    {"textDocument": {"uri": uri, "version": self.versions[uri]}, "contentChanges": [change]})

    def close(self, uri: str) -> None:
        del self.texts[uri], self.versions[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def ask(self, method: str, uri: str, index: int = 0, **more: Json) -> Json:
        return self.request(f"textDocument/{method}",
                            {"textDocument": {"uri": uri}, "position": position(self.texts[uri], index), **more})

    def diagnostics(self, uri: str, wanted: Callable[[Json], bool] = lambda _: True) -> Json:
        """Waits until the last report on the buffer is of its present version, and as wanted."""
        while True:
            last = next((report for report in reversed(self.reports) if report["uri"] == uri), None)
            if last and last.get("version") == self.versions.get(uri) and wanted(last["diagnostics"]):
                return last["diagnostics"]
            self.receive()
