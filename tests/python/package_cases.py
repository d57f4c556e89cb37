"""The package as its users see it. test_wheel.py runs this where the wheel is installed."""
import enum
import json
import math
import os
import signal
import tempfile
import threading
import unittest
import warnings
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import pandas

import devsc

warnings.simplefilter("ignore", devsc.ModelWarning)
signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background inherits it as ignored
MIRROR = devsc.compile(Path(__file__).with_name("mirror.devs"), options=["-O0"])
ROWS = [{"name": 'a, "b"', "span": timedelta(minutes=1), "light": "green", "extra": None},
        {"name": "c", "span": timedelta(seconds=1.5), "light": "red", "extra": 3}]


def mirrored(value: object) -> Any:
    with MIRROR.start() as simulation:
        simulation.inject("2min", "put", value)
        [(_, _, result)] = simulation.run_until()
        return result


class Stepping(unittest.TestCase):
    def test_every_type_comes_back(self) -> None:
        value = {"flag": True, "count": 9, "share": math.inf, "born": 0.25, "text": ' "é\0, none', "light": "green",
                 "message": {"ask": {"term": -2**63}}, "maybe": 0, "items": [1, 2], "named": {"a": 0.1},
                 "queue": [[1, "x"], [1, "y"]]}
        self.assertEqual(repr(mirrored(value)), repr(value))

    def test_members_and_delays(self) -> None:
        harbour = devsc.compile(Path(__file__).with_name("harbour.devs"), options=["-O0"])
        with harbour.start() as simulation:
            simulation.inject(1, "announce", "Ada")
            self.assertEqual(list(map(tuple, simulation.run_until())),
                             [(1.5, "left", "St. Ives"), (6.5, "left", "Ada")])

    def test_a_clone_and_a_snapshot_go_on_alike(self) -> None:
        original = MIRROR.start()
        original.inject("2min", "put", {"text": "later"})
        original.run_until(60)
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "a.snap").write_bytes(original.save())
            copies = [original.clone(), MIRROR.load(original.save()), MIRROR.load(path)]
        copies[0].reseed(2)
        [expected] = original.run_until()
        for copy in copies:
            self.assertEqual((copy.now, copy.run_until()), (60, [expected]))
        self.assertEqual(copies[1].statistics().keys(), original.statistics().keys())
        with self.assertRaisesRegex(ValueError, "cut short"):
            MIRROR.load(original.save()[:-1])
        with self.assertRaisesRegex(ValueError, "warmup=None"):
            MIRROR.start(warmup=None).clone().statistics()

    def test_defaults_and_other_classes(self) -> None:
        class Light(enum.Enum):
            green = 1

        class Part(NamedTuple):
            light: Light
            items: object
            share: int

        result = mirrored(Part(Light.green, pandas.Series([4, 5]), 2))
        self.assertEqual([result[name] for name in ("light", "items", "share", "born", "maybe", "message")],
                         ["green", [4, 5], 2.0, 120, None, "ping"])
        self.assertEqual(mirrored({"born": 0.1 + 0.2})["born"], 0.3)
        self.assertEqual(mirrored({"born": pandas.Timedelta("2s").to_timedelta64()})["born"], 2)

    def test_bad_values_are_named(self) -> None:
        for value, cause in [({"count": 10}, "field `count`: `10` is outside"), ({"cont": 1}, "no field `cont`"),
                             ({"text": 1}, "expected string, but this is an int"), ({"count": 2**64}, "64 bits"),
                             ({"born": math.nan}, "not a time"), ({"light": "blue"}, "not a variant"),
                             ({"named": [["a", 1], ["a", 2]]}, "given twice"), (None, "expected All")]:
            with self.subTest(value), self.assertRaisesRegex(ValueError, cause):
                mirrored(value)
        self.assertRaisesRegex(TypeError, "class object", mirrored, object())
        endless: list[object] = []
        endless.append(endless)
        self.assertRaises(RecursionError, mirrored, endless)

    def test_prints_faults_stopping_and_closing(self) -> None:
        simulation = MIRROR.start()
        simulation.inject(1, "divide", 2)
        simulation.inject(1, "put", {})
        simulation.inject(2, "divide", 0)
        self.assertRaisesRegex(devsc.Fault, "mirror.devs", simulation.run_until, 5)
        self.assertEqual((simulation.prints(), len(simulation.outputs()), simulation.now), (["1 Mirror: 3.0"], 1, 2))
        with MIRROR.start() as simulation:
            simulation.inject(3, "halt")
            self.assertEqual((simulation.run_until(9), simulation.stopped, simulation.now), ([], True, 3))
        self.assertRaisesRegex(ValueError, "closed", simulation.run_until)

    def test_a_late_tick_is_reached_though_no_float_is_exactly_it(self) -> None:
        simulation = MIRROR.start()
        simulation.inject("9000000000000000.001", "halt")
        simulation.run_until(simulation.next_time)
        self.assertTrue(simulation.stopped)

    def test_a_table_parameter(self) -> None:
        simulation = MIRROR.start(rows=pandas.DataFrame(ROWS))
        simulation.run_until(1)
        self.assertEqual(simulation.statistics()["Mirror.span"]["mean"], 61.5)

    def test_another_thread_runs_during_an_endless_run_and_interrupts_it(self) -> None:
        simulation = MIRROR.start(gap="1ms")

        def interrupt_once_busy() -> None:
            try:
                while simulation.now >= 0:
                    pass
            except RuntimeError:
                os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=interrupt_once_busy).start()
        self.assertRaises(KeyboardInterrupt, simulation.run_until)
        later = simulation.now + 1
        simulation.run_until(later)
        self.assertAlmostEqual(simulation.now, later)


