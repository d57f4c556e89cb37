"""The language server on payloads, optionals, parameters that are functions or models, and modules."""
import unittest

from marked import HERE, MarkedTest

HOVERS = [
    ("m is a‸sk", "ask(term: int, from: int): Message\n```\n\nAsks for a vote."),
    ("Message.v‸ote(", "vote(term: int, granted: bool = true): Message\n```"),
    ("b‸eat =>", "beat: Message\n```"),
    ("g‸ranted: false", "granted: bool\n```"),
    ("vote(‸t, _)", "t: int\n```"),
    ("print(f‸ound", "found: Item\n```"),
    ("let s‸pare", "spare: Item?\n```"),
    ("[e‸ach *", "each: int\n```"),
    ("print(‸k", "k: Kind\n```"),
    ("table.g‸et", "fn get(key: int) -> Item?\n```"),
    ("label.c‸ontains", "fn contains(part)\n```"),
    ("c‸lamp(", "fn clamp(x, lo, hi)\n```"),
    ("n‸one;", "none: T?\n```"),
    ("= b‸end(x)", "fn bend\n```"),
    ("= S‸tage(lag)", "model Stage\n```"),
    ("-> f‸ront", "component front = Stage\n```"),
    ("coupled S‸tudy", "coupled Study<model Stage, fn curve>(lag: time) {\n  X { feed: real; }\n}\n```"),
]

BODY, ITEM, TOP = "0..<3];", "Apply<curve>();", "struct Item { label: string; }"

# Written as in test_features.py.
COMPLETIONS = [
    # Two files each have an `Item`.
    (BODY, "\n  let x = own.", "label"),
    (BODY, "\n  let x = theirs.", "mass"),
    (BODY, "\n  let x = heavy().", "mass"),
    (BODY, "\n  let x = same(theirs).", "mass"),
    (BODY, "\n  let x = [theirs][0].", "mass"),
    (BODY, "\n  let x = (spare ?? own).", "label"),
    (BODY, "\n  let x = Item(", "label: ... -mass:"),
    (BODY, "\n  let x = lib.Item(", "mass: ... -label:"),
    # Payloads and optionals show nothing of how they are held.
    (BODY, "\n  let x = spare.", ""),
    (BODY, "\n  let x = table.get(1).", ""),
    (BODY, "\n  let x = m.", ""),
    (BODY, "\n  let x = Message.", "beat ask vote"),
    (BODY, "\n  let x = Result.", "failed ok"),
    (BODY, "\n  let x = ask(", "term: from: ... -variant: -granted:"),
    (BODY, "\n  let x = Message.vote(term: 1, ", "granted: ... -term:"),
    (BODY, "\n  let x = ok(", "held: ..."),
    (BODY, "\n  if m is ", "beat ask vote"),
    (BODY, "\n  match m { ", "beat ask vote _"),
    (BODY, "\n  match m { ask(a, _) | ", "beat ask vote _"),
    (BODY, "\n  match m { ask(a, ", ""),
    (BODY, "\n  match m { ask(a, b) => { print(", "b a squares ..."),
    (BODY, "\n  if best == ", "none ..."),
    (BODY, "\n  let x: Kind? = ", "urgent normal none ..."),
    (BODY, "\n  let x = ", "squares spare theirs ... none clamp sorted parse pareto empirical -each -found -k -t -is"),
    (BODY, "\n  let x = table.", "contains remove first_key clear get"),
    (BODY, "\n  let x = own.label.", "contains"),
    ("found = spare { ", "print(found.", "label"),
    ("found = spare { ", "", "found squares ..."),
    ("squares = [each * ", "", "each spare ..."),
    ("for k in Kind { ", "let x = ", "k squares ... -found"),
    ("vote(t, _) => ", "", "... t made"),
    ("beat => ", "", "... made -t"),
    # Modules.
    (BODY, "\n  let x = 1 + ", "... RATE token heavy urgent lib -SECRET -quiet -Token"),
    (BODY, "\n  let x: ", "Item Message Kind Result lib ... -Token -Mode"),
    (BODY, "\n  let x = lib.", "RATE token heavy ... ask Message -SECRET -helper -quiet -round_of"),
    (BODY, "\n  let x: lib.", "Message Kind Result Item"),
    (BODY, "\n  let x = lib.Kind.", "urgent normal"),
    (BODY, "\n  let x = token().", "serial"),
    ("fn token() -> Token { return ", "", "... SECRET helper quiet Token"),
    # Functions and models as parameters.
    ("bend(x);", " last = ", "none x ... bend"),
    (ITEM, "\n  component c = ", "Stage Apply Study lib"),
    (ITEM, "\n  component c = Study<", "Stage Apply Study lib"),
    (ITEM, "\n  component c = Apply<", "curve helper ... tanh -Stage -Item"),
    (ITEM, "\n  back.", "out"),
    (ITEM, "\n  invariant back.", "last"),
    # A coupled model's watch reads the fields of its components.
    (ITEM, "\n  watch w = ", "back front lag ... sum -last"),
    (ITEM, "\n  watch w = back.", "last"),
    (ITEM, "\n  watch w = 1 weight back.", "last"),
    (ITEM, "\n  watch w[k in ", "... Kind lag"),
    (ITEM, "\n  component row[i in 0..<", "... lag"),
    (ITEM, "\n  watch w[k in Kind] = ", "back front k lag ..."),
    (ITEM, "\n  watch w[k in Kind] = back.", "last"),
    (ITEM, "\n  component row[i in 0..<2] = Apply<curve>();\n  watch w = sum([row[i].", "last"),
    (ITEM, "\n  if lag > 0 { watch w = back.", "last"),
    # Keywords.
    (TOP, "\n", "... private export import"),
    (TOP, "\nexport ", "import"),
    (TOP, "\nexport import ", "... queueing"),
    (TOP, "\nprivate ", "atomic coupled ... -import -private"),
    (TOP, "\nprivate fn f(a: ", "Item ... -RATE"),
    (TOP, "\nenum E { a(b: ", "Item ... -RATE"),
    (TOP, "\natomic A<T, ", "fn model"),
    (ITEM, "\n  ", "back front feed ... watch"),
    (ITEM, "\n  watch w = back.last ", "... weight"),
    (BODY, "\n  if ", "... let"),
    (BODY, "\n  if m ", "... is -let"),
    (BODY, "\n  let x = [1 ", "... for"),
]

