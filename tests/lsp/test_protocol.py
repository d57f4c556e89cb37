"""The language server's life cycle, its diagnostics, and what it does with messages that are wrong."""
import unittest

from harness import DEVSC, ScratchTest
from lsp_client import Client, Json, excerpt

OVERFLOWS = "atomic A {\n  S { n: 0..1; }\n  ta = 1;\n  δint { n += 1; }\n}\n"
WRAPS = OVERFLOWS.replace("n += 1", "n = 1 - n")


def codes(diagnostics: Json) -> list[str]:
    return [each["code"] for each in diagnostics]


class Protocol(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.client = self.enterContext(Client(DEVSC))
        self.uri = (self.folder / "a.devs").as_uri()

    def test_life_cycle(self) -> None:
        self.assertEqual(self.client.request("shutdown")["error"]["code"], -32002)
        self.assertEqual(self.client.initialize(self.folder)["positionEncoding"], "utf-16")
        self.assertEqual(self.client.request("initialize")["error"]["code"], -32600)
        self.assertIsNone(self.client.request("shutdown")["result"])
        self.assertEqual(self.client.request("textDocument/hover")["error"]["code"], -32600)
        self.client.notify("exit")
        self.assertEqual(self.client.process.wait(), 0)

    def test_exit_without_shutdown(self) -> None:
        self.client.notify("exit")
        self.assertEqual(self.client.process.wait(), 1)

    def test_wrong_messages(self) -> None:
        client = self.client
        client.initialize(self.folder)
        for content, code in [(b"{", -32700), (b"", -32700), (b'"\xff"', -32700), (b"[]", -32600), (b"3", -32600),
                              (b'{"id": 1, "method": 2}', -32600), (b'{"id": "a", "method": "what"}', -32601),
                              (b'{"id": 1, "method": "textDocument/hover", "params": 3}', -32602)]:
            client.send(content)
            self.assertEqual(client.response()["error"]["code"], code, content)
        client.write(b"Content-Length: many\r\n\r\n")
        self.assertEqual(client.response()["error"]["code"], -32700)
        client.notify("$/cancelRequest", {"id": 1})
        client.notify("textDocument/didChange", {"textDocument": {"uri": self.uri}})
        document = {"textDocument": {"uri": self.uri}}
        self.assertIn("not open", client.request("textDocument/hover", document)["error"]["message"])
        client.show(self.uri, "const N = 1;")
        self.assertEqual(client.request("textDocument/hover", document)["error"]["code"], -32602)
        far = {"line": 99, "character": 99}
        self.assertIsNone(client.request("textDocument/hover", document | {"position": far})["result"])
        content = b'{"id": 7, "method": "shutdown"}'
        for byte in b"content-length: %d\r\nContent-Type: x\r\n\r\n%s" % (len(content), content):
            client.write(bytes([byte]))
        self.assertEqual(client.response(), {"jsonrpc": "2.0", "id": 7, "result": None})

    def test_columns_and_edits_count_utf16_in_any_kind_of_file(self) -> None:
        self.client.initialize(self.folder)
        plain = 'const A = "😀대"; const B = oops;\nconst C = "😀"; const D = wrong;\n'
        for uri, text in [(self.uri, plain), (self.uri, plain.replace("\n", "\r\n")), (self.uri, "\ufeff" + plain),
                          ("untitled:Untitled-1", plain), ((self.folder / "모델 #1%.devs").as_uri(), plain)]:
            self.client.show(uri, text)
            self.assertEqual([excerpt(text, each["range"]) for each in self.client.diagnostics(uri)], ["oops", "wrong"])
            for word in ["wrong", "oops"]:
                self.client.change(uri, text.index(word), text.index(word) + len(word), "1")
            self.assertEqual(self.client.diagnostics(uri), [])

    def test_a_file_on_disk_is_counted_without_its_byte_order_mark(self) -> None:
        library = self.write("my 부품/b.devs", "\ufeffconst N = 1;\r\n")
        self.client.initialize(self.folder)
        text = 'import "my 부품/b.devs"; const M = N;'
        self.client.show(self.uri, text)
        found = self.client.ask("definition", self.uri, text.index("N"))["result"]
        self.assertEqual((found["uri"], found["range"]["start"]), (library.as_uri(), {"line": 0, "character": 6}))

    def test_proof_warnings_follow_and_are_never_stale(self) -> None:
        client = self.client
        client.initialize(self.folder)
        client.show(self.uri, OVERFLOWS)
        self.assertEqual(client.diagnostics(self.uri), [])
        [warning] = client.diagnostics(self.uri, bool)
        self.assertEqual((warning["code"], warning["severity"], warning["range"]["start"]["line"]), ("can-fail", 2, 3))
        texts = {1: OVERFLOWS}
        for blank_lines in range(1, 9):
            client.show(self.uri, "\n" * blank_lines + (WRAPS if blank_lines % 2 else OVERFLOWS))
            texts[client.versions[self.uri]] = client.texts[self.uri]
            client.diagnostics(self.uri)
        client.diagnostics(self.uri, bool)
        for report in client.reports:
            for each in report["diagnostics"]:
                self.assertIn("n += 1", excerpt(texts[report["version"]], each["range"]))

    def test_importers_follow_buffers_and_files(self) -> None:
        client = self.client
        client.initialize(self.folder)
        text = 'import "b.devs";\nconst M = N;\n'
        client.show(self.uri, text)
        self.assertEqual(codes(client.diagnostics(self.uri)), ["failed-import"])
        library = self.write("b.devs", "const N = oops;\n").as_uri()
        client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": library, "type": 1}]})
        self.assertEqual(codes(client.diagnostics(library)), ["unknown-name"])
        [echo] = client.diagnostics(self.uri, lambda found: codes(found) == ["unknown-name"])
        self.assertEqual(excerpt(text, echo["range"]), '"b.devs"')
        client.show(library, "const N = 1;\n")
        client.diagnostics(self.uri, lambda found: not found)
        client.show(library, "const K = 1;\n")
        self.assertEqual(excerpt(text, client.diagnostics(self.uri, bool)[0]["range"]), "N")
        client.close(library)
        self.assertEqual(codes(client.diagnostics(library, bool)), ["unknown-name"])
        client.close(self.uri)
        self.assertEqual((client.diagnostics(self.uri), client.diagnostics(library, lambda found: not found)), ([], []))


if __name__ == "__main__":
    unittest.main()