class Experiments(unittest.TestCase):
    def means(self, name: str, **options: object) -> list[float]:
        table = MIRROR.experiment(until=timedelta(seconds=1), **options)
        return list(table[table["name"] == name]["mean"])

    def test_tables(self) -> None:
        frame = pandas.DataFrame(ROWS)
        for rows, total in [(ROWS, 61.5), (frame.assign(other=1), 61.5), (frame.set_index("span"), 61.5),
                            (frame[:0], 0), ([], 0), ([{"span": 2}, {"name": "x"}], 2)]:
            self.assertEqual(self.means("span", set={"rows": rows}), [total])
        self.assertEqual(self.means("size", set={"numbers": range(50_000)}), [50_000])

    def test_sweeps(self) -> None:
        self.assertEqual(self.means("span", sweep={"row": ROWS}, replications=2, threads=1), [60, 1.5])
        table = MIRROR.experiment(until=1, sweep={"label": ["a,b", "NA"]}).query("name == 'size'")
        self.assertEqual((list(table["label"]), list(table["mean"])), (["a,b", "NA"], [3, 2]))

    def test_inputs_flags_and_errors(self) -> None:
        with self.assertWarnsRegex(devsc.ModelWarning, "external: 1"):
            self.means("size", input=[(0, "put", {"count": 1})], summary=True, warmup=None, prefix=False)
        with self.assertRaisesRegex(devsc.Fault, "mirror.devs"):
            self.means("size", input=[{"time": 0, "port": "divide", "value": 0}])
        with self.assertRaisesRegex(ValueError, "did you mean `--max-steps`"):
            self.means("size", max_step=1)

    def test_ctrl_c_ends_the_simulator(self) -> None:
        pipe = Path(self.enterContext(tempfile.TemporaryDirectory())) / "runs.csv"
        os.mkfifo(pipe)

        def interrupt_once_started() -> None:
            with pipe.open() as runs:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
                runs.read()  # ends when the simulator does

        thread = threading.Thread(target=interrupt_once_started)
        thread.start()
        self.assertRaises(KeyboardInterrupt, MIRROR.experiment, set={"gap": "1ms"}, runs=pipe)
        thread.join()


