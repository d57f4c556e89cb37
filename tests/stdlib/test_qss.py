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


class SignalTest(RigTest):
    def pieces(self, settings: str, inputs: str = "", until: float = 8) -> list[Piece]:
        rows, _ = self.simulate(settings, inputs, f"--until={until}")
        return [(float(row["time"]), [float(number) for number in re.findall(r": ([^,}]+)", row["value"])])
                for row in rows]

    def worst_error(self, pieces: list[Piece], exact: Callable[[float], float], until: float = 8) -> float:
        errors = []
        for (start, (value, slope, curve)), end in zip(pieces, [start for start, _ in pieces[1:]] + [until]):
            for t in [(end - start) * part / 16 for part in range(17)]:
                errors.append(abs(value + slope * t + curve * t * t - exact(start + t)))
        return max(errors)


class Equations(SignalTest):
    model = "equations.devs"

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


def pendulum_period(amplitude: float) -> float:
    """4 K(sin(amplitude / 2)), with the elliptic integral K from the arithmetic-geometric mean."""
    a, b = 1.0, math.cos(amplitude / 2)
    for _ in range(10):
        a, b = (a + b) / 2, math.sqrt(a * b)
    return 2 * math.pi / a


class Functions(SignalTest):
    model = "functions.devs"

    def follow(self, settings: str, f: Callable[[float], float], course: tuple[float, float, float], until: float,
               quantum: float = 1e-3) -> list[Piece]:
        """After one input, the output stays within a quantum. Gives the pieces that follow the input."""
        value, slope, curve = course
        pieces = self.pieces(f"{settings}; quantum={quantum}", f"0 a {signal(*course)}", until)
        pieces = pieces[[start for start, _ in pieces].count(0) - 1:]
        with self.subTest(settings=settings, course=course, quantum=quantum):
            error = self.worst_error(pieces, lambda t: f(value + slope * t + curve * t * t), until)
            self.assertLessEqual(error, quantum)
        return pieces

    def test_the_sine_of_a_ramp_over_many_periods(self) -> None:
        for order, quantum in (1, 1e-1), (1, 1e-2), (2, 1e-3), (3, 0.5), (3, 1e-3), (3, 1e-6):
            self.follow(f"curve=sine; order={order}", math.sin, (0, 1, 0), 315, quantum)

    def test_steps_are_nearly_as_long_as_they_can_be(self) -> None:
        """A step of order n lasts (n! quantum / |nth derivative|)^(1/n), and `mean` is that of |cos|^(1/n)."""
        for order, quantum, mean in (1, 1e-3, 0.637), (2, 1e-5, 0.763), (3, 1e-7, 0.823):
            steps = len(self.follow(f"curve=sine; order={order}", math.sin, (0, 1, 0), 6.28, quantum))
            self.assertLess(steps, 1.5 * 6.28 * mean / (math.factorial(order) * quantum) ** (1 / order))

    def test_a_start_where_the_leading_error_vanishes(self) -> None:
        for order in 1, 2, 3:
            for course in (0, 1, 0), (math.pi / 2, 1, 0), (0, 0, 1), (math.pi / 2, 0, -1):
                self.follow(f"curve=sine; order={order}", math.sin, course, 3)
            self.follow(f"curve=cube; order={order}", lambda x: x**3, (0, 0, 1), 1.2)

    def test_inputs_of_any_size(self) -> None:
        self.follow("curve=sine", math.sin, (1e6, 1, 0), 20)
        self.follow("curve=sine", math.sin, (0, 1e5, 0), 1e-3)
        self.follow("curve=sine", math.sin, (0, 1e-7, 0), 1e8)
        self.follow("curve=logarithm", math.log, (1e-9, 1e-9, 0), 100)
        self.follow("curve=root", math.sqrt, (1e10, 1e9, 0), 100)
        self.follow("curve=hum", lambda x: math.sin(2 * math.pi * 64 * x), (0, 1, 0), 1)

    def test_random_parabolas(self) -> None:
        draw = random.Random(1)
        for _ in range(30):
            name, f = draw.choice([("sine", math.sin), ("saturation", math.tanh)])
            course = (draw.uniform(-9, 9), draw.uniform(-5, 5), draw.uniform(-1, 1))
            self.follow(f"curve={name}; order={draw.randint(1, 3)}", f, course, 8, 10 ** draw.uniform(-2.5, -0.5))

    def test_a_flat_stretch_takes_few_steps_and_hides_nothing(self) -> None:
        self.assertLess(len(self.follow("curve=saturation", math.tanh, (-1e6, 1, 0), 2e6)), 150)
        self.follow("curve=spike; stride=0.04", lambda x: math.exp(-(50 * (x - 40)) ** 2), (0, 1, 0), 50)

    def test_the_output_has_the_derivatives(self) -> None:
        value, slope, curve = self.follow("curve=sine", math.sin, (1, 2, 3), 1)[0][1]
        self.assertEqual(value, math.sin(1))
        self.assertAlmostEqual(slope, 2 * math.cos(1), delta=1e-4)
        self.assertAlmostEqual(curve, 3 * math.cos(1) - 2 * math.sin(1), delta=1e-2)

    def test_a_relative_quantum(self) -> None:
        pieces = self.pieces("curve=growth; relative=1e-3", f"0 a {signal(0, 1)}", until=50)[1:]
        self.assertLess(len(pieces), 500)
        for piece, (end, _) in zip(pieces, pieces[1:]):
            self.assertLessEqual(self.worst_error([piece], math.exp, end), 1e-3 * piece[1][0])

    def test_constant_inputs(self) -> None:
        self.expect("curve=cosine", "", f"0 x {signal(1)}")
        self.expect("curve=cube", f"1 a {signal(2)}; 2 a {signal(5)}; 2 a {signal(3)}",
                    f"0 x {signal(0)}; 1 x {signal(8)}; 2 x {signal(27)}")
        self.expect("curve=logarithm", f"1 a {signal(1)}", f"1 x {signal(0)}")

    def test_the_edge_of_the_domain(self) -> None:
        self.follow("curve=root", math.sqrt, (1, -1, 0), 1)
        self.expect_illegal("curve=root", f"0 a {signal(1, -1)}", "not a finite number")
        self.expect_illegal("curve=logarithm", f"1 a {signal(-1)}", "not a finite number")

    def test_a_jump_is_found_to_the_tick(self) -> None:
        pieces = self.pieces("curve=stair", f"0 a {signal(0.25, 1)}")
        self.assertEqual(next(start for start, (value, _, _) in pieces if value == 1), 0.75)
        self.assertLess(len(pieces), 150)

    def test_the_period_of_a_pendulum(self) -> None:
        for amplitude in 0.5, 2, 3:
            for order in 2, 3:
                with self.subTest(amplitude=amplitude, order=order):
                    rows, _ = self.simulate(f"curve=pendulum; amplitude={amplitude}; order={order}; quantum=1e-7", "",
                                            "--until=60")
                    times = [float(row["time"]) for row in rows]
                    self.assertGreaterEqual(len(times), 4)
                    for earlier, later in zip(times, times[1:]):
                        self.assertAlmostEqual((later - earlier) / pendulum_period(amplitude), 1, delta=1e-4)


if __name__ == "__main__":
    unittest.main()
