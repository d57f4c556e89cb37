#include "lsp/completion.h"

#include "host/layout.h"
#include "host/loader.h"
#include "lsp/phrase.h"

#include <algorithm>
#include <array>

namespace devsc::lsp {
namespace {

using Index = Cursor::Index;
using Kinds = std::initializer_list<NameKind>;

/// Offers, of the names that the checker knows at the cursor, those that fit the phrase.
class Completer {
public:
  Completer(const Snapshot& snapshot, const Cursor& cursor, const Phrase& phrase)
      : at_(cursor), phrase_(phrase), scope_(snapshot, cursor, phrase.filler()) {}

  Meanings run() {
    if (previous_.is("."))
      offer_members();
    else if (first_ > last_)
      offer_statement();
    else if (first_ == last_ && previous_.is("import"))
      for (const std::string& name : host::modules_in(host::standard_library_folder()))
        offer({name, NameKind::Module});
    else if (phrase_.is_just("start"))
      offer_form(guide_.visible(), Form::Process);
    else if (phrase_.in_needs())
      offer_need();
    else if (previous_.is("receive") && phrase_.in_process())
      offer_queues();
    else if (first_ == last_ && phrase_.in_sections() && previous_.is("background"))
      offer_keywords({"process"});
    else if (first_ == last_ && phrase_.in_sections() && previous_.is("der"))
      offer_real_fields();
    else if (phrase_.in_sections() && at_[first_].is("tolerance") && (first_ == last_ || previous_.is(",")))
      offer_keywords({"relative: ", "absolute: "});
    else if (previous_.is("emit"))
      offer_form(guide_.visible(), Form::Output);
    else if (first_ == last_ && phrase_.in_sections() && previous_.is_any({"δext", "external"}))
      offer_form(guide_.visible(), Form::Input);
    else if (phrase_.in_sections() && at_[first_].is_any({"δcon", "confluent"}))
      offer_keywords({"δint", "δext", "internal", "external"});
    else if (first_ == last_ && at_.bracket() == Cursor::none && previous_.is_any({"classic", "extern"}))
      offer_keywords({"atomic", "coupled", "fn"});
    else if (first_ == last_ && at_.bracket() == Cursor::none && previous_.is("private"))
      offer_declarations();
    else if (first_ == last_ && at_.bracket() == Cursor::none && previous_.is("export"))
      offer_keywords({"import"});
    else if (phrase_.starts_model_type_parameter())
      offer_keywords({"fn", "model"});
    else if (const std::optional<NameKind> kind = declaration_wanted(last_))
      offer_kinds(guide_.visible(), {*kind, NameKind::Module});
    else if (previous_.is("is") && !guide_.expected().empty())
      offer_all(guide_.expected());
    else if (phrase_.changes_family(last_) && sees_family())
      offer_form(guide_.visible(), Form::Family);
    else if (phrase_.is_endpoint() && previous_.is_any({"->", ",", "select"}))
      offer_endpoints(Form::Output);
    else if (!offer_patterns() && !(previous_.is_any({"(", ","}) && phrase_.in_declarations()))
      offer_value();
    return std::move(offered_);
  }

private:
  /// A nearer name hides the others.
  void offer(const Meaning& meaning) {
    if (seen_.insert(meaning.name).second)
      offered_.push_back(meaning);
  }

  void offer_all(const Meanings& meanings) {
    for (const Meaning& each : meanings)
      offer(each);
  }

