"""Each block of `signals`, `cells` and `queueing`, on short runs that can be followed with pencil and paper."""
import unittest

from rig import RigTest


class Events(RigTest):
    model = "events.devs"

    def test_clock(self) -> None:
        self.expect("block=clock", "", "3 tick; 6 tick; 9 tick", until="9")
        self.expect("block=clock; first=0", "", "0 tick; 3 tick", until="5")
        self.expect_illegal("block=clock; span=0", "", "period > 0s")

    def test_timer(self) -> None:
        self.expect("block=timer", "1 start 5; 2 start 5; 10 start 1; 10.5 cancel; 20 start 0", "7 tick; 20 tick")
        self.expect("block=timer", "0 start 2; 2 start 3; 2 cancel", "2 tick; 5 tick")
        self.expect_illegal("block=timer", "1 start -1", "negative time")

    def test_timeout(self) -> None:
        self.expect("block=timeout", "5 reset; 7 reset; 10 reset; 20 reset; 23 cancel", "13 tick")
        self.expect("block=timeout; armed=true", "", "3 tick")

    def test_delay(self) -> None:
        inputs = "0 in 5; 1 in 4; 1 in 3; 3 in 2"
        self.expect("block=delay", inputs, "3 out 5; 4 out 4; 4 out 3; 6 out 2")
        self.expect("block=delay; span=-1", "1 in 7", "1 out 7")
        self.expect_means("block=delay", inputs, "10", {"it.length": 4 * 3 / 10})

    def test_counter(self) -> None:
        self.expect("block=counter", "1 up; 1 up; 2 down; 3 up; 3 reset", "1 out 12; 2 out 11; 3 out 11")
        self.expect_means("block=counter", "5 up", "10", {"it.count": 10.5})

    def test_sampler(self) -> None:
        self.expect("block=sampler", "1 sample; 2 in 5; 3 sample; 4 sample; 4 in 6", "1 out -1; 3 out 5; 4 out 6")

    def test_schedule(self) -> None:
        rows = "block=schedule; rows=[{at: 2, value: 9}, {at: 0, value: 1}, {at: 2, value: 3}]"
        self.expect(rows, "", "0 out 1; 2 out 9; 2 out 3")
        self.expect(rows + "; period=5", "", "0 out 1; 2 out 9; 2 out 3; 5 out 1; 7 out 9; 7 out 3", until="9")
        self.expect("block=schedule; period=5", "", "")
        self.expect_illegal(rows + "; period=2", "", "less than the period")

    def test_merge(self) -> None:
        self.expect("block=merge", "1 other 8; 1 in 9", "1 out 9; 1 out 8; 1 tick; 1 tick")

    def test_transport_delay(self) -> None:
        self.expect("block=transport", "0 in 1; 1 in 0; 2 in 0; 3 in 5; 3 in 6", "3 out 1; 4 out 0; 6 out 6")
        self.expect("block=transport", "0 in 1; 1 timed {value: 2, delay: 1}", "2 out 2; 3 out 1")
        self.expect_illegal("block=transport", "1 timed {value: 2, delay: -1}", "negative")

    def test_inertial_delay(self) -> None:
        self.expect("block=inertial", "0 in 1; 1 in 0", "")
        self.expect("block=inertial", "0 in 1; 1 in 2; 2 in 2; 3 in 9; 3 in 2", "4 out 2")
        self.expect("block=inertial", "0 in 1; 3 in 0", "3 out 1; 6 out 0")
        self.expect("block=inertial", "0 in 1; 1 timed {value: 2, delay: 7}", "8 out 2")

    def test_neighbours(self) -> None:
        for settings, x, y, near in [
            ("", 1, 1, [0, 10, 20, 1, 21, 2, 12, 22]),
            ("", 3, 0, [20, 21, 31]),
            ("wrapped=true", 3, 0, [22, 32, 2, 20, 0, 21, 31, 1]),
            ("shape=von_neumann", 0, 1, [0, 11, 2]),
            ("shape=von_neumann; wrapped=true", 0, 2, [1, 32, 12, 0]),
            ("shape=von_neumann; radius=2", 0, 0, [10, 20, 1, 11, 2]),
            ("wrapped=true; width=2; height=2", 1, 1, [1, 10, 0]),
            ("wrapped=true; width=1; height=1", 0, 0, []),
        ]:
            self.expect(f"block=grid; {settings}", f"0 place {{x: {x}, y: {y}}}", f"0 near {near}")
        self.expect_illegal("block=grid", "0 place {x: 4, y: 0}", "outside the grid")


