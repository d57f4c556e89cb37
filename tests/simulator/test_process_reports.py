"""What a run says about processes: in faults, in warnings about pending requests, and in traces."""
import json
import re
import unittest

from harness import MPIRUN, ScratchTest

FAULTS = """\
atomic Faults(way: int = 0, zero: int = 0, delay: time = 1s) {
  X { poke; }
  S { running: int; }
  s0 { start idler(); start outer(7, "seven"); }
  δext poke { running = div(1, zero); }
  process idler() { middle(0); }
  process outer(id: int, word: string) {
    middle(way);
    running = div(id, zero);
  }
  process middle(how: int) { inner(how); }
  process inner(how: int) {
    wait delay;
    if how == 1 { running = div(1, zero); }
    if how == 2 { running = 1; wait until div(1, running) == 2; }
    if how == 0 && way != 0 { wait 2 * delay; running = 0; wait inf; }
  }
}
"""

RUNAWAYS = """\
atomic Runaway(way: int = 0) {
  S { turn: int; }
  s0 {
    start bystander();
    if way == 0 { start split(0s); }
    if way == 1 { start split(1s); }
    if way == 2 { start source(); }
    if way == 3 { start ping(); start pong(); }
  }
  process bystander() { wait inf; }
  process split(delay: time) { wait delay; start split(delay); start split(delay); }
  process source() { while true { start leak(); wait 1ms; } }
  process leak() { wait inf; }
  process ping() { while true { wait until turn == 0; turn = 1; } }
  process pong() { while true { wait until turn == 1; turn = 0; } }
}
"""

STUCK = """\
enum Way { ring, family, own, behind, oversize, sleeper, spare, overtaken, coin }
atomic Stuck(way: Way = ring, n: int = 2) {
  X { open; }
  resource fork[i in 0..<n] = 1;
  resource pool = 2;
  δext open { pool.capacity = 9; }
  s0 {
    match way {
      ring => { for i in 0..<n { start diner(i); } }
      family => { start parent(); }
      own => { start twice(2, 1); }
      behind => { start twice(1, 1); start ask(2); }
      oversize => { start twice(1, 1); start ask(3); }
      sleeper => { start hoard(); for _ in 0..<n { start ask(1); } }
      spare => { start hoard(); start both(); start diner(1); start cross(); }
      overtaken => { start busy(); start busy(); start late(); }
      coin => { if draw(uniform(0.0, 1.0)) < 0.5 { start twice(2, 1); } }
    }
  }
  process diner(i: int) { seize fork[i]; wait 1s; seize fork[(i + 1) % n]; }
  process parent() { seize pool(2); together { ask(1); } }
  process twice(first: int, second: int) { seize pool(first); wait 1s; seize pool(second); }
  process ask(amount: int) { seize pool(amount); }
  process hoard() { seize pool(2); wait inf; }
  process both() { seize fork[0]; wait 1s; seize pool; }
  process cross() { seize pool, fork[any i in 0..<2]; }
  process busy() { while true { seize fork[0] by 0 { wait 1s; } } }
  process late() { wait 2s; seize fork[0] by 1; }
}
"""

BANK = """\
atomic Bank {
  X { arrive: int; }
  Y { done: int; }
  resource desk = 1;
  s0 { start visit(1); }
  δext arrive(id) { start visit(id); }
  process visit(id: int) {
    seize desk;
    wait 2s;
    emit done(id);
  }
}
"""

BANK_TRACE = """\
time,step,event,model,port,value,from,due
0,0,begin,Bank,visit#1,{id: 1},m.devs:7,
0,0,run,Bank,visit#1,,m.devs:7,
0,0,wait,Bank,visit#1,seize desk,m.devs:8,
0,0,run,Bank,visit#1,,m.devs:8,
0,0,wait,Bank,visit#1,wait,m.devs:9,2
0,0,start,Bank,,{},,2
0,0,resource,Bank,desk,"{capacity: 1, busy: 1, waiting: 0}",,
1,1,receive,Bank,arrive,5,,
1,1,begin,Bank,visit#2,{id: 5},m.devs:7,
1,1,run,Bank,visit#2,,m.devs:7,
1,1,wait,Bank,visit#2,seize desk,m.devs:8,
1,1,external,Bank,,{},,2
1,1,resource,Bank,desk,"{capacity: 1, busy: 1, waiting: 1}",,
2,2,run,Bank,visit#1,,m.devs:9,
2,2,end,Bank,visit#1,,,
2,2,run,Bank,visit#2,,m.devs:8,
2,2,wait,Bank,visit#2,wait,m.devs:9,4
2,2,internal,Bank,,{},,2
2,2,resource,Bank,desk,"{capacity: 1, busy: 1, waiting: 0}",,
2,3,emit,Bank,done,1,,
2,3,internal,Bank,,{},,4
"""

