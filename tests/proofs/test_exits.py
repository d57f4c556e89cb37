"""The warning `lost-exit`, for several kinds of pool and of exit."""
import re
import unittest

from harness import ScratchTest

BLOCKS = """import queueing;
import signals;

/// A pool that is not the library's, takes the job itself back, and forgives a spare release.
atomic Lockers(count: int) {
  X { ask: Job; back: Job; }
  Y { out: Job; }
  S { free: int = count; line: list<Job>; }
  ta = free > 0 && len(line) > 0 ? 0s : inf;
  δext ask(job) { line.push(job); }
  δext back(job) { free += 1; }
  λ { emit out(line[0]); }
  δint { line.pop_front(); free -= 1; }
}

/// Reports each job as it starts, and says that it is free however the job ends.
atomic Tester {
  X { in: Job; halt; }
  Y { started: Job; passed: Job; failed: Job; free; }
  S { line: list<Job>; has_started: bool; is_good: bool; }
  ta = len(line) == 0 ? inf : has_started ? 1min : 0s;
  δext in(job) { line.push(job); if len(line) > 1 { keep; } }
  δext halt { keep; }
  λ {
    if !has_started { emit started(line[0]); return; }
    if is_good { emit passed(line[0]); } else { emit failed(line[0]); }
    emit free;
  }
  δint { if has_started { line.pop_front(); } has_started = !has_started; is_good = draw(bernoulli(0.5)); }
}

coupled Ward {
  component source = Source(gap: exponential(10min));
  component home = Sink<Job>();
"""
BEDS = "component pool = ResourcePool<Job>({}); source.out -> pool.seize;"


def doctor(arguments: str, beds: int = 3) -> str:
    return (f"{BEDS.format(beds)} component doctor = Station<Job>({arguments});"
            "pool.out -> doctor.in; doctor.out -> pool.release;")


class Exits(ScratchTest):
    def expect(self, body: str, *lost: str) -> None:
        with self.subTest(body):
            errors = self.devsc("check", self.write("m.devs", f"{BLOCKS}{body}\n}}\n")).stderr
            self.assertEqual(re.findall(r"m\.devs:\d+:\d+: warning: a job that leaves by `Ward\.(.*?)`", errors),
                             list(lost))

    def test_an_exit_that_can_happen(self) -> None:
        self.expect(doctor("15min, capacity: 1"), "doctor.rejected")
        self.expect(doctor("15min, patience: 5min") + "doctor.reneged -> home.in;", "doctor.reneged")
        self.expect(doctor("15min, capacity: 1, patience: 5min") + "doctor.reneged -> pool.release;", "doctor.rejected")

    def test_an_exit_that_is_rare(self) -> None:
        self.expect(doctor("exponential(3min), capacity: 12", beds=500), "doctor.rejected")

    def test_an_exit_that_cannot_happen(self) -> None:
        self.expect(doctor("15min"))
        self.expect(doctor("15min, capacity: 2"))
        self.expect(doctor("15min, servers: 3, patience: 5min"))

    def test_an_exit_that_releases_later(self) -> None:
        self.expect(doctor("15min, patience: 5min") + "component walk = Delay<Job>(30d);"
                    "doctor.reneged -> walk.in; walk.out -> pool.release;")

    def test_an_exit_on_the_way(self) -> None:
        self.expect(BEDS.format(3) + "component line = Fifo<Job>(patience: 5min, credit: 1);"
                    "component doctor = Station<Job>(15min);"
                    "pool.out -> line.in; line.out -> doctor.in; doctor.out -> line.next, pool.release;",
                    "line.queue.reneged")
        self.expect(BEDS.format(3) + "component way = RandomRouter<Job>([3, 1]);"
                    "pool.out -> way.in; way.out[0] -> pool.release; way.out[1] -> home.in;", "way.out[1]")

    def test_an_exit_outside_the_stay(self) -> None:
        self.expect(doctor("1min") + "component desk = Station<Job>(1h, patience: 1min); doctor.out -> desk.in;")

    def test_other_pools(self) -> None:
        desk = "component desk = Station<Job>(15min, patience: 5min);"
        self.expect(desk + "component pool = Lockers(3); source.out -> pool.ask; pool.out -> desk.in;"
                    "desk.out -> pool.back;", "desk.reneged")
        self.expect(desk + "component pool = Fifo<Job>(credit: 3); source.out -> pool.in; pool.out -> desk.in;"
                    "desk.out -> pool.next;", "desk.reneged")
        self.expect(desk + "component pool = ShortestQueue<Job>(1); source.out -> pool.in; pool.out[0] -> desk.in;"
                    "desk.out -> pool.left[0];", "desk.reneged")

    def test_reports_and_copies_are_no_exits(self) -> None:
        tester = BEDS.format(3) + "component it = Tester(); pool.out -> it.in;"
        self.expect(tester + "it.passed -> pool.release; it.failed -> pool.release;")
        self.expect(tester + "it.free -> pool.release;")
        self.expect(BEDS.format(3) + "component it = Fork<Job>(); pool.out -> it.in; it.out[0] -> pool.release;")

    def test_feedback_to_what_is_no_pool(self) -> None:
        way = "component way = RandomRouter<Job>([3, 1]); source.out -> it.in;"
        self.expect("component it = Station<Job>(1min);" + way + "it.out -> way.in; way.out[1] -> it.in;")
        self.expect("component it = Tester();" + way + "it.passed -> way.in; way.out[1] -> it.halt;")


if __name__ == "__main__":
    unittest.main()
