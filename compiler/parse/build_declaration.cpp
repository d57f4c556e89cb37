#include "parse/builder.h"
#include "parse/codes.h"
#include "parse/literals.h"

#include <fmt/core.h>

namespace devsc::parse {

std::optional<Builder::DeclarationNode> Builder::declaration(Grammar::DeclarationContext& context) {
  if (auto* child = context.model())
    return model(*child);
  if (auto* child = context.importDeclaration())
    return import_declaration(*child);
  if (auto* child = context.resolutionDeclaration())
    return syntax::Resolution{expression(child->expression(), *child)};
  if (auto* child = context.constDeclaration(); child != nullptr && is_whole(child->name()))
    return syntax::Constant{name(child->name()), type_if_written(child->type()),
                            expression(child->expression(), *child)};
  if (auto* child = context.typeDeclaration(); child != nullptr && is_whole(child->name()))
    return syntax::TypeAlias{name(child->name()), type(child->type(), *child)};
  if (auto* child = context.enumDeclaration(); child != nullptr && child->variants() != nullptr)
    return enum_declaration(*child);
  if (auto* child = context.structDeclaration(); child != nullptr && is_whole(child->name()))
    return syntax::Struct{name(child->name()), plain_type_parameters(child->typeParameters()), fields(child->fields())};
  if (auto* child = context.function())
    return function(*child);
  if (auto* child = context.externFunction())
    return function(child->signature());
  if (auto* child = context.processSection())
    refuse_outside_atomic(*child);
  return std::nullopt;
}

bool Builder::is_private(Grammar::DeclarationContext& context) {
  if (context.Private() == nullptr)
    return false;
  const bool is_import = context.importDeclaration() != nullptr;
  if (!is_import && context.resolutionDeclaration() == nullptr)
    return true;
  reporter_
      .error(codes::misplaced_keyword, token(context.start).span,
             is_import ? "an import cannot be `private`" : "the resolution cannot be `private`")
      .with_help(is_import ? "remove `private`: only `export import` passes names on"
                           : "remove `private`: the resolution has no name to hide");
  return false;
}

std::optional<Builder::DeclarationNode> Builder::import_declaration(Grammar::ImportDeclarationContext& context) {
  if (!is_whole(&context))
    return std::nullopt;
  syntax::Import result{.is_path = context.String() != nullptr};
  if (result.is_path) {
    const Token& path = token(context.String());
    result.target = {read_string(path, reporter_), path.span};
  } else {
    result.target = name(context.name(0));
  }
  result.alias = optional_name(context.name(result.is_path ? 0 : 1));
  result.is_exported = context.Export() != nullptr && !result.alias;
  if (context.Export() != nullptr && result.alias)
    reporter_
        .error(codes::misplaced_keyword, source::cover(token(context.As()).span, result.alias->span),
               "`export import` has no `as`")
        .with_help("it offers the names as they are; to use a prefix in this file, add a plain `import … as …;`");
  return result;
}

std::optional<Builder::DeclarationNode> Builder::enum_declaration(Grammar::EnumDeclarationContext& context) {
  syntax::Enum result{name(context.name()), plain_type_parameters(context.typeParameters())};
  for (Grammar::VariantContext* variant : context.variants()->variant()) {
    if (!is_whole(variant->name()))
      continue;
    Grammar::ParametersContext* payload = variant->parameters();
    result.variants.push_back({name(variant->name()), parameters(payload), doc(*variant)});
    if (is_whole(payload) && payload->typedName().empty())
      reporter_.error(codes::bad_payload, span(*payload), "a payload needs at least one field")
          .with_fix("for a variant without a payload, remove `()`", span(*payload), "");
  }
  if (result.variants.empty())
    return std::nullopt;
  return result;
}

std::optional<Builder::DeclarationNode> Builder::model(Grammar::ModelContext& context) {
  Grammar::ModelHeadContext* written = context.modelHead();
  if (written == nullptr || !is_whole(written->name()))
    return std::nullopt;
  syntax::ModelHead head{context.Classic() != nullptr, name(written->name()),
                         type_parameters(written->typeParameters()), parameters(written->parameters())};
  if (context.Atomic() != nullptr)
    return syntax::Atomic{std::move(head), sections(context.sections())};
  return syntax::Coupled{std::move(head), items(context.items())};
}

std::vector<syntax::TypeParameter> Builder::type_parameters(Grammar::TypeParametersContext* context) {
  using enum syntax::TypeParameter::Kind;
  std::vector<syntax::TypeParameter> list;
  if (context == nullptr)
    return list;
  for (Grammar::TypeParameterContext* child : context->typeParameter()) {
    const auto marked = child->Fn() != nullptr ? Function : Model;
    if (is_whole(child->name()))
      list.push_back({child->kind == nullptr ? Type : marked, name(child->name())});
  }
  return list;
}

/// Those of a function, struct or enum, which can only stand for types.
std::vector<syntax::Name> Builder::plain_type_parameters(Grammar::TypeParametersContext* context) {
  std::vector<syntax::Name> list;
  for (syntax::TypeParameter& parameter : type_parameters(context)) {
    if (parameter.kind != syntax::TypeParameter::Kind::Type)
      reporter_
          .error(codes::misplaced_keyword, parameter.name.span,
                 fmt::format("only a model takes a {} as a parameter",
                             parameter.kind == syntax::TypeParameter::Kind::Function ? "function" : "model"))
          .with_help("the type parameters of a function, struct or enum stand for types, as in `<T>`");
    list.push_back(std::move(parameter.name));
  }
  return list;
}

std::optional<syntax::Function> Builder::function(Grammar::SignatureContext* signature) {
  if (signature == nullptr || !is_whole(signature->name()))
    return std::nullopt;
  // A broken signature may have lost its result, which is then unknown and not absent.
  const bool is_cut = !is_whole(signature) || recovery_.failed_at(signature->stop->getTokenIndex() + 1);
  return syntax::Function{name(signature->name()), plain_type_parameters(signature->typeParameters()),
                          parameters(signature->parameters()),
                          is_cut ? type(nullptr, *signature) : type_if_written(signature->type())};
}

std::optional<syntax::Function> Builder::function(Grammar::FunctionContext& context) {
  auto result = function(context.signature());
  if (result)
    result->body = block(context.block());
  return result;
}

std::vector<syntax::Field> Builder::parameters(Grammar::ParametersContext* context) {
  std::vector<syntax::Field> list;
  if (context != nullptr)
    for (Grammar::TypedNameContext* child : context->typedName())
      add_field(list, *child);
  return list;
}

std::vector<syntax::Field> Builder::fields(Grammar::FieldsContext* context) {
  std::vector<syntax::Field> list;
  if (context != nullptr)
    for (Grammar::FieldContext* child : context->field())
      add_field(list, *child->typedName());
  return list;
}

void Builder::add_field(std::vector<syntax::Field>& list, Grammar::TypedNameContext& context) {
  if (is_whole(context.name()))
    list.push_back({span(context), doc(context), name(context.name()), type(context.type(), context),
                    optional_expression(context.expression())});
}

} // namespace devsc::parse
