#include "check/names.h"

#include "check/components.h"
#include "check/constants.h"
#include "check/expressions.h"
#include "check/literals.h"
#include "check/lookout.h"
#include "check/lookup.h"
#include "check/mailboxes.h"
#include "check/optionals.h"
#include "check/ports.h"
#include "check/processes.h"
#include "check/resources.h"
#include "check/type_rules.h"
#include "check/variants.h"
#include "check/vocabulary.h"
#include "check/wording.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace devsc::check {
namespace {

constexpr std::array<std::string_view, 4> builtin_values{"now", "elapsed", "remaining", "pi"};

std::optional<std::uint32_t> find_member(const Body& body, const std::string& name) {
  return body.environment.atomic ? position_of(body.environment.atomic->parts().members, name) : std::nullopt;
}

bool names_a_variable(const Body& body, const std::string& name) {
  return body.find_local(name) || find_bag(body, name) || find_member(body, name) || find_resource(body, name) ||
         find_mailbox(body, name);
}

/// Whether the name's usual meaning is a value of that very type, which then wins over a variant.
bool names_value_of_type(const Body& body, const syntax::Name& name, TypeId type) {
  if (const Body::Local* local = body.find_local(name.text))
    return held_type(body.types, body.function.locals[local->index].type) == type;
  const std::optional<std::uint32_t> member = find_member(body, name.text);
  return member && !find_bag(body, name.text) &&
         held_type(body.types, body.environment.atomic->parts().members[*member].type) == type;
}

ExprId check_timer(const Body& body, const syntax::Name& name) {
  if (body.arm)
    return body.read_local(name.text == "elapsed" ? body.arm->value : *body.arm->second, name.span);
  if (has_processes(body)) {
    body.error(codes::misplaced, name.span,
               fmt::format("in a model with processes, `{}` can be read only in an arm of a `try`", name.text))
        .with_help("to measure a time, keep `now` in a `let` and subtract that later");
    return body.invalid(name.span);
  }
  if (body.site == Site::Handler || body.site == Site::WholeBag || body.site == Site::Confluent)
    return body.make(name.text == "elapsed" ? Op::Elapsed : Op::Remaining, ir::time_type, name.span);
  Diagnostic& diagnostic =
      body.error(codes::misplaced, name.span, fmt::format("`{}` can be read only in δext and δcon", name.text));
  if (body.site == Site::Function)
    diagnostic.with_help("it does not reach into the functions that they call: pass it as an argument");
  else
    diagnostic.with_help("store `now` in a field when the state begins, and subtract that");
  return body.invalid(name.span);
}

ExprId check_builtin_value(const Body& body, const syntax::Name& name) {
  if (name.text == "pi")
    return real_literal(body, std::numbers::pi, name.span);
  return name.text == "now" ? body.make(Op::Now, ir::time_type, name.span) : check_timer(body, name);
}

/// Beside a plain value, as in `found ? i : none`, it makes an optional of that value's type.
ExprId check_none(const Body& body, const syntax::Name& name, Hint hint) {
  if (const Hint optional = optional_hint(body, hint))
    return make_none(body, *optional, name.span);
  body.error(codes::cannot_infer, name.span, "nothing says what kind of optional this `none` is")
      .with_help("give it a type, as in `var best: int? = none;`");
  return body.invalid(name.span);
}

ExprId refuse_early_key(const Body& body, const syntax::Name& name) {
  body.error(codes::read_too_early, name.span,
             fmt::format("`{}` is the key of a member, but this is worked out once for the whole family", name.text))
      .with_help("read it in an invariant, or after the `->` of a coupling, as in its `when`");
  return body.invalid(name.span);
}

/// What a name that is no value is, and how that is used; empty if it is nothing nearby.
std::optional<std::pair<std::string_view, std::string>> other_meaning(const Body& body, const std::string& name) {
  if (const Body::Component* found = body.find_component(name); found && is_family(body, found->id))
    return {{"a family", fmt::format("couplings, invariants and watches can read `len({0})` and `{0}.contains(key)`, "
                                     "and only the last two a member's state",
                                     name)}};
  if (body.find_component(name))
    return {{"a component", "only an `invariant` can read a component's state, as in `" + name + ".field`"}};
  if (body.environment.find_binding(name, ParameterKind::Function))
    return {{"a function", "call it: `" + name + "(…)`"}};
  if (body.environment.module.aliases.contains(name))
    return {{"an import", "name one of its declarations, as in `" + name + ".NAME`"}};
  const AtomicInfo* atomic = body.environment.atomic;
  if (!atomic)
    return std::nullopt;
  if (position_of(atomic->model.inputs, name) && has_processes(body))
    return {{"an input port with a handler",
             "only a port without a handler is a mailbox: remove the handler, or let it "
             "push its message onto a list in the state"}};
  if (position_of(atomic->model.inputs, name))
    return {{"an input port", "name its message in the handler, as in `δext " + name + "(v) { … }`"}};
  if (position_of(atomic->model.outputs, name))
    return {{"an output port", std::string(has_processes(body) ? "send on it" : "send on it from λ") +
                                   ", as in `emit " + name + "(v);`"}};
  if (position_of(atomic->parts().tallies, name))
    return {{"a tally", "give it a sample with `" + name + ".record(v);`"}};
  if (find_process(body, name))
    return {{"a process", "begin one with `start " + name + "(…);`"}};
  if (atomic->functions.contains(name))
    return {{"a function", "call it: `" + name + "(…)`"}};
  return std::nullopt;
}

void report_unknown_value(const Body& body, const syntax::Name& name, Hint hint) {
  if (const auto meaning = other_meaning(body, name.text); meaning && !body.environment.damaged) {
    body.error(codes::wrong_kind_of_name, name.span, fmt::format("`{}` is {}, not a value", name.text, meaning->first))
        .with_help(meaning->second);
    return;
  }
  std::vector<std::string> known = hint ? body.types.variants(*hint) : std::vector<std::string>();
  for (const Body::Local& local : body.locals())
    known.push_back(local.name);
  if (const AtomicInfo* atomic = body.environment.atomic)
    std::ranges::copy(names_of(atomic->parts().members), std::back_inserter(known));
  known.insert(known.end(), builtin_values.begin(), builtin_values.end());
  known.insert(known.end(), {"true", "false", "inf"});
  Diagnostic& diagnostic = report_not_found(body.environment, name, Sort::Value, std::move(known));
  if (hint && !body.types.variants(*hint).empty())
    diagnostic.with_note("the variants expected here are " + quoted_list(body.types.variants(*hint)));
  if (const auto ended = position_of(body.function.locals, name.text))
    diagnostic.with_secondary(body.function.locals[*ended].span, "this is visible only to the end of its block");
}

} // namespace