TOWN = """\
atomic Shop(tills: int, fails: bool) {
  Y { done: int; }
  S { bell: int; }
  resource till[i in 0..<tills] = 1;
  s0 { for id in 0..<6 { start visit(id); } start manager(); }
  process visit(id: int) {
    wait 1s;
    seize till[any t in 0..<tills] { wait draw(uniform(1, 3)) * 1s; }
    bell += 1;
    emit done(id);
  }
  process manager() {
    together { count(2); count(6); }
    wait 20s - now;
    if fails { illegal "closed"; }
  }
  process count(bells: int) { wait until bell >= bells; }
}
coupled Town(failing: int = 9) {
  Y { done: int; }
  component shop[i in 0..<8] = Shop(1 + i % 2, i >= failing);
  for i in 0..<8 { shop[i].done -> done; }
}
"""

# Whether an input at 2 comes before or after the step that sends `rang` shows only later.
ORDERS = """\
atomic Clerk {
  X { in: int; hear; }
  Y { rang; got: int; }
  S { heard: int; }
  resource desk = 1;
  δext in(v) { start serve([v, heard]); }
  s0 { start clock(); }
  process clock() { wait 2s; emit rang; }
  process serve(notes: list<int>) { seize desk { wait 1s; } emit got(10 * notes[0] + notes[1]); }
  δext hear { heard += 1; }
}
classic coupled Office {
  X { in: int; }
  Y { got: int; }
  component clerk = Clerk();
  component echo = Echo();
  in -> clerk.in;
  clerk.rang -> echo.in;
  echo.out -> clerk.hear;
  clerk.got -> got;
}
atomic Echo {
  X { in; }
  Y { out; }
  s0 { start repeat(); }
  process repeat() { while true { receive in; emit out; } }
}
"""


class ProcessTest(ScratchTest):
    def compile(self, model: str, *options: str) -> None:
        self.write("m.devs", model)
        self.devsc("m.devs", "-o", "sim", *(options or ["-O0"]))

    def errors(self, *options: str, status: int = 0) -> str:
        return self.call("./sim", *options, status=status).stderr


class Faults(ProcessTest):
    def test_a_fault_names_the_process_and_its_calls(self) -> None:
        calls = ["  in inner, called at m.devs:11", "  in middle, called at m.devs:8"]
        process = '  in process outer(id: 7, word: "seven"), which '
        self.write("in.csv", "0.5,poke,\n")
        for level in ("-O0", "-O2"):
            self.compile(FAULTS, level)
            for options, start, lines in (
                    (["--set=way=0"], "9:.* time 1 ", [process + "has run since m.devs:13"]),
                    (["--set=way=1"], "14:.* time 1 ", [*calls, process + "has run since m.devs:13"]),
                    (["--set=way=1", "--set=delay=0"], "14:.* time 0 ", [*calls, process + "has run since m.devs:13"]),
                    (["--set=way=2"], "15:.* time 3 ", [*calls, process + "is at m.devs:15"]),
                    (["--input=in.csv"], "5:.* time 0.5 ", [])):
                with self.subTest(level=level, options=options):
                    report = self.errors(*options, status=3).splitlines()
                    self.assertRegex(report[0], f"^m.devs:{start}in Faults: division by zero")
                    self.assertEqual(report[2:-1], lines)

    def test_runaways_end_under_a_cap_on_memory(self) -> None:
        self.compile(RUNAWAYS, "-O2")

        def report(way: int, kilobytes: int) -> str:
            return self.call("sh", "-c", f"ulimit -v {kilobytes}; exec ./sim --set way={way}", status=3).stderr

        self.assertRegex(report(0, 2_000_000), r"(?s)zero-time loop.* split at m.devs:11 .*are `split`")
        self.assertRegex(report(1, 1_000_000), r"(?s)out of memory.*are `split`")
        self.assertIn("lately ping at m.devs:14, pong at m.devs:15 (", report(3, 2_000_000))
        self.assertRegex(report(2, 1_000_000), r"(?s)out of memory.*are `leak`")
        self.assertRegex(report(2, 5_000_000), r"(?s)more than 10000000 processes.*in process source\(\).*"
                                               r"10000000 processes, of which 9999998 are `leak`")

    def test_a_crowd_that_goes_on_at_once_is_no_loop(self) -> None:
        self.compile("""atomic Crowd {
          Y { done; }
          resource seat[i in 0..<100000] = 1;
          s0 { for i in 0..<1100000 { start sit(i); } }
          process sit(i: int) { wait 1s; if i < 100000 { seize seat[i]; wait 1s; } if i == 0 { emit done; } }
        }""", "-O2")
        self.assertEqual(self.call("./sim").stdout, "time,port,value\n2,done,\n")

    def test_only_a_program_with_processes_links_what_reads_them(self) -> None:
        for model, is_linked in ((BANK, True), ("atomic Plain { S { n: int; } }", False)):
            self.compile(model)
            self.assertEqual(b"the scheduler has no field" in (self.folder / "sim").read_bytes(), is_linked)


