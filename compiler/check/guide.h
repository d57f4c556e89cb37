#pragma once

#include "check/meaning.h"

#include <memory>

namespace devsc::check {

/// Checks a program, and then tells an editor what the names at one word of its main file could be.
class Guide {
public:
  /// The sources and what the loader refers to must outlive it.
  Guide(const source::SourceSet& sources, source::Loader loader, source::Span word);
  Guide(const Guide&) = delete;
  Guide& operator=(const Guide&) = delete;
  ~Guide();

  /// For a word that nothing declares: false if a syntax error kept the checker from it, so that less is known.
  [[nodiscard]] bool saw_word() const;
  /// Nearest first, and what is built in last.
  [[nodiscard]] const Meanings& visible() const { return visible_; }
  /// The input ports that are values there.
  [[nodiscard]] Meanings bags() const;
  /// The input ports that are mailboxes there, or become so by being named.
  [[nodiscard]] const Meanings& mailboxes() const { return mailboxes_; }
  /// Whether the word is in a model with processes or resources.
  [[nodiscard]] bool has_processes() const { return has_processes_; }
  /// The variants of the type that is expected there, and `none` if that is optional.
  [[nodiscard]] Meanings expected() const;
  /// Whether the word must be a Type, a Function or a Model; empty if it is a value, or that is not known.
  [[nodiscard]] std::optional<NameKind> wanted_kind() const;

  /// What the checker took the name there for; empty if it is built in, or was not checked.
  [[nodiscard]] std::optional<Meaning> name_at(source::Span name) const;
  /// The nearest of the visible names that is spelt so.
  [[nodiscard]] std::optional<Meaning> look_up(std::string_view name, bool is_called) const;
  /// The outermost value that ends with this token.
  [[nodiscard]] std::optional<Meaning> value_ending_with(source::Span token) const;

  /// What may follow its `.`: fields, methods, variants, what a component has, or what an import offers.
  [[nodiscard]] Meanings members_of(const Meaning& owner) const;
  /// The names that its arguments may have.
  [[nodiscard]] Meanings parameters_of(const Meaning& callee) const;
  /// Those of its type, if that is an enum or an optional one.
  [[nodiscard]] Meanings variants_of(const Meaning& value) const;

private:
  struct State;
  std::unique_ptr<State> state_;
  Meanings visible_, mailboxes_;
  bool has_processes_ = false;
};

} // namespace devsc::check
