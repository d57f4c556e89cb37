"""The blocks of `qss` against exact solutions and the theory of their errors."""
import math
import random
import re
import unittest
from collections.abc import Callable
from fractions import Fraction

from rig import RigTest

Piece = tuple[float, list[float]]


def signal(value: float, slope: float = 0, curve: float = 0) -> str:
    return f"{{value: {float(value)}, slope: {float(slope)}, curve: {float(curve)}}}"


def oscillation(t: float) -> float:
    turn = math.sqrt(3) / 2
    return math.exp(-t / 2) * (math.cos(turn * t) + math.sin(turn * t) / (2 * turn))


class Equations(RigTest):
    model = "equations.devs"

    def pieces(self, settings: str, inputs: str = "", until: float = 8) -> list[Piece]:
        rows, _ = self.simulate(settings, inputs, f"--until={until}")
        return [(float(row["time"]), [float(number) for number in re.findall(r": ([^,}]+)", row["value"])])
                for row in rows]

    def worst_error(self, pieces: list[Piece], exact: Callable[[float], float], until: float = 8) -> float:
        errors = []
        for (start, (value, slope, curve)), end in zip(pieces, [start for start, _ in pieces[1:]] + [until]):
            for t in [(end - start) * quarter / 4 for quarter in range(5)]:
                errors.append(abs(value + slope * t + curve * t * t - exact(start + t)))
        return max(errors)

    def test_errors_stay_within_the_bound(self) -> None:
        """For x' = Ax, the integral is within |V| |Λ / Re Λ| |V⁻¹| quanta, and the output within one more."""
        for equation, exact, quanta in [("decay", lambda t: math.exp(-t), 1), ("oscillator", oscillation, 8 / 3**0.5)]:
            for order in 1, 2, 3:
                for quantum in 1e-2, 1e-3:
                    with self.subTest(equation=equation, order=order, quantum=quantum):
                        pieces = self.pieces(f"equation={equation}; order={order}; quantum={quantum}")
                        self.assertLessEqual(self.worst_error(pieces, exact), (quanta + 1) * quantum)

    def test_a_nonlinear_equation(self) -> None:
        """Above 1/2 the equation contracts, so errors do not add up beyond those of the output and the product."""
        for order in 1, 2, 3:
            pieces = self.pieces(f"equation=logistic; order={order}; quantum=1e-4")
            self.assertLess(self.worst_error(pieces, lambda t: 1 / (1 + math.exp(-t))), 3e-4)

    def test_a_product_renews_itself(self) -> None:
        pieces = self.pieces("equation=power; quantum=1e-4", f"0 a {signal(0, 0, 1)}; 0 b {signal(0, 0, 5)}", until=2)
        self.assertLess(self.worst_error(pieces, lambda t: t**5, until=2), (2 + 1) * 1e-4)

    def test_steps_grow_as_the_order_predicts(self) -> None:
        for order, quantum in (1, 1e-2), (2, 1e-4), (3, 1e-6):
            coarse, fine = (len(self.pieces(f"equation=oscillator; order={order}; quantum={quantum / finer}"))
                            for finer in (1, 100))
            self.assertAlmostEqual(math.log(fine / coarse, 100), 1 / order, delta=0.03)

    def test_a_relative_quantum(self) -> None:
        """Each step of QSS1 takes away a tenth, and so lasts a tenth of a second."""
        for step, (time, (value, _, _)) in enumerate(self.pieces("equation=decay; order=1; relative=0.1", until=2)):
            self.assertAlmostEqual(time, step / 10)
            self.assertAlmostEqual(value, 0.9**step)

    def test_integrator(self) -> None:
        settings = "equation=integral; quantum=1"
        start = f"0 x {signal(0)}; "
        self.expect(settings + "; order=1", f"0 a {signal(2)}; 1.25 reset 7",
                    start + f"0.5 x {signal(1)}; 1 x {signal(2)}; 1.25 x {signal(7)}; 1.75 x {signal(8)}", until="2")
        self.expect(settings + "; order=2", f"0 a {signal(0, 2)}",
                    start + f"1 x {signal(1, 2)}; 2 x {signal(4, 4)}", until="2")
        self.expect(settings, f"0 a {signal(0, 0, -3)}",
                    start + f"1 x {signal(-1, -3, -3)}; 2 x {signal(-8, -12, -6)}", until="2")
        self.expect_illegal(settings, "1 a {value: nan}", "not a finite number")

    def test_the_first_step_ends_at_the_first_root(self) -> None:
        """Cubics with coefficients of any size, judged in exact arithmetic."""
        draw = random.Random(1)
        for _ in range(150):
            c = [draw.choice([-1, 1]) * 10 ** draw.uniform(*draw.choice([(-1, 1), (-1, 1), (-30, 4)])) for _ in "123"]
            end = 2 * min(abs(1 / c[k] * (k + 1)) ** (1 / (k + 1)) for k in range(3))
            pieces = self.pieces("equation=integral; quantum=1", f"0 a {signal(*c)}", until=min(round(end, 6), 1e6))
            step = Fraction(pieces[1][0] if len(pieces) > 1 else min(end, 1e6))

            def size(t: Fraction) -> Fraction:
                return abs(sum((Fraction(c[k]) * t ** (k + 1) / (k + 1) for k in range(3)), Fraction()))

            with self.subTest(derivative=c):
                self.assertLess(max(size((step - Fraction(1, 10**6)) * i / 40) for i in range(41)), 1)
                if len(pieces) > 1:
                    self.assertGreater(size(step + Fraction(1, 10**9)), 1)

    def test_a_step_is_at_least_a_tick(self) -> None:
        pieces = self.pieces("equation=integral; order=1", f"0 a {signal(1e12)}", until=5e-9)
        self.assertEqual([round(time * 1e9) for time, _ in pieces], [0, 1, 2, 3, 4, 5])

    def test_crossing(self) -> None:
        for inputs, outputs in [
            (f"0 a {signal(0, 0.5)}", "2 rising"),
            (f"0 a {signal(4, -4, 1)}", "1 falling; 3 rising"),
            (f"0 a {signal(2, -2, 1)}", ""),
            (f"0 a {signal(0, 3)}", "0.333333334 rising"),
            (f"0 a {signal(0, 1, 1e-25)}", "1 rising"),
            (f"0 a {signal(-1e200, 0, 1e200)}", "1 rising"),
            (f"0 a {signal(1, 2, -1)}", "2 falling"),
            (f"0 a {signal(0)}; 1 a {signal(5)}; 2 a {signal(1)}; 3 a {signal(1, -1)}", "1 rising; 3 falling"),
            (f"0 a {signal(0, 1)}; 1 a {signal(0)}", "1 rising; 1 falling"),
        ]:
            self.expect("equation=crossing", inputs, outputs)
        self.expect("equation=crossing; hysteresis=0.5", f"0 a {signal(0, 1)}; 2 a {signal(0.75)}; 3 a {signal(1, -1)}",
                    "1.5 rising; 3.5 falling")

    def test_the_first_exit_from_the_band_is_reported(self) -> None:
        """The band is from 0.5 to 1.5."""
        for inputs, outputs in [
            (f"0 a {signal(1, -1)}", "0.5 falling"),
            (f"0 a {signal(1, 1)}", "0.5 rising"),
            (f"0 a {signal(0.75, -1)}", "0.25 falling"),
            (f"0 a {signal(1.25, 1)}", "0.25 rising"),
            (f"0 a {signal(1.25, -1)}", "0.75 falling"),
            (f"0 a {signal(1, 0, -0.5)}", "1 falling"),
            (f"0 a {signal(1)}; 2 a {signal(0)}; 3 a {signal(1)}; 4 a {signal(2)}", "2 falling; 4 rising"),
            (f"0 a {signal(1)}; 1 a {signal(0.75)}; 2 a {signal(0.75, -1)}", "2.25 falling"),
            (f"0 a {signal(0.5)}; 1 a {signal(0.5, -1)}", "1 falling"),
            (f"0 a {signal(1, 1, -0.5)}", "2.414213563 falling"),
            (f"0 a {signal(1.25)}", ""),
            (f"0 a {signal(1)}; 0 a {signal(0, -1)}", ""),
        ]:
            self.expect("equation=crossing; hysteresis=0.5", inputs, outputs)

    def test_sum_product_and_probe(self) -> None:
        """At time 1, the first signal has become 6 + 8t + 3t²."""
        self.expect("equation=arithmetic", f"0 a {signal(1, 2, 3)}; 1 b {signal(2, 1, 1)}; 2 sample",
                    f"0 x {signal(2, 4, 6)}; 0 y {signal(0)}; 1 x {signal(10, 15, 5)}; 1 y {signal(12, 22, 20)}; "
                    "2 value 17.0")


if __name__ == "__main__":
    unittest.main()