class Warnings(ProcessTest):
    def test_a_roster_hides_no_deadlock(self) -> None:
        self.compile("""atomic Table(forks: int = 1, patience: time? = none, guest: bool = false) {
          resource fork[i in 0..<2] = forks;
          s0 { if guest { start visitor(); } start diner(0); start diner(1); start roster(); }
          process diner(i: int) {
            seize fork[i];
            wait 1s;
            if let limit = patience { try { seize fork[1 - i]; } after limit {} } else { seize fork[1 - i](forks); }
          }
          process visitor() { seize fork[0] { wait 2d; } }
          background process roster() { while true { wait 1h; } }
        }""")
        self.assertIn("2 processes wait for each other, unless a capacity rises", self.errors("--until=1d"))
        self.assertEqual(self.errors("--until=1d", "--set=patience=2d"), "")
        self.assertEqual(self.errors("--until=1d", "--set=forks=2", "--set=guest=true"), "")

    def test_single_runs(self) -> None:
        self.compile(STUCK)
        for check in (self.deadlocks, self.never_granted, self.bounds, self.overdue):
            with self.subTest(check.__name__):
                check()

    def deadlocks(self) -> None:
        self.assertEqual(self.errors(), """\
warning: deadlock in Stuck: 2 processes wait for each other, and nothing is scheduled after 1 s
  m.devs:20: diner(i: 0) holds fork[0] and wants fork[1]
  m.devs:20: diner(i: 1) holds fork[1] and wants fork[0]
""")
        self.assertRegex(self.errors("--set=way=family"), r"deadlock.*\n.* parent\(\) holds pool\(2\) and is in a "
                                                          r"`together`\n.* ask\(amount: 1\) wants pool\n$")
        self.assertRegex(self.errors("--set=way=own"), "deadlock in Stuck: 1 process waits for itself")
        self.assertRegex(self.errors("--set=way=behind"), "(?s)deadlock.*1 other request is pending")

    def never_granted(self) -> None:
        self.assertEqual(self.errors("--set=way=sleeper", "--set=n=1"), """\
warning: 1 request in Stuck is never granted, and nothing is scheduled after 0 s
  m.devs:23: ask(amount: 1) wants pool
  pool has a capacity of 2, with 2 busy
  m.devs:24: hoard() holds pool(2) and is in a `wait`
""")
        self.assertRegex(self.errors("--set=way=oversize"), "^warning: 2 requests in Stuck are never granted")
        self.assertRegex(self.errors("--set=way=spare"), r"(?s)never granted.*wants pool, any of \(fork\[0\], fork")
        self.write("in.csv", "5,open,\n")
        self.assertEqual(self.errors("--set=way=sleeper", "--input=in.csv", "--until=4"), "")
        self.assertEqual(self.errors("--until=0.5"), "")

    def bounds(self) -> None:
        for way, count, word in (("ring", 500, "deadlock"), ("sleeper", 50000, "never granted")):
            report = self.errors(f"--set=way={way}", f"--set=n={count}")
            self.assertRegex(report, f"(?s){word}.*and {count - 10} more")
            self.assertLess(len(report), 1500)

    def overdue(self) -> None:
        self.assertEqual(self.errors("--set=way=overtaken", "--until=10", "--stats=s.csv"), """\
warning: `fork[0].wait` of Stuck counts only granted requests, of which none waited more than 1 s, \
but one that is pending at the end has waited 8 s
  m.devs:28: late() wants fork[0]
""")
        self.assertEqual(self.errors("--set=way=overtaken", "--until=10"), "")
        self.assertEqual(self.errors("--set=way=overtaken", "--until=3", "--stats=s.csv"), "")

    def test_one_component_is_described_and_the_others_counted(self) -> None:
        self.compile(STUCK + "coupled Many { component s[i in 0..<5] = Stuck(i < 2 ? sleeper : own); }")
        self.assertRegex(self.errors(), r"(?s)^warning: deadlock in Many.s\[2\].*likewise in 2 other components\n"
                                        r"warning: 2 requests in Many.s\[0\] are never granted.*1 other component\n$")

    def test_an_experiment_warns_once(self) -> None:
        self.compile(STUCK)
        self.devsc("m.devs", "-O0", "--mpi", "-o", "ranks")
        stuck = [k for k in range(1, 21) if self.errors("--set=way=coin", f"--replication={k}")]
        self.assertTrue(1 < len(stuck) < 20)
        options = ["--set=way=coin", "--replications=20"]
        alone = self.errors(*options, "--threads=1")
        self.assertRegex(alone, rf"^warning: in {len(stuck)} of 20 runs, deadlock.*\n.*twice.*\n"
                                rf"note: that was replication {stuck[0]};.*\n$")
        self.assertEqual(self.errors(*options, "--threads=3"), alone)
        self.assertIn(alone, self.call(*MPIRUN, "./ranks", *options).stderr)


