#include "parse/builder.h"

namespace devsc::parse {

syntax::File Builder::file(Grammar::FileContext& context) {
  syntax::File result{.id = tokens_.back().span.file, .comments = comments_};
  source::Span gap{result.id};
  for (Grammar::DeclarationContext* child : context.declaration()) {
    auto node = declaration(*child);
    if (!node)
      continue;
    const source::Span whole = span(*child);
    const bool hidden = is_private(*child);
    result.declarations.push_back({whole, doc(*child), reporter_.is_damaged(whole), hidden, std::move(*node)});
    result.damaged |= whole.begin > gap.begin && reporter_.is_damaged({result.id, gap.begin, whole.begin - 1});
    gap.begin = whole.end + 1;
  }
  result.damaged |= reporter_.is_damaged({result.id, gap.begin, tokens_.back().span.end});
  return result;
}

const Token& Builder::token(antlr4::tree::ParseTree* node) const {
  return tokens_[static_cast<std::size_t>(node->getSourceInterval().a)];
}

source::Span Builder::span(const Context& context) const {
  const source::Span first = token(context.start).span;
  if (context.stop == nullptr || context.stop->getTokenIndex() < context.start->getTokenIndex())
    return {first.file, first.begin, first.begin};
  return source::cover(first, token(context.stop).span);
}

source::Span Builder::span_or_end(const Context* context, const Context& parent) const {
  if (context != nullptr)
    return span(*context);
  const source::Span whole = span(parent);
  return {whole.file, whole.end, whole.end};
}

std::string Builder::doc(const Context& context) const {
  const std::size_t at = context.start->getTokenIndex();
  std::uint32_t from = 0;
  if (at > 0) {
    // A comment at the end of the line before is about that line.
    const Token& previous = tokens_[at - 1];
    from =
        previous.opens() || previous.line == tokens_[at].line ? previous.span.end : file_.line_start(previous.line + 1);
  }
  std::string text;
  const auto begin_of = [](const syntax::Comment& comment) { return comment.span.begin; };
  for (auto comment = std::ranges::lower_bound(comments_, from, {}, begin_of);
       comment != comments_.end() && comment->span.begin < tokens_[at].span.begin; ++comment) {
    if (comment->kind != syntax::CommentKind::Documentation)
      continue;
    const std::string_view line = file_.text().substr(comment->span.begin, comment->span.end - comment->span.begin);
    text.append(text.empty() ? "" : "\n").append(line.substr(line.starts_with("/// ") ? 4 : 3));
  }
  return text;
}

syntax::Name Builder::name(const Grammar::NameContext* context) const {
  if (!is_whole(context))
    return {"", tokens_.back().span};
  return {std::string(token(context->start).text), token(context->start).span};
}

std::optional<syntax::Name> Builder::optional_name(const Grammar::NameContext* context) const {
  return is_whole(context) ? std::optional(name(context)) : std::nullopt;
}

std::vector<syntax::Name> Builder::names(Context* list) const {
  std::vector<syntax::Name> result;
  if (list != nullptr)
    for (const auto* child : list->getRuleContexts<Grammar::NameContext>())
      if (is_whole(child))
        result.push_back(name(child));
  return result;
}

} // namespace devsc::parse
