#include "lsp/colours.h"

#include "lsp/position.h"

namespace devsc::lsp {

std::vector<std::uint32_t> semantic_tokens(const Snapshot& snapshot) {
  std::map<Span, const NameUse*> in_order;
  for (const NameUse& name : snapshot.names)
    if (name.use.file == snapshot.main && !is_import(name))
      in_order.emplace(name.use, &name);
  std::vector<std::uint32_t> data;
  Position before;
  for (const auto& [span, name] : in_order) {
    const Position start = position_of(snapshot.file(), span.begin);
    const std::uint32_t modifiers = (span == name->definition ? 1U : 0U) | (name->kind == NameKind::Constant ? 2U : 0U);
    data.insert(data.end(),
                {start.line - before.line, start.character - (start.line == before.line ? before.character : 0),
                 utf16_length(snapshot.sources.text(span)), static_cast<std::uint32_t>(name->kind), modifiers});
    before = start;
  }
  return data;
}

} // namespace devsc::lsp
