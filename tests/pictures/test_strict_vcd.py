"""`--strict-vcd`, as pyvcd reads it."""
import importlib
import sys
import unittest

from harness import DEVSC, ROOT, ScratchTest

HERE = ROOT / "tests/pictures"
PYVCD = DEVSC.parent.parent / "pyvcd"
CLASHES = """
struct Job { id: int; kind: {plain, café}; tags: list<string>; }
atomic Cell {
  X { job: Job; }
  S { job_id: int = 1; last: Job = Job(2); last_id: int = 3; in_job: bool; }
}
coupled Grid {
  X { job: Job; }
  component cell[i in -1..0, j in 2..2] = Cell();
  component cell_0_2 = Cell();
  job -> cell_0_2.job;
}
"""


@unittest.skipUnless(PYVCD.exists(), "./dev test installs pyvcd if there is micromamba")
class StrictDump(ScratchTest):
    def read_back(self) -> dict[str, list[tuple[int, object]]]:
        """Each variable's values by its path: of each instant, the last."""
        sys.path.append(str(PYVCD))
        reader = importlib.import_module("vcd.reader")
        scopes: list[str] = []
        paths: dict[str, str] = {}
        values: dict[str, dict[int, object]] = {}
        time, self.comments = 0, []
        with open(self.folder / "t.vcd", "rb") as dump:
            tokens = [(token.kind.name, token.data) for token in reader.tokenize(dump)]
        for kind, data in tokens:
            if kind == "SCOPE":
                scopes.append(data.ident)
            elif kind == "UPSCOPE":
                scopes.pop()
            elif kind == "VAR":
                path = paths[data.id_code] = ".".join([*scopes, data.reference])
                self.assertIn(data.type_.value, ["event", "integer", "real", "wire"])
                for name in [*scopes, data.reference]:
                    self.assertRegex(name, r"\A[A-Za-z_][A-Za-z_0-9]*\Z")
                self.assertNotIn(path, values)
                values[path] = {}
            elif kind == "COMMENT":
                self.comments.append(data)
            elif kind == "CHANGE_TIME":
                time = data
            elif kind.startswith("CHANGE_"):
                self.assertNotEqual(kind, "CHANGE_STRING")
                signed = (data.value + 2**63) % 2**64 - 2**63 if kind == "CHANGE_VECTOR" else data.value
                values[paths[data.id_code]][time] = signed
        self.assertEqual(self.call("vcd2fst", "t.vcd", "t.fst").stderr, "")
        return {path: list(changes.items()) for path, changes in values.items()}

    def test_values_and_times(self) -> None:
        self.devsc(HERE / "workshop.devs", "-O0", "-o", "sim")
        self.call("./sim", "--until=7", "--trace=t.vcd", "--strict-vcd", "--set=spares=20")
        waves, inf = self.read_back(), float("inf")
        for name, expected in {
            "worker.phase": [(0, 0), (200, 1), (500, 0), (600, 1)],
            "worker.current_id": [(0, 0), (600, 2)],
            "worker.dropped": [(0, 0), (400, -1)],
            "worker.used": [(0, "0"), (200, "1")],
            "worker.len_seen": [(0, 0), (200, 1), (400, 2), (600, 3)],
            "worker._due": [(0, inf), (200, 5), (500, inf), (600, 9)],
            "worker.in_job": [(200, "1"), (400, "1"), (600, "1")],
            "worker.out_done": [(500, "1")],
            "source.out_job_value_id": [(200, 0), (400, 1), (600, 2)],
            "source.out_job_value_weight": [(200, 0), (400, 0.5), (600, 1)],
            "source.out_lane_index": [(200, 0), (400, 1), (600, 0)],
            "source.out_lane_value": [(200, 0), (400, -1), (600, -2)],
            "spare_19.phase": [(0, 0)],
            "_fault": [],
        }.items():
            self.assertEqual(waves[f"Workshop.{name}"], expected, name)
        self.assertNotIn("Workshop.worker.seen", waves)
        self.assertEqual(set(self.comments), {"phase: 0=idle 1=busy"})

        self.call("./sim", "--trace=t.vcd", "--strict-vcd", status=3)
        self.assertEqual(self.read_back()["Workshop._fault"], [(1600, "1")])
        self.assertIn("illegal state at time 16 in Workshop.worker: ", self.comments[-1])
        for option in "--quiet", "--trace=t.csv":
            self.assertIn("needs --trace FILE.vcd", self.call("./sim", "--strict-vcd", option, status=2).stderr)

    def test_names_stay_apart(self) -> None:
        self.devsc("run", self.write("grid.devs", CLASHES), "-O0", "--trace=t.vcd", "--strict-vcd", "--input=-",
                   stdin='0,job,"{id: 4, kind: café, tags: [a]}"')
        waves = self.read_back()
        self.assertEqual({path.split(".")[1] for path in waves}, {"_fault", "cell_m1_2", "cell_0_2", "cell_0_2_2"})
        for name, value in {"last_id": 2, "last_id_2": 3, "in_job": "0", "in_job_2": "1", "in_job_value_kind": 1,
                            "len_in_job_value_tags": 1}.items():
            self.assertEqual(waves[f"Grid.cell_0_2_2.{name}"], [(0, value)], name)
        self.assertIn("last_kind: 0=plain 1=cafue9", self.comments)

    def test_text_stays_text(self) -> None:
        self.devsc("run", HERE / "awkward.devs", "-O0", "--trace=t.vcd", "--strict-vcd", "--input=-", stdin="0,say,bad",
                   status=3)
        self.assertIn("graph.uc740ud589.phase", self.read_back())
        report = self.comments[-1].encode().decode("unicode_escape").encode("latin-1").decode()
        self.assertIn("in graph.은행: ", report)


if __name__ == "__main__":
    unittest.main()
