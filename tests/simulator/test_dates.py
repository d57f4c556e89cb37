"""Dates, clock times, weekdays, chosen columns, units and grids give the right times, or a message with the cause."""
import shutil
import tempfile
import unittest
from pathlib import Path

from harness import MPIRUN, ScratchTest

MODEL = """
resolution 1ms;
struct Visit { came: time = now; stay: time; }
struct Stamp { day: int = weekday(now); }
atomic Echo(log: list<Visit> = [], marks: list<time> = [], at: time? = none, grid: list<list<real>> = []) {
  X { x: int; stamp: Stamp; }
  Y { out: string; }
  S { lines: list<string>; }
  s0 {
    for visit in log { lines.push(str(visit.came) + "/" + str(visit.stay)); }
    for mark in marks { lines.push(str(mark)); }
    if let t = at { lines.push(date_text(t) + " " + str(weekday(t)) + " " + str(time_of_day(t))); }
    for cells in grid { lines.push(str(len(cells)) + ":" + str(cells[len(cells) - 1])); }
  }
  ta = len(lines) > 0 ? 0s : inf;
  λ { emit out(join(lines, " ")); }
  δint { lines = []; }
  δext x(value) { lines.push(str(now)); }
  δext stamp(value) { lines.push(str(value.day)); }
  watch day = at == none ? 0 : weekday(0s);
}
"""
MARKS, LOG, INPUT, GRID = "--set=marks=@a.csv", "--set=log=@a.csv", "--input=a.csv", "--set=grid=@a.csv"


