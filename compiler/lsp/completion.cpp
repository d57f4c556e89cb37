#include "lsp/completion.h"

#include "host/layout.h"
#include "host/loader.h"

#include <algorithm>

namespace devsc::lsp {
namespace {

using Index = Cursor::Index;
using Kinds = std::initializer_list<NameKind>;

/// Tells from the tokens before the cursor what kind of thing comes next, and offers those.
class Completer {
public:
  Completer(const Snapshot& snapshot, std::uint32_t offset) : scope_(snapshot, offset) {}

  Meanings run() {
    if (at_.in_text() || names_something_new())
      return {};
    if (previous_.is("."))
      offer_members();
    else if (first_ > last_)
      offer_statement();
    else if (first_ == last_ && previous_.is("import"))
      for (const std::string& name : host::modules_in(host::standard_library_folder()))
        offer({name, NameKind::Module});
    else if (previous_.is("emit"))
      offer_form(scope_.visible(), Form::Output);
    else if (first_ == last_ && in_sections() && previous_.is_any({"δext", "external"}))
      offer_form(scope_.visible(), Form::Input);
    else if (in_sections() && at_[first_].is_any({"δcon", "confluent"}))
      offer_keywords({"δint", "δext", "internal", "external"});
    else if (first_ == last_ && at_.bracket() == Cursor::none && previous_.is_any({"classic", "extern"}))
      offer_keywords({"atomic", "coupled", "fn"});
    else if (names_model(last_))
      offer_kinds(scope_.visible(), {NameKind::Model, NameKind::Module});
    else if (starts_type(last_))
      offer_kinds(scope_.visible(), {NameKind::Type, NameKind::Module});
    else if (is_endpoint() && previous_.is_any({"->", ",", "select"}))
      offer_endpoints(Form::Output);
    else if (!offer_patterns() && !(previous_.is_any({"(", ","}) && in_declarations()))
      offer_value();
    return std::move(offered_);
  }

private:
  /// A nearer name hides the others.
  void offer(const Meaning& meaning) {
    if (seen_.insert(meaning.name).second)
      offered_.push_back(meaning);
  }

  void offer_kinds(const Meanings& meanings, Kinds kinds) {
    for (const Meaning& each : meanings)
      if (std::ranges::find(kinds, each.kind) != kinds.end())
        offer(each);
  }

  void offer_form(const Meanings& meanings, Form form) {
    for (const Meaning& each : meanings)
      if (each.form == form)
        offer(each);
  }

  void offer_keywords(std::initializer_list<const char*> keywords) {
    for (const char* keyword : keywords)
      offer({keyword});
  }

  [[nodiscard]] bool in_sections() const {
    return at_.is_in(Form::Atomic) && at_[at_.bracket()].is("{") && at_.bracket_of(at_.bracket()) == Cursor::none;
  }

  /// Whether the innermost bracket holds parameters, fields, ports or variants.
  [[nodiscard]] bool in_declarations() const {
    const Index open = at_.bracket();
    const Index head = at_.statement_after(open - 1);
    if (at_[open].is("{"))
      return at_[head].is_any({"struct", "enum"}) || at_[open - 1].is(":") ||
             (head == open - 1 && at_[head].is_any({"X", "Y", "S", "inputs", "outputs", "state"}));
    return at_[open].is("(") && at_.bracket_of(open) < head &&
           at_[head].is_any({"fn", "extern", "atomic", "coupled", "classic", "δext", "external"});
  }

  [[nodiscard]] bool names_something_new() const {
    const bool declares = at_.bracket() == Cursor::none
                              ? previous_.is_any({"const", "type", "enum", "struct", "atomic", "coupled", "as"})
                              : first_ == last_ && previous_.is_any({"component", "watch", "tally"});
    return declares || previous_.is_any({"let", "var", "fn", "for"}) ||
           (in_declarations() && at_[at_.bracket()].is("{") && (first_ > last_ || previous_.is_any({"{", ","})));
  }

  [[nodiscard]] bool names_model(Index before) const {
    return at_.is_in(Form::Coupled) && at_[first_].is("component") && at_[before].is("=") && at_.bracket() < first_;
  }

  [[nodiscard]] bool starts_type(Index before) const {
    const Index from = std::max(first_, at_.bracket());
    for (; before >= from && !at_[before].is_any({":", "=", "->"}); --before)
      if (at_[before].is_any({"..", "..<"}) || (in_declarations() && at_[before].is(",") && !in_angles(before)))
        return false;
    if (at_[before].is(":"))
      return in_declarations() || (at_[first_].is_any({"let", "var", "const"}) && before == first_ + 2);
    if (at_[before].is("->"))
      return at_[first_].is_any({"fn", "extern"});
    return at_[before].is("=") && (names_model(before) || (at_[first_].is("type") && at_.bracket() == Cursor::none));
  }

  /// Whether the token stands among type arguments.
  [[nodiscard]] bool in_angles(Index token) const {
    int depth = 0;
    for (; token >= 0 && !at_[token].is(":"); --token)
      depth += static_cast<int>(at_[token].is("<")) - static_cast<int>(at_[token].is(">"));
    return depth > 0;
  }

  [[nodiscard]] bool statement_has(std::string_view text) const {
    for (Index at = first_; at <= last_; ++at)
      if (at_[at].is(text))
        return true;
    return false;
  }

  [[nodiscard]] bool is_endpoint() const {
    return at_.is_in(Form::Coupled) && at_[at_.bracket()].is("{") && !statement_has("when") &&
           !at_[first_].is_any({"invariant", "requires", "let", "if", "else", "for", "component"});
  }

