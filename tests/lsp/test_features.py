"""What the language server answers about two small files. `‸` marks the cursor."""
import re
import unittest
from pathlib import Path

from harness import ROOT
from lsp_client import edited, excerpt
from marked import HERE, MarkedTest

HOVERS = [
    ("job.i‸d", "id: int\n```\n\nCounts from 0."),
    ("cpu.d‸one(j)", "Y { done: Job; }\n```\n\nA finished job."),
    ("= ‸Server(service", "atomic Server(service: time = 3s, slots: int = LIMIT) {\n  X { job: Job; }\n"
                          "  Y { done: Job; }\n}\n```\n\nServes one job at a time."),
    ("served(number‸(", "fn number(job: Job, offset: int) -> int\n```"),
    ("let b‸ase", "base: int\n```"),
    ("(id: L‸IMIT)", "const LIMIT: int = 4;\n```"),
    ("out(h‸eld[0])", "S { held: list<T>; }\n```"),
    ("waiting.p‸ush", "fn push(value: Job)\n```"),
    ("l‸en([note])", "fn len(collection)\n```"),
]

# The text after which to type, what is typed, and what is offered: all of it, or before `...` the first of it, then
# some more of it and after `-` what is not.
COMPLETIONS = [
    ("Server(slots: i);", "\n  cpu.", "done"),
    ("Server(slots: i);", "\n  cpu.done -> spare[n - 1].j", "job"),
    ("Server(slots: i);", "\n  cpu.done -> ", "spare cpu served"),
    ("Server(slots: i);", "\n  ", "spare cpu order component ... select -served -i"),
    ("Server(slots: i);", "\n  invariant cpu.", "service slots phase waiting"),
    ("Server(slots: i);", "\n  component c = ", "Shop Server Unused"),
    ("Server(slots: i);", "\n  component c = Server(", "service: slots: n ... LIMIT -i"),
    ("Server(slots: i);", "\n  component c = Server(service: 1s, ", "slots: n ... -service:"),
    ("Server(slots: i);", "\n  component c = Unused<int>(", "first: ..."),
    ("cpu.done(j) -> served(", "j.", "id color"),
    ("let base = job.id;", "\n  let x = job.", "id color"),
    ("let base = job.id;", "\n  let x = Color.", "red green"),
    ("let base = job.id;", "\n  let x = Job(color: ", "red green ..."),
    ("let base = job.id;", "\n  let x = ba", "base note offset job ... LIMIT number sqrt true -x -cpu -Server"),
    ("let base = job.id;", "\n  let x: list<", "Color Job bool ... map -base"),
    ("let base = job.id;", "\n  let ", ""),
    ("let base = job.id;", " // job.", ""),
    ("    phase = busy;", "\n    waiting.", "push pop_front pop_back insert remove contains clear get"),
    ("    phase = busy;", "\n    waiting[0].", "id color"),
    ("    phase = busy;", "\n    let c = waiting.pop_front().", "id color"),
    ("    phase = busy;", "\n    stay.", "record"),
    ("    phase = busy;", "\n    if phase == ", "idle busy j ... service elapsed"),
    ("    phase = busy;", "\n    match j.color { ", "red green _"),
    ("  δint { ", "", "phase waiting stay ... keep print -j -each"),
    ("emit done(each); }", " emit ", "done"),
    ("  tally stay;", "\n  δext ", "job"),
    ("  tally stay;", "\n  ", "X Y S ... δint internal watch -phase"),
    ("emit out(held[0]);", " held.", "push pop_front pop_back insert remove contains clear get"),
    ("const LIMIT = 4;", "\nat", "atomic coupled ... -LIMIT"),
    ('import "parts.devs";', '\nimport "parts.devs" as p;\nconst K = p.', "LIMIT ... Color Job -Server -number"),
]

# The place, and the uses of that name which stand for something else.
RENAMES: list[tuple[str, list[str]]] = [
    ("job.i‸d", []),
    ("Server(s‸ervice: 2s)", []),
    ("cpu.j‸ob(", ["(job:", "job.id", "job.color", "finished job", "one job"]),
    ("== r‸ed", []),
    ("{idle, b‸usy}", []),
    ("const L‸IMIT", []),
    ("struct J‸ob", []),
    ("atomic S‸erver", []),
    ("offset‸: 1", []),
    ("S { h‸eld", []),
    ("component c‸pu", []),
]

REFUSALS = [
    ("let b‸ase", "2x", "not a name"),
    ("let b‸ase", "a b", "not a name"),
    ("let b‸ase", "", "not a name"),
    ("let b‸ase", "while", "reserved"),
    ("let b‸ase", "note", "declared twice"),
    ("δext job(‸j)", "slots", "would cause an error"),
    ("order(‸k)", "n", "would change what `n` means"),
    ("l‸en([note])", "size", "only a name"),
]


