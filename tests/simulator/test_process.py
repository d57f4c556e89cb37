"""A simulator among other programs: pipes, full disks, signals, the clock, and traces."""
import json
import signal
import subprocess
import time
import unittest

from harness import HEADER, ScratchTest

MODEL = """
atomic Clock(period: time) { Y { tick; } S { n: int; } watch ticks = n; ta = period; λ { emit tick; } δint { n += 1; } }
atomic Relay {
  X { in: int; }
  Y { out: int; }
  S { held: int; full: bool; }
  ta = full ? 0s : inf;
  δext in(v) { held = v; full = true; return; }
  λ { emit out(held); }
  δint { full = false; }
}
/// Ticks and echoes.
coupled Top(
  /// Between ticks.
  period: time = 1s,
) {
  X { in: int; }
  Y { out: int; tick; }
  component clock = Clock(period);
  component relay = Relay();
  in -> relay.in;
  relay.out -> out;
  clock.tick -> tick;
  clock.tick -> relay.in(7);
}
"""
SLOWING = """
atomic Slowing {
  Y { slow; }
  S { n: int; digest: int; }
  watch steps = n;
  ta = 1s;
  λ { if n == 3000000 { emit slow; } }
  δint {
    n += 1;
    if n > 3000000 { for i in 0..<1000000 { digest = (digest * 31 + i) % 1000003; } }
  }
}
"""


class Process(ScratchTest):
    def start(self, *options: str) -> "subprocess.Popen[str]":
        pipe = subprocess.PIPE
        process = self.enterContext(subprocess.Popen(["./sim", *options], cwd=self.folder, stdin=pipe, stdout=pipe,
                                                     stderr=pipe, encoding="utf-8"))
        self.addCleanup(process.kill)
        return process

    def exchange(self, process: "subprocess.Popen[str]", text: str, lines: int) -> str:
        assert process.stdin and process.stdout
        process.stdin.write(text)
        process.stdin.flush()
        return "".join([process.stdout.readline() for _ in range(lines)])

    def test_process(self) -> None:
        self.devsc(self.write("top.devs", MODEL), "-O0", "-o", "sim")
        for check in (self.lost_output, self.streaming, self.interruption, self.real_time, self.trace, self.help):
            with self.subTest(check.__name__):
                check()

    def lost_output(self) -> None:
        (self.folder / "full.csv").symlink_to("/dev/full")
        for option in ("--trace", "--stats", "--runs"):
            error = self.call("./sim", "--until=2", option, "full.csv", status=2).stderr
            self.assertIn("cannot write full.csv: No space left", error)
        for options in ("", "--until=1 --replications=1e12 --runs=-"):
            endless = self.start(*options.split())
            assert endless.stdout and endless.stderr
            endless.stdout.close()
            self.assertIn("cannot write standard output: Broken pipe", endless.stderr.read())
            self.assertEqual(endless.wait(), 2)

    def streaming(self) -> None:
        process = self.start("--input=-", "--set=period=inf")
        self.assertEqual(self.exchange(process, "1,in,4\n2,in,5\n", lines=2), HEADER + "1,out,4\n")
        self.assertIn("standard input:3: port `in`", process.communicate("3,in,x\n")[1])
        self.assertEqual(process.returncode, 2)

    def interruption(self) -> None:
        for options in ("", "--input=-", "--realtime"):
            process = self.start("--stats=stats.csv", *options.split())
            self.assertEqual(self.exchange(process, "", lines=1), HEADER)
            process.send_signal(signal.SIGINT)
            assert process.stdout and process.stderr
            self.assertRegex(process.stdout.read()[-1:], r"\A\n?\Z")
            self.assertIn("interrupted at", process.stderr.read())
            self.assertEqual(process.wait(), 130)
            self.assertIn("Top.clock,ticks,1,", (self.folder / "stats.csv").read_text())

    def test_a_signal_is_heeded_when_quick_steps_turn_slow(self) -> None:
        self.devsc(self.write("slowing.devs", SLOWING), "-o", "sim")
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with self.subTest(ending.name):
                process = self.start("--stats=stats.csv")
                self.assertEqual(self.exchange(process, "", lines=2), HEADER + "3000001,slow,\n")
                process.send_signal(ending)
                self.assertIn("interrupted at", process.communicate()[1])
                self.assertEqual(process.returncode, 128 + ending)
                self.assertIn("Slowing,steps,1,", (self.folder / "stats.csv").read_text())

    def test_a_real_time_run_ends_when_all_is_idle(self) -> None:
        self.devsc(self.write("idle.devs", MODEL.replace("ta = period;", "ta = period; idle = n >= 2;")), "-o", "sim")
        self.assertEqual(self.call("./sim", "--realtime=1000").stdout, HEADER + "1,tick,\n1,out,7\n2,tick,\n2,out,7\n")

    def real_time(self) -> None:
        process = self.start("--realtime", "--set=period=inf")
        self.assertRegex(self.exchange(process, "\nin, 4\n", lines=2), HEADER + r"[.\d]+,out,4\n")
        self.assertEqual(process.communicate(), ("", ""))
        self.assertEqual(process.returncode, 0)

        self.write("planned.csv", "1.5,in,3\n")
        options = ["./sim", "--until=2", "--input=planned.csv"]
        began = time.monotonic()
        paced = self.call(*options, "--realtime=10").stdout
        self.assertGreaterEqual(time.monotonic() - began, 0.2)
        self.assertEqual(paced, self.call(*options).stdout)

    def trace(self) -> None:
        self.call("./sim", "--until=1", "--trace=trace.jsonl", "--trace-only=r*")
        relay, idle = {"time": 1, "model": "Top.relay"}, {"held": 7, "full": False}
        self.assertEqual([json.loads(line) for line in (self.folder / "trace.jsonl").read_text().splitlines()], [
            relay | {"time": 0, "step": 0, "event": "start", "value": idle | {"held": 0}, "due": "inf"},
            relay | {"step": 1, "event": "receive", "port": "in", "value": 7, "from": "Top.clock"},
            relay | {"step": 1, "event": "external", "value": idle | {"full": True}, "due": 1},
            relay | {"step": 2, "event": "emit", "port": "out", "value": 7},
            relay | {"step": 2, "event": "internal", "value": idle, "due": "inf"},
        ])
        error = self.call("./sim", "--trace=trace.csv", "--trace-only=Top.realy", status=2).stderr
        self.assertIn("did you mean `Top.relay`?", error)

    def help(self) -> None:
        self.assertRegex(self.call("./sim", "--help").stdout,
                         r"(?s)Ticks and echoes.*period: time = 1s +Between ticks.*in: int.*--until T")


if __name__ == "__main__":
    unittest.main()