class Studies(unittest.TestCase):
    """Jobs of 30, 20 and 10 minutes come at 8:00 and 8:10 on Monday, and at 9:00 on Tuesday."""
    model: devsc.Model
    log = pandas.DataFrame({"Arrived": pandas.to_datetime(["2026-03-02 08:00", "2026-03-02 08:10", "2026-03-03 09:00"]),
                            "work (min)": [30, 20, 10]})

    @classmethod
    def setUpClass(cls) -> None:
        cls.model = devsc.compile(Path(__file__).with_name("counter.devs"), options=["-O0"])

    def stays(self, **options: object) -> Any:
        return self.model.experiment(column={"came": "Arrived"}, stats_only="*.stay", unit="min", **options)

    def test_dates_scenarios_and_a_report(self) -> None:
        report = Path(self.enterContext(tempfile.TemporaryDirectory())) / "study.html"
        scenarios = pandas.DataFrame({"scenario": ["as it is", "007"], "speed": [1, 2]})
        with self.assertWarnsRegex(devsc.ModelWarning, "time 0 is 2026-03-02 00:00:00"):
            table = self.stays(set={"log": self.log}, until=date(2026, 3, 3), scenarios=scenarios, replications=2,
                               compare=True, columns=["count", "mean", "max"], report=report)
        # Monday's jobs stay 30 and 40 minutes, or at twice the speed 15 and 15.
        self.assertEqual(list(table.columns),
                         ["scenario", "model", "name", "count", "mean", "max", "difference", "difference_ci95"])
        self.assertEqual(table.fillna("").to_numpy().tolist(), [["as it is", "Counter", "stay", 4, 35, 40, "", ""],
                                                                ["007", "Counter", "stay", 4, 15, 15, -20, 0]])
        page = report.read_text(encoding="utf-8")
        study = json.loads(page.partition('id="study"')[2].partition(">")[2].partition("</script>")[0])
        self.assertEqual(study["epoch"], (date(2026, 3, 2) - date(1970, 1, 1)).total_seconds())
        self.assertEqual([result["difference"] for result in study["points"][1]["results"]], [[-1200, 0]])

    def test_a_duration_keeps_its_length_in_a_column_with_a_unit(self) -> None:
        log = self.log.assign(**{"work (min)": pandas.to_timedelta([30, 20, 10], unit="min")})
        self.assertEqual(list(self.stays(set={"log": log}, columns="sum")["sum"]), [80])

    def test_a_list_of_dates(self) -> None:
        opens = pandas.to_datetime(["2026-03-02 08:30"])  # so Monday's jobs each stay half an hour longer
        for given in (opens, opens.to_numpy(), [opens[0].to_pydatetime()]):
            self.assertEqual(list(self.stays(set={"log": self.log, "opens": given}, columns="sum")["sum"]), [140])

    def test_scenarios_by_name_with_tables_of_their_own(self) -> None:
        table = self.stays(scenarios={"all": {"log": self.log}, "late": {"log": self.log[1:]}}, columns="sum")
        self.assertEqual(dict(zip(table["scenario"], table["sum"])), {"all": 80, "late": 30})
        self.assertRaisesRegex(ValueError, "a dict of parameters", self.stays, scenarios={"speed": [1, 2]})


class Compiling(unittest.TestCase):
    def test_the_cache_follows_the_content_of_imports(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a $b #c: ")))
        (folder / "top.devs").write_text('import "part.devs";\natomic Top { watch n = value(); }')

        def compile_with(value: str) -> devsc.Model:
            (folder / "part.devs").write_text(f"fn value() -> int {{ return {value}; }}")
            return devsc.compile(folder / "top.devs", options=["-O0"])

        first = compile_with("1").library.stat()
        self.assertEqual(compile_with("1").library.stat().st_mtime_ns, first.st_mtime_ns)
        self.assertEqual(list(compile_with("2").experiment(until=1)["mean"]), [2])
        self.assertRaisesRegex(devsc.CompileError, r"part.devs:1:\d+: error", compile_with, "true")


if __name__ == "__main__":
    unittest.main()
