"""A distribution is the same value whether it is a constant, made at run time, or read from its text."""
import csv
import unittest

from harness import ScratchTest

# The type, the expression with ONE for a 1 that is known only at run time, and its text.
CASES = [
    ("time", "2min * ONE + exponential(3min)", "exponential(180) + 120"),
    ("time", "min(max(normal(5s, 20s * ONE), 0s), 6s)", "min(max(normal(5, 20), 0), 6)"),
    ("time", "uniform(0.9, 1.1 * ONE) * 5s", "uniform(0.9, 1.1) * 5s"),
    ("time", "2 * (1s * (uniform_int(ONE, 3) - 1))", "(uniform_int(1, 3) - 1) * 1s * 2"),
    ("time", "(exponential(1s * ONE) - -1s) * 1.5", "(exponential(1) - -1) * 1.5"),
    ("time", "empirical([1s, 2s * ONE]) * 3", "empirical([1, 2]) * 3"),
    ("time", "empirical([ONE, 2]) * 3s", "empirical([1, 2]) * 3s"),
    ("time", "pareto(3, 2s * ONE)", "pareto(3.0, 2)"),
    ("time", "lognormal(2s, 1s * ONE)", "lognormal(2, 1)"),
    ("real", "(binomial(100 * ONE, 0.3) + 1) * 0.5", "(binomial(100, 0.3) + 1) * 0.5"),
    ("real", "max(0.25, beta(2 * ONE, 0.5)) * 1e-5 + 1e20", "max(beta(2.0, 0.5), 0.25) * 1e-05 + 1e+20"),
    ("real", "empirical([1.5, 2], [ONE, 3])", "empirical([1.5, 2.0], [1.0, 3.0])"),
    ("real", "poisson(2.5 * ONE) + 1.0", "poisson(2.5) + 1.0"),
    ("int", "geometric(0.25 * ONE) * 10 - 1", "geometric(0.25) * 10 - 1"),
    ("int", "discrete([ONE, 2]) + 1", "discrete([1.0, 2.0]) + 1"),
    ("int", "empirical([4, 5, 6 * ONE])", "empirical([4, 5, 6])"),
    ("bool", "empirical([true, ONE == 0])", "empirical([true, false])"),
]

READER = """
const THREE: dist<time> = 3s;
atomic Reader(t: dist<time> = 1s, x: dist<real> = 1, n: dist<int> = 1, shifts: int = 0) {
  S { drawn: time; count: int; }
  s0 {
    var shifted = n;
    for i in 0..<shifts { shifted = shifted + 1; }
    print(t, x, n, t + 2s == THREE);
    drawn = draw(t);
    count = draw(shifted);
  }
  watch last = drawn;
}
"""


