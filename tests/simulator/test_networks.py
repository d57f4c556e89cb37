"""What the simulator's options make of families and delays."""
import csv
import json
import unittest
from pathlib import Path

from harness import HEADER, ScratchTest

HARBOUR = Path(__file__).with_name("harbour.devs")
INPUTS = "1,announce,Ada\n3,hail,Ada\n3,hail,Bo\n"
OUTPUTS = '1.5,left,"""St. Ives"""\n6.5,left,"""Ada"""\n'
IVES, ADA = 'Harbour.ship["St. Ives"]', 'Harbour.ship["Ada"]'

# The member that `make` adds at time 1 remembers whether the clock had ticked by then.
CLASSIC = """atomic Clock { Y { tick; } ta = 1s; λ { emit tick; } }
atomic Echo(value: int) {
  X { ask; }
  Y { out: int; }
  S { owes: bool; }
  ta = owes ? 0s : inf;
  δext ask { owes = true; }
  λ { emit out(value); }
  δint { owes = false; }
}
coupled Holder(value: int) {
  X { ask; }
  Y { out: int; }
  component echo = Echo(0);
  ask -> echo.ask;
  echo.out(v) -> out(v + value);
}
classic coupled Top {
  X { make: int; ask; noise; }
  Y { out: int; }
  component clock = Clock();
  component mark[int]: Clock;
  component echo[int]: MEMBER;
  clock.tick -> new mark[0]() when now == 1s;
  make(k) -> new echo[k](len(mark));
  for k in mark { noise -> delete mark[k]; }
  for k in echo { ask -> echo[k].ask; echo[k].out -> out; }
}
"""


