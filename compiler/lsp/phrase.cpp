#include "lsp/phrase.h"

#include <algorithm>

namespace devsc::lsp {

Phrase::Index Phrase::head_after(Index index) const {
  const Index first = at_.statement_after(index);
  const bool is_marked =
      first < index && at_.bracket_of(first) == Cursor::none && at_[first].is_any({"private", "export"});
  return is_marked ? first + 1 : first;
}

bool Phrase::has(std::string_view text) const {
  for (Index at = first_; at <= last_; ++at)
    if (at_[at].is(text))
      return true;
  return false;
}

bool Phrase::in_sections() const {
  return at_.is_in(Form::Atomic) && at_[at_.bracket()].is("{") && at_.bracket_of(at_.bracket()) == Cursor::none;
}

bool Phrase::declares_process(Index head) const {
  return at_.is_in(Form::Atomic) && at_[head].is_any({"process", "background"}) &&
         at_.bracket_of(at_.bracket_of(head)) == Cursor::none;
}

bool Phrase::in_process() const {
  for (Index open = at_.bracket(); open != Cursor::none; open = at_.bracket_of(open))
    if (at_[open].is("{") && declares_process(head_after(open - 1)))
      return true;
  return false;
}

bool Phrase::is_just(std::string_view word) const {
  return first_ == last_ && at_[first_].is(word) && at_.is_in(Form::Atomic) && !in_sections() && !in_declarations();
}

bool Phrase::in_needs() const {
  return at_[first_].is_any({"seize", "release"}) && at_.bracket() < first_ && !has("by") && in_process();
}

bool Phrase::may_start_arm() const {
  return at_[last_].is("}") && in_process() &&
         at_[head_after(at_.bracket_of(last_) - 1)].is_any({"try", "after", "when", "preempted"});
}

Phrase::Index Phrase::callee() const {
  if (!at_[at_.bracket()].is("("))
    return Cursor::none;
  Index name = at_.bracket() - 1;
  if (at_[name].is("]") && changes_family(at_.bracket_of(name) - 2))
    return at_.bracket_of(name) - 1;
  if (at_[first_].is("component") && at_[name].is(">")) {
    for (int depth = 0; name >= first_ && (depth > 0 || at_[name].is(">")); --name)
      depth += static_cast<int>(at_[name].is(">")) - static_cast<int>(at_[name].is("<"));
  }
  return name;
}

bool Phrase::in_declarations() const {
  const Index open = at_.bracket();
  const Index head = head_after(open - 1);
  if (at_[open].is("{"))
    return at_[head].is_any({"struct", "enum"}) || at_[open - 1].is(":") ||
           (head == open - 1 && at_[head].is_any({"X", "Y", "S", "inputs", "outputs", "state"}));
  const Index outer = at_.bracket_of(open);
  const bool is_payload = at_.is_in(Form::Enum) && at_[outer].is("{") && at_.bracket_of(outer) == Cursor::none;
  return at_[open].is("(") &&
         (is_payload ||
          (outer < head && (declares_process(head) ||
                            at_[head].is_any({"fn", "extern", "atomic", "coupled", "classic", "δext", "external"}))));
}

bool Phrase::in_pattern_fields() const {
  Index before = at_.bracket() - 2;
  while (at_[before].is("."))
    before -= 2;
  return at_[at_.bracket()].is("(") && starts_pattern(before);
}

bool Phrase::names_something_new() const {
  const parse::Token& previous = at_[last_];
  const bool declares = at_.bracket() == Cursor::none
                            ? previous.is_any({"const", "type", "enum", "struct", "atomic", "coupled", "as", "model"})
                            : first_ == last_ && previous.is_any({"component", "watch", "tally"});
  const bool is_of_processes = in_sections()
                                   ? previous.is_any({"process", "resource"}) &&
                                         (first_ == last_ || (first_ + 1 == last_ && declares_process(first_)))
                                   : previous.is("any") && at_[first_].is("seize") && at_[last_ - 1].is("[");
  return declares || is_of_processes || previous.is_any({"let", "var", "fn", "for"}) || in_pattern_fields() ||
         (in_declarations() && at_[at_.bracket()].is("{") && (first_ > last_ || previous.is_any({"{", ","})));
}

bool Phrase::starts_model_type_parameter() const {
  return at_.bracket() == Cursor::none && at_[first_].is_any({"atomic", "coupled", "classic"}) &&
         at_[last_].is_any({"<", ","});
}

bool Phrase::names_model(Index before) const {
  return at_.is_in(Form::Coupled) && at_[first_].is("component") && at_[before].is_any({"=", ":"}) &&
         at_.bracket() < first_;
}

bool Phrase::starts_type(Index before) const {
  const Index from = std::max(first_, at_.bracket());
  for (; before >= from && !at_[before].is_any({":", "=", "->"}); --before)
    if (at_[before].is_any({"..", "..<"}) || (in_declarations() && at_[before].is(",") && open_angles(before) <= 0))
      return false;
  if (at_[before].is(":"))
    return in_declarations() || names_model(before) ||
           (at_[first_].is_any({"let", "var", "const"}) && before == first_ + 2);
  if (at_[before].is("->"))
    return at_[first_].is_any({"fn", "extern"}) || declares_process(first_);
  return at_[before].is("=") && (names_model(before) || (at_[first_].is("type") && at_.bracket() == Cursor::none));
}

int Phrase::open_angles(Index token) const {
  int depth = 0;
  for (; token >= first_ && !at_[token].is_any({":", "="}); --token)
    depth += static_cast<int>(at_[token].is("<")) - static_cast<int>(at_[token].is(">"));
  return depth;
}

bool Phrase::starts_coupling() const {
  return !has("=>") &&
         !(changes_family(first_) && (first_ == last_ || at_[first_ + 1].kind == parse::TokenKind::Name)) &&
         !at_[first_].is_any({"invariant", "watch", "requires", "let", "if", "else", "for", "component", "select"});
}

bool Phrase::is_endpoint() const {
  return at_.is_in(Form::Coupled) && at_[at_.bracket()].is("{") && !has("when") && !in_declarations() &&
         (starts_coupling() || at_[first_].is("select"));
}

bool Phrase::changes_family(Index word) const {
  if (!at_.is_in(Form::Coupled) || !at_[word].is_any({"new", "delete"}) || !at_[at_.bracket_of(word)].is("{"))
    return false;
  return word == first_ ? at_[word].is("new") : has("->") && at_[word - 1].is_any({"->", ","});
}

bool Phrase::starts_pattern(Index before) const {
  const Index open = at_.bracket_after(before);
  if (!at_[open].is("{") || !at_[before].is_any({"{", "}", ",", "|"}))
    return false;
  for (Index at = at_.statement_after(open - 1); at < open; ++at)
    if (at_[at].is("match"))
      return true;
  return false;
}

bool Phrase::follows_operand() const {
  const parse::Token& previous = at_[last_];
  if (previous.is_any({"wait", "until", "after", "by", "receive"}) && !at_[last_ - 1].is(".") && in_process())
    return false;
  if (previous.is("after") && has("->") && !at_[last_ - 1].is_any({".", ",", "->"}))
    return false;
  return previous.closes() || previous.kind == parse::TokenKind::Number || previous.kind == parse::TokenKind::String ||
         (previous.kind == parse::TokenKind::Name &&
          !previous.is_any({"in", "is", "when", "implies", "weight", "invariant", "requires"}));
}

std::string Phrase::closers() const {
  std::string text;
  for (Index open = at_.bracket(); at_[open].is_any({"(", "["}); open = at_.bracket_of(open)) {
    text += at_[open].is("(") ? ')' : ']';
    if (at_[open - 2].is("new") && changes_family(open - 2))
      text += "()";
  }
  return text;
}

Filler Phrase::filler() const {
  const std::string word = "the_word_at_the_cursor";
  if (starts_pattern())
    return {"", word, {" => {} ", " => {} } ", " => 0 }; "}};
  if (first_ > last_ && at_[at_.bracket()].is("{") && !in_sections() && !in_declarations())
    return {"let _ = ", word, {"; "}};
  if (first_ > last_)
    return {"", word, {" "}};
  if (is_just("start") || (at_[last_].is("new") && changes_family(last_)))
    return {"", word, {"(); "}};
  std::string rest = closers();
  if (at_[first_].is("component") && at_.bracket() < first_)
    rest = std::string(std::max(open_angles(last_), 0), '>') + (has(":") && !has("=") ? "" : "()");
  else if (at_[first_].is_any({"component", "watch"}) && !has("="))
    rest += " = _()";
  else if (at_.is_in(Form::Coupled) && starts_coupling() && !has("->"))
    rest += " -> _";
  // It may be whole already, or be a statement, the head of a block, or the last arm of a `match`.
  return {"", word, {" ", rest + "; ", rest + " {} ", rest + "; } ", rest + " }; "}};
}

} // namespace devsc::lsp
