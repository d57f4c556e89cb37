"""In the default of a field that an input leaves out, `now` is the time of that input."""
import unittest

from harness import HEADER, ScratchTest

MODEL = """
struct Job { id: int; born: time = now; }
struct Batch { first: Job; rest: list<Job>; }
struct Ticket { early: 0..9 = floor(now / 1s); }
atomic Desk(known: Job = Job()) {
  X { job: Job; batch: Batch; ticket: Ticket; }
  Y { ages: string; done: Job; }
  S { ages_seen: list<time>; }
  ta = len(ages_seen) > 0 ? 0s : inf;
  δext job(j) { ages_seen = [now - j.born]; }
  δext batch(b) { ages_seen = [now - b.first.born, now - b.rest[0].born, known.born]; }
  δext ticket(t) { keep; }
  λ { if len(ages_seen) > 1 { emit ages(str(ages_seen)); } else { emit done(Job(floor(ages_seen[0] / 1ns))); } }
  δint { ages_seen = []; }
}
"""


class Defaults(ScratchTest):
    def test_defaults(self) -> None:
        self.devsc(self.write("desk.devs", MODEL), "-O0", "-o", "sim")
        rows = '5,job,{}\n7,batch,"{rest: [{id: 1}]}"\n9,batch,"{first: {born: 1}, rest: [{born: 2}]}"\n'
        expected = HEADER + '5,done,"{id: 0, born: 5}"\n7,ages,"""[0, 0, 0]"""\n9,ages,"""[8, 7, 0]"""\n'
        self.write("in.csv", rows)
        for source in ("in.csv", "-"):
            self.assertEqual(self.call("./sim", f"--input={source}", "--set=known={}", stdin=rows).stdout, expected)
            self.write("late.csv", late := "9,ticket,{}\n10,ticket,{}\n")
            self.assertRegex(self.call("./sim", "--input=" + source.replace("in", "late"), stdin=late, status=2).stderr,
                             ":2: port `ticket`: field `early` is left out, and its default fails: .*10")
        self.assertRegex(self.call("./sim", "--realtime", stdin="job,{}\n").stdout,
                         r'\n([.\d]+),done,"{id: 0, born: \1}"\n')
        self.call("./sim", "--accept=-", stdin="5,job,{}\n5,done,{}\n")


if __name__ == "__main__":
    unittest.main()