ExprId check_name(Body& body, const syntax::Name& name, Hint hint) {
  if (body.context.lookout && hint)
    body.context.lookout->see_expected(name.span, *hint);
  if (name.text == "none" && hint && body.types.is_optional(*hint))
    return make_none(body, *hint, name.span);
  if (const Hint held = held_hint(body.types, hint); held && !names_value_of_type(body, name, *held))
    if (const std::optional<Variant> variant = variant_of(body, *held, name))
      return make_variant(body, *variant, name.span, hint);
  if (const Body::Local* local = body.find_local(name.text)) {
    body.record(name.span, *local);
    if (local->role == LocalRole::MemberKey && body.site == Site::Network)
      return refuse_early_key(body, name);
    return body.read_local(local->index, name.span);
  }
  if (const auto port = find_bag(body, name.text))
    return read_bag(body, *port, name, nullptr, name.span);
  if (find_resource(body, name.text)) {
    body.error(codes::wrong_kind_of_name, name.span, fmt::format("`{}` is a resource, not a value", name.text))
        .with_help("read its `capacity`, `busy` or `waiting`");
    return body.invalid(name.span);
  }
  if (const auto port = find_mailbox(body, name.text))
    return read_mailbox(body, *port, name.span);
  if (const auto member = find_member(body, name.text)) {
    const AtomicInfo& atomic = *body.environment.atomic;
    record_member(body.context, atomic, *member, name.span);
    return body.make(Op::Member, atomic.parts().members[*member].type, name.span, {}, *member);
  }
  if (const Found symbol = find_symbol(body.environment, name, Sort::Value)) {
    if (!*symbol)
      return body.invalid(name.span);
    const ExprId value = use_constant(body.environment, **symbol, name.span);
    body.context.record(name.span, (*symbol)->name.span, NameKind::Constant, body.type_of(value),
                        (*symbol)->declaration.doc);
    return value;
  }
  if (hint == ir::error_type && may_be_variant(body.context, name.text))
    return body.invalid(name.span);
  if (std::ranges::find(builtin_values, name.text) != builtin_values.end())
    return check_builtin_value(body, name);
  if (const std::optional<Variant> variant = bare_variant(body, name))
    return make_variant(body, *variant, name.span, hint);
  if (name.text == "none")
    return check_none(body, name, hint);
  report_unknown_value(body, name, held_hint(body.types, hint));
  return body.invalid(name.span);
}

bool names_a_value(const Body& body, const std::string& name) {
  return names_a_variable(body, name) || has_symbol(body.environment.module, name, Sort::Value) ||
         std::ranges::find(builtin_values, name) != builtin_values.end();
}

const syntax::Name* as_import_alias(const Body& body, const syntax::Expr& expr) {
  const syntax::Name* name = bare_name(expr);
  const bool is_alias =
      name && body.environment.module.aliases.contains(name->text) && !names_a_variable(body, name->text);
  return is_alias ? name : nullptr;
}

std::optional<std::uint32_t> find_bag(const Body& body, const std::string& name) {
  if ((body.site != Site::WholeBag && body.site != Site::Confluent) || body.find_local(name))
    return std::nullopt;
  return position_of(body.environment.atomic->model.inputs, name);
}

ExprId read_bag(Body& body, std::uint32_t port, const syntax::Name& name, const syntax::Expr* index, Span span) {
  const ir::Port& declared = body.environment.atomic->model.inputs[port];
  record_port(body.context, declared, name.span);
  std::vector<ExprId> operands;
  if (index)
    operands.push_back(check_index(body, *index));
  if (!check_port_indexing(body, declared, name, index != nullptr) || declared.type == ir::error_type)
    return body.invalid(span);
  const TypeId type = body.types.intern({.kind = TypeKind::List, .element = declared.type});
  return body.make(Op::Bag, type, span, std::move(operands), port);
}

void record_member(const Context& context, const AtomicInfo& atomic, std::uint32_t index, Span use) {
  const ir::Member& member = atomic.parts().members[index];
  const NameKind kind = member.role == ir::Member::Role::Parameter ? NameKind::Parameter : NameKind::State;
  context.record(use, member.span, kind, member.type, atomic.member_docs.at(index));
}

std::vector<Word> builtin_value_words() {
  std::vector<Word> words;
  words.reserve(builtin_values.size() + 1);
  for (const std::string_view name : builtin_values)
    words.push_back({std::string(name), name == "pi" ? "real" : "time"});
  words.push_back({"none", "T?"});
  return words;
}

} // namespace devsc::check
