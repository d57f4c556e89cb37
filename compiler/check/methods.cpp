#include "check/methods.h"

#include "check/access.h"
#include "check/constants.h"
#include "check/expressions.h"
#include "check/mailboxes.h"
#include "check/natives.h"
#include "check/optionals.h"
#include "check/type_rules.h"
#include "check/vocabulary.h"
#include "check/wording.h"

#include <algorithm>
#include <array>

namespace devsc::check {
namespace {

enum class Part : std::uint8_t { None, Index, Key, Element, OptionalElement, Bool };

struct Method {
  TypeKind of;
  std::string_view name;
  Op op;
  std::array<Part, 2> takes;
  Part gives = Part::None;

  bool stores() const { return ir::has(op, ir::trait::keeps); }
};

constexpr auto methods = std::to_array<Method>({
    {TypeKind::List, "push", Op::Push, {Part::Element}},
    {TypeKind::List, "pop_front", Op::PopFront, {}, Part::Element},
    {TypeKind::List, "pop_back", Op::PopBack, {}, Part::Element},
    {TypeKind::List, "insert", Op::Insert, {Part::Index, Part::Element}},
    {TypeKind::List, "remove", Op::Remove, {Part::Index}, Part::Element},
    {TypeKind::List, "contains", Op::Contains, {Part::Element}, Part::Bool},
    {TypeKind::List, "clear", Op::Clear, {}},
    {TypeKind::List, "get", Op::Get, {Part::Index}, Part::OptionalElement},
    {TypeKind::Heap, "push", Op::Push, {Part::Key, Part::Element}},
    {TypeKind::Heap, "top_key", Op::FirstKey, {}, Part::Key},
    {TypeKind::Heap, "top", Op::Top, {}, Part::Element},
    {TypeKind::Heap, "pop", Op::PopFront, {}, Part::Element},
    {TypeKind::Heap, "remove", Op::Remove, {Part::Element}, Part::Element},
    {TypeKind::Heap, "clear", Op::Clear, {}},
    {TypeKind::Map, "contains", Op::Contains, {Part::Key}, Part::Bool},
    {TypeKind::Map, "remove", Op::Remove, {Part::Key}, Part::Element},
    {TypeKind::Map, "first_key", Op::FirstKey, {}, Part::Key},
    {TypeKind::Map, "clear", Op::Clear, {}},
    {TypeKind::Map, "get", Op::Get, {Part::Key}, Part::OptionalElement},
});

TypeId type_of_part(const ir::Type& collection, Part part) {
  switch (part) {
  case Part::Index:
    return ir::int_type;
  case Part::Key:
    return collection.key;
  case Part::Element:
  case Part::OptionalElement:
    return collection.element;
  case Part::Bool:
    return ir::bool_type;
  case Part::None:
    break;
  }
  return ir::signal_type;
}

std::vector<std::string> parameter_names(const Method& method) {
  std::vector<std::string> names;
  for (const Part part : method.takes)
    if (part != Part::None)
      names.emplace_back(part == Part::Index ? "index" : part == Part::Key ? "key" : "value");
  return names;
}

std::vector<std::string> method_names(TypeKind kind) {
  std::vector<std::string> names;
  for (const Method& method : methods)
    if (method.of == kind)
      names.emplace_back(method.name);
  return names;
}

ExprId check_method_argument(Body& body, const Method& method, Part part, ExprId object, const syntax::Expr& written) {
  if (part == Part::Index)
    return check_index(body, written);
  const TypeId type = type_of_part(body.types[body.type_of(object)], part);
  const std::string destination =
      fmt::format("{} of `{}`", part == Part::Key ? "a key" : "an element", body.text(body[object].span));
  return method.stores() ? check_as(body, written, type, destination) : check_sought(body, written, type, destination);
}

} // namespace

ExprId call_method(Body& body, const syntax::MemberExpr& method, const CallSite& call) {
  const ExprId object = check_value(body, *method.object);
  if (const std::optional<ExprId> result = call_native_method(body, object, call))
    return *result;
  const ir::Type& type = body.types[body.type_of(object)];
  const auto* found = std::ranges::find_if(
      methods, [&](const Method& each) { return each.of == type.kind && each.name == call.callee; });
  if (found == methods.end()) {
    Diagnostic& diagnostic = body.environment.unknown(
        codes::unknown_member, method.member,
        fmt::format("`{}` has no method `{}`", body.types.name(body.type_of(object)), call.callee),
        method_names(type.kind), body.failed(object));
    suggest_for_member(body, diagnostic, object, method.member, call.span);
    return abandon_call(body, call.arguments, call.span);
  }
  const std::vector<std::string> parameters = parameter_names(*found);
  if (!require_positional(body, call, parameters.size(), with_commas(parameters)))
    return body.invalid(call.span);
  std::vector<ExprId> operands{object};
  for (std::size_t i = 0; i < parameters.size(); ++i)
    operands.push_back(check_method_argument(body, *found, found->takes[i], object, *call.arguments[i].value));
  const TypeId result = found->gives == Part::OptionalElement ? optional_type(body, type.element, call.span)
                                                              : type_of_part(type, found->gives);
  if (!ir::changes_place(found->op))
    return operation(body, found->op, result, call.span, std::move(operands));
  if (!(found->op == Op::Clear && is_mailbox(body, object)) && !require_changeable(body, object, *method.object))
    return body.invalid(call.span);
  return body.make(found->op, result, call.span, std::move(operands));
}

void suggest_for_member(const Body& body, Diagnostic& diagnostic, ExprId object, const syntax::Name& name, Span span) {
  const TypeKind kind = body.kind_of(object);
  const std::string_view text = body.text(body[object].span);
  const auto write = [&](const std::string& replacement) {
    diagnostic.with_fix(fmt::format("write `{}`", replacement), span, replacement);
  };
  const std::vector<std::string> names = method_names(kind);
  if (body.types.is_optional(body.type_of(object)))
    diagnostic.with_help("it may be `none`: take its value first, with `??` or `if let`");
  if (body.types.is(body.type_of(object), ir::StructForm::Variants))
    diagnostic.with_help("the fields of a variant are named in the patterns of a `match`");
  if (kind == TypeKind::Dist)
    write(fmt::format("draw({})", text));
  if (!is_collection(kind))
    return;
  if (name.text == "len" || name.text == "length" || name.text == "size" || name.text == "count")
    write(fmt::format("len({})", text));
  else if (name.text == "empty" || name.text == "is_empty")
    write(fmt::format("(len({}) == 0)", text));
  else if (kind == TypeKind::List && (name.text == "front" || name.text == "first"))
    write(fmt::format("{}[0]", text));
  else if (std::ranges::find(names, name.text) != names.end())
    write(fmt::format("{}.{}()", text, name.text));
  else
    diagnostic.with_note("its methods are " + quoted_list(names));
}

std::vector<Word> method_words(const ir::Types& types, TypeId type) {
  const auto name_of = [&](Part part) {
    return types.name(type_of_part(types[type], part)) + (part == Part::OptionalElement ? "?" : "");
  };
  std::vector<Word> words = native_words(type);
  for (const Method& method : methods) {
    if (method.of != types.kind(type))
      continue;
    std::vector<std::string> parameters = parameter_names(method);
    for (std::size_t i = 0; i < parameters.size(); ++i)
      parameters[i] += ": " + name_of(method.takes[i]);
    const std::string result = method.gives == Part::None ? "" : " -> " + name_of(method.gives);
    words.push_back({std::string(method.name), fmt::format("fn({}){}", with_commas(parameters), result)});
  }
  return words;
}

} // namespace devsc::check
