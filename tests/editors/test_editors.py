"""Highlights a sample with the engines of VS Code and Vim, and packages the extension."""

import json
import os
import re
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from harness import DEVSC, ROOT

HERE = Path(__file__).resolve().parent
GRAMMAR = ROOT / "grammar"
VSCODE = GRAMMAR / "editors/vscode"
MARKED = (HERE / "keywords.txt").read_text(encoding="utf-8")
SAMPLE = re.sub("[«»]", "", MARKED)

# For each line, the scope or group of each character.
Colours = list[list[str]]

# Text of the sample, its TextMate scope and its Vim group.
OTHER_COLOURS = [
    ("2.5s", "constant.numeric", "Number"),
    ("1e-3", "constant.numeric", "Number"),
    ('"no"', "string", "String"),
    ('\\"', "constant.character.escape", "SpecialChar"),
    ("atomic */", "comment", "Comment"),
    ("// Every", "comment", "Comment"),
    ("Math", "entity.name.type", "Type"),
    ("Fifo", "entity.name.type", "Type"),
    ("list", "support.type", "Type"),
    ("Server", "entity.name.type", "Type"),
    ("print", "entity.name.function", "Function"),
    ("now", "variable.language", "Identifier"),
]


def mark(colours: Colours, keyword: str) -> list[str]:
    """The sample's lines, with guillemets around what has a colour that matches `keyword`."""
    return [
        "".join(f"«{c}»" if re.match(keyword, name) else c for c, name in zip(line, names)).replace("»«", "")
        for line, names in zip(SAMPLE.splitlines(), colours)
    ]


def colours_of(colours: Colours, text: str) -> set[str]:
    line, names = next(pair for pair in zip(SAMPLE.splitlines(), colours) if text in pair[0])
    return set(names[line.index(text):][:len(text)])


class Editors(unittest.TestCase):
    maxDiff = None
    scratch: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run(["npm", "run", "package", "--", "--out", cls.scratch / "devs.vsix"], cwd=VSCODE, check=True)

    def test_sample_has_every_keyword_of_the_grammar(self) -> None:
        keywords = re.findall(r"(?:: |\| )'(\w+)'", (GRAMMAR / "DevsLexer.g4").read_text(encoding="utf-8"))
        self.assertEqual(set(re.findall("«(.*?)»", MARKED)), set(keywords))

    def test_sample_parses(self) -> None:
        subprocess.run([DEVSC, "fmt", "-"], input=SAMPLE.encode(), stdout=subprocess.DEVNULL, check=True)

    def test_textmate(self) -> None:
        scopes = json.loads(subprocess.check_output(["node", "out/scopes.js"], cwd=VSCODE, input=SAMPLE.encode()))
        self.assertEqual(mark(scopes, r"keyword\.(?!operator)|storage|constant\.language"), MARKED.splitlines())
        for text, scope, _ in OTHER_COLOURS:
            self.assertEqual({name[:len(scope)] for name in colours_of(scopes, text)}, {scope}, text)

    def test_vim(self) -> None:
        sample, result = self.scratch / "sample.devs", self.scratch / "groups.json"
        sample.write_text(SAMPLE, encoding="utf-8")
        setup = "set encoding=utf-8 runtimepath+=. | filetype plugin on | syntax on"
        headless = ["vim", "-es", "-N", "-n", "-u", "NONE", "-i", "NONE"]
        subprocess.run([*headless, "--cmd", setup, "-S", HERE / "groups.vim", sample],
                       cwd=GRAMMAR / "editors/vim", env=os.environ | {"GROUPS_FILE": str(result)},
                       stdin=subprocess.DEVNULL, check=True)
        seen = json.loads(result.read_bytes())
        self.assertEqual(seen["filetype"], "devs")
        self.assertEqual(mark(seen["lines"], "Statement|Keyword|PreProc|Include|Boolean"), MARKED.splitlines())
        for text, _, group in OTHER_COLOURS:
            self.assertEqual(colours_of(seen["lines"], text), {group}, text)

    def test_package_holds_what_its_manifest_names(self) -> None:
        with zipfile.ZipFile(self.scratch / "devs.vsix") as package:
            manifest = json.loads(package.read("extension/package.json"))
            offers = manifest["contributes"]
            named = [manifest["main"], offers["languages"][0]["configuration"], offers["grammars"][0]["path"],
                     offers["snippets"][0]["path"]]
            self.assertLessEqual({f"extension/{path}" for path in named}, set(package.namelist()))

    def test_model_snippets_are_a_correct_program(self) -> None:
        snippets = json.loads((VSCODE / "snippets.json").read_bytes())
        body = "\n".join(snippets["atomic"]["body"] + snippets["coupled"]["body"])
        model = self.scratch / "snippets.devs"
        model.write_text(re.sub(r"\$\{\d:(.*?)\}|\$0", r"\1", body), encoding="utf-8")
        result = subprocess.run([DEVSC, "check", model], capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))


if __name__ == "__main__":
    unittest.main()