class Networks(ScratchTest):
    def test_harbour(self) -> None:
        self.devsc(HARBOUR, "-O0", "-o", "sim")
        self.write("in.csv", INPUTS)
        for check in (self.rows, self.json_lines, self.patterns, self.accepting, self.real_time, self.figures):
            with self.subTest(check.__name__):
                check()

    def traced(self, *options: str) -> list[tuple[str, ...]]:
        self.errors = self.call("./sim", "--input=in.csv", "--trace=t.csv", *options).stderr
        with open(self.folder / "t.csv", newline="") as file:
            return [tuple(row) for row in csv.reader(file)]

    def table(self, *options: str) -> list[dict[str, str]]:
        return list(csv.DictReader(self.call("./sim", "--input=in.csv", "--stats=-", *options).stdout.splitlines()))

    def rows(self) -> None:
        rows = self.traced()
        self.assertEqual(rows[0], ("time", "step", "event", "model", "port", "value", "from", "due", "sent"))
        self.assertEqual({len(row) for row in rows}, {9})
        self.assertEqual([row[:1] + row[2:] for row in rows if row[2] in ("create", "delete", "post", "receive")], [
            ("0", "create", IVES, "", "", "", "", ""),
            ("1", "post", ADA, "(new)", "{stay: 3}", "", "3", "1"),
            ("1", "post", "Harbour.light", "flash", "", IVES, "1.5", "1"),
            ("1", "post", "Harbour", "left", '"St. Ives"', IVES, "1.5", "1"),
            ("1", "delete", IVES, "", "", "", "", ""),
            ("1.5", "receive", "Harbour.light", "flash", "", IVES, "", "1"),
            ("3", "post", ADA, "hail[1]", "5", "", "4", "3"),
            ("3", "post", 'Harbour.ship["Bo"]', "hail[1]", "5", "", "4", "3"),
            ("3", "create", ADA, "", "", "", "", ""),
            ("4", "receive", ADA, "hail[1]", "5", "", "", "3"),
            ("6", "post", "Harbour.light", "flash", "", ADA, "6.5", "6"),
            ("6", "post", "Harbour", "left", '"Ada"', ADA, "6.5", "6"),
            ("6", "delete", ADA, "", "", "", "", ""),
            ("6.5", "receive", "Harbour.light", "flash", "", ADA, "", "6")])
        # Ada has the id that St. Ives had, and nothing else of it.
        self.assertEqual({row[4] for row in rows if row[2] == "begin"}, {"unload#1"})
        self.assertEqual([row[3] for row in rows if row[2] == "resource" and row[0] in ("0", "3")][-1], ADA)
        self.assertEqual(len({row[1] for row in rows if row[0] == "3" and row[2] in ("begin", "create", "start")}), 1)

    def json_lines(self) -> None:
        self.call("./sim", "--input=in.csv", "--trace=t.jsonl")
        events = [json.loads(line) for line in (self.folder / "t.jsonl").read_text().splitlines()]
        for event in events:
            del event["step"]
        for expected in [
            {"time": 1, "event": "post", "model": ADA, "port": "(new)", "value": {"stay": 3}, "sent": 1, "due": 3},
            {"time": 1.5, "event": "receive", "model": "Harbour.light", "port": "flash", "value": None, "from": IVES,
             "sent": 1},
            {"time": 6, "event": "delete", "model": ADA},
        ]:
            self.assertIn(expected, events)

    def patterns(self) -> None:
        for pattern, started in [("ship", [IVES, ADA]), ("ship[*]", [IVES, ADA]), ('ship["Ada"]', [ADA]),
                                 ('Harbour.ship["St. Ives"]', [IVES]), ("light", ["Harbour.light"])]:
            rows = self.traced(f"--trace-only={pattern}")
            self.assertEqual([row[3] for row in rows if row[2] == "start"], started)
            self.assertEqual({row[3] for row in rows[1:] if row[2] != "post"}, set(started))
            self.assertEqual(self.errors, "")
        self.assertEqual(len(self.traced("--trace-only=boat")), 1)
        self.assertIn("no component of the run matched `boat`", self.errors)

    def accepting(self) -> None:
        rows = sorted((INPUTS + OUTPUTS).splitlines(keepends=True), key=lambda row: float(row.split(",")[0]))
        self.call("./sim", "--accept", self.write("s.csv", "".join(rows)))
        late = self.call("./sim", "--accept", self.write("s.csv", "".join(rows).replace("6.5", "6")), status=1)
        self.assertIn('next produced `left,"Ada"` at 6.5', late.stderr)

    def real_time(self) -> None:
        """The last row comes when nothing but a message is left."""
        self.assertEqual(self.call("./sim", "--input=in.csv", "--realtime=100").stdout, HEADER + OUTPUTS)

    def figures(self) -> None:
        only = ["--until=20", "--stats-only=ship[*].hails", "--columns=mean,batch_ci95"]
        [one] = self.table(*only)
        self.assertEqual((one["model"], one["mean"]), ("Harbour.ship[*]", "2.5"))
        self.assertGreater(float(one["batch_ci95"]), 0)
        [several] = self.table("--until=20", "--stats-only=*.hails", "--replications=3")
        self.assertEqual((several["replications"], several["mean"], several["ci95"]), ("3", "2.5", "0.0"))

    def test_rows_that_only_some_runs_have(self) -> None:
        """A run makes a member of one of three kinds, or none. It counts in the rows of all kinds."""
        self.write("m.devs", """atomic Leaf(n: int) { watch level = n; tally made; s0 { made.record(1); } }
            coupled Pot(n: int) { component leaf[i in n..n] = Leaf(n); }
            coupled Top {
              component pot[int]: Pot;
              let n = draw(uniform_int(0, 3));
              if n > 0 { new pot[0](n); }
            }""")
        self.devsc("m.devs", "-O0", "-o", "sim")
        runs = self.call("./sim", "--until=2", "--replications=32", "--runs=-").stdout
        for option in ("--threads=3", "--threads=1", "--every=2", "--report=r.html"):
            with self.subTest(option):
                result = self.call("./sim", "--until=2", "--replications=32", "--columns=replications,mean,sum,rate",
                                   option)
                rows = {(row["model"], row["name"]): row for row in csv.DictReader(result.stdout.splitlines())}
                self.assertEqual({row["replications"] for row in rows.values()}, {"32"})
                for n in (1, 2, 3):
                    path = f"Top.pot[*].leaf[{n}]"
                    share = runs.count(f"{path},made") / 32
                    self.assertEqual(float(rows[path, "level"]["mean"]), n)
                    self.assertAlmostEqual(float(rows[path, "level"]["sum"]), 2 * n * share)
                    self.assertAlmostEqual(float(rows[path, "made"]["rate"]), share / 2)
        self.assertIn("matches no statistic", self.call("./sim", "--stats=-", "--stats-only=vase").stderr)

    def test_orders_under_a_classic_top(self) -> None:
        """Both orders of `make` give the same fields, and differ only in the member's argument."""
        noise = "".join(f"{time},noise,\n" for time in range(2, 60))
        for member in ("Echo", "Holder"):
            self.devsc(self.write("m.devs", CLASSIC.replace("MEMBER", member)), "-O0", "-o", "sim")
            for value, status in [(1, 0), (0, 0), (2, 1)]:
                with self.subTest(member=member, value=value):
                    self.write("s.csv", f"1,make,7\n{noise}60,ask,\n60,out,{value}\n")
                    self.call("./sim", "--accept=s.csv", status=status)


if __name__ == "__main__":
    unittest.main()
