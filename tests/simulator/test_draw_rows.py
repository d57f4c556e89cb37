"""Rows of an input file that decide draws."""
import unittest

from harness import HEADER, ScratchTest

MODEL = """
atomic Caster(die: dist<int> = uniform_int(1, 6)) {
  Y { cast: int; coin: bool; pause: time; pick: real; }
  S { face: int = draw(die); heads: bool; gap: time; picked: real; values: list<real> = [0.5, 1.5, 2.5]; }
  ta = 1s;
  λ { emit cast(face); emit coin(heads); emit pause(gap); emit pick(picked); }
  δint {
    face = draw(uniform_int(1, 1000));
    heads = draw(bernoulli(0.000001));
    gap = draw(exponential(1s)) * 0 + draw(uniform(1s, 2s));
    picked = draw(empirical(values));
  }
}
coupled Top {
  Y { cast[2]: int; coin: bool; pause: time; pick: real; }
  component c[i in 0..<2] = Caster();
  for i in 0..<2 { c[i].cast -> cast[i]; }
  c[0].coin -> coin;
  c[0].pause -> pause;
  c[0].pick -> pick;
}
"""
ROWS = "0,draw Top.c[1],6\n1,draw Top.c[0],777\n1,draw Top.c[0],true\n1,draw Top.c[0],1250ms\n1,draw Top.c[0],2.5\n"


class DrawRows(ScratchTest):
    def outputs(self, rows: str, *options: str, status: int = 0) -> tuple[dict[str, str], str]:
        self.write("in.csv", rows)
        result = self.call("./sim", "--input=in.csv", "--until=3", *options, status=status)
        return dict(row.rsplit(",", 1) for row in result.stdout.splitlines()), result.stderr

    def test_they_are_obeyed_and_checked(self) -> None:
        self.devsc(self.write("m.devs", MODEL), "-o", "sim")
        free, _ = self.outputs(HEADER)
        decided = {"1,cast[1]": "6", "2,cast[0]": "777", "2,coin": "true", "2,pause": "1.25", "2,pick": "2.5"}
        saved = (HEADER + ROWS).replace(",", ";").replace("2.5", "2,5").replace("\n", "\r\n")
        for rows, options in [(HEADER + ROWS, ["--step-method=direct"]),
                              (ROWS, ["--threads=2", "--step-method=threaded"]),
                              (saved, ["--seed=1"])]:
            with self.subTest("the other draws stay as they were", options=options):
                self.assertEqual(self.outputs(rows, *options), (free | decided, ""))
        self.assertIn("in.csv:1: this row was not used", self.outputs("0.5,draw Top.c[0],3\n")[1])
        for rows, message in [
            ("1,draw Top.c[0],1001\n", "in.csv:1: the draw of `Top.c[0]` cannot give `1001`"),
            ("1,draw Top.c[0],heads\n", "in.csv:1: the draw of `Top.c[0]`: "),
            ("1,draw Top.c[2],1\n", "in.csv:1: there is no atomic component `Top.c[2]`"),
            ("0,draw Top.c[0],1\n1,repeat Top.c[0],1\n", "in.csv:2: `Top.c[0]` has too few draws"),
            ("1,draw Top.c[0],1\n1,repeat Top.c[0],0\n", "in.csv:2: at least one draw must repeat"),
        ]:
            with self.subTest(rows):
                self.assertIn(message, self.outputs(rows, status=2)[1])
        self.assertIn("must be in a file", self.call("./sim", "--input=-", stdin=ROWS, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
