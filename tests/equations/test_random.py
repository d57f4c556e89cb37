"""Random hybrid systems, stiff or not, against their exact solutions.

Each unknown y decays at its own rate towards a goal. Inputs change the goal and make y jump, and y is reset when it
reaches a threshold. The model sees the unknowns only through a random change of basis, so its equations are coupled.
SEEDS=100:500 in the environment tries those seeds instead.
"""
import math
import os
import random
import unittest
from collections.abc import Iterator

from solving import SolvingTest

MODEL = """
struct Order { which: int; goal: real; jump: real; }
struct Link { to: int; from: int; share: real; }
atomic Mixed(rates: list<real>, links: list<Link>) {
  X { order: Order; }
  Y { reset: int; }
  S { x: list<real> = repeat(0.0, len(rates)); goals: list<real> = x; }
  // The links go from even unknowns to odd ones, so x = (I + L) y and y = (I - L) x.
  fn y(i: int) -> real { return x[i] - sum([link.share * x[link.from] for link in links if link.to == i]); }
  fn pull(i: int) -> real { return rates[i] * (goals[i] - y(i)); }
  der x[i in 0..<len(rates)] = pull(i) + sum([link.share * pull(link.from) for link in links if link.to == i]);
  tolerance relative: 1e-9, absolute: 1e-9;
  fn add(i: int, amount: real) {
    x[i] += amount;
    for link in links { if link.from == i { x[link.to] += link.share * amount; } }
  }
  δext order(o) { goals[o.which] = o.goal; add(o.which, o.jump); }
  s0 { for i in 0..<len(rates) { start guard(i); } }
  process guard(i: int) { while true { wait until y(i) >= 1; add(i, -y(i)); emit reset(i); } }
}
"""
END = 10
SEEDS = range(*map(int, os.environ.get("SEEDS", "0:40").split(":")))


def resets_of(rate: float, orders: list[tuple[float, float, float]]) -> Iterator[float]:
    value = goal = time = 0.0
    for until, next_goal, jump in [*orders, (END, 0, 0)]:
        while goal > 1 and (reached := time + math.log((goal - value) / (goal - 1)) / rate) < until:
            value, time = 0, reached
            yield time
        value, time, goal = goal + (value - goal) * math.exp(rate * (time - until)) + jump, until, next_goal
        if value >= 1:
            value = 0
            yield time


class Random(SolvingTest):
    def test_resets_come_when_they_should(self) -> None:
        self.compile(MODEL)
        resets = 0
        for seed in SEEDS:
            chance = random.Random(seed)
            size = chance.randint(2, 30)
            rates = [10 ** chance.uniform(-1, chance.choice([0.5, 0.5, 5])) for _ in range(size)]
            links = [f"{{to: {chance.randrange(1, size, 2)}, from: {chance.randrange(0, size, 2)}, "
                     f"share: {chance.uniform(-1, 1)}}}" for _ in range(chance.randint(0, 2 * size))]
            orders = [(time / 1000, which, chance.uniform(-1, 3 if rates[which] < 5 else 0.9), chance.random() - 0.5)
                      for time in sorted(chance.sample(range(1000 * END), 25)) for which in [chance.randrange(size)]]
            self.write("in.csv", "time,port,value\n" + "".join(
                f'{time},order,"{{which: {which}, goal: {goal}, jump: {jump}}}"\n'
                for time, which, goal, jump in orders))
            found = self.outputs(f"--set=rates={rates}", f"--set=links=[{', '.join(links)}]", "--input=in.csv",
                                 f"--until={END}")
            resets += len(found)
            for unknown, rate in enumerate(rates):
                with self.subTest(seed=seed, unknown=unknown):
                    exact = list(resets_of(rate, [(time, goal, jump) for time, which, goal, jump in orders
                                                  if which == unknown]))
                    times = [time for time, which in found if which == unknown]
                    self.assertEqual(len(times), len(exact))
                    for time, wanted in zip(times, exact):
                        self.assertAlmostEqual(time, wanted, delta=1e-5)
        self.assertGreater(resets, 10 * len(SEEDS))


if __name__ == "__main__":
    unittest.main()
