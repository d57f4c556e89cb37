"""Segments and tables as people save them give the clean file's result, or a message with the line and cause."""
import os
import unittest

from harness import HEADER, ScratchTest

MODEL = """
struct Job { id: int; unit_cost: real; name: string = "none"; }
struct Tree { kids: list<Tree>; }
atomic Echo(jobs: list<Job> = [], costs: list<real> = [], names: list<string> = []) {
  X { x: real; note: string; lane[2]; tree: Tree; }
  Y { out: string; }
  S { text: string = str(jobs) + str(costs) + str(names); }
  watch known = len(names);
  ta = text == "" ? inf : 0s;
  δext x(v) { text = str(v); }
  δext note(v) { text = v; }
  δext lane[i] { text = str(i); }
  δext tree(t) { keep; }
  λ { emit out(text); }
  δint { text = ""; }
}
"""
SEGMENT = "time,port,value\n1,x,2.5\n90,note,né\n1000,lane[1],\n"
TABLE = "id,unit_cost,name\n1,2.5,drill\n2,3,saw\n"


def respellings(clean: str) -> list[str]:
    lines = clean.splitlines()
    rows = [line.split(",") for line in lines]
    return [
        "\ufeff" + clean, clean.replace("\n", "\r\n"), clean.replace("\n", "\r"), clean.rstrip("\n"),
        "\n" + clean.replace("\n", "\n\n,,\n"), clean.replace(",", " ,\u00a0"), clean.replace(",", "\t"),
        "sep=;\n" + clean.replace(",", ";").replace(".", ","), "2024 export, week 3\n2024\n\n" + clean,
        "\n".join([lines[0].upper().replace("_", " "), *lines[1:]]), "\n".join([*lines[:2], lines[0], *lines[2:]]),
        "".join(",".join(["extra", *reversed(row)]) + ",\n" for row in rows),
        "".join(",".join(f' "{cell}" ' for cell in row) + "\n" for row in rows),
    ]


