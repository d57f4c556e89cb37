"""The language server on `der` and `tolerance`."""
import unittest

from marked import HERE, MarkedTest

SECTION = "= -level;"


class Equations(MarkedTest):
    PATHS = [HERE / "tank.devs"]

    def test_hover(self) -> None:
        self.check_hover([("der l‸evel", "S { level: real; }\n```\n\nIn metres."), ("* c‸ell", "cell: int\n```")])

    def test_completion(self) -> None:
        self.check_completion([
            (SECTION, "\n  ", "X ... der tolerance -ta"),
            (SECTION, "\n  der ", "level cells"),
            (SECTION, "\n  der cells[i in 0..<2] = ", "i ... level count allowed now"),
            (SECTION, "\n  tolerance ", "relative: absolute:"),
        ])

    def test_rename(self) -> None:
        self.check_rename([(place, []) for place in ["der l‸evel", "der c‸ells", "* c‸ell", "relative: a‸llowed"]])

    def test_outline(self) -> None:
        [tank] = self.ask("documentSymbol", "‸atomic")["result"]
        self.assertEqual([each["name"] for each in tank["children"][-3:]], ["der level", "der cells", "tolerance"])

    def test_answers_while_typing(self) -> None:
        self.check_answers_while_typing()


if __name__ == "__main__":
    unittest.main()
