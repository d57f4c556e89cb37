#include "check/access.h"

#include "check/component_state.h"
#include "check/constants.h"
#include "check/expressions.h"
#include "check/lookup.h"
#include "check/mailboxes.h"
#include "check/methods.h"
#include "check/names.h"
#include "check/resources.h"
#include "check/structs.h"
#include "check/variants.h"
#include "check/wording.h"

namespace devsc::check {
namespace {

ExprId check_imported_value(const Body& body, const syntax::Name& alias, const syntax::Name& name, Span span) {
  const Symbol* symbol = require_qualified(body.environment, alias, name, Sort::Value);
  if (!symbol)
    return body.invalid(span);
  const ExprId value = use_constant(body.environment, *symbol, span);
  body.context.record(name.span, symbol->name.span, NameKind::Constant, body.type_of(value), symbol->declaration.doc);
  return value;
}

ExprId read_field(const Body& body, ExprId object, const syntax::Name& name, Span span) {
  const TypeId type = body.type_of(object);
  const std::string message = fmt::format("`{}` has no field `{}`", body.types.name(type), name.text);
  if (!body.types.is(type, ir::StructForm::Plain)) {
    Diagnostic& diagnostic = body.environment.unknown(codes::unknown_member, name, message, {}, body.failed(object));
    suggest_for_member(body, diagnostic, object, name, span);
    return body.invalid(span);
  }
  const StructInfo* info = struct_info(body, type, span);
  if (!info)
    return body.invalid(span);
  const std::vector<ir::Field>& fields = body.types[type].fields;
  const std::optional<std::uint32_t> index = position_of(fields, name.text);
  if (!index) {
    body.environment.unknown(codes::unknown_member, name, message, names_of(fields), info->symbol.declaration.damaged)
        .with_note(fields.empty() ? "it has no fields" : "its fields are " + quoted_list(names_of(fields)));
    return body.invalid(span);
  }
  const Slot& field = info->fields[*index];
  body.context.record(name.span, field.name.span, NameKind::Field, field.type, field.doc);
  return operation(body, Op::Field, field.type, span, {object}, *index);
}

void report_not_indexable(const Body& body, ExprId object) {
  Diagnostic& diagnostic = body.error(
      codes::bad_index, body[object].span,
      fmt::format("a value of type `{}` has no elements to choose by index", body.types.name(body.type_of(object))));
  if (body.types.is_optional(body.type_of(object)))
    diagnostic.with_help("it may be `none`: take its value first, with `??` or `if let`");
  if (body.kind_of(object) == TypeKind::Heap)
    diagnostic.with_help("read the least with `top()`, or walk the heap with `for key, value in …`");
}

/// The name that a path of fields and elements starts at, if it starts at one.
const syntax::Name* root_name(const syntax::Expr& expr) {
  if (const auto* member = std::get_if<syntax::MemberExpr>(&expr.node))
    return root_name(*member->object);
  if (const auto* element = std::get_if<syntax::IndexExpr>(&expr.node))
    return root_name(*element->object);
  const auto* paren = std::get_if<syntax::ParenExpr>(&expr.node);
  return paren ? root_name(*paren->inner) : bare_name(expr);
}

std::string_view origin_of(LocalRole role) {
  switch (role) {
  case LocalRole::Let:
    return "is declared with `let`";
  case LocalRole::Var:
    return "is declared with `var`";
  case LocalRole::LoopVariable:
  case LocalRole::MemberKey:
    return "belongs to a loop";
  case LocalRole::Message:
    return "names a message";
  case LocalRole::PayloadField:
    return "is named by a pattern";
  case LocalRole::HeldValue:
    return "is named by `if let`";
  case LocalRole::Parameter:
    break;
  }
  return "is a parameter";
}

void report_fixed_local(const Body& body, const Body::Local& local, Span span) {
  const std::string_view what = origin_of(local.role);
  Diagnostic& diagnostic =
      body.error(codes::not_assignable, span, fmt::format("`{}` {}, so it cannot be changed", local.name, what))
          .with_secondary(body.function.locals[local.index].span, "declared here");
  if (body.site == Site::Network || body.site == Site::Coupling || body.site == Site::NetworkInvariant)
    diagnostic.with_help("nothing changes in a coupled model: move the work into a function");
  else if (local.role == LocalRole::Let)
    diagnostic.with_help("declare it with `var`");
  else
    diagnostic.with_help(fmt::format("change a copy: `var {0} = {0};`", local.name));
}

} // namespace

ExprId check_member(Body& body, const syntax::MemberExpr& member, Span span, Hint hint) {
  if (starts_at_component(body, *member.object))
    if (const std::optional<ExprId> state = check_component_state(body, member, span))
      return *state;
  if (const std::optional<ExprId> count = check_resource_count(body, member, span))
    return *count;
  if (const std::optional<Variant> variant = qualified_variant(body, member))
    return make_variant(body, *variant, span, hint);
  if (const syntax::Name* alias = as_import_alias(body, *member.object))
    return check_imported_value(body, *alias, member.member, span);
  return read_field(body, check_value(body, *member.object), member.member, span);
}

ExprId check_element(Body& body, const syntax::IndexExpr& element, Span span) {
  if (element.indices.size() != 1) {
    if (!body.failed(check_value(body, *element.object)) && !element.indices.empty())
      body.error(codes::bad_index, span, "a collection takes one index")
          .with_help("reach into a list of lists with `grid[x][y]`");
    return body.invalid(span);
  }
  const syntax::Expr& index = *element.indices.front();
  if (const syntax::Name* name = bare_name(*element.object))
    if (const auto port = find_bag(body, name->text); port && body.environment.atomic->model.inputs[*port].is_array)
      return read_bag(body, *port, *name, &index, span);
  const ExprId object = check_value(body, *element.object);
  const ir::Type& type = body.types[body.type_of(object)];
  if (type.kind == TypeKind::List)
    return operation(body, Op::Index, type.element, span, {object, check_index(body, index)});
  if (type.kind == TypeKind::Map) {
    const ExprId key = check_sought(body, index, type.key, "the key");
    return operation(body, Op::Lookup, type.element, span, {object, key});
  }
  if (!body.failed(object))
    report_not_indexable(body, object);
  check_unusable(body, index);
  return body.invalid(span);
}

bool require_changeable(const Body& body, ExprId place, const syntax::Expr& written) {
  const ir::Expr* root = &body[place];
  while (root->op == Op::Field || root->op == Op::Index || root->op == Op::Lookup)
    root = &body[root->operands.front()];
  const syntax::Name* name = root_name(written);
  if (root->op == Op::Error)
    return false;
  if (name && root->op == Op::Local) {
    const Body::Local& local = *body.find_local(static_cast<std::uint32_t>(root->value));
    if (local.role != LocalRole::Var)
      report_fixed_local(body, local, written.span);
    return local.role == LocalRole::Var;
  }
  if (is_within_mailbox(body, place)) {
    body.error(codes::not_assignable, written.span,
               fmt::format("`{}` is a mailbox, which only `receive` and `clear()` change", body.text(root->span)))
        .with_help(&body[place] == root && !is_mailbox(body, place)
                       ? "it has one for each port of the array: name one, as in `[i].clear()`"
                       : "to put messages back, or in another order, move them to a list in the state");
    return false;
  }
  if (name && root->op == Op::Member) {
    const ir::Member& member = body.environment.atomic->parts().members[root->value];
    if (member.role == ir::Member::Role::Field)
      return true;
    body.error(codes::not_assignable, written.span,
               fmt::format("`{}` is a parameter, so it cannot be changed", name->text))
        .with_secondary(member.span, "declared here")
        .with_help(fmt::format("keep a copy in the state, as in `S {{ current: {} = {}; }}`",
                               body.types.name(member.type), name->text));
    return false;
  }
  Diagnostic& diagnostic =
      body.error(codes::not_assignable, written.span, fmt::format("`{}` cannot be changed", body.text(written.span)))
          .with_note("only state fields and `var`s, and their parts, can be");
  if (root->op == Op::Bag)
    diagnostic.with_help(fmt::format("here `{}` is the bag of messages on that port", name ? name->text : ""));
  return false;
}

std::string describe_place(const Body& body, ExprId place) {
  const ir::Expr& expr = body[place];
  if (expr.op == Op::Index || expr.op == Op::Lookup)
    return fmt::format("an element of `{}`", body.text(body[expr.operands.front()].span));
  return fmt::format("{}`{}`", expr.op == Op::Local ? "" : "field ", body.text(expr.span));
}

} // namespace devsc::check
