"""Asks the language server about places in a few files. `‸` marks the cursor."""
import re
from pathlib import Path

from harness import DEVSC, ScratchTest
from lsp_client import Client, Json, edited, excerpt

HERE = Path(__file__).resolve().parent


class MarkedTest(ScratchTest):
    PATHS: list[Path]

    def setUp(self) -> None:
        super().setUp()
        texts = {path.name: path.read_text(encoding="utf-8") for path in self.PATHS}
        self.files = {self.write(name, text).as_uri(): text for name, text in texts.items()}
        self.client = self.enterContext(Client(DEVSC))
        self.capabilities = self.client.initialize(self.folder)

    def ask(self, method: str, place: str, **more: Json) -> Json:
        """Opens the file that has this text, and asks at its mark."""
        sought = place.replace("‸", "")
        [uri] = [uri for uri, text in self.files.items() if sought in text]
        if uri not in self.client.texts:
            self.client.show(uri, self.files[uri])
        return self.client.ask(method, uri, self.files[uri].index(sought) + place.index("‸"), **more)

    def line_of(self, location: Json) -> str:
        return self.files[location["uri"]].splitlines()[int(location["range"]["start"]["line"])].strip()

    def check_hover(self, table: list[tuple[str, str]]) -> None:
        for place, text in table:
            with self.subTest(place):
                self.assertEqual(self.ask("hover", place)["result"]["contents"]["value"], "```devs\n" + text)

    def check_rename(self, table: list[tuple[str, list[str]]]) -> None:
        for place, others in table:
            with self.subTest(place):
                old = re.findall(r"\w*‸\w*", place)[0].replace("‸", "")
                changes = self.ask("rename", place, newName="새_이름")["result"]["changes"]
                for uri, text in self.files.items():
                    expected = re.sub(rf"\b{old}\b", "새_이름", text)
                    for other in others:
                        expected = expected.replace(other.replace(old, "새_이름"), other)
                    self.assertEqual(edited(text, changes.get(uri, [])), expected)

    def check_completion(self, table: list[tuple[str, str, str]]) -> None:
        for anchor, typed, expected in table:
            with self.subTest(typed):
                [(uri, text)] = [(uri, text) for uri, text in self.files.items() if anchor in text]
                self.client.show(uri, text.replace(anchor, anchor + typed))
                items = self.client.ask("completion", uri, text.index(anchor) + len(anchor + typed))["result"]
                self.client.close(uri)
                labels = [each["label"].strip() for each in sorted(items, key=lambda each: str(each["sortText"]))]
                first, is_part, more = expected.partition("...")
                self.assertEqual(labels[:len(first.split())] if is_part else labels, first.split())
                for word in more.split():
                    self.assertEqual(word.lstrip("-") in labels, not word.startswith("-"), word)

    def check_refusals(self, table: list[tuple[str, str, str]]) -> None:
        for place, name, reason in table:
            with self.subTest(name):
                self.assertRegex(self.ask("rename", place, newName=name)["error"]["message"], reason)

    def colours(self, uri: str, lines: list[int]) -> str:
        """Each name on these lines, with its type of semantic token."""
        self.client.show(uri, self.files[uri])
        data = self.client.ask("semanticTokens/full", uri)["result"]["data"]
        types = self.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
        line, column, seen = 0, 0, []
        for down, right, length, kind, _ in zip(*[iter(data)] * 5):
            line, column = line + down, right + (0 if down else column)
            span = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}}
            if line in lines:
                seen.append(f"{excerpt(self.files[uri], span)}:{types[kind]}")
        return " ".join(seen)

    def check_answers_while_typing(self) -> None:
        for uri, text in self.files.items():
            for end in [word.end() for word in re.finditer(r"\w+|\S", text)][::5]:
                self.client.show(uri, text[:end])
                for method in ["completion", "hover", "documentSymbol", "semanticTokens/full"]:
                    self.assertIn("result", self.client.ask(method, uri, end), text[:end])
            self.client.close(uri)
