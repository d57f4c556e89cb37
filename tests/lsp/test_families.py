"""The language server on families and delays."""
import unittest

from marked import HERE, MarkedTest

FAMILY = "component car[int]: Car;\n```\n\nThose on the road."
BODY, LOOP = "10s);", "left(k);"

# Written as in test_features.py.
COMPLETIONS = [
    (BODY, "\n  ", "car enter siren new ... component -delete"),
    (BODY, "\n  component van[int]: ", "Car Town"),
    (BODY, "\n  new ", "car"),
    (BODY, "\n  new car[1](", "trip: seats: ..."),
    (BODY, "\n  for n in ", "car ..."),
    (BODY, "\n  siren -> ", "car left new delete"),
    (BODY, "\n  siren -> new ", "car"),
    (BODY, "\n  siren -> left(1), delete ", "car"),
    (BODY, "\n  enter(e) -> new car[e.", "id trip"),
    (BODY, "\n  enter(e) -> new car[e.id](1s, ", "trip: seats: ... e"),
    (BODY, "\n  siren -> car[0].", "hail"),
    (BODY, "\n  siren -> car[0].hail ", "... for after when"),
    (BODY, "\n  enter(e) -> car[0].hail after e.", "id trip"),
    (BODY, "\n  siren -> car[0].hail when car.", "contains"),
    (BODY, "\n  siren -> car[0].hail when len(", "... car"),
    (LOOP, "\n    car[k].", "arrived"),
    (LOOP, "\n    car[k].arrived -> left(", "... k"),
    (LOOP, "\n    invariant car[k].", "trip seats hails"),
]


class Families(MarkedTest):
    PATHS = [HERE / "town.devs"]

    def test_hover(self) -> None:
        self.check_hover([("new c‸ar[0]", FAMILY), ("!c‸ar.contains", FAMILY), ("k in c‸ar", FAMILY),
                          ("car[‸k].arrived", "k: int\n```"), ("car[‸j]", "j: int\n```")])

    def test_definition(self) -> None:
        for place, line in [("delete c‸ar", "component car[int]: Car;"), ("len(c‸ar)", "component car[int]: Car;"),
                            ("left(‸k)", "for k in car {"),
                            ("(t‸rip: 10s", "atomic Car(trip: time, seats: int = 4) {")]:
            with self.subTest(place):
                self.assertEqual(self.line_of(self.ask("definition", place)["result"]), line)

    def test_rename(self) -> None:
        self.check_rename([("component c‸ar", []), ("for ‸k in", []), ("for ‸j in", []), (": C‸ar;", [])])

    def test_completion(self) -> None:
        self.check_completion(COMPLETIONS)

    def test_signature(self) -> None:
        [signature] = self.ask("signatureHelp", "new car[c.id](‸c.trip)")["result"]["signatures"]
        self.assertEqual(signature["label"], "car(trip: time, seats: int)")

    def test_outline(self) -> None:
        family = self.ask("documentSymbol", "‸coupled")["result"][-1]["children"][-1]
        self.assertEqual((family["name"], family["detail"]), ("car", "family of Car"))

    def test_answers_while_typing(self) -> None:
        self.check_answers_while_typing()


if __name__ == "__main__":
    unittest.main()
