"""`devsc graph`, judged by the SVG that Graphviz makes."""
import re
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import DEVSC, ROOT, ScratchTest

HERE = ROOT / "tests/pictures"
DASHES = {None: "solid", "5,2": "dashed", "1,5": "dotted"}
RELAY = "atomic Relay(id: int = 0) { X { in: int; } Y { out: int; } δext in(v) { keep; } }\n"


def lines_of(group: ElementTree.Element) -> list[str]:
    return [text.text or "" for text in group.iterfind(".//{*}text")]


class Picture:
    """Nodes and clusters by their first lines, and each edge as `tail -> head, style: label`."""

    def __init__(self, file: Path) -> None:
        root = ElementTree.parse(file).getroot()
        self.lines = lines_of(root)
        self.tags = {element.tag.split("}")[1] for element in root.iter()}
        nodes = {node.findtext("{*}title"): lines_of(node) or ["start"]
                 for node in root.iterfind(".//*[@class='node']")}
        self.nodes = {lines[0]: lines[1:] for lines in nodes.values()}
        self.clusters = sorted("".join(lines_of(each)[:1]) for each in root.iterfind(".//*[@class='cluster']"))
        self.places = {text.text: (float(text.attrib["x"]), float(text.attrib["y"]))
                       for text in root.iterfind(".//{*}text")}
        self.edges = set()
        for edge in root.iterfind(".//*[@class='edge']"):
            ends = [nodes[end.split(":")[0]][0] for end in edge.findtext("{*}title", "").split("->")]
            line = edge.findall("{*}path")[0]
            arrow = " <- " if line.get("stroke") == "#7c3aed" else " -> "
            label = " ".join(lines_of(edge))
            self.edges.add(f"{arrow.join(ends)}, {DASHES[line.get('stroke-dasharray')]}: {label}".rstrip(": "))


class GraphTest(ScratchTest):
    def draw(self, model: Path | str, *options: str) -> Picture:
        self.devsc("graph", self.write("m.devs", model) if isinstance(model, str) else model, "-o", "g.svg", *options)
        return Picture(self.folder / "g.svg")


class StateDiagrams(GraphTest):
    def test_crosswalk(self) -> None:
        picture = self.draw(ROOT / "examples/crosswalk_view2.devs")
        self.assertEqual(picture.nodes, {"start": [], "driving": ["ta = 30s"], "requested": ["ta = 30s"],
                                         "stopping": ["ta = 3s"], "walking": ["ta = 12s"]})
        self.assertEqual(picture.edges, {
            "start -> driving, solid",
            "driving -> driving, dashed",
            "driving -> requested, solid: ?push keep",
            "requested -> requested, solid: ?push keep",
            "requested -> stopping, dashed: !light(amber)",
            "stopping -> stopping, solid: ?push keep",
            "stopping -> walking, dashed: !light(walk)",
            "walking -> walking, solid: ?push keep",
            "walking -> driving, dashed: !light(green)"})

    def test_guards_functions_and_illegal(self) -> None:
        picture = self.draw("""
            atomic Door {
              X { code: int; }
              Y { alarm; }
              S { phase: {shut, open, broken}; tries: int; }
              invariant phase != broken;
              fn unlock() { phase = open; }
              ta = phase == open ? 5s : inf;
              δext code(c) {
                if phase == open { illegal "already open"; }
                if c > 100 { tries += 1; }
                if c == 7 { unlock(); }
              }
              λ { if tries > 3 { emit alarm; } }
              δint { phase = shut; }
              δcon { phase = broken; }
            }""")
        self.assertEqual((picture.nodes["shut"], picture.nodes["broken"]), (["ta = ∞"], ["breaks an invariant"]))
        self.assertEqual(picture.edges, {
            "start -> shut, solid",
            "shut -> open, solid: ?code(c) [c == 7]",
            "shut -> shut, solid: ?code(c) [c != 7]",
            "open -> illegal, solid: ?code(c)",
            "open -> shut, dashed: !alarm [tries > 3] [tries <= 3]",
            "open -> broken, dotted: δcon !alarm [tries > 3] δcon [tries <= 3]"})

    def test_a_bool_that_ta_reads_is_the_phase(self) -> None:
        picture = self.draw(ROOT / "examples/gpt.devs", "--top", "Processor")
        self.assertEqual(picture.edges, {"start -> not busy, solid", "not busy -> busy, solid: ?job(j)",
                                         "busy -> busy, solid: ?job(j) keep",
                                         "busy -> not busy, dashed: !done(current)"})

    def test_loops_stay_clear_of_each_other(self) -> None:
        picture = self.draw("""
            atomic Fan(goes_up: bool) {
              X { a; }
              Y { y[2]: int; }
              S { phase: {up, down} = goes_up ? up : down; }
              ta = 1s;
              δext a { if phase == up { return; } keep; }
              λ { emit y[0](phase == up ? 1 : 2); }
            }""")
        stacks = [[picture.places[text][1] for text in texts]
                  for texts in (["?a", "up", "!y[0](1)"], ["?a keep", "down", "!y[0](2)"])]
        heights = min(stacks) + max(stacks)
        self.assertGreater(min(low - high for high, low in zip(heights, heights[1:])), 10, heights)

    def test_too_many_paths_are_announced(self) -> None:
        tests = "".join(f"if n % {k} == 0 {{ emit out({k}); }}\n" for k in range(2, 30))
        picture = self.draw(f"atomic A {{ Y {{ out: int; }} S {{ n: int; }} ta = 1s; λ {{ {tests} }} }}")
        self.assertIn("A -> too many paths, dashed", picture.edges)


