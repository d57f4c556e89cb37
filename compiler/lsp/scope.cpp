#include "lsp/scope.h"

namespace devsc::lsp {

Scope::Attempt::Attempt(const Snapshot& snapshot, std::string text, Span word)
    : texts(snapshot, std::move(text)), guide(texts.sources, std::ref(texts.loader), word) {}

Scope::Scope(const Snapshot& snapshot, const Cursor& cursor, const Filler& filler) : cursor_(cursor) {
  const Span typed = cursor.word();
  const auto begin = static_cast<std::uint32_t>(typed.begin + filler.before.size());
  const Span word{typed.file, begin, static_cast<std::uint32_t>(begin + filler.word.size())};
  for (const std::string& ending : filler.endings) {
    std::string text(snapshot.file().text());
    text.replace(typed.begin, typed.end - typed.begin, filler.before + filler.word + ending);
    auto attempt = std::make_unique<const Attempt>(snapshot, std::move(text), word);
    if (!attempt_ || attempt->guide.saw_word())
      attempt_ = std::move(attempt);
    if (guide().saw_word())
      break;
  }
}

std::optional<Meaning> Scope::resolve_name(const parse::Token& name, Cursor::Index before, bool is_called) const {
  if (std::optional<Meaning> meaning = guide().name_at(name.span))
    return meaning;
  if (!cursor_[before].is("."))
    return guide().look_up(name.text, is_called);
  if (const std::optional<Meaning> owner = resolve(before - 1))
    for (const Meaning& member : guide().members_of(*owner))
      if (name.is(member.name))
        return member;
  return std::nullopt;
}

std::optional<Meaning> Scope::resolve(Cursor::Index last) const {
  const parse::Token& token = cursor_[last];
  // The checker takes a resource for its number, which is no value of the modeller's.
  if (const Cursor::Index name = token.is("]") ? cursor_.bracket_of(last) - 1 : last; !cursor_[name - 1].is("."))
    if (std::optional<Meaning> named = resolve_name(cursor_[name], name - 1, false);
        named && named->form == Form::Resource)
      return named;
  if (std::optional<Meaning> value = guide().value_ending_with(token.span))
    return value;
  if (token.kind == parse::TokenKind::Name)
    return resolve_name(token, last - 1, false);
  if (!token.closes())
    return std::nullopt;
  const Cursor::Index before = cursor_.bracket_of(last) - 1;
  if (token.is(")"))
    return cursor_[before].kind == parse::TokenKind::Name ? std::nullopt : resolve(last - 1);
  // An element of an array of components or tallies is no value.
  const std::optional<Meaning> array = resolve_name(cursor_[before], before - 1, false);
  return array && (array->kind == NameKind::Component || array->kind == NameKind::Statistic) ? array : std::nullopt;
}

} // namespace devsc::lsp
