"""The language server on processes, resources and mailboxes."""
import unittest

from marked import HERE, MarkedTest

HOVERS = [
    ("start v‸isit", "process visit(p: Patient, urgency: int)\n```\n\nOne patient's stay."),
    ("= e‸xamine()", "process examine() -> int\n```"),
    ("start s‸hifts", "background process shifts()\n```"),
    ("release d‸octors", "resource doctors = 3;\n```\n\nThose on duty."),
    ("b‸eds[0]", "resource beds[w in 0..<wards] = 12;\n```"),
    ("beds[1].b‸usy", "busy: int\n```"),
    ("receive r‸esult", "X { result: int; }\n```"),
    ("let v‸alue", "value: int\n```"),
    ("print(e‸lapsed", "elapsed: time\n```"),
]

SECTION, HANDLER, BODY, ARM = "wards] = 12;", "urgency: 1);", "release doctors;", "print(elapsed);"
PROCESSES, COUNTS = "examine shifts visit", "capacity busy waiting"

# Written as in test_features.py.
COMPLETIONS = [
    (SECTION, "\n  ", "X ... process background resource δext -ta -δint -λ"),
    (SECTION, "\n  background ", "process"),
    (SECTION, "\n  process ", ""),
    (SECTION, "\n  background process ", ""),
    (SECTION, "\n  resource ", ""),
    (SECTION, "\n  process more(", ""),
    (SECTION, "\n  process more(p: ", "Patient ... int -late"),
    (SECTION, "\n  process more() -> ", "Patient ... int -late"),
    (HANDLER, " ", "p late doctors beds ... start emit -keep -wait -seize -try -visit"),
    (HANDLER, " start ", PROCESSES),
    (HANDLER, " start visit(", "p: urgency: ..."),
    (HANDLER, " let x = ", "... result doctors -arrive -examine -receive -elapsed -remaining"),
    (BODY, "\n    ", "found late ... wait seize release receive try together start examine result -after -keep"),
    (BODY, "\n    start ", PROCESSES),
    (BODY, "\n    together { ", PROCESSES + " for"),
    (BODY, "\n    seize ", "doctors beds"),
    (BODY, "\n    seize doctors, ", "doctors beds"),
    (BODY, "\n    seize doctors ", "by"),
    (BODY, "\n    seize doctors by ", "... found urgency"),
    (BODY, "\n    seize beds[", "any ... found"),
    (BODY, "\n    seize beds[any ", ""),
    (BODY, "\n    release ", "doctors beds"),
    (BODY, "\n    doctors.", COUNTS),
    (BODY, "\n    wait until beds[0].", COUNTS),
    (BODY, "\n    wait ", "until ... found -is -elapsed -examine"),
    (BODY, "\n    wait p.", "id patience"),
    (BODY, "\n    receive ", "result late"),
    (BODY, "\n    let x = receive ", "result late"),
    (BODY, "\n    let x = ", "receive examine ... found"),
    (BODY, "\n    try { wait 1s; } ", "after when preempted ..."),
    (ARM, "\n      let x = ", "... elapsed remaining"),
    ("clinic = Clinic();", "\n  watch n = clinic.", "wards late"),
]


class Processes(MarkedTest):
    PATHS = [HERE / "clinic.devs"]

    def setUp(self) -> None:
        super().setUp()
        [self.uri] = self.files

    def test_hover(self) -> None:
        self.check_hover(HOVERS)

    def test_completion(self) -> None:
        self.check_completion(COMPLETIONS)

    def test_rename(self) -> None:
        self.check_rename([(place, []) for place in ["start v‸isit", "= e‸xamine", "release d‸octors", "b‸eds[0]",
                                                     "receive r‸esult", "by u‸rgency"]])

    def test_definition(self) -> None:
        for place, line in [("start s‸hifts", "background process shifts() {"),
                            ("release d‸octors", "resource doctors = 3;"),
                            ("receive r‸esult", "X { arrive: Patient; result: int; }")]:
            self.assertEqual(self.line_of(self.ask("definition", place)["result"]), line)

    def test_outline(self) -> None:
        clinic = self.ask("documentSymbol", "‸struct")["result"][1]
        self.assertEqual([(each["name"], each["detail"]) for each in clinic["children"][6:]], [
            ("doctors", "resource"), ("beds", "resource"), ("s0", ""), ("δext arrive", ""), ("visit", "process"),
            ("examine", "process"), ("shifts", "background process")])

    def test_signature(self) -> None:
        for place, active in [("start visit(‸p", 0), ("start visit(p,‸ ", 1), ("urgency: ‸1", 1)]:
            found = self.ask("signatureHelp", place)["result"]
            self.assertEqual(found["signatures"], [{
                "label": "visit(p: Patient, urgency: int)", "documentation": "One patient's stay.",
                "parameters": [{"label": "p: Patient"}, {"label": "urgency: int"}]}])
            self.assertEqual(found["activeParameter"], active)
        for place in ["process visit(‸p", "wait ‸8h", "start shifts(‸)"]:
            self.assertIsNone(self.ask("signatureHelp", place)["result"])

    def test_colours(self) -> None:
        self.assertEqual(self.colours(self.uri, [10, 23, 28]),
                         "shifts:function doctors:property value:variable result:event")

    def test_warnings_follow(self) -> None:
        self.client.show(self.uri, self.files[self.uri].replace("start shifts();", ""))
        self.assertEqual([each["code"] for each in self.client.diagnostics(self.uri, bool)], ["unused-process"])

    def test_answers_while_typing(self) -> None:
        self.check_answers_while_typing()


if __name__ == "__main__":
    unittest.main()