class Payloads(GraphTest):
    def diagram(self, model: str) -> Picture:
        return self.draw(HERE / "payloads.devs", "--top", model)

    def test_an_enum_with_payloads_is_the_phase(self) -> None:
        picture = self.diagram("Worker")
        self.assertEqual(picture.nodes, {"start": [], "idle": ["ta = ∞"], "busy": ["ta = size"], "broken": ["ta = ∞"]})
        self.assertEqual(picture.edges, {
            "start -> idle, solid",
            "idle -> idle, solid: ?kick keep",
            "idle -> busy, solid: ?job(j) [j <= 9]",
            "idle -> broken, solid: ?job(j) [j > 9]",
            "busy -> idle, dashed: !done(j) [j > 0] [j <= 0]",
            "busy -> busy, solid: ?job(j) keep ?kick",
            "broken -> idle, solid: ?kick",
            "broken -> broken, solid: ?job(j) keep"})

    def test_patterns_and_is(self) -> None:
        self.assertLessEqual({
            "calm -> calm, solid: ?in(m) [(m is ask || m is vote) && t <= term] keep ?in(m) [m is beat] "
            "?ping(m) [!(m is ask)] ?poke(m)",
            "calm -> roused, solid: ?in(m) [(m is ask || m is vote) && t > term] ?ping(m) [m is ask]",
            "roused -> calm, solid: ?in(m) [m is beat] ?poke(m) [m is beat || m == ask(term)]",
            "roused -> roused, dashed: !out(vote(term + 1, true))"}, self.diagram("Voter").edges)

    def test_optionals(self) -> None:
        picture = self.diagram("Optionals")
        self.assertEqual(picture.nodes["Optionals"], ["ta = due ?? 5s"])
        self.assertEqual(picture.edges, {
            "start -> Optionals, solid",
            "Optionals -> Optionals, dashed: !n(b) !maybe(spare) [best != none] !maybe(none) [best == none]",
            "Optionals -> Optionals, solid: ?key(k) [prices.get(k) != none && price > (best ?? spare ?? 0) + 1] keep "
            "?key(k) [prices.get(k) != none && price <= (best ?? spare ?? 0) + 1] ?key(k) [prices.get(k) == none]"})

    def test_known_optionals_and_a_fallback_with_effects(self) -> None:
        self.assertEqual(self.diagram("Settled").edges, {
            "start -> busy, solid",
            "busy -> idle, dashed: !n(3) !n(3)",
            "busy -> busy, solid: ?go keep",
            "idle -> idle, solid: ?go [held != none] keep",
            "idle -> broken, solid: ?go [held == none] keep",
            "broken -> broken, solid: ?go keep"})

    def test_built_ins_hide_their_loops_and_checks(self) -> None:
        self.assertEqual(self.diagram("Lists").edges, {
            "start -> Lists, solid",
            "Lists -> Lists, dashed: !n(clamp(level + 1, 0, 9)) [sum(q) > 3] !n(bounded(max(q))) [sum(q) <= 3]",
            "Lists -> Lists, solid: ?x(v) [len(q) > 0 && sum([i > (v + 1) for i in q]) > 2] keep "
            "?x(v) [len(q) == 0 || sum([i > (v + 1) for i in q]) <= 2]"})