  void offer_endpoints(Form own_ports) {
    offer_kinds(scope_.visible(), {NameKind::Component});
    if (!at_[first_].is("select"))
      offer_form(scope_.visible(), own_ports);
  }

  void offer_members() {
    const std::optional<Meaning> owner = scope_.resolve(last_ - 1);
    if (!owner)
      return;
    const Meanings members = scope_.members_of(*owner);
    if (owner->kind == NameKind::Component && is_endpoint())
      offer_form(members, statement_has("->") ? Form::Input : Form::Output);
    else if (names_model(last_ - 2))
      offer_kinds(members, {NameKind::Model});
    else if (starts_type(last_ - 2))
      offer_kinds(members, {NameKind::Type});
    else
      offer_values(members, {NameKind::Field, NameKind::Component});
  }

  void offer_statement() {
    if (at_.bracket() == Cursor::none) {
      offer_keywords(
          {"atomic", "coupled", "struct", "enum", "type", "const", "fn", "import", "classic", "extern", "resolution"});
    } else if (in_sections()) {
      offer_keywords({"X",      "Y",        "S",         "s0",    "ta",      "δext",     "δint",     "δcon",
                      "λ",      "inputs",   "outputs",   "state", "initial", "external", "internal", "confluent",
                      "output", "requires", "invariant", "watch", "tally",   "idle",     "fn"});
    } else if (offer_patterns()) {
      return;
    } else if (at_.is_in(Form::Coupled)) {
      offer_endpoints(Form::Input);
      offer_keywords(
          {"component", "X", "Y", "inputs", "outputs", "requires", "invariant", "select", "let", "for", "if", "else"});
    } else {
      offer_kinds(scope_.visible(), {NameKind::Local, NameKind::State, NameKind::Statistic});
      offer_keywords({"let", "var", "if", "else", "match", "for", "while", "break", "continue", "return", "illegal"});
      if (at_.is_in(Form::Atomic))
        offer_keywords({"emit", "keep"});
      offer_kinds(scope_.visible(), {NameKind::Function, NameKind::Module});
    }
  }

  /// False unless an arm of a `match` starts here.
  bool offer_patterns() {
    const Index open = at_.bracket();
    if (!at_[open].is("{") || !previous_.is_any({"{", "}", ",", "|"}))
      return false;
    for (Index at = at_.statement_after(open - 1); at < open; ++at) {
      if (at_[at].is("match")) {
        offer_variants(scope_.resolve(open - 1));
        if (offered_.empty())
          offer_kinds(scope_.visible(), {NameKind::Variant});
        offer_keywords({"_"});
        return true;
      }
    }
    return false;
  }

  void offer_variants(const std::optional<Meaning>& value) {
    if (value)
      offer_kinds(scope_.variants_of(*value), {NameKind::Variant});
  }

  /// The parameters of the call that the cursor is in.
  Meanings parameters() {
    if (!at_[at_.bracket()].is("("))
      return {};
    Index name = at_.bracket() - 1;
    if (at_[first_].is("component") && at_[name].is(">")) {
      for (int depth = 0; name >= first_ && (depth > 0 || at_[name].is(">")); --name)
        depth += static_cast<int>(at_[name].is(">")) - static_cast<int>(at_[name].is("<"));
    }
    const std::optional<Meaning> callee = scope_.resolve(name);
    return callee ? scope_.parameters_of(*callee) : Meanings();
  }

  [[nodiscard]] bool is_given(const Meaning& parameter) const {
    for (Index at = at_.bracket(); at < last_; ++at)
      if (at_[at].is(parameter.name) && at_[at + 1].is(":") && at_.bracket_of(at) == at_.bracket())
        return true;
    return false;
  }

  void offer_values(const Meanings& meanings, Kinds others) {
    offer_kinds(meanings, others);
    offer_kinds(meanings, {NameKind::Local, NameKind::Parameter, NameKind::State, NameKind::Variant, NameKind::Constant,
                           NameKind::Function, NameKind::Module});
    offer_form(meanings, Form::Struct);
    offer_form(meanings, Form::Enum);
  }

  /// In a transition for the whole bag, each input port is a value.
  [[nodiscard]] bool reads_bags() const {
    Index section = at_.bracket();
    while (at_.bracket_of(at_.bracket_of(section)) != Cursor::none)
      section = at_.bracket_of(section);
    return at_.is_in(Form::Atomic) && at_[section - 1].is_any({"δext", "external", "δcon", "confluent"});
  }

  void offer_value() {
    for (Meaning parameter : parameters()) {
      if (previous_.is(":") && at_[last_ - 1].is(parameter.name)) {
        offer_variants(parameter);
      } else if (previous_.is_any({"(", ","}) && !is_given(parameter)) {
        parameter.name += ": ";
        offer(parameter);
      }
    }
    if (previous_.is_any({"=", "==", "!="}))
      offer_variants(scope_.resolve(last_ - 1));
    if (reads_bags())
      offer_form(scope_.visible(), Form::Input);
    if (at_[first_].is("invariant"))
      offer_kinds(scope_.visible(), {NameKind::Component});
    offer_values(scope_.visible(), {});
    offer_keywords({"true", "false", "inf", "match", "implies"});
    if (is_endpoint())
      offer_keywords({"when"});
    if (at_[first_].is("watch") && in_sections())
      offer_keywords({"weight"});
  }

  Scope scope_;
  const Cursor& at_ = scope_.cursor();
  const Index last_ = at_.last();
  const Index first_ = at_.statement_after(last_);
  const parse::Token& previous_ = at_[last_];
  Meanings offered_;
  std::set<std::string> seen_;
};

} // namespace

Meanings complete(const Snapshot& snapshot, std::uint32_t offset) { return Completer(snapshot, offset).run(); }

} // namespace devsc::lsp
