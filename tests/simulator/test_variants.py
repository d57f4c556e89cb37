"""Optionals and enums with payloads, in tables, options, segments and traces."""
import csv
import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import DEVSC, HEADER, ScratchTest

MODEL = """
enum Order { halt, move(to: 1..9, speed: real = 1), say(text: string?) }
enum Unit { mb, MB, None }
struct Point { x: int; y: int; }
struct Row { id: int; due: time? = 5s; at: Point?; order: Order; }
atomic Echo(order: Order = halt, note: string? = none, unit: Unit? = none, rows: list<Row> = [],
            gaps: list<real?> = [], orders: list<Order>? = none) {
  X { in: Order; limit: int?; }
  Y { out: Order; bound: int?; }
  S { last: Order; most: int?; busy: bool; }
  s0 { print([order], [note], [unit], rows, gaps, orders); }
  ta = busy ? 1s : inf;
  δext in(o) { last = o; busy = true; }
  δext limit(n) { most = n; busy = true; }
  λ { emit out(last); emit bound(most); }
  δint { busy = false; }
  watch active = busy;
}
"""
INPUT = '1,in,"MOVE{to: 3}"\n1,limit,7\n3,in,halt\n3,limit,\n'


class Variants(ScratchTest):
    simulator: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (folder / "echo.devs").write_text(MODEL, encoding="utf-8")
        cls.simulator = folder / "echo"
        subprocess.run([DEVSC, folder / "echo.devs", "-O0", "-o", cls.simulator], check=True)

    def shown(self, assignment: str, table: str = "", status: int = 0) -> str:
        self.write("t.csv", table)
        return self.call(self.simulator, "--set", assignment, status=status).stderr

    def test_values(self) -> None:
        for given, text in [("order=Move { speed: 2, to: 9 }", "[move{to: 9, speed: 2.0}]"),
                            ("order=say{}", "[say{text: none}]"),
                            ('order=say{text: "none"}', '[say{text: "none"}]'),
                            ("order=say{text: none of it}", '[say{text: "none of it"}]'),
                            ("note=none", "[halt] [none] "), ("note=", "[halt] [none] "),
                            ('note="none"', '["none"]'), ("note=None", '["None"]'), ("note=@a, b", '["@a, b"]'),
                            ('note=""', '[""]'), ("unit=MB", "[MB]"), ("unit=NONE", "[None]"),
                            ("unit=none", "[none] [none]"), ("gaps=[1, NONE]", "[1.0, none]")]:
            self.assertIn(text, self.shown(given), given)

    def test_refusals(self) -> None:
        for given, cause in [("order=move", "variant `move` has a payload; write move{to: ..., speed: ...}"),
                             ("order=move(3)", "variant `move` has a payload"),
                             ("order=halt{to: 1}", "variant `halt` has no payload"),
                             ("order=move{to: 0}", "`0` is outside the range 1..9"),
                             ("order=move{text: a}", "move has no field `text`"),
                             ("order=mov{to: 1}", "`mov` is not a variant of Order; did you mean `move`?"),
                             ("order=none", "`none` is not a variant"),
                             ("unit=Mb", "`Mb` could be `mb` or `MB`")]:
            self.assertIn(cause, self.shown(given, status=2))

    def test_tables(self) -> None:
        self.assertIn("[{id: 1, due: 1.5, at: {x: 1, y: 2}, order: move{to: 2, speed: 1.0}}, "
                      "{id: 2, due: none, at: none, order: halt}]",
                      self.shown("rows=@t.csv", "id;order;due;at\n1;move{to: 2};1,5;{x: 1, y: 2}\n2;HALT;\n"))
        self.assertIn("[{id: 1, due: 5, at: none, order: halt}]", self.shown("rows=@t.csv", "id\n1\n"))
        self.assertIn("[none, 1.0, none, none, 2.0]", self.shown("gaps=@t.csv", "gap\n\n1\n\nnone\n2\n"))
        self.assertIn("blank rows at the end", self.shown("gaps=@t.csv", "1\n\n"))
        self.assertIn("[say{text: none}, halt]", self.shown("orders=@t.csv", "say{}\nHalt\n"))
        self.assertIn("t.csv:1: ", self.shown("orders=@t.csv", "move{to: 10}\nhalt\n", status=2))

    def test_sweep(self) -> None:
        table = self.call(self.simulator, "--sweep", "order=halt,move{to: 2, speed: 3}", "--sweep", 'note=none,"none"')
        self.assertEqual([(row["order"], row["note"]) for row in csv.DictReader(table.stdout.splitlines())],
                         [(order, note) for order in ("halt", "move{to: 2, speed: 3.0}")
                          for note in ("none", '"none"')])

    def test_segments(self) -> None:
        self.assertEqual(self.call(self.simulator, "--input=-", stdin=INPUT).stdout,
                         HEADER + '2,out,"move{to: 3, speed: 1.0}"\n2,bound,7\n4,out,halt\n4,bound,none\n')
        lines = self.call(self.simulator, "--input=-", "--format=jsonl", stdin=INPUT).stdout.splitlines()
        self.assertEqual([json.loads(line)["value"] for line in lines],
                         [{"move": {"to": 3, "speed": 1.0}}, 7, "halt", None])
        self.call(self.simulator, "--accept=-", stdin="1,in,move{to: 3}\n2,out,Move{to: 3}\n2,bound,\n")
        self.call(self.simulator, "--accept=-", stdin="1,in,move{to: 3}\n2,out,move{to: 3}\n2,bound,0\n", status=1)

    def trace(self, name: str, *options: str) -> str:
        self.call(self.simulator, "--input=-", "--trace", name, *options, stdin=INPUT)
        return (self.folder / name).read_text(encoding="utf-8")

    def test_traces(self) -> None:
        self.assertIn("{last: move{to: 3, speed: 1.0}, most: 7, busy: true}", self.trace("t.csv"))
        self.assertIn('{"last":"halt","most":null,"busy":true}', self.trace("t.jsonl"))
        page = self.trace("t.html")
        self.assertIn('{"name":"last","kind":"enum","variants":["halt","move","say"]}', page)
        self.assertIn('["halt","none","none","none","none","false","none","false"]', page)

    def test_waveforms(self) -> None:
        for options, expected in [
            ("", {"last": "shalt smove shalt", "last.move.to": "bx b11 bx", "has(most)": "0 1 0", "most": "bx b111 bx",
                  "last.move.speed": "rnan r1.0 rnan", "?limit(value)": "s7 snone"}),
            ("--strict-vcd", {"last": "b0 b1 b0", "has_last_say_text": "x", "in_limit_value": "b111 bx"}),
        ]:
            dump = self.trace("t.vcd", *options.split())
            codes = {name: code for code, name in re.findall(r"\$var \w+ \d+ (\S+) (\S+)", dump)}
            for name, values in expected.items():
                self.assertEqual(re.findall(rf"^([01x]|[brs]\S+ ){re.escape(codes[name])}$", dump, re.MULTILINE),
                                 [value if len(value) == 1 else value + " " for value in values.split()], name)
            self.assertEqual(self.call("vcd2fst", "t.vcd", "t.fst").stderr, "")


if __name__ == "__main__":
    unittest.main()