class Processes(GraphTest):
    def test_a_clinic(self) -> None:
        picture = self.draw(ROOT / "tests/lsp/clinic.devs", "--top", "Clinic")
        self.assertEqual(picture.lines[3:5], ["S = {late: list<int>}", "resources = {doctors: 3, beds[]: 12}"])
        self.assertLessEqual({
            "s0 -> start shifts(), solid",
            "start shifts() -> background process shifts(), dotted",
            "try -> seize doctors, beds[0] by urgency, solid",
            "try -> emit gave_up(p.id), dashed: after p.patience",
            "seize doctors, beds[0] by urgency -> examine(), solid",
            "wait 8h -> doctors.capacity = 5 - doctors.capacity + beds[1].busy, solid",
            "examine() -> release doctors, solid",
            "process examine() -> int -> receive result, solid"}, self.edges_of(picture))

    def test_loops_and_jumps(self) -> None:
        picture = self.draw("""atomic Line { Y { out; } S { n: int; } resource r = 1; s0 { start a(); }
          fn ring() { emit out; }
          process a() {
            for i in 0..<3 { if i == n { break; } n += 1; }
            while n < 9 { seize r { wait 1s; } if n == 1 { continue; } else if n == 2 { break; } ring(); }
            together { b(); }
          }
          process b() { wait until n > 0; } }""")
        marks = "start"  # what `Picture` calls a node without text
        self.assertEqual(self.edges_of(picture), {
            "s0 -> start a(), solid", "start a() -> process a(), dotted", "fn ring() -> emit out, solid",
            "process a() -> while n < 9, solid", "while n < 9 -> seize r, solid", "seize r -> wait 1s, solid",
            "wait 1s -> release r, solid", f"release r -> {marks}, solid", f"{marks} -> while n < 9, solid: n == 1",
            f"{marks} -> together {{ b(); }}, solid: n == 2", f"{marks} -> ring(), solid: else",
            "ring() -> while n < 9, solid", "while n < 9 -> together { b(); }, solid: done",
            f"together {{ b(); }} -> {marks}, solid", "together { b(); } -> process b(), dotted",
            "process b() -> wait until n > 0, solid", f"wait until n > 0 -> {marks}, solid"})

    @staticmethod
    def edges_of(picture: Picture) -> set[str]:
        return {" ".join(edge.split()) for edge in picture.edges}


class Networks(GraphTest):
    def test_couplings_and_feedback(self) -> None:
        picture = self.draw(ROOT / "examples/gpt.devs")
        self.assertEqual(picture.nodes["processor"], ["Processor", "service: 3s", "job", "done"])
        self.assertEqual(picture.edges, {
            "generator -> processor, solid", "generator -> transducer, solid", "processor -> transducer, solid",
            "processor -> done, solid", "transducer -> report, solid", "generator <- transducer, solid"})

    def test_families_and_delays(self) -> None:
        picture = self.draw(RELAY + """
            coupled Cell { X { wake: int; } component inner = Relay(); wake -> inner.in; }
            coupled Top {
              X { add: int; all: list<int>; }
              Y { gone: int; }
              component r[int]: Relay;
              component cell[int]: Cell;
              new r[0](1);
              add(n) -> new r[n](n), new cell[n]() after 2s;
              all(ids) -> delete cell[j] for j in ids;
              for k in r { r[k].out -> gone; all -> r[k].in(k); }
            }""")
        self.assertEqual(picture.clusters, ["Top", "cell[*]"])
        self.assertEqual(picture.nodes["r[*]"], ["family of Relay", "in", "out", "(new)", "(delete)"])
        self.assertEqual(picture.edges, {
            "add -> r[*], solid: new r[n] after 2s", "add -> (new), solid: new cell[n] after 2s",
            "all -> (delete), solid: delete cell[j] for j in ids", "r[*] -> gone, solid: from r[k].out",
            "all -> r[*], solid: to r[k].in → k", "wake -> inner, solid"})

    def test_outputs_are_at_the_right_end(self) -> None:
        picture = self.draw(RELAY + """
            coupled Tapped {
              Y { tap: int; }
              component r[i in 0..2] = Relay();
              for i in 1..2 { r[i - 1].out -> r[i].in; }
              r[0].out -> tap;
            }""")
        self.assertEqual(max(picture.places, key=lambda text: picture.places[text]), "tap")

    def test_nesting_small_arrays_and_conditions(self) -> None:
        picture = self.draw(RELAY + """
            coupled Line(n: int) {
              X { first: int; }
              Y { last: int; }
              component r[i in 0..<n] = Relay(10 * i);
              first -> r[0].in;
              for i in 1..<n { r[i - 1].out -> r[i].in; }
              r[n - 1].out(v) -> last(v + 1) when v > 0;
            }
            coupled Top(spied: bool, logged: bool = false) {
              component line = Line(3);
              if spied { component spy = Relay(); line.last -> spy.in; }
              if logged { component log = Relay(); }
            }""")
        self.assertEqual(picture.clusters, ["Top", "line"])
        self.assertEqual(set(picture.nodes), {"first", "last", "r[0]", "r[1]", "r[2]", "spy"})
        self.assertIn("id: 20", picture.nodes["r[2]"])
        self.assertEqual(picture.edges, {"first -> r[0], solid", "r[0] -> r[1], solid", "r[1] -> r[2], solid",
                                         "r[2] -> last, solid: v → v + 1 when v > 0", "last -> spy, dashed"})

    def test_nested_feedback_runs_backwards(self) -> None:
        picture = self.draw(RELAY + """
            coupled Stage {
              X { first: int; }
              Y { last: int; }
              component r = Relay();
              first -> r.in;
              r.out -> last;
            }
            coupled Ring {
              component stage = Stage();
              component back = Relay();
              stage.last -> back.in;
              back.out -> stage.first;
            }""")
        self.assertIn("first <- back, solid", picture.edges)
        order = ["first", "r", "last", "back"]
        self.assertEqual(sorted(order, key=lambda name: picture.places[name]), order)

    def test_arguments_leave_out_defaults(self) -> None:
        picture = self.draw("""
            atomic Pump(on: time, off: time = 2 * on, spare: bool = false) {}
            coupled Well(spare: bool = false) {
              component a = Pump(90s, 3min, spare);
              component b = Pump(7200s, 24h, true);
            }""")
        self.assertEqual(picture.nodes, {"a": ["Pump", "on: 90s"], "b": ["Pump", "on: 2h, off: 1d, spare: true"]})
        self.assertIn("spare: false", picture.lines)

    def test_large_arrays_are_folded(self) -> None:
        picture = self.draw(RELAY + """
            coupled Mesh(n: int = 100000) {
              component r[x in 0..<n, y in 0..<n] = Relay(x);
              for x in 1..<n { for y in 0..<n { r[x - 1, y].out -> r[x, y].in; } }
            }""")
        self.assertEqual(picture.nodes, {"r[0..<n, 0..<n]": ["100000 × 100000 × Relay", "in", "out"]})
        self.assertEqual(len(picture.edges), 1)

    def test_a_model_that_contains_itself(self) -> None:
        picture = self.draw("""
            coupled Tree(depth: int = 40) {
              if depth > 0 { component k[i in 0..1] = Tree(depth - 1); }
            }""")
        self.assertEqual(picture.nodes["k[1]"], ["Tree", "depth: 39", "recursive: not opened again"])