  /// A process is a function that can be named only in a few places, so it is left out.
  void offer_kinds(const Meanings& meanings, Kinds kinds) {
    for (const Meaning& each : meanings)
      if (std::ranges::find(kinds, each.kind) != kinds.end() && each.form != Form::Process)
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

  void offer_declarations() {
    offer_keywords({"atomic", "coupled", "struct", "enum", "type", "const", "fn", "classic", "extern"});
  }

  /// The kind of declaration that is named after this token, unless a value comes there.
  [[nodiscard]] std::optional<NameKind> declaration_wanted(Index before) const {
    if (phrase_.names_model(before))
      return NameKind::Model;
    return phrase_.starts_type(before) ? guide_.wanted_kind().value_or(NameKind::Type) : std::optional<NameKind>();
  }

  [[nodiscard]] bool sees_family() const {
    return std::ranges::count(guide_.visible(), Form::Family, &Meaning::form) > 0;
  }

  void offer_endpoints(Form own_ports) {
    offer_kinds(guide_.visible(), {NameKind::Component});
    if (at_[first_].is("select"))
      return;
    offer_form(guide_.visible(), own_ports);
    if (sees_family())
      offer_keywords({"new"});
    if (sees_family() && own_ports == Form::Output)
      offer_keywords({"delete"});
  }

  void offer_members() {
    const std::optional<Meaning> owner = scope_.resolve(last_ - 1);
    if (!owner)
      return;
    const Meanings members = guide_.members_of(*owner);
    if (owner->form == Form::Family && !at_[last_ - 1].is("]"))
      offer({"contains", NameKind::Function, "fn(key) -> bool"});
    else if (owner->kind == NameKind::Component && phrase_.is_endpoint())
      offer_form(members, phrase_.has("->") ? Form::Input : Form::Output);
    else if (const std::optional<NameKind> kind = declaration_wanted(last_ - 2))
      offer_kinds(members, {*kind});
    else
      offer_values(members, {NameKind::Field, NameKind::Component});
  }

  void offer_need() {
    if (first_ == last_ || previous_.is(","))
      offer_form(guide_.visible(), Form::Resource);
    else if (at_[first_].is("seize"))
      offer_keywords({"by"});
  }

  void offer_queues() {
    offer_all(guide_.mailboxes());
    for (const Meaning& each : guide_.visible())
      if (each.kind == NameKind::State && each.form != Form::Resource)
        offer(each);
  }

  void offer_real_fields() {
    for (const Meaning& each : guide_.visible())
      if (each.kind == NameKind::State && (each.type == "real" || each.type == "list<real>"))
        offer(each);
  }

  void offer_sections() {
    offer_keywords({"X",        "Y",         "S",       "s0",         "ta",        "δext",    "δint",
                    "δcon",     "λ",         "inputs",  "outputs",    "state",     "initial", "external",
                    "internal", "confluent", "output",  "requires",   "invariant", "watch",   "tally",
                    "idle",     "fn",        "process", "background", "resource",  "der",     "tolerance"});
    if (guide_.has_processes())
      std::erase_if(offered_, [](const Meaning& each) {
        constexpr std::array derived{"ta", "δint", "δcon", "λ", "internal", "confluent", "output"};
        return std::ranges::find(derived, each.name) != derived.end();
      });
  }

  void offer_action() {
    if (phrase_.may_start_arm())
      offer_keywords({"after", "when", "preempted"});
    if (phrase_.in_process() && at_[at_.bracket() - 1].is("together")) {
      offer_form(guide_.visible(), Form::Process);
      offer_keywords({"for"});
      return;
    }
    offer_kinds(guide_.visible(), {NameKind::Local, NameKind::State, NameKind::Statistic});
    offer_all(guide_.mailboxes());
    offer_keywords({"let", "var", "if", "else", "match", "for", "while", "break", "continue", "return", "illegal"});
    if (at_.is_in(Form::Atomic))
      offer_keywords({"emit", guide_.has_processes() ? "start" : "keep"});
    if (phrase_.in_process()) {
      offer_keywords({"wait", "receive", "seize", "release", "try", "together"});
      offer_form(guide_.visible(), Form::Process);
    }
    offer_kinds(guide_.visible(), {NameKind::Function, NameKind::Module});
  }

  void offer_statement() {
    if (at_.bracket() == Cursor::none) {
      offer_declarations();
      offer_keywords({"import", "export", "private", "resolution"});
    } else if (phrase_.in_sections()) {
      offer_sections();
    } else if (offer_patterns()) {
      return;
    } else if (at_.is_in(Form::Coupled)) {
      offer_endpoints(Form::Input);
      offer_keywords({"component", "X", "Y", "inputs", "outputs", "requires", "invariant", "watch", "select", "let",
                      "for", "if", "else"});
    } else {
      offer_action();
    }
  }

  /// False unless an arm of a `match` starts here.
  bool offer_patterns() {
    if (!phrase_.starts_pattern())
      return false;
    if (const std::optional<Meaning> subject = scope_.resolve(at_.bracket() - 1))
      offer_kinds(guide_.variants_of(*subject), {NameKind::Variant});
    else
      offer_kinds(guide_.visible(), {NameKind::Variant});
    offer_keywords({"_"});
    return true;
  }

  /// The parameters of the call that the cursor is in.
  Meanings parameters() {
    const std::optional<Meaning> callee = scope_.resolve_callee(phrase_.callee());
    return callee ? guide_.parameters_of(*callee) : Meanings();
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

  /// The keywords that go on from a whole operand.
  void offer_connectives() {
    offer_keywords({"is", "implies"});
    if (at_[at_.bracket()].is("["))
      offer_keywords({"for", "if"});
    if (phrase_.is_endpoint())
      offer_keywords({"when"});
    if (phrase_.is_endpoint() && phrase_.has("->"))
      offer_keywords({"after", "for"});
    if (at_[first_].is("watch") && (phrase_.in_sections() || at_.is_in(Form::Coupled)))
      offer_keywords({"weight"});
  }

  /// What a process may write in place of a value.
  void offer_process_words() {
    if (phrase_.is_just("wait"))
      offer_keywords({"until"});
    if (previous_.is("[") && at_[first_].is("seize"))
      offer_keywords({"any"});
    if (previous_.is("=")) {
      offer_keywords({"receive"});
      offer_form(guide_.visible(), Form::Process);
    }
  }

  void offer_value() {
    for (Meaning parameter : parameters()) {
      if (previous_.is(":") && at_[last_ - 1].is(parameter.name)) {
        offer_all(guide_.variants_of(parameter));
      } else if (previous_.is_any({"(", ","}) && !is_given(parameter)) {
        parameter.name += ": ";
        offer(parameter);
      }
    }
    offer_all(guide_.expected());
    offer_all(guide_.bags());
    if (phrase_.in_process())
      offer_process_words();
    offer_all(guide_.mailboxes());
    if (at_[first_].is_any({"invariant", "watch"}))
      offer_kinds(guide_.visible(), {NameKind::Component});
    else if (phrase_.has("->") || (at_[first_].is("for") && previous_.is("in")))
      offer_form(guide_.visible(), Form::Family);
    offer_values(guide_.visible(), {});
    offer_keywords({"true", "false", "inf", "match"});
    if (previous_.is("if") && at_[at_.bracket()].is("{"))
      offer_keywords({"let"});
    if (phrase_.follows_operand())
      offer_connectives();
  }

  const Cursor& at_;
  const Phrase& phrase_;
  const Scope scope_;
  const check::Guide& guide_ = scope_.guide();
  const Index last_ = at_.last();
  const Index first_ = phrase_.first();
  const parse::Token& previous_ = at_[last_];
  Meanings offered_;
  std::set<std::string> seen_;
};

} // namespace

Meanings complete(const Snapshot& snapshot, std::uint32_t offset) {
  const Cursor cursor(snapshot, offset);
  const Phrase phrase(cursor);
  return cursor.in_text() || phrase.names_something_new() ? Meanings() : Completer(snapshot, cursor, phrase).run();
}

} // namespace devsc::lsp
