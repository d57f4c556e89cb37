#include "check/patterns.h"

#include "check/lookup.h"
#include "check/type_rules.h"
#include "check/wording.h"

#include <algorithm>

namespace devsc::check {
namespace {

/// A name, and the field of the whole enum that it stands for.
struct Binding {
  const syntax::Name* name = nullptr;
  std::optional<std::uint32_t> field; ///< none after an error
};

using Bindings = std::map<std::string, Binding>;

/// What the name would be taken for, if it is not plainly a new one.
std::optional<std::string> other_reading(const Body& body, const std::string& name,
                                         const std::vector<ir::Field>& fields,
                                         const std::vector<std::uint32_t>& payload, std::uint32_t own) {
  const TypeId type = fields[own].type;
  const std::vector<std::string>& variants = body.types.variants(held_type(body.types, type));
  if (std::ranges::find(variants, name) != variants.end() || (name == "none" && body.types.is_optional(type)))
    return fmt::format("a value that `{}` can have", fields[own].name);
  if (name == fields[own].name)
    return std::nullopt;
  if (has_symbol(body.environment.module, name, Sort::Value))
    return "a constant";
  if (std::ranges::any_of(payload, [&](std::uint32_t field) { return fields[field].name == name; }))
    return fmt::format("another field, and this place is that of `{}`", fields[own].name);
  return std::nullopt;
}

/// Whether the pattern names as many fields as the variant has; if not, that is reported.
bool names_each_field(const Body& body, const syntax::Pattern& pattern, const Variant& variant, std::size_t count) {
  if (count == pattern.fields->size())
    return true;
  if (count > 0)
    body.error(codes::bad_pattern, pattern.span,
               fmt::format("`{}` has {}, but this pattern names {}", body.types[variant.tag].variants[variant.index],
                           counted(count, "field"), pattern.fields->size()))
        .with_help("give each a name or `_`, or leave the parentheses out");
  else if (variant.tag != ir::error_type)
    body.error(codes::bad_pattern, pattern.span, "only a variant with a payload has fields to name")
        .with_help("leave the parentheses out");
  return false;
}

Bindings bindings_of(const Body& body, TypeId type, const syntax::Pattern& pattern, const Variant& variant) {
  Bindings bindings;
  if (!pattern.fields)
    return bindings;
  const std::vector<ir::Field>& fields = body.types[type].fields;
  std::vector<std::uint32_t> payload;
  for (std::uint32_t field = 0; field < fields.size(); ++field)
    if (variant.tag != ir::error_type && fields[field].variant == variant.index)
      payload.push_back(field);
  const bool fits = names_each_field(body, pattern, variant, payload.size());
  UniqueNames names(body.environment);
  for (std::size_t place = 0; place < pattern.fields->size(); ++place) {
    const syntax::Name& name = (*pattern.fields)[place];
    if (name.text == "_" || !names.add(name))
      continue;
    bindings[name.text] = {&name, fits ? std::optional(payload[place]) : std::nullopt};
    if (const auto reading = fits ? other_reading(body, name.text, fields, payload, payload[place]) : std::nullopt)
      body.error(codes::bad_pattern, name.span,
                 fmt::format("a pattern gives each field a new name, but `{}` is {}", name.text, *reading))
          .with_help("fields go by position, and a pattern does not test them: choose another name, and test that");
  }
  return bindings;
}

/// Whether `other` binds the name as `first` does; if not, that is reported.
bool agrees(const Body& body, TypeId type, const Binding& first, const Bindings& other, Span other_pattern) {
  const auto twin = other.find(first.name->text);
  if (twin == other.end()) {
    body.error(codes::bad_pattern, other_pattern, fmt::format("this alternative does not name `{}`", first.name->text))
        .with_secondary(first.name->span, "but this one does")
        .with_help("give it an arm of its own");
    return false;
  }
  if (!first.field || !twin->second.field)
    return false;
  const TypeId ours = body.types[type].fields[*first.field].type;
  const TypeId theirs = body.types[type].fields[*twin->second.field].type;
  if (ours != theirs && ours != ir::error_type && theirs != ir::error_type)
    body.error(codes::bad_pattern, twin->second.name->span,
               fmt::format("`{}` is of type `{}` here", first.name->text, body.types.name(theirs)))
        .with_secondary(first.name->span, fmt::format("but of type `{}` here", body.types.name(ours)))
        .with_help("give each alternative an arm of its own");
  return ours == theirs;
}

} // namespace

PayloadNames bind_payloads(Body& body, TypeId type, const std::vector<syntax::Pattern>& patterns,
                           const std::vector<Variant>& variants, const std::function<ExprId()>& subject) {
  std::vector<Bindings> alternatives;
  Bindings all;
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    alternatives.push_back(bindings_of(body, type, patterns[i], variants[i]));
    all.insert(alternatives.back().begin(), alternatives.back().end());
  }
  const Body::Scope scope(body);
  PayloadNames names;
  for (const auto& [text, first] : all) {
    const Span span = first.name->span;
    bool is_sound = true;
    for (std::size_t i = 0; i < patterns.size() && is_sound; ++i)
      is_sound = agrees(body, type, first, alternatives[i], patterns[i].span);
    const TypeId field_type = is_sound ? body.types[type].fields[*first.field].type : ir::error_type;
    body.declare(*first.name, field_type, LocalRole::PayloadField);
    std::optional<ExprId> value;
    for (std::size_t i = patterns.size(); is_sound && i-- > 0;) {
      const Binding& binding = alternatives[i].at(text);
      body.record(binding.name->span, body.locals().back());
      const ExprId field = body.make(Op::Field, field_type, span, {subject()}, *binding.field);
      value = value ? body.make(Op::Conditional, field_type, span,
                                {test_variant(body, subject(), variants[i], span), field, *value})
                    : field;
    }
    names.values.push_back(value ? *value : body.invalid(span));
  }
  names.locals = scope.locals();
  return names;
}

} // namespace devsc::check