class Traces(ProcessTest):
    def trace(self, extension: str, *options: str, status: int = 0) -> str:
        self.errors(f"--trace=t.{extension}", *options, status=status)
        return (self.folder / f"t.{extension}").read_text()

    def test_rows_and_waveforms(self) -> None:
        self.write("in.csv", "1,arrive,5\n")
        options = ["--input=in.csv", "--until=3"]
        for level in ("-O0", "-O2"):
            self.compile(BANK, level)
            self.assertEqual(self.trace("csv", *options), BANK_TRACE)
        rows = [json.loads(line) for line in self.trace("jsonl", *options).splitlines()]
        self.assertEqual([row["event"] for row in rows], [line.split(",")[2] for line in BANK_TRACE.splitlines()[1:]])
        first = {"time": 0, "step": 0, "model": "Bank"}
        self.assertEqual([rows[0], rows[4], rows[6]], [
            {**first, "event": "begin", "process": "visit#1", "value": {"id": 1}, "at": "m.devs:7"},
            {**first, "event": "wait", "process": "visit#1", "value": "wait", "at": "m.devs:9", "due": 2},
            {**first, "event": "resource", "resource": "desk", "value": {"capacity": 1, "busy": 1, "waiting": 0}}])
        dump = self.trace("vcd", *options)
        code, = re.findall(r"\$var integer 64 (\S+) desk\.waiting ", dump)
        self.assertEqual(re.findall(rf"(?m)^b(\d+) {re.escape(code)}$", dump), ["0", "1", "0"])

    def test_a_network(self) -> None:
        self.compile(TOWN, "-O2")
        rows = [line.split(",", 5) for line in self.trace("csv", "--trace-only=shop[3]").splitlines()[1:]]
        self.assertEqual({row[3] for row in rows}, {"Town.shop[3]"})
        for process in ("manager#1", "count#2", *(f"visit#{number}" for number in range(1, 7))):
            self.assertRegex(" ".join(row[2] for row in rows if row[4] == process), "^begin (run wait )+run end$")
        self.assertEqual({row[5].split(",m.devs")[0] for row in rows if row[2] == "wait"},
                         {"wait", "wait until", "together", '"seize any of (till[0], till[1])"'})
        for options, status in ((["--set=failing=9"], 0), (["--set=failing=5"], 3)):
            alone = self.call("./sim", *options, status=status)
            for others in (["--trace=t.csv"], ["--threads=3", "--step-method=threaded"]):
                result = self.call("./sim", *options, *others, status=status)
                self.assertEqual((result.stdout, result.stderr), (alone.stdout, alone.stderr))
        self.assertRegex(alone.stderr, r"(?s)in Town.shop\[5\]: closed.*in process manager\(\)")


class Accepting(ProcessTest):
    def judge(self, rows: str, status: int) -> None:
        self.write("seen.csv", rows)
        self.call("./sim", "--accept=seen.csv", status=status)

    def test_under_a_parallel_top(self) -> None:
        self.compile(BANK)
        self.judge("1,arrive,5\n2,done,1\n4,done,5\n", 0)
        self.judge("1,arrive,5\n2,done,1\n3,done,5\n", 1)

    def test_the_search_under_a_classic_top_restores_processes(self) -> None:
        for level in ("-O0", "-O2"):
            self.compile(ORDERS, level, "--top=Office")
            for first, second, status in ((0, 0, 0), (0, 1, 0), (1, 1, 0), (1, 0, 1), (0, 2, 1)):
                with self.subTest(level=level, first=first, second=second):
                    self.judge(f"1.5,in,1\n2,in,2\n2,in,3\n2.5,got,10\n3.5,got,2{first}\n4.5,got,3{second}\n", status)


if __name__ == "__main__":
    unittest.main()