class Dates(ScratchTest):
    built: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.built = Path(tempfile.mkdtemp()) / "sim"
        cls.addClassCleanup(shutil.rmtree, cls.built.parent)

    def setUp(self) -> None:
        super().setUp()
        if not self.built.exists():
            self.devsc(self.write("echo.devs", MODEL), "-O0", "-o", self.built)

    def expect(self, text: str, options: list[str], wanted: str, says: str = "") -> None:
        with self.subTest(text=text, options=options):
            self.write("a.csv", text)
            result = self.call(self.built, *options, stdin=text)
            self.assertEqual(" ".join(line.split(",", 2)[2].strip('"') for line in result.stdout.splitlines()[1:]),
                             wanted)
            self.assertIn(says, result.stderr)

    def refuse(self, text: str, options: list[str], cause: str) -> None:
        with self.subTest(text=text, options=options):
            self.write("a.csv", text)
            self.assertIn(cause, self.call(self.built, *options, status=2, stdin=text).stderr)

    def test_forms_of_a_date(self) -> None:
        for text in ("2026-03-13 20:15", "2026-03-13T20:15:00", "2026/3/13 20:15:00.000", "13.03.2026 20:15",
                     "3/13/2026 8:15 PM", "13/3/2026 8:15:00pm", "2026-03-13T20:15Z", "2026-03-13 20:15 +0100",
                     "13 Mar 2026 20:15", "13-MAR-2026 20:15", '"March 13, 2026, 8:15 PM"', "Fri 13/3/2026 20:15",
                     '"Friday, March 13, 2026 8:15 PM"', "Fri 13 Mar 2026 20:15", "2026-03-13 20:14:59.9999999"):
            self.expect(text, [MARKS], "72900", "time 0 is 2026-03-13 00:00:00")
        self.expect("2026-03-13\n3/13/2026 12:05 AM\n2026-03-13 00:00:01.25", [MARKS], "0 300 1.25")
        self.expect("Fri 2026-03-13\n2026-03-13 00:00:01.2344\n2026-03-13 00:00:01.2346", [MARKS], "0 1.234 1.235")

    def test_bad_dates(self) -> None:
        self.refuse("marks\n2026-02-29", [MARKS], "a.csv:2: parameter `marks`: `2026-02-29` is not a day")
        self.refuse("2026-03-02 25:00", [MARKS], "bad time of day")
        self.refuse("13/3/26", [MARKS], "four digits")
        self.refuse("13/3/2026\n3/14/2026", [MARKS], "different orders")
        self.refuse("13/3/2026", [MARKS, "--dates=mdy"], "in the order of --dates")
        self.refuse("", ["--epoch=08:15"], "--epoch: `08:15` is not a date")

    def test_the_whole_column_tells_day_from_month(self) -> None:
        self.expect("3/2/2026\n3/13/2026", [MARKS], "0 950400", "2026-03-02")
        self.expect("3/2/2026\n13/2/2026", ["--set=marks=@-"], "0 864000", "2026-02-03")
        self.expect("3/2/2026,x,1\n2/3/2026,x,1\n13/3/2026,x,1", [INPUT], "0 2332800 3283200")
        self.refuse("3/3/2026\n3/2/2026", [MARKS], "a.csv:2: parameter `marks`: `3/2/2026` could have the day or")

    def test_the_earliest_date_of_any_file_gives_the_epoch(self) -> None:
        self.expect("2024-03-01 01:00\n2024-02-28 02:00", [MARKS], "176400 7200")
        self.write("b.csv", "2026-03-01 12:00,x,1")
        self.expect("2026-03-02", [MARKS, "--input=b.csv"], "86400 43200")

    def test_offsets(self) -> None:
        text = "2026-03-29T01:30+01:00\n2026-03-29T03:30+02:00\n2026-03-29 03:30"
        self.expect(text, [MARKS], "5400 9000 12600")
        self.expect(text, [MARKS, "--epoch=2026-03-29T00:00Z"], "1800 5400 12600")

    def test_clock_times_and_weekdays(self) -> None:
        self.expect("Tue 08:15\ntuesday 9:00\n08:15", [MARKS, "--epoch=2026-03-03 09:00"], "602100 0 29700")
        self.expect("Wed 00:00\n2026-03-02", [MARKS], "172800 0")
        for text in ("08:15", "Mon 08:15"):
            self.refuse(text, [MARKS], "--epoch")

    def test_options_and_segments(self) -> None:
        text = "2026-03-02 08:00,x,1\n2026-03-03 08:00,x,1"
        self.expect(text, [INPUT, "--until=2026-03-03"], "28800")
        self.expect(text, ["--input=-", "--epoch=2026-03-02"], "28800 115200")
        self.expect("2026-03-05,stamp,{}", [INPUT], "3")
        self.refuse(text, ["--input=-"], "--epoch")
        self.refuse(text, [INPUT, "--epoch=2026-03-03"], "a.csv:1: `2026-03-02 08:00` is before time 0")
        self.refuse(text, [INPUT, "--until=2026-03-01"], "--until: `2026-03-01` is before time 0")
        self.refuse(text, [INPUT, "--until=1h", "--warmup=02:00"], "--warmup ends after")
        self.refuse("", ["--until=2026-03-01"], "--epoch")

    def test_built_ins(self) -> None:
        self.expect("", ["--set=at=25h"], "Tue 01:00:00 1 3600")
        self.expect("", ["--set=at=-0.25", "--epoch=2024-03-01"], "2024-02-29 23:59:59.75 3 86399.75")
        self.expect("", ["--set=at=2026-03-08 07:00", "--epoch=2026-03-02 06:00"], "2026-03-08 07:00:00 6 25200")
        self.assertIn("`inf` has no date", self.call(self.built, "--set=at=inf", status=3).stderr)
        model = self.write("constant.devs", "const DAY = weekday(0s);\natomic A { S { day: int = DAY; } }")
        self.assertIn("the run's epoch", self.devsc("check", model, status=1).stderr)

    def test_threads_and_ranks_have_the_epoch(self) -> None:
        self.write("a.csv", "2026-03-07\n2026-03-06")
        options = ["--set=at=0", MARKS, "--until=1", "--replications=4"]
        on_threads = self.call(self.built, *options).stdout
        self.assertRegex(on_threads, r"day,.*\b4\.0,")
        self.devsc(self.write("echo.devs", MODEL), "-O0", "--mpi", "-o", "ranks")
        self.assertEqual(self.call(*MPIRUN, "./ranks", *options).stdout, on_threads)

    def test_columns_and_units(self) -> None:
        self.expect("came [h],Stay (minutes)\n1,0.33333333\n2,5s", [LOG], "3600/20 7200/5")
        self.expect("In;LOS\n1;1,5", [LOG, "--column=came=in", "--column=stay=LOS:h"], "1/5400")
        self.expect("wait (min)\n2", [MARKS], "120")
        self.expect("When (min),port,value\n2,x,1", [INPUT, "--column=time=When"], "120")
        self.expect("Arrival,stay\n1,2", [LOG], "0/2", "`Arrival`, `stay`, and --column came=HEADER")
        self.refuse("came,stay\n1,2", [LOG, "--column=stay=LOS"], "no file has a column `LOS`")
        self.refuse("time,port,value\n1,x,1", [INPUT, "--column=port=port:h"], "not a time")

    def test_a_header_that_hints_at_a_unit(self) -> None:
        for header in ("wait_min", "Hours", "wait (weeks)"):
            warning = f"a.csv: the numbers under `{header}` are read as seconds; if they are not, add --column "
            self.expect(f"{header}\n2", [MARKS], "2", warning + "marks=")
            self.expect(f"came,{header}\n1,2", [LOG, f"--column=stay={header}"], "1/2", warning + "stay=")
        for text, *options in (["wait_min\n2", "--column=marks=wait_min:s"], ["wait_min\n2min"], ["wait_s\n2"],
                               ["Arrival day\n2026-03-02"]):
            self.write("a.csv", text)
            self.assertNotIn("warning", self.call(self.built, MARKS, *options).stderr)

    def test_day_numbers(self) -> None:
        self.expect("came,stay\n46083,1\n46086.5,2", [LOG], "46083/1 46086.5/2",
                    "under `came` are read as seconds; if they are a spreadsheet's day numbers")
        self.refuse("46086.5451388889,x,1", [INPUT], "day number, save the column as dates")
        for text in ("marks (s)\n46083\n46086", "marks\n46083\n60000", "marks\n46083"):
            self.write("a.csv", text)
            self.assertEqual(self.call(self.built, MARKS).stderr, "")

    def test_grids(self) -> None:
        for text in ("1,2,3\n4,5.5,\n", "1;2;3\r\n\r\n4;5,5\r\n", 'grid\n"[1, 2, 3]"\n"[4, 5.5]"'):
            self.expect(text, [GRID], "3:3.0 2:5.5")
        self.refuse("1,2\n3,x", [GRID], "a.csv:2: parameter `grid`: `x` is not a real")


if __name__ == "__main__":
    unittest.main()
