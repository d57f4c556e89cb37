#include "parse/builder.h"
#include "parse/codes.h"
#include "parse/limits.h"
#include "parse/literals.h"

#include <fmt/core.h>

namespace devsc::parse {
namespace {

std::size_t type_depth(const Builder::Context& type) {
  std::size_t depth = 0;
  for (const antlr4::tree::ParseTree* node = &type; node != nullptr; node = node->parent)
    depth += dynamic_cast<const Builder::Grammar::TypeContext*>(node) != nullptr ? 1 : 0;
  return depth;
}

} // namespace

std::optional<Builder::DeclarationNode> Builder::declaration(Grammar::DeclarationContext& context) {
  if (auto* child = context.model())
    return model(*child);
  if (auto* child = context.importDeclaration())
    return import_declaration(*child);
  if (auto* child = context.resolutionDeclaration())
    return syntax::Resolution{expression(child->expression(), *child)};
  if (auto* child = context.constDeclaration(); child != nullptr && is_whole(child->name()))
    return syntax::Constant{name(child->name()), optional_type(child->type()), expression(child->expression(), *child)};
  if (auto* child = context.typeDeclaration(); child != nullptr && is_whole(child->name()))
    return syntax::TypeAlias{name(child->name()), type(child->type(), *child)};
  if (auto* child = context.enumDeclaration(); child != nullptr && !names(child->variants()).empty())
    return syntax::Enum{name(child->name()), names(child->variants())};
  if (auto* child = context.structDeclaration(); child != nullptr && is_whole(child->name()))
    return syntax::Struct{name(child->name()), names(child->typeParameters()), fields(child->fields())};
  if (auto* child = context.function())
    return function(*child);
  if (auto* child = context.externFunction())
    return function(child->signature());
  return std::nullopt;
}

std::optional<Builder::DeclarationNode> Builder::import_declaration(Grammar::ImportDeclarationContext& context) {
  if (!is_whole(&context))
    return std::nullopt;
  if (context.String() == nullptr)
    return syntax::Import{name(context.name(0)), false, optional_name(context.name(1))};
  const Token& path = token(context.String());
  return syntax::Import{{read_string(path, reporter_), path.span}, true, optional_name(context.name(0))};
}

std::optional<Builder::DeclarationNode> Builder::model(Grammar::ModelContext& context) {
  Grammar::ModelHeadContext* written = context.modelHead();
  if (written == nullptr || !is_whole(written->name()))
    return std::nullopt;
  syntax::ModelHead head{context.Classic() != nullptr, name(written->name()), names(written->typeParameters()),
                         parameters(written->parameters())};
  if (context.Atomic() != nullptr)
    return syntax::Atomic{std::move(head), sections(context.sections())};
  return syntax::Coupled{std::move(head), items(context.items())};
}

std::optional<syntax::Function> Builder::function(Grammar::SignatureContext* signature) {
  if (signature == nullptr || !is_whole(signature->name()))
    return std::nullopt;
  // A broken signature may have lost its result, which is then unknown and not absent.
  const bool is_cut = !is_whole(signature) || recovery_.failed_at(signature->stop->getTokenIndex() + 1);
  return syntax::Function{name(signature->name()), names(signature->typeParameters()),
                          parameters(signature->parameters()),
                          is_cut ? type(nullptr, *signature) : optional_type(signature->type())};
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

syntax::TypePtr Builder::type(Grammar::TypeContext* context, const Context& parent) {
  auto result = std::make_unique<syntax::Type>(syntax::Type{span_or_end(context, parent)});
  if (!is_whole(context) || recovery_.failed_at(context->stop->getTokenIndex() + 1))
    return result;
  if (type_depth(*context) > limits::nesting) {
    reporter_.error(codes::too_deep, result->span, fmt::format("types nest more than {} deep here", limits::nesting))
        .with_help("give the inner type a name with `type`");
    return result;
  }
  if (auto* named = context->namedType())
    result->node = named_type(*named);
  else if (auto* bounds = context->rangeType())
    result->node = range(*bounds->sum(0), bounds->sum(1), bounds->UpTo() != nullptr);
  else
    result->node = syntax::InlineEnumType{names(context->variants())};
  if (auto* bounds = std::get_if<syntax::Range>(&result->node))
    bounds->span = result->span;
  return result;
}

syntax::TypePtr Builder::optional_type(Grammar::TypeContext* context) {
  return context == nullptr ? nullptr : type(context, *context);
}

syntax::NamedType Builder::named_type(Grammar::NamedTypeContext& context) {
  const auto parts = context.name();
  syntax::NamedType result{optional_name(parts.size() > 1 ? parts.front() : nullptr), name(parts.back())};
  if (auto* arguments = context.typeArguments())
    for (Grammar::TypeContext* child : arguments->type())
      result.arguments.push_back(type(child, context));
  return result;
}

} // namespace devsc::parse