RENAMES: list[tuple[str, list[str]]] = [
    ("m is a‸sk", []),
    ("Message.v‸ote(", ["for a vote"]),
    ("g‸ranted: false", []),
    ("ask(t‸erm", ["vote(term"]),
    ("vote(‸t, _)", []),
    ("let f‸ound", []),
    ("for e‸ach", []),
    ("for ‸k", []),
    ("in K‸ind", []),
    ("lib.M‸essage", []),
    ("own: I‸tem", ["Item { mass", "-> Item { return Item("]),
    ("private fn h‸elper", ["\nfn helper", "+ helper"]),
    ("token().s‸erial", []),
    ("fn b‸end", []),
    ("fn c‸urve", []),
    ("model S‸tage", []),
    ("component f‸ront", []),
    ("feed(‸y)", []),
]

REFUSALS = [
    ("vote(‸t, _)", "from", "would cause an error"),
    ("const R‸ATE", "made", "would cause an error"),
    ("fn h‸eavy", "sum", "would cause an error at .*bystander"),
    ("for ‸k", "own", "would cause an error"),
    ("vote(‸t, _)", "RATE", "would cause an error"),
    ("return b‸est", "none", "would change what `none` means"),
]


class Values(MarkedTest):
    PATHS = [HERE / "values" / f"{name}.devs" for name in ["wire", "bundle", "node", "bystander"]]

    def setUp(self) -> None:
        super().setUp()
        self.wire, _, self.node, _ = self.files

    def test_the_files_are_sound(self) -> None:
        for uri, text in self.files.items():
            self.client.show(uri, text)
            self.assertEqual([each for each in self.client.diagnostics(uri) if each["severity"] == 1], [])

    def test_hover(self) -> None:
        self.check_hover(HOVERS)

    def test_completion(self) -> None:
        self.check_completion(COMPLETIONS)

    def test_a_variant_is_offered_with_its_payload_and_doc(self) -> None:
        [ask] = [each for each in self.ask("completion", "m is ‸ask")["result"] if each["label"] == "ask"]
        self.assertEqual((ask["detail"], ask["documentation"]["value"]),
                         ("(term: int, from: int): Message", "Asks for a vote."))

    def test_rename(self) -> None:
        self.check_rename(RENAMES)
        self.check_refusals(REFUSALS)

    def test_definition(self) -> None:
        for place, line in [("| v‸ote(t", "vote(term: int, granted: bool = true),"),
                            ("g‸ranted: false", "vote(term: int, granted: bool = true),"),
                            ("own: I‸tem", TOP), ("+ h‸elper", "fn helper() -> int { return token().serial; }")]:
            self.assertEqual(self.line_of(self.ask("definition", place)["result"]), line)

    def test_references_pass_through_an_export(self) -> None:
        found = self.ask("references", "  a‸sk(term", context={"includeDeclaration": False})["result"]
        self.assertEqual([(each["uri"], each["range"]["start"]["line"]) for each in found],
                         [(self.node, 15), (self.node, 16)])

    def test_outline(self) -> None:
        message = self.ask("documentSymbol", "‸enum Message")["result"][0]
        self.assertEqual({each["name"]: [field["name"] for field in each["children"]] for each in message["children"]},
                         {"beat": [], "ask": ["term", "from"], "vote": ["term", "granted"]})
        self.client.show(self.node, "coupled C<model M, fn f> { watch w = 1 weight 2; }")
        [model] = self.client.ask("documentSymbol", self.node)["result"]
        self.assertEqual([(each["name"], each["detail"]) for each in model["children"]],
                         [("M", "model"), ("f", "fn"), ("w", "watch")])

    def test_semantic_tokens(self) -> None:
        self.assertEqual(self.colours(self.node, [11, 12, 14, 16, 26, 28, 29]),
                         "squares:variable each:variable each:variable each:variable "
                         "found:variable spare:variable found:variable label:property "
                         "made:variable lib:namespace Message:type vote:enumMember granted:property "
                         "m:parameter ask:enumMember t:variable vote:enumMember t:variable t:variable "
                         "helper:function beat:enumMember RATE:variable "
                         "Study:class Stage:class curve:function lag:parameter "
                         "front:variable Stage:class lag:parameter back:variable Apply:class curve:function")

    def test_every_request_is_answered_while_a_file_is_typed(self) -> None:
        self.check_answers_while_typing()


if __name__ == "__main__":
    unittest.main()
