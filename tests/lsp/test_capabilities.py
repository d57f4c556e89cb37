"""The language server sends an editor only what that editor has said that it understands."""
import unittest

from harness import DEVSC, ScratchTest
from lsp_client import MODERN_EDITOR, Client, Json, excerpt

TEXT = """/// The *most* jobs.
const LIMIT = 4;
enum Color { red }
struct Job { id: int; }
type Count = int;
atomic Sink { X { job: Job; } }
coupled Shop { component sink = Sink(); }
const MORE = LIMTI;
const MORE = 2;
"""


class Capabilities(ScratchTest):
    def start(self, capabilities: Json) -> Json:
        self.client = self.enterContext(Client(DEVSC))
        self.uri = (self.folder / "a.devs").as_uri()
        offered = self.client.initialize(self.folder, capabilities)
        self.client.show(self.uri, TEXT)
        return offered

    def ask(self, method: str, word: str = "", **more: Json) -> Json:
        return self.client.ask(method, self.uri, TEXT.index(word), **more)["result"]

    def completions(self) -> dict[str, Json]:
        return {each["label"]: each for each in self.ask("completion", "LIMTI")}

    def diagnostic(self, word: str) -> Json:
        [found] = [each for each in self.client.diagnostics(self.uri) if excerpt(TEXT, each["range"]) == word]
        return found

    def test_an_editor_that_claims_nothing_gets_the_first_version_of_the_protocol(self) -> None:
        claims: list[Json] = [{}, None, {"textDocument": {"hover": 3, "codeAction": None, "rename": []}}]
        for capabilities in claims:
            offered = self.start(capabilities)
            self.assertEqual((offered["renameProvider"], offered["codeActionProvider"]), (True, False))
            self.assertEqual(self.ask("codeAction", range=self.diagnostic("LIMTI")["range"]), [])
            self.assertEqual(self.ask("hover", "LIMIT")["contents"],
                             {"kind": "plaintext", "value": "const LIMIT: int = 4;\n\nThe *most* jobs."})
            self.assertEqual(self.completions()["LIMIT"]["documentation"], "The *most* jobs.")
            self.assertLessEqual(max(each["kind"] for each in self.completions().values()), 18)
            self.assertNotIn("relatedInformation", self.diagnostic("MORE"))
            self.assertIn("a.devs:8:7: ", self.diagnostic("MORE")["message"])

            symbols = self.ask("documentSymbol")
            self.assertLessEqual(max(each["kind"] for each in symbols), 18)
            self.assertEqual({each["name"]: each["containerName"] for each in symbols if "containerName" in each},
                             {"red": "Color", "id": "Job", "job": "Sink", "sink": "Shop"})
            self.assertEqual({each["location"]["uri"] for each in symbols}, {self.uri})

    def test_a_modern_editor_gets_the_rest(self) -> None:
        offered = self.start(MODERN_EDITOR)
        self.assertEqual((offered["renameProvider"], offered["codeActionProvider"]),
                         ({"prepareProvider": True}, {"codeActionKinds": ["quickfix"]}))
        constant, struct = 21, 23
        self.assertEqual(self.completions()["LIMIT"]["kind"], constant)
        self.assertEqual(self.completions()["LIMIT"]["documentation"],
                         {"kind": "markdown", "value": "The *most* jobs."})
        self.assertEqual([each["kind"] for each in self.ask("documentSymbol") if each["name"] == "Job"], [struct])
        [first] = self.diagnostic("MORE")["relatedInformation"]
        self.assertEqual(first["location"]["range"]["start"], {"line": 7, "character": 6})

    def test_hover_has_the_format_that_the_editor_lists_first(self) -> None:
        for formats in [["plaintext", "markdown"], ["markdown", "plaintext"], ["plaintext"], ["markdown"]]:
            self.start({"textDocument": {"hover": {"contentFormat": formats}}})
            self.assertEqual(self.ask("hover", "LIMIT")["contents"]["kind"], formats[0])


if __name__ == "__main__":
    unittest.main()
