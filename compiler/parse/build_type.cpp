#include "parse/builder.h"
#include "parse/codes.h"
#include "parse/limits.h"

#include <fmt/core.h>

namespace devsc::parse {
namespace {

/// The levels of the tree down to this type's innermost: one for each type around it, and one for each `?`.
std::size_t type_depth(const Builder::Context& type) {
  std::size_t depth = 0;
  for (const antlr4::tree::ParseTree* node = &type; node != nullptr; node = node->parent) {
    if (const auto* level = dynamic_cast<const Builder::Grammar::TypeContext*>(node)) {
      ++depth;
      for (const antlr4::Token* mark : level->marks)
        depth += mark->getType() == Builder::Grammar::TwoQuestions ? 2 : 1;
    }
  }
  return depth;
}

} // namespace

syntax::TypePtr Builder::type(Grammar::TypeContext* context, const Context& parent) {
  const source::Span whole = span_or_end(context, parent);
  if (!is_whole(context) || recovery_.failed_at(context->stop->getTokenIndex() + 1))
    return std::make_unique<syntax::Type>(whole);
  if (type_depth(*context) > limits::nesting) {
    reporter_.error(codes::too_deep, whole, fmt::format("types nest more than {} deep here", limits::nesting))
        .with_help("give the inner type a name with `type`");
    return std::make_unique<syntax::Type>(whole);
  }
  syntax::TypePtr result = unmarked_type(*context);
  for (const antlr4::Token* mark : context->marks)
    for (std::uint32_t at = token(mark).span.begin; at < token(mark).span.end; ++at)
      result = std::make_unique<syntax::Type>(source::Span{whole.file, whole.begin, at + 1},
                                              syntax::OptionalType{std::move(result)});
  return result;
}

syntax::TypePtr Builder::type_if_written(Grammar::TypeContext* context) {
  return context == nullptr ? nullptr : type(context, *context);
}

/// The type without its `?`.
syntax::TypePtr Builder::unmarked_type(Grammar::TypeContext& context) {
  if (auto* named = context.namedType())
    return std::make_unique<syntax::Type>(span(*named), named_type(*named));
  if (auto* variants = context.variants())
    return std::make_unique<syntax::Type>(span(*variants), inline_enum(*variants));
  Grammar::RangeTypeContext& written = *context.rangeType();
  syntax::Range bounds = range(*written.sum(0), written.sum(1), written.UpTo() != nullptr);
  bounds.span = span(written);
  return std::make_unique<syntax::Type>(span(written), std::move(bounds));
}

syntax::InlineEnumType Builder::inline_enum(Grammar::VariantsContext& context) {
  syntax::InlineEnumType result;
  for (Grammar::VariantContext* variant : context.variant()) {
    result.variants.push_back(name(variant->name()));
    if (auto* payload = variant->parameters())
      reporter_.error(codes::bad_payload, span(*payload), "only a declared enum has payloads")
          .with_help("declare it as `enum Name { … }`, and write its name here");
  }
  return result;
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