class Features(MarkedTest):
    PATHS = [HERE / "parts.devs", HERE / "shop.devs"]

    def setUp(self) -> None:
        super().setUp()
        self.parts, self.shop = self.files

    def test_hover(self) -> None:
        self.check_hover(HOVERS)

    def test_definition(self) -> None:
        for place, line in [("job.i‸d", "id: int;"), ("cpu.d‸one(j)", "done: Job;"), ('"pa‸rts', "const LIMIT = 4;"),
                            ("Color.r‸ed", "enum Color { red, green }")]:
            self.assertEqual(self.line_of(self.ask("definition", place)["result"]), line)

    def test_references_reach_files_that_are_not_open(self) -> None:
        found = self.ask("references", "  i‸d: int", context={"includeDeclaration": False})["result"]
        self.assertEqual([(each["uri"], each["range"]["start"]["line"]) for each in found],
                         [(self.parts, 31), (self.shop, 3), (self.shop, 12)])
        self.assertEqual(len(self.ask("documentHighlight", "component c‸pu")["result"]), 4)

    def test_rename(self) -> None:
        self.check_rename(RENAMES)

    def test_rename_refuses(self) -> None:
        self.check_refusals(REFUSALS)
        self.client.show(self.shop, self.files[self.shop].replace("Job(id: k", "Job(bad: 1, id: k"))
        self.assertIn("mend that first", self.ask("rename", "  i‸d: int", newName="key")["error"]["message"])

    def test_standard_library(self) -> None:
        library = (ROOT / "stdlib/queueing/sources.devs").read_text(encoding="utf-8")
        model = re.findall(r"^atomic (\w+)<T>", library, re.MULTILINE)[0]
        text = f"import queueing as q;\ncoupled C {{ component c = q.{model}<int>(); }}\n"
        self.client.show(self.shop, text)
        found = self.client.ask("definition", self.shop, text.index(model))["result"]
        self.assertEqual((Path(found["uri"]).name, excerpt(library, found["range"])), ("sources.devs", model))
        refusal = self.client.ask("prepareRename", self.shop, text.index(model))["error"]
        self.assertIn("standard library", refusal["message"])
        self.assertIn("queueing", [each["label"] for each in self.client.ask("completion", self.shop, 7)["result"]])

    def test_completion(self) -> None:
        self.check_completion(COMPLETIONS)

    def test_outline(self) -> None:
        symbols = self.ask("documentSymbol", "‸const")["result"]
        self.assertEqual([each["name"] for each in symbols], ["LIMIT", "Color", "Job", "Server", "Unused"])
        self.assertEqual([each["name"] for each in symbols[3]["children"]],
                         ["service", "slots", "job", "done", "phase", "waiting", "stay", "ta", "δext job", "λ", "δint"])

    def test_semantic_tokens(self) -> None:
        self.assertEqual(self.colours(self.shop, [3, 12]),
                         "note:variable base:variable job:parameter id:property order:event k:variable "
                         "cpu:variable job:event Job:type id:property k:variable n:parameter color:property "
                         "Color:type red:enumMember")

    def test_formatting(self) -> None:
        for text, expected in [("const A = 1;\r\nconst  대=2;\r\nconst B = 1;\r\n", "const 대 = 2;"),
                               ("const  A=1;", None), ("const A = 1;\n\n\n", None), ("\ufeff const A = 1;\n", None)]:
            self.client.show(self.shop, text)
            edits = self.client.ask("formatting", self.shop)["result"]
            laid_out = self.write("plain.devs", text)
            self.devsc("fmt", laid_out)
            self.assertEqual(edited(text, edits), laid_out.read_bytes().decode())
            if expected:
                self.assertEqual(edits[0]["newText"].strip(), expected)
        self.client.show(self.shop, "const  A = ;")
        self.assertEqual(self.client.ask("formatting", self.shop)["result"], [])

    def test_quick_fix(self) -> None:
        text = self.files[self.shop].replace("cpu.done(j)", "cpu.doen(j)")
        self.client.show(self.shop, text)
        [error] = self.client.diagnostics(self.shop)
        [action] = self.client.ask("codeAction", self.shop, range=error["range"])["result"]
        self.assertEqual(edited(text, action["edit"]["changes"][self.shop]), self.files[self.shop])
        for only, offered in [(["quickfix"], [action]), (["source", ""], [action]), (["refactor", "quick"], []),
                              (["source.organizeImports"], []), (["quickfix.more"], [])]:
            answer = self.client.ask("codeAction", self.shop, range=error["range"], context={"only": only})
            self.assertEqual(answer["result"], offered, only)

    def test_every_request_is_answered_while_a_file_is_typed(self) -> None:
        self.check_answers_while_typing()


if __name__ == "__main__":
    unittest.main()