class Distributions(ScratchTest):
    def run_cases(self, statement: str, *options: str) -> list[str]:
        """What the statement prints for each case, in which GIVEN is a parameter."""
        constants, parameters, body = "", "one: int = 1", ""
        for i, (kind, expression, _) in enumerate(CASES):
            written = expression.replace("ONE", "1")
            constants += f"const C{i} = {written};\nconst TEXT{i} = str(C{i});\n"
            parameters += f", p{i}: dist<{kind}> = C{i}"
            body += (statement.replace("GIVEN", f"p{i}").replace("CONSTANT", f"C{i}").replace("TEXT", f"TEXT{i}")
                     .replace("WRITTEN", written).replace("MADE", expression.replace("ONE", "one")) + "\n")
        model = f"{constants}atomic Cases({parameters}) {{ s0 {{\n{body}}} }}"
        self.devsc(self.write("cases.devs", model), "-O0", "-o", "sim")
        return self.call("./sim", *options).stderr.splitlines()

    def test_text_reads_back(self) -> None:
        sets = [f"--set=p{i}={text}" for i, (_, _, text) in enumerate(CASES)]
        lines = self.run_cases("print(TEXT, GIVEN, GIVEN == CONSTANT && GIVEN == WRITTEN && GIVEN == MADE);", *sets)
        self.assertEqual([line.partition(": ")[2] for line in lines], [f"{text} {text} true" for _, _, text in CASES])

    def test_draws_are_alike(self) -> None:
        draws = [self.run_cases(f"for i in 0..<5 {{ print(draw({form})); }}") for form in ("GIVEN", "WRITTEN", "MADE")]
        self.assertEqual(len(draws[0]), 5 * len(CASES))
        self.assertEqual(draws, [draws[0]] * 3)

    def test_a_draw_is_the_operation_on_a_draw(self) -> None:
        outputs = []
        for call in ("print(draw(max(2min + normal(0s, 3min), 0s) * 1.5), draw(uniform_int(1, 9) * 0.5 * 7ms - 1s));",
                     "print(max(2min + draw(normal(0s, 3min)), 0s) * 1.5, draw(uniform_int(1, 9)) * 0.5 * 7ms - 1s);"):
            model = f"atomic A {{ s0 {{ for i in 0..<50 {{ {call} }} }} }}"
            self.devsc(self.write("a.devs", model), "-O0", "-o", "sim")
            outputs.append(self.call("./sim").stderr.splitlines())
        self.assertEqual(len(outputs[0]), 50)
        self.assertEqual(outputs[0], outputs[1])

    def test_reading(self) -> None:
        self.devsc(self.write("reader.devs", READER), "-O0", "-o", "sim")
        self.assertIn(" 1 1.0 1 true", self.call("./sim").stderr)
        for given, shown in [("t=2min+3*exponential(mean: 00:01:00)", "exponential(60) * 3 + 120"),
                             ("t=5 min * (1 + beta(b: 2, a: 1))", "(beta(1.0, 2.0) + 1.0) * 300s"),
                             ("t=max(0, normal(1e-3, 2ms))", "max(normal(0.001, 0.002), 0)"),
                             ("t=uniform(1, 2) * inf", "uniform(1.0, 2.0) * inf"),
                             ("x=((uniform_int(-2,-1)))*(1+2)", "uniform_int(-2, -1) * 3.0"),
                             ("n=poisson(1)" + "+1" * 100, "poisson(1.0)" + " + 1" * 100)]:
            self.assertIn(f" {shown} ", self.call("./sim", "--set", given).stderr)
        for given, cause in [("t=1 - exponential(1)", "needs a plain value on its right"),
                             ("t=exponential(1) + exponential(1)", "needs a plain value"),
                             ("t=exponential(1s) * 2s", "`1s` is not a real"),
                             ("t=uniform_int(1, 2) * 3", "`uniform_int` is not a dist<time>"),
                             ("t=(exponential(1) + 1", "expected `)`"),
                             ("t=exponential(1) +", "a value is missing"),
                             ("t=exponential(rate: 1)", "no parameter is called `rate`"),
                             ("n=poisson(1) * 0.5", "`0.5` is not an int"),
                             ("n=empirical([])", "at least one sample"),
                             ("n=empirical(3)", "expected `[`"),
                             ("x=normal(0, 1) + nan", "cannot be combined with nan"),
                             ("n=poisson(1)" + "+1" * 101, "limited to 100 operations"),
                             ("n=" + "(" * 50000, "limited to 400 operators and parentheses")]:
            self.assertIn(cause, self.call("./sim", "--set", given, status=2).stderr)
        table = self.call("./sim", "--sweep", "t=max(normal(1, 2), 0),1s + pareto(2, 1)").stdout
        self.assertEqual(list(dict.fromkeys(row["t"] for row in csv.DictReader(table.splitlines()))),
                         ["max(normal(1, 2), 0)", "pareto(2.0, 1) + 1"])

    def test_illegal_draws(self) -> None:
        self.devsc(self.write("reader.devs", READER), "-O0", "-o", "sim")
        for options, cause in [(["n=uniform_int(2, 3) * 9e18"], "int overflow"),
                               (["t=exponential(1) - inf"], "undefined time"),
                               (["n=poisson(1)", "shifts=101"], "limited to 100 operations")]:
            self.assertIn(cause, self.call("./sim", *(f"--set={option}" for option in options), status=3).stderr)


if __name__ == "__main__":
    unittest.main()
