#pragma once

#include "check/guide.h"
#include "lsp/cursor.h"

namespace devsc::lsp {

using check::Meaning;
using check::Meanings;

/// What is put in place of the word at the cursor, so that the checker comes to it though the code is half typed.
struct Filler {
  std::string before;
  std::string word;
  std::vector<std::string> endings{""}; ///< tried in turn, until one lets the checker see the word
};

/// Asks the checker about the names at a cursor. It checks the snapshot's texts again, so an edit pays nothing for it.
class Scope {
public:
  Scope(const Snapshot& snapshot, const Cursor& cursor, const Filler& filler);

  [[nodiscard]] const check::Guide& guide() const { return attempt_->guide; }

  /// Of the expression, such as `queue[0].job`, that ends with this token.
  [[nodiscard]] std::optional<Meaning> resolve(Cursor::Index last) const;
  /// Of this name, which may come just after the cursor's last token.
  [[nodiscard]] std::optional<Meaning> resolve_name(const parse::Token& name, Cursor::Index before,
                                                    bool is_called) const;
  /// Of the name that is called at this token, if there is one.
  [[nodiscard]] std::optional<Meaning> resolve_callee(Cursor::Index name) const {
    return name == Cursor::none ? std::nullopt : resolve_name(cursor_[name], name - 1, true);
  }

private:
  struct Attempt {
    Attempt(const Snapshot& snapshot, std::string text, Span word);

    Rereading texts;
    check::Guide guide;
  };

  const Cursor& cursor_;
  std::unique_ptr<const Attempt> attempt_;
};

} // namespace devsc::lsp