def ranked(*arrivals: tuple[int, int]) -> str:
    """Jobs 1, 2, … with these times and priorities."""
    return "".join(f"{time} job {{id: {number}, priority: {priority}}}; "
                   for number, (time, priority) in enumerate(arrivals, 1))


class Jobs(RigTest):
    model = "jobs.devs"

    def test_sources(self) -> None:
        rest = "priority: 3, kind: 4, size: 0.5}"
        self.expect("block=source", "", f"1 whole {{id: 7, born: 1, {rest}; 5 whole {{id: 8, born: 5, {rest}")
        self.write("jobs.csv", "id,born\n1,5\n3,2\n2,2\n")
        self.expect("block=trace; jobs=@jobs.csv", "", "2 out 3; 2 out 2; 5 out 1")

    def test_queue_orders(self) -> None:
        inputs = "0 in 1; 1 in 2; 2 in 3; 3 next; 4 next; 4 next; 5 next; 6 in 4; 6 in 5"
        self.expect("block=fifo", inputs, "3 out 1; 4 out 2; 4 out 3; 6 out 4")
        self.expect("block=lifo", inputs, "3 out 3; 4 out 2; 4 out 1; 6 out 5")
        self.expect("block=ranked; credit=1", ranked((0, 5), (0, 2), (1, 5), (2, 1)) + "3 next; 4 next; 5 next",
                    "0 out 2; 3 out 4; 4 out 1; 5 out 3")

    def test_queue_capacity_and_patience(self) -> None:
        settings = "block=fifo; capacity=1; patience=3"
        inputs = "0 in 1; 1 in 2; 3 in 3; 6 next; 6 in 4; 6 in 5"
        self.expect(settings, inputs, "1 rejected 2; 3 reneged 1; 6 out 3; 6 rejected 5; 9 reneged 4")
        self.expect_means(settings, inputs, "10", {"it.queue.length": 0.9, "it.queue.wait": 3, "it.queue.loss": 2 / 5,
                                                   "it.queue.abandonment": 2 / 3})
        self.expect("block=lifo; patience=3", "0 in 1; 1 in 2; 2 next", "2 out 2; 3 reneged 1")
        self.expect("block=fifo; capacity=0; credit=1", "0 in 1; 0 in 2", "0 out 1; 0 rejected 2")

    def test_station(self) -> None:
        inputs = "0 in 1; 1 in 2; 2 in 3; 2 job {id: 4, size: 0.5}"
        self.expect("block=station; servers=2", inputs, "4 out 1; 5 out 2; 7 out 4; 8 out 3")
        self.expect_means("block=station; servers=2", inputs, "10", {
            "it.wait": 5 / 4, "it.stay": 19 / 4, "it.length": 0.5, "it.utilisation": 14 / 20, "it.throughput": 0.4})
        self.expect("block=station; service=0", "1 in 1; 1 in 2", "1 out 1; 1 out 2")
        self.expect_illegal("block=station", "0 job {size: -1}", "size")

    def test_disciplines(self) -> None:
        inputs = ranked((0, 2), (1, 3), (2, 1), (3, 2))
        for discipline, outputs in [("fifo", "4 out 1; 8 out 2; 12 out 3; 16 out 4"),
                                    ("lifo", "4 out 1; 8 out 4; 12 out 3; 16 out 2"),
                                    ("priority", "4 out 1; 8 out 3; 12 out 4; 16 out 2"),
                                    ("preemptive", "6 out 3; 8 out 1; 12 out 4; 16 out 2")]:
            self.expect(f"block=station; discipline={discipline}", inputs, outputs)

    def test_preemption(self) -> None:
        settings = "block=station; discipline=preemptive"
        self.expect(settings + "; servers=2", ranked((0, 5), (1, 5), (2, 0)), "4 out 1; 6 out 3; 7 out 2")
        self.expect(settings + "; capacity=0; patience=1", ranked((0, 5), (1, 0)), "5 out 2; 8 out 1")
        self.expect(settings, ranked((0, 5), (4, 0)), "4 out 1; 8 out 2")
        self.expect_means(settings, ranked((0, 5), (1, 0)), "10", {"it.wait": 0, "it.stay": 6, "it.throughput": 0.2})

    def test_simultaneous_events_at_a_station(self) -> None:
        self.expect("block=station; discipline=priority", ranked((0, 2), (0, 1), (4, 0)), "4 out 2; 8 out 3; 12 out 1")
        self.expect("block=station; capacity=0", "0 in 1; 4 in 2; 4 in 3", "4 out 1; 4 rejected 3; 8 out 2")
        self.expect("block=station; patience=4", "0 in 1; 0 in 2; 0 in 3", "4 out 1; 4 reneged 3; 8 out 2")

    def test_shifts(self) -> None:
        settings = "block=station; shifts=[{from: 2, servers: 2}, {from: 5, servers: 0}]"
        inputs = "0 in 1; 0 in 2; 0 in 3"
        self.expect(settings + "; period=10", inputs, "6 out 1; 6 out 2; 16 out 3")
        self.expect(settings, inputs, "4 out 1; 6 out 2; 8 out 3")
        self.expect_means(settings + "; period=10", inputs, "20",
                          {"it.utilisation": (2 * 4 + 4) / (2 * 4 + 2 * 3 + 1)})
        self.expect_illegal(settings + "; period=5", "", "within the period")
        self.expect_illegal("block=station; shifts=[{from: 2}, {from: 2}]", "", "bad_row: 2")
        self.expect("block=station; period=10; shifts=[{from: 5, servers: 0}, {from: 2, servers: 2}]", inputs,
                    "6 out 1; 6 out 2; 16 out 3")

    def test_only_servers_on_duty_take_more_urgent_jobs(self) -> None:
        # From 1 on, one of three busy servers is on duty. It serves 4 and 5, and then the job that it put aside.
        settings = "block=station; discipline=preemptive; shifts=[{from: 0, servers: 3}, {from: 1, servers: 1}]"
        routine = "".join(f"0 job {{id: {number}, priority: 5, size: 5}}; " for number in (1, 2, 3))
        self.expect(settings, routine + "2 job {id: 4, priority: 1}; 2 job {id: 5, priority: 1}",
                    "6 out 4; 10 out 5; 20 out 1; 20 out 2; 28 out 3")
        self.expect(settings, routine + "2 job {id: 4, priority: 1}; 3 job {id: 5, priority: 0}",
                    "7 out 5; 10 out 4; 20 out 1; 20 out 2; 28 out 3")
        self.expect(settings.replace("servers: 1", "servers: 0"), routine + "2 job {id: 4}",
                    "20 out 1; 20 out 2; 20 out 3")

    def test_shifts_keep_a_run_going_only_for_a_job_that_they_can_serve(self) -> None:
        roster = "period=10; shifts=[{from: 0, servers: 0}, {from: 5, servers: 1}]"
        closed = roster.replace("servers: 1", "servers: 0")
        for settings, inputs, times in [(f"block=station; {roster}", "1 in 1; 30 in 2", ["9", "39"]),
                                        (f"block=station; {roster}; credit=0", "1 in 1; 1 in 2", []),
                                        (f"block=station; {closed}", "1 in 1", []),
                                        (f"block=station; {closed}; patience=25", "1 in 1", ["26"]),
                                        (f"block=pool; {roster}", "1 in 1; 1 in 2", ["5"])]:
            with self.subTest(settings=settings):
                self.assertEqual([row["time"] for row in self.simulate(settings, inputs)[0]], times)

    def test_breakdowns(self) -> None:
        # The server works 0-4 and 10-11, is repaired until 14, and works 14-19, so it fails again during job 3.
        inputs = "0 in 1; 10 in 2; 10 in 3"
        self.expect("block=station; uptime=5", inputs, "4 out 1; 17 out 2; 24 out 3")
        self.expect_means("block=station; uptime=5", inputs, "30",
                          {"it.utilisation": 12 / 30, "it.broken": 6 / 30, "it.throughput": 3 / 30})
        self.expect("block=station; uptime=5; servers=2", "0 in 1; 0 in 2; 4 in 3; 4 in 4",
                    "4 out 1; 4 out 2; 11 out 3; 11 out 4")

    def test_blocking(self) -> None:
        inputs = "0 in 1; 0 in 2; 0 in 3; 0 in 4"
        self.expect("block=line; capacity=1", inputs,
                    "1 way[0] 1; 2 way[0] 2; 5 out 1; 5 way[0] 3; 9 out 2; 9 way[0] 4; 13 out 3; 17 out 4")
        self.expect_means("block=line; capacity=1", inputs, "20", {"fast.blocked": (2 + 3) / 20})

    def test_resource_pool(self) -> None:
        inputs = ranked((0, 0), (1, 0), (2, 9), (3, 1)) + "4 next; 6 next"
        self.expect("block=pool; servers=2", inputs, "0 out 1; 1 out 2; 4 out 4; 6 out 3")
        self.expect_means("block=pool; servers=2", inputs, "10",
                          {"it.wait": 5 / 4, "it.length": 0.5, "it.utilisation": 0.95})
        self.expect("block=pool; period=10; shifts=[{from: 0, servers: 1}, {from: 5, servers: 0}]",
                    "0 in 1; 0 in 2; 7 next", "0 out 1; 10 out 2")
        self.expect_means("block=pool; period=10; shifts=[{from: 0, servers: 2}, {from: 5, servers: 0}]",
                          "0 in 1; 7 next", "10", {"it.utilisation": 7 / (2 * 5 + 2)})
        self.expect_illegal("block=pool", "1 next", "nobody holds")

    def test_batch_and_unbatch(self) -> None:
        inputs = "0 in 1; 1 in 2; 1 in 3; 1 in 4; 6 in 5"
        first = "1 lot 1; 1 out 1; 1 out 2; 1 out 3"
        self.expect("block=batch", inputs, first)
        self.expect("block=batch; patience=5", inputs, first + "; 6 lot 2; 6 out 4; 6 out 5")
        self.expect_means("block=batch; patience=5", inputs, "10", {"it.wait": 6 / 5, "it.length": 0.6})

    def test_fork_and_join(self) -> None:
        self.expect("block=fork", "1 in 7", "1 way[0] 7; 1 way[1] 7; 1 way[2] 7")
        inputs = ("0 part[1] {id: 1}; 1 part[0] {id: 2, kind: 5}; 2 part[0] {id: 2, kind: 6}; 3 part[1] {id: 2};"
                  "4 part[0] {id: 1, kind: 7}; 5 part[1] {id: 2}")
        self.expect("block=join; servers=2", inputs, "3 out 25; 4 out 17; 5 out 26")
        self.expect("block=join; servers=3", inputs + "; 6 part[2] {id: 2}", "6 out 25")
        self.expect_means("block=join; servers=2", inputs, "10", {"it.wait": 9 / 6, "it.length": 0.9})

    def test_routers(self) -> None:
        self.expect("block=deal", "0 in 1; 0 in 2; 1 in 3; 1 in 4", "0 way[0] 1; 0 way[1] 2; 1 way[2] 3; 1 way[0] 4")
        self.expect("block=random", "0 in 1; 0 in 2", "0 way[1] 1; 0 way[1] 2")
        self.expect("block=shortest", "0 in 1; 0 in 2; 1 in 3; 1 left[1]; 2 in 4; 3 in 5",
                    "0 way[0] 1; 0 way[1] 2; 1 way[1] 3; 2 way[2] 4; 3 way[0] 5")
        self.expect_illegal("block=shortest", "0 left[2]", "more jobs have left")

    def test_sink(self) -> None:
        self.expect_means("block=sink", "3 job {born: 1}; 8 job {born: 2}", "10", {"it.time_in_system": 4, "it.gap": 4})


if __name__ == "__main__":
    unittest.main()