class Command(GraphTest):
    def test_text_stays_text(self) -> None:
        network = self.draw(HERE / "awkward.devs")
        self.assertIn(r'note: "</td>&\"한\\N\u0001]"', network.lines)
        self.assertIn(r'은행 -> heard, solid: when s != "</svg>\"&lt;\\G"', network.edges)
        states = self.draw(HERE / "awkward.devs", "--top", "창구")
        self.assertIn(r'대기 -> 대기, solid: ?입력(s) [s == "<b>\"&lt;\\N]"] keep', states.edges)
        self.assertLessEqual(network.tags | states.tags, {"svg", "g", "title", "text", "path", "polygon", "ellipse"})

    def test_formats(self) -> None:
        model = HERE / "awkward.devs"
        for name in "g.dot", "g.PNG", "g.svg":
            self.devsc("graph", model, "-o", name)
        self.assertEqual(self.devsc("graph", model).stdout, (self.folder / "g.dot").read_text())
        self.assertEqual(self.call("dot", "-Tsvg", "g.dot").stdout, (self.folder / "g.svg").read_text())
        self.assertEqual((self.folder / "g.PNG").read_bytes()[:4], b"\x89PNG")

    def test_bad_usage(self) -> None:
        model = HERE / "workshop.devs"
        self.assertIn("must end in .svg", self.devsc("graph", model, "-o", "g.pdf", status=2).stderr)
        without_dot = self.call("env", "PATH=.", DEVSC, "graph", model, "-o", "g.svg", status=2)
        self.assertIn("install Graphviz", without_dot.stderr)
        self.write("bad.devs", "atomic {")
        self.assertIn("bad.devs:1:", self.devsc("graph", "bad.devs", "-o", "g.svg", status=1).stderr)
        self.assertEqual([file.name for file in self.folder.iterdir()], ["bad.devs"])

    def test_graphviz_lays_out_every_example(self) -> None:
        graphs = ""
        for file in ROOT.glob("examples/**/*.devs"):
            graphs += self.devsc("graph", file).stdout
        for name in re.findall(r"^atomic (\w+)[ (]", (ROOT / "stdlib/signals.devs").read_text(), re.MULTILINE):
            graphs += self.devsc("graph", ROOT / "stdlib/signals.devs", "--top", name).stdout
        result = self.call("dot", "-Tsvg", stdin=graphs)
        self.assertEqual(result.stderr, "")
        self.assertGreater(result.stdout.count("</svg>"), 15)


if __name__ == "__main__":
    unittest.main()
