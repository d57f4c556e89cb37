"""`--trace out.vcd`, as GTKWave's converters read it."""
import json
import re
import unittest

from harness import ROOT, ScratchTest

HERE = ROOT / "tests/pictures"
Waves = dict[str, list[tuple[int, object]]]


def value_of(text: str) -> object:
    if text[0] == "b":
        return (int(text[1:], 2) + 2**63) % 2**64 - 2**63
    if text[0] == "r":
        return float(text[1:])
    return text[1:].encode("ascii").decode("unicode_escape").encode("latin-1").decode()


def waves_of(dump: str) -> Waves:
    """Each variable's values by its path: of each instant, the last."""
    head, body = dump.split("$enddefinitions $end\n")
    scopes: list[str] = []
    paths = {}
    for words in filter(None, map(str.split, head.splitlines())):
        if words[0] == "$scope":
            scopes.append(words[2])
        elif words[0] == "$upscope":
            scopes.pop()
        elif words[0] == "$var":
            paths[words[3]] = ".".join([*scopes, words[4]])
    values: dict[str, dict[int, object]] = {path: {} for path in paths.values()}
    time = 0
    for line in body.splitlines():
        if line[0] == "#":
            time = int(line[1:])
        elif line[0] in "01":
            values[paths[line[1:]]][time] = line[0] == "1"
        elif line[0] in "brs" and not re.match(r"bx|rnan", line):
            text, code = line.split(" ")
            values[paths[code]][time] = value_of(text)
    return {path: list(changes.items()) for path, changes in values.items()}


class ValueChangeDump(ScratchTest):
    def read_back(self) -> Waves:
        self.assertEqual(self.call("vcd2fst", "t.vcd", "t.fst").stderr, "")
        self.dump = self.call("fst2vcd", "t.fst").stdout
        return waves_of(self.dump)

    def test_members_and_delays(self) -> None:
        self.devsc(ROOT / "tests/simulator/harbour.devs", "-O0", "-o", "sim")
        self.call("./sim", "--trace=t.vcd", "--input=-", stdin="1,announce,Ada\n3,hail,Ada\n5,announce,Ada\n")
        self.assertEqual(re.findall(r"\$scope module (\S+)", (self.folder / "t.vcd").read_text()),
                         ["Harbour", "light", "ship[St\\056\\040Ives]", "ship[Ada]"])
        waves = {name: [(time / 1e9, value) for time, value in wave] for name, wave in self.read_back().items()}
        self.assertEqual(waves["Harbour.ship[Ada].(alive)"], [(3, True), (6, False), (7, True), (10, False)])
        self.assertEqual(waves["Harbour.ship[Ada].hailed"], [(3, 0), (4, 5), (7, 0)])
        self.assertEqual(waves["Harbour.ship[Ada].?hail(sent)"], [(4, 3)])
        self.assertEqual(waves["Harbour.light.flashes"], [(0, 0), (1.5, 1), (6.5, 2), (10.5, 3)])
        self.call("./sim", "--trace=t.vcd", "--strict-vcd")
        self.assertIn((10**9, False), self.read_back()["Harbour.ship_St_u20Ives._alive"])

    def test_too_many_members(self) -> None:
        self.devsc(self.write("m.devs", """atomic Dot { }
            coupled Top { component dot[int]: Dot; for k in 0..<100002 { new dot[k](); } }"""), "-O0", "-o", "sim")
        self.assertIn("leaves out 2 later ones", self.call("./sim", "--trace=t.vcd").stderr)
        dump = (self.folder / "t.vcd").read_text()
        self.assertEqual((dump.count("(alive)"), dump.count("\nrinf ")), (100_000, 100_000))

    def test_values_and_times(self) -> None:
        self.devsc(HERE / "workshop.devs", "-O0", "-o", "sim")
        self.call("./sim", "--until=7", "--trace=t.vcd", "--set=spares=20")
        waves = self.read_back()
        self.assertRegex(self.dump, r"\$timescale\s+10ms")
        inf = float("inf")
        for name, expected in {
            "worker.phase": [(0, "idle"), (200, "busy"), (500, "idle"), (600, "busy")],
            "worker.current.id": [(0, 0), (600, 2)],
            "worker.dropped": [(0, 0), (400, -1)],
            "worker.used": [(0, False), (200, True)],
            "worker.seen": [(0, "[]"), (200, "[0]"), (400, "[0, 1]"), (600, "[0, 1, 2]")],
            "worker.len(seen)": [(0, 0), (200, 1), (400, 2), (600, 3)],
            "worker.(due)": [(0, inf), (200, 5), (500, inf), (600, 9)],
            "worker.?job": [(200, True), (400, True), (600, True)],
            "worker.!done": [(500, True)],
            "source.!job(value)": [(200, "{id: 0, weight: 0.0}"), (400, "{id: 1, weight: 0.5}"),
                                   (600, "{id: 2, weight: 1.0}")],
            "source.!lane(index)": [(200, 0), (400, 1), (600, 0)],
            "source.!lane(value)": [(200, 0), (400, -1), (600, -2)],
            "spare[19].phase": [(0, "idle")],
        }.items():
            self.assertEqual(waves[f"Workshop.{name}"], expected, name)

        self.call("./sim", "--trace=t.vcd", "--trace-only=source", status=3)
        waves = self.read_back()
        self.assertNotIn("Workshop.worker.phase", waves)
        time, fault = waves["Workshop.(fault)"][-1]
        self.assertEqual(time, 1600)
        self.assertRegex(str(fault), r"workshop.devs:21:\d+: illegal state at time 16 in Workshop.worker: ")

        self.call("./sim", "--trace=t.vcd", "--set=spares=-1", status=3)
        self.assertIn("workshop.devs:39:", str(self.read_back()["Workshop.(fault)"]))

    def test_text_stays_text(self) -> None:
        self.devsc("run", HERE / "awkward.devs", "-O0", "--trace=t.vcd")
        waves = self.read_back()
        self.assertEqual(waves["graph.은행.phase"], [(0, "대기")])
        self.assertEqual([json.loads(str(value)) for _, value in waves["graph.은행.글"]],
                         ['</script><!--<img src=x onerror=alert(1)>&amp; "한글" \\N $end\n\1'])


if __name__ == "__main__":
    unittest.main()