class Files(ScratchTest):
    def read(self, option: str, text: str | bytes, status: int = 0) -> tuple[str, str]:
        (self.folder / "f.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        result = self.call("./sim", option + "f.csv", status=status)
        return result.stdout, result.stderr

    def test_files(self) -> None:
        self.devsc(self.write("echo.devs", MODEL), "-O0", "-o", "sim")
        for check in (self.segments, self.bad_segments, self.tables, self.bad_tables, self.totals,
                      self.encodings, self.outputs):
            with self.subTest(check.__name__):
                check()

    def segments(self) -> None:
        expected = HEADER + '0,out,"""[][][]"""\n1,out,"""2.5"""\n90,out,"""né"""\n1000,out,"""1"""\n'
        for text in [SEGMENT, *respellings(SEGMENT), "# no header\n1s;x;2,5\n00:01:30;note;né\n1e3;lane[ 1 ]"]:
            self.assertEqual(self.read("--input=", text), (expected, ""), repr(text))
        self.assertIn('"""a, b"""', self.read("--input=", "1;note;a, b")[0])
        self.assertIn('""" a\\nb"""', self.read("--input=", '1,note," a\r\nb"\r\n')[0])

    def bad_segments(self) -> None:
        cases: list[tuple[str | bytes, str]] = [
            (SEGMENT.encode("utf-16"), "1: the file is UTF-16"),
            (SEGMENT.encode("cp1252"), "3: this line is not UTF-8"),
            ("1,x,2,5", "1: this row has 4 cells"), ("1;x;2,500", "1: port `x`: `2,500` could have a decimal comma"),
            ("l,x,1\n2,x,1", "1: `l` is not a time"), ("01:30,x,1", "1: `01:30` could be hours and minutes"),
            ("1,x,", "1: port `x`: a value is missing"), ("1,note", "1: port `note`: the row has no cell"),
            ('\n1,note,"a\n2,x,1', "2: a quoted cell has no closing quote"), ('1,note,"a"b', "1: text follows"),
            ("1,lane[2],", "1: port `lane` has no index 2"), ("1,lane,", "1: port `lane` is an array"),
            ("1,lane[0],7", "1: port `lane`: a signal has no value"), ("1,out,a", "1: `out` is an output port"),
            ("1,noet,a", "1: Echo has no input port `noet`; did you mean `note`?"),
            (SEGMENT + "Total,3,", "5: `Total` is not a time"), ("-1,x,1", "1: a row's time must be finite"),
            ("time,port,val\n1,note,a", "2: port `note` takes a value"), ("time,port,Time\n", "1: two columns"),
            ("1,x,1\n#DIV/0!,x,1", "2: `#DIV/0!` is not a time"),
            ("1.000;x;1\n1200;x;2,5", "2: port `x`: the file has decimal commas, so the point in `1.000` on line 1"),
            ("1,tree," + "{kids: [" * 100_000, "1: port `tree`: a value is limited to 1000 levels"),
        ]
        for text, message in cases:
            output, error = self.read("--input=", text, status=2)
            self.assertEqual(output, "")
            self.assertIn("f.csv:" + message, error)

    def tables(self) -> None:
        expected = self.read("--set=jobs=@", TABLE)
        self.assertIn('[{id: 1, unit_cost: 2.5, name: \\""drill\\""}, {id: 2, unit_cost: 3.0,', expected[0])
        for text in respellings(TABLE):
            self.assertEqual(self.read("--set=jobs=@", text), expected, repr(text))
        output, warning = self.read("--set=jobs=@", "id,unit_cost\n1,2\n")
        self.assertIn("none", output)
        self.assertIn("no column is called `name`", warning)
        for text in ["2.5\n3", "price\n2.5\n3\n", "Prices\n\nid;Cost\n1;2,5\n2;3\n"]:
            self.assertEqual(self.read("--set=costs=@", text), (HEADER + '0,out,"""[][2.5, 3.0][]"""\n', ""), text)
        self.assertIn('[][][\\""a\\"", \\""name\\""]', self.read("--set=names=@", "Name\na\nname\n")[0])
        self.assertIn("f.csv:3: the blank row above", self.read("--set=costs=@", "price\n\n2\n")[1])
        for cell in ["n/a", "#DIV/0!", "$2.5", "−3"]:
            self.assertIn(f"f.csv:1: `{cell}` is taken for a heading", self.read("--set=costs=@", cell + "\n2\n")[1])
        self.assertIn("`who` is taken for a value", self.read("--set=names=@", "who\na\n")[1])

    def bad_tables(self) -> None:
        for parameter, text, message in [
            ("jobs", "1,2,a\n", "1: no header names the fields of Job"),
            ("jobs", TABLE + "3,,x", "4: column `unit_cost`"),
            ("jobs", "id,unit_cots,name\n", "1: no column is called `unit_cost`; is `unit_cots`"),
            ("jobs", "id,Unit cost (EUR),name\n", "1: no column is called `unit_cost`; is"),
            ("jobs", TABLE + "3,1", "4: column `name`: the row has no cell"),
            ("jobs", TABLE + "3,1,5,x", "4: this row"),
            ("costs", "1O\n2\n", "1: parameter `costs`: `1O` is not a real"),
            ("costs", "\n", "1: the file is empty"),
            ("costs", "1,5\n", "1: a table for `costs`"),
        ]:
            self.assertIn("f.csv:" + message, self.read(f"--set={parameter}=@", text, status=2)[1])

    def totals(self) -> None:
        head, rows = "item,id,unit_cost,name\n", "bolt,3,1.33,a\nnut,4,2.33,b\n"
        for parameter, text, line in [
            *(("jobs", f"{head}{rows}{label},7,3.66,\n", 4) for label in ("Total", "GRAND TOTAL:", "Sum of May", "합계")),
            ("jobs", f"{head}{rows},7,3.66,Total\n", 4), ("jobs", f"{head}{rows}\nTotal,7,3.67,\n,,,\n", 5),
            ("jobs", f"{head}{rows}Total,7,1.83,\n", 4), ("jobs", f"{head}{rows}Sub-total,7,3.66,\n{rows}", 4),
            ("jobs", f"{head}Total,7,3.66,\n{rows}", 2), ("jobs", f"{head}bolt,3,1.5,a\nTotal,3,1.5,\n", 3),
            ("costs", "item;cost\nbolt;1,5\nnut;2\nTotal;3,5\n", 4),
        ]:
            error = self.read(f"--set={parameter}=@", text, status=2)[1]
            self.assertIn(f"f.csv:{line}: this is a row of totals", error, text)
        for text, warning in [
            (f"{head}Shell,1,5,a\nBP,2,6,b\nTotal,3,7,c\n", "4: this row is read as data, though it is labelled"),
            (f"{head}{rows}pin,1,1,c\n,8,4.66,\n", "5: this row is read as data, though it adds up"),
        ]:
            output, error = self.read("--set=jobs=@", text)
            self.assertIn("f.csv:" + warning, error)
            self.assertEqual(output.count("id: "), text.count("\n") - 1)
        for text in [f"{head}a,1,10,a\nb,2,20,b\nsummer,3,30,c\n", f"{head}{rows}total loss,7,9,c\n",
                     f"{head}BP,1,5,a\nTotal,2,5,b\nShell,3,7,c\n", f"{head}a,0,0,a\nsum of none,0,0,b\n",
                     f"{head}{rows}x,1,1,c\ntotal loss,8,inf,d\n"]:
            self.assertEqual(self.read("--set=jobs=@", text)[1], "", text)

    def encodings(self) -> None:
        latin = os.fsdecode("né".encode("cp1252"))
        for option in (f"--set=names=[{latin}]", f'--sweep=names=[],["{latin}"]'):
            self.assertIn("names: the value is not UTF-8", self.call("./sim", option, status=2).stderr)
        self.write(f"{latin}.csv", "name\na\n")
        self.assertIn("@n\ufffd.csv", self.call("./sim", f"--sweep=names=@{latin}.csv").stdout)

    def outputs(self) -> None:
        kept = self.write("kept.csv", SEGMENT)
        for options in (["--input=kept.csv", "--trace=./kept.csv"], ["--stats=new.csv", "--runs=./new.csv"]):
            self.assertIn("would overwrite", self.call("./sim", *options, status=2).stderr)
        self.assertEqual(kept.read_text(encoding="utf-8"), SEGMENT)


if __name__ == "__main__":
    unittest.main()
