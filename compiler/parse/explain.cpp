#include "parse/explain.h"

#include "parse/codes.h"
#include "parse/literals.h"
#include "source/suggest.h"

#include <array>
#include <fmt/core.h>

namespace devsc::parse {
namespace {

std::string describe(const Token& token) {
  if (token.kind == TokenKind::End)
    return "the end of the file";
  return token.kind == TokenKind::String ? "a string" : fmt::format("`{}`", token.text);
}

bool ends_operand(const Token& token) {
  return token.kind == TokenKind::Name || token.kind == TokenKind::Number || token.kind == TokenKind::String ||
         token.is_any({")", "]", "true", "false", "inf"});
}

std::vector<std::string> keywords_of(Construct construct) {
  switch (construct) {
  case Construct::File:
    return {"import", "export", "private", "resolution", "const",  "type",   "enum",
            "struct", "fn",     "extern",  "classic",    "atomic", "coupled"};
  case Construct::Sections:
    return {"X",        "Y",        "S",         "s0",         "ta",        "λ",       "δint",
            "δext",     "δcon",     "inputs",    "outputs",    "state",     "initial", "output",
            "internal", "external", "confluent", "requires",   "invariant", "watch",   "tally",
            "idle",     "fn",       "process",   "background", "resource",  "der",     "tolerance"};
  case Construct::Items:
    return {"component", "select", "requires", "invariant", "watch", "inputs", "outputs", "let", "for", "if"};
  case Construct::Action:
    return {"emit", "return", "illegal", "let",   "var",     "while",   "match",
            "for",  "start",  "wait",    "seize", "release", "receive", "after"};
  default:
    return {};
  }
}

/// Advice for a word or symbol that is usual in other languages or elsewhere in this one.
struct Advice {
  Construct construct;
  std::string_view word;
  std::string_view help;
};

constexpr auto advice = std::to_array<Advice>({
    {Construct::File, "let", "there are no global variables: write `const`"},
    {Construct::File, "var", "there are no global variables: write `const`"},
    {Construct::Sections, "var", "state is declared as `S { name: type; }`"},
    {Construct::Sections, "let", "state is declared as `S { name: type; }`"},
    {Construct::Sections, "component", "only a `coupled` model has components"},
    {Construct::Sections, "delta_int", "write `δint` or `internal`"},
    {Construct::Sections, "delta_ext", "write `δext` or `external`"},
    {Construct::Sections, "delta_con", "write `δcon` or `confluent`"},
    {Construct::Sections, "lambda", "write `λ` or `output`"},
    {Construct::Sections, "private", "only a declaration at the top level can be `private`"},
    {Construct::Items, "private", "only a declaration at the top level can be `private`"},
    {Construct::Items, "fn", "a function stands at the top level or in an atomic model"},
    {Construct::Items, "delete", "`delete` is a receiver, as in `gate.leave(id) -> delete car[id];`"},
    {Construct::Block, "fn", "a function stands at the top level or in an atomic model"},
    {Construct::Block, "else", "`else` must follow the `}` of an `if`"},
    {Construct::Action, "elif", "write `else if`"},
    {Construct::Action, "int", "a variable is declared as `var name: int = 0;`"},
    {Construct::Action, "const", "inside a block, write `let`"},
    {Construct::Action, "after", "`after` must follow the `}` of a `try`"},
    {Construct::Action, "when", "`when` must follow the `}` of a `try`"},
    {Construct::Action, "preempted", "`preempted` must follow the `}` of a `try`, and only its block follows it"},
    {Construct::Action, "process", "a process is declared in an atomic model, outside any block"},
    {Construct::Action, "resource", "a resource is declared in an atomic model, outside any block"},
    {Construct::Action, "der", "an equation stands in an atomic model, outside any block: let it read a field"},
    {Construct::Binding, "(", "`if let` names the value of an optional; read a payload with `match`"},
    {Construct::Binding, ":", "leave out the type: it is that of the optional's value"},
    {Construct::Operand, "if", "to choose between two values, write `condition ? a : b`"},
});

} // namespace

void report_inner_receive(source::Span span, Reporter& reporter) {
  reporter.error(codes::misplaced_keyword, span, "`receive` cannot be a part of an expression")
      .with_help("take the item first, with `let item = receive …;`");
}

void Explainer::report(const Mismatch& mismatch) {
  mismatch_ = mismatch;
  if (is_consequence())
    reporter_.mark_damage(found().span);
  else if (!reserved_word() && !misplaced_receive() && !detached_unit() && !several_variants() && !foreign_operator() &&
           !misplaced_equals() && !missing_semicolon() && !unclosed_bracket())
    unexpected_token();
}

bool Explainer::starts_list_entry() const {
  return mismatch_.at == 0 || (previous().is_any({";", "{", "}"}) && !mismatch_.expected.starts_with('`'));
}

bool Explainer::is_consequence() const {
  const auto is_supplied = [](const Token& token) {
    return token.kind != TokenKind::End && token.span.begin == token.span.end;
  };
  return found().kind == TokenKind::Invalid || is_supplied(found()) || is_supplied(previous()) ||
         reserved_names_.contains(found().text) || reserved_names_.contains(previous().text);
}

bool Explainer::reserved_word() {
  const bool is_declared = mismatch_.accepts_name && found().kind == TokenKind::Reserved &&
                           !(found().is("else") && next().is("{")) &&
                           (next().is_any({":", "=", ","}) || previous().is_any({".", "fn", "let", "var"}) ||
                            (mismatch_.construct != Construct::Operand && next().is_any({";", ")", "}", "(", "{"})));
  const bool is_assigned = previous().kind == TokenKind::Reserved && found().is_any({"=", "+=", "-="});
  if (!is_declared && !is_assigned)
    return false;
  const Token& word = is_declared ? found() : previous();
  reporter_
      .error(codes::reserved_word, word.span, fmt::format("`{}` is a reserved word and cannot be a name", word.text))
      .with_help(fmt::format("choose another name, such as `{}_`", word.text));
  reserved_names_.insert(word.text);
  return true;
}

bool Explainer::misplaced_receive() {
  const bool is_after = previous().is("receive") && found().kind == TokenKind::Name && !found_on_new_line();
  const bool is_before = mismatch_.construct == Construct::Operand && found().is("receive");
  if (!is_before && (!is_after || mismatch_.construct == Construct::Members))
    return false;
  report_inner_receive(is_before ? found().span : previous().span, reporter_);
  return true;
}

bool Explainer::detached_unit() {
  if (previous().kind != TokenKind::Number || found_on_new_line() || !unit_named(found().text) || next().is("="))
    return false;
  const source::Span span = source::cover(previous().span, found().span);
  const std::string joined = fmt::format("{}{}", previous().text, found().text);
  reporter_.error(codes::bad_number, span, "a unit must touch its number")
      .with_fix(fmt::format("write `{}`", joined), span, joined);
  return true;
}

bool Explainer::several_variants() {
  if (!found().is("|") || previous().kind != TokenKind::Name)
    return false;
  std::size_t variant = mismatch_.at - 1;
  while (variant >= 2 && tokens_[variant - 1].is("."))
    variant -= 2;
  if (variant == 0 || !tokens_[variant - 1].is("is"))
    return false;
  reporter_.error(codes::bad_variant_test, found().span, "`is` takes only one variant")
      .with_help("test each, as in `m is a || m is b`, or use `match`, whose patterns can have `|`");
  return true;
}

void Explainer::wrong_operator(source::Span span, std::string_view written, std::string_view meant) {
  reporter_.error(codes::wrong_operator, span, fmt::format("`{}` is not an operator", written))
      .with_fix(fmt::format("write `{}`", meant), span, std::string(meant));
}

bool Explainer::foreign_operator() {
  const bool doubled = previous().touches(found()) && previous().is(found().text);
  const bool doubles = found().touches(next()) && found().is(next().text);
  if (found().is_any({"and", "or", "|", "mod"}) && ends_operand(previous()))
    wrong_operator(found().span, found().text, found().is("and") ? "&&" : found().is("mod") ? "%" : "||");
  else if (previous().is("not") && !found_on_new_line() && found().kind != TokenKind::Symbol)
    wrong_operator(previous().span, "not", "!");
  else if (doubles && found().is_any({"+", "-"}))
    wrong_operator(source::cover(found().span, next().span), found().is("+") ? "++" : "--",
                   fmt::format("{}= 1", found().text));
  else if (doubled && found().is("*"))
    reporter_.error(codes::wrong_operator, source::cover(previous().span, found().span), "`**` is not an operator")
        .with_help("write `pow(x, y)`");
  else
    return false;
  return true;
}

bool Explainer::misplaced_equals() {
  if (found().is("==") && (mismatch_.construct == Construct::Action || mismatch_.expected.starts_with("`=`"))) {
    reporter_.error(codes::wrong_operator, found().span, "`==` compares, and does not assign")
        .with_fix("write `=`", found().span, "=");
    return true;
  }
  const bool after_value = mismatch_.expected == "`;`" || mismatch_.expected == "`{`" || mismatch_.expected == "`)`";
  if (!found().is("=") || !after_value || !ends_operand(previous()) || mismatch_.construct == Construct::Members ||
      mismatch_.construct == Construct::CommaList)
    return false;
  source::Diagnostic& error =
      reporter_.error(codes::wrong_operator, found().span, "`=` assigns, and cannot stand here");
  if (mismatch_.construct == Construct::Arguments)
    error.with_fix("write `:` to name an argument, or `==` to compare", found().span, ":");
  else
    error.with_fix("write `==` to compare", found().span, "==");
  return true;
}

bool Explainer::missing_semicolon() {
  if (mismatch_.expected != "`;`" || !(found_on_new_line() || found().is("}") || found().kind == TokenKind::End))
    return false;
  reporter_
      .error(codes::missing_semicolon, previous().after(), fmt::format("missing `;` after {}", describe(previous())))
      .with_fix("add `;`", previous().after(), ";");
  return true;
}

const Token* Explainer::unclosed_opener() const {
  std::size_t closed = 0;
  for (std::size_t end = mismatch_.at; end > 0 && !tokens_[end - 1].is(";"); --end) {
    const Token& token = tokens_[end - 1];
    if (token.opens() && closed == 0)
      return &token;
    if (token.closes())
      ++closed;
    else if (token.opens())
      --closed;
  }
  return nullptr;
}

bool Explainer::unclosed_bracket() {

  const Token* opener = mismatch_.expected == "`)`" || mismatch_.expected == "`]`" ? unclosed_opener() : nullptr;
  if (opener == nullptr)
    return false;
  const bool leaves = found().is_any({";", "{"}) || found().closes() || found().kind == TokenKind::End ||
                      (found_on_new_line() && found().indent <= opener->indent);
  if (!leaves)
    return false;
  reporter_
      .error(codes::unclosed_bracket, previous().after(),
             fmt::format("missing {} after {}", mismatch_.expected, describe(previous())))
      .with_secondary(opener->span, "opened here");
  return true;
}

void Explainer::unexpected_token() {
  const bool in_list = mismatch_.construct == Construct::Arguments || mismatch_.construct == Construct::CommaList ||
                       mismatch_.construct == Construct::PatternFields;
  std::string expected = mismatch_.expected;
  if (in_list && (expected == "`)`" || expected == "`]`" || expected == "`}`" || expected == "`>`"))
    expected = "`,` or " + expected;
  else if (mismatch_.construct == Construct::Action && !previous().is(")"))
    expected = "`=` or a call";
  // What is missing at the end of a line is reported there, and not at whatever comes next.
  if ((found_on_new_line() || found().kind == TokenKind::End) && !starts_list_entry() && !in_list)
    advise(reporter_.error(codes::unexpected_token, previous().after(),
                           fmt::format("expected {} after {}", expected, describe(previous()))));
  else
    advise(reporter_.error(codes::unexpected_token, found().span,
                           fmt::format("expected {}, found {}", expected, describe(found()))));
}

void Explainer::advise(source::Diagnostic& error) const {
  // A statement or coupling may start with any name, so a misspelt keyword is noticed one token later.
  const bool is_late =
      mismatch_.construct == Construct::Action || (mismatch_.construct == Construct::Items && !starts_list_entry());
  const Token& word = is_late ? previous() : found();
  const auto* known = std::ranges::find_if(
      advice, [&](const Advice& entry) { return entry.construct == mismatch_.construct && word.is(entry.word); });
  const auto keyword = source::closest_name(word.text, keywords_of(mismatch_.construct));
  const auto before = [&](std::size_t count) -> const Token& {
    return tokens_[mismatch_.at - std::min(count, mismatch_.at)];
  };
  const bool ends_coupling = mismatch_.construct == Construct::Items && mismatch_.expected == "`;`";
  if (ends_coupling && previous().is("after") && before(2).is(","))
    error.with_fix("after a comma, `after` is a receiver's name: remove the comma", before(2).span, "");
  else if (ends_coupling && found().is_any({"for", "after"}))
    error.with_help("a coupling ends as in `-> receivers for j in list after delay when filter;`, in that order");
  else if (known != advice.end())
    error.with_help(std::string(known->help));
  else if (keyword && word.kind == TokenKind::Name && (!is_late || found().kind != TokenKind::Symbol))
    error.with_fix(fmt::format("did you mean `{}`?", *keyword), word.span, *keyword);
  else if (mismatch_.construct == Construct::PatternFields)
    error.with_help("give each field a new name or `_` by position, as in `ask(t, _)`, or leave the parentheses out");
  else if (mismatch_.construct == Construct::Import && mismatch_.expected == "`import`")
    error.with_help("`export` stands only before `import`: a file offers every declaration that is not `private`");
  else if (found().is(";") && starts_list_entry())
    error.with_fix("remove this `;`", found().span, "");
  else if (found().is(",") && mismatch_.construct == Construct::Members)
    error.with_fix("each port or field ends with `;`", found().span, ";");
  else if (mismatch_.construct == Construct::Members && found().kind == TokenKind::Name)
    error.with_help("write the name first, as in `count: int`");
  else if (found().is(";") && mismatch_.expected == "`(`")
    error.with_fix("add `()`", previous().after(), "()");
  else if (previous().is("[") && found().kind == TokenKind::Number && next().is("]") && mismatch_.expected == "a name")
    error.with_fix("name the index, and give its range", found().span, fmt::format("i in 0..<{}", found().text));
  else if (found().is("]") && mismatch_.expected == "`in`" && before(4).is("component"))
    error.with_help(
        "an array is declared as `component car[i in 0..<n] = Car();`, and a family as `component car[int]: Car;`");
  else if (found().is("(") && mismatch_.construct == Construct::Other && before(2).is(":") && before(3).is("]"))
    error.with_help("a family has no arguments: each `new` gives those of its member");
  else if (mismatch_.construct == Construct::Sections)
    error.with_help(
        "an atomic model has X, Y, S, s0, ta, λ, δint, δext, δcon, requires, invariant, watch, tally, idle, fn, "
        "process, resource, der and tolerance");
  else if (mismatch_.construct == Construct::Items && is_late && found().is_any({"{", "="}))
    error.with_help("a coupled model has ports, components and couplings; behaviour belongs in an atomic model");
}

} // namespace devsc::parse
