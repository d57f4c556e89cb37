"""The language server's life cycle, its diagnostics, and what it does with messages that are wrong."""
import json
import os
import subprocess
import unittest

from harness import DEVSC, ScratchTest
from lsp_client import Client, Json, edited, excerpt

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

    def test_it_ends_with_the_editor(self) -> None:
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as editor:
            told_at_start = self.enterContext(Client(DEVSC, "--stdio", f"--clientProcessId={editor.pid}"))
            told_at_start.initialize(self.folder)
            self.client.initialize(self.folder, process=editor.pid)
        self.assertEqual((told_at_start.process.wait(), self.client.process.wait()), (1, 1))

    def test_it_goes_on_if_the_editor_cannot_be_seen_as_from_a_container(self) -> None:
        beyond_every_process = 2**22 + 1
        client = self.enterContext(Client(DEVSC, f"--clientProcessId={beyond_every_process}"))
        client.initialize(self.folder, process=beyond_every_process)
        client.show(self.uri, 'import "b.devs";')
        client.diagnostics(self.uri, bool)
        self.write("b.devs", "")
        self.assertEqual(client.diagnostics(self.uri, lambda found: not found), [])

    def test_wrong_messages(self) -> None:
        client = self.client
        client.initialize(self.folder)
        for content, code in [(b"{", -32700), (b"", -32700), (b"\xff", -32700), (b"[]", -32600), (b"3", -32600),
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

    def test_a_broken_character_is_one_column_and_is_never_written_over(self) -> None:
        client = self.client
        client.initialize(self.folder)
        for broken in ["\ud800", "\udfff", "\udc00\ud800", "\ud83d😀", "\\ud800 \\\ud800"]:
            with self.subTest(ascii(broken)):
                text = f"/* {broken} */ const B = oops;\nconst  C = 1;\n"
                client.show(self.uri, text)
                self.assertEqual([excerpt(text, each["range"]) for each in client.diagnostics(self.uri)], ["oops"])
                self.assertEqual(edited(text, client.ask("formatting", self.uri)["result"]), text.replace("  ", " "))
        client.show(self.uri, "\nconst  C = 1; // \ud800\n")
        self.assertIn("line 2 has a broken character", client.ask("formatting", self.uri)["error"]["message"])

        text = "/* café */ const B = oops;"
        opened = {"textDocument": {"uri": self.uri, "version": 99, "text": text}}
        client.send(json.dumps({"method": "textDocument/didOpen", "params": opened}, ensure_ascii=False)
                    .encode("latin-1"))
        client.versions[self.uri] = 99
        self.assertEqual([excerpt(text, each["range"]) for each in client.diagnostics(self.uri)], ["oops"])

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

    def test_a_rename_edits_an_import_as_it_now_is_on_disk(self) -> None:
        client = self.client
        client.initialize(self.folder / "elsewhere")
        library = self.write("lib/b.devs", "const RATE = 1;\nconst LIMIT_OF_QUEUE = 2;\n")
        text = 'import "lib/b.devs";\nconst M = RATE;\n'
        client.show(self.uri, text)
        client.diagnostics(self.uri)
        before = library.stat()
        swapped = "const LIMIT_OF_QUEUE = 2;\nconst RATE = 1;\n"
        library.write_text(swapped)
        os.utime(library, ns=(before.st_atime_ns, before.st_mtime_ns))
        changes = client.ask("rename", self.uri, text.index("RATE"), newName="SPEED")["result"]["changes"]
        self.assertEqual(edited(swapped, changes[library.as_uri()]), swapped.replace("RATE", "SPEED"))

    def test_answers_follow_an_import_of_an_import_through_links_and_deletion(self) -> None:
        client = self.client
        client.initialize(self.folder)
        self.write("b.devs", 'import "link/c.devs";\nconst N = K;')
        self.write("one/c.devs", "const K = 1;")
        other = self.write("two/c.devs", "const K = 0.5;")
        link = self.folder / "link"
        text = 'import "b.devs";\nconst M = N;\n'
        client.show(self.uri, text)
        for folder, kind in [("one", "int"), ("two", "real")]:
            link.unlink(missing_ok=True)
            link.symlink_to(folder)
            self.assertIn(f"M: {kind}", client.ask("hover", self.uri, text.index("M"))["result"]["contents"]["value"])
        other.unlink()
        self.assertEqual(codes(client.diagnostics(self.uri, bool)), ["failed-import"])


if __name__ == "__main__":
    unittest.main()
