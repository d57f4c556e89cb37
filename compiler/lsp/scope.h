#pragma once

#include "lsp/cursor.h"

namespace devsc::lsp {

/// Something that a name may stand for.
struct Meaning {
  std::string name;
  std::optional<NameKind> kind; ///< none for a keyword
  std::string type;
  std::string doc;
  Span definition; ///< for an import, the start of its file; empty for what is built in
  Form form{};
};

using Meanings = std::vector<Meaning>;

/// What the names at a cursor stand for.
class Scope {
public:
  Scope(const Snapshot& snapshot, std::uint32_t offset);

  [[nodiscard]] const Cursor& cursor() const { return cursor_; }
  /// Nearest first, and what is built in last.
  [[nodiscard]] const Meanings& visible() const { return visible_; }

  /// Of the expression, such as `queue[0].job`, that ends with this token.
  std::optional<Meaning> resolve(Cursor::Index last);
  /// What may follow its `.`: fields, methods, variants, a component's ports and state, or an import's declarations.
  Meanings members_of(const Meaning& owner);
  /// The names that its arguments may have.
  Meanings parameters_of(const Meaning& callee);
  /// Those of its type, if that is an enum.
  [[nodiscard]] Meanings variants_of(const Meaning& value) const;
  /// Null if nothing in an outline is declared there.
  const Entry* entry_at(Span definition);

private:
  const std::vector<Entry>& declarations_of(FileId file);
  [[nodiscard]] Meaning meaning_of(const Entry& entry) const;
  [[nodiscard]] Meaning meaning_of(const NameUse& name) const;
  [[nodiscard]] std::optional<ir::TypeId> type_of(const Meaning& value) const;
  Meanings members_of_value(const Meaning& value);
  [[nodiscard]] Meanings members_of_component(const Meaning& component) const;
  std::optional<Meaning> resolve_call(Cursor::Index last);

  void add_locals();
  void add_members(const Entry& owner);
  void add_declarations(FileId file, Meanings& into);
  void add_imports();

  const Snapshot& snapshot_;
  std::map<FileId, std::vector<Entry>> outlines_;
  std::map<Span, const NameUse*> names_; ///< by use
  Cursor cursor_;
  Meanings visible_;
};

} // namespace devsc::lsp
