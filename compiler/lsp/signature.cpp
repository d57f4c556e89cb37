#include "lsp/signature.h"

#include "lsp/phrase.h"

#include <algorithm>

namespace devsc::lsp {
namespace {

/// By the name of the argument, or else by its position.
std::size_t active_parameter(const Cursor& cursor, const Meanings& parameters) {
  std::size_t position = 0;
  Cursor::Index first = cursor.bracket() + 1;
  for (Cursor::Index at = first; at <= cursor.last(); ++at) {
    if (cursor[at].is(",") && cursor.bracket_of(at) == cursor.bracket()) {
      ++position;
      first = at + 1;
    }
  }
  if (!cursor[first + 1].is(":"))
    return position;
  return std::ranges::find(parameters, cursor[first].text, &Meaning::name) - parameters.begin();
}

} // namespace

std::optional<Signature> signature_at(const Snapshot& snapshot, std::uint32_t offset) {
  const Cursor cursor(snapshot, offset);
  const Phrase phrase(cursor);
  if (phrase.callee() == Cursor::none || phrase.in_declarations())
    return std::nullopt;
  const Scope scope(snapshot, cursor, phrase.filler());
  const std::optional<Meaning> callee = scope.resolve_callee(phrase.callee());
  const Meanings parameters = callee ? scope.guide().parameters_of(*callee) : Meanings();
  if (!callee || parameters.empty())
    return std::nullopt;
  Signature signature{.label = callee->name + "(", .doc = callee->doc, .active = active_parameter(cursor, parameters)};
  for (const Meaning& parameter : parameters) {
    signature.label += signature.parameters.empty() ? "" : ", ";
    signature.label += signature.parameters.emplace_back(parameter.name + ": " + parameter.type);
  }
  signature.label += ')';
  return signature;
}

} // namespace devsc::lsp
