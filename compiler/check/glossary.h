#pragma once

#include "check/body.h"
#include "check/meaning.h"
#include "check/vocabulary.h"

namespace devsc::check {

/// The model's functions if the form is `Plain`, and else its processes.
std::vector<const syntax::Function*> callables_of(const AtomicInfo& atomic, Form form);

void add_words(const std::vector<Word>& words, NameKind kind, Meanings& into);

/// Describes what a checked program declares, with the help of the names that were recorded.
class Glossary {
public:
  explicit Glossary(Context& context) : context_(context) {}

  void add(const NameUse& name);
  /// Empty if no name was recorded there.
  std::optional<Meaning> recorded(Span use) const;

  /// What is declared there, as the last set of type arguments made it.
  Meaning declared(Span name, NameKind kind, Form form = Form::Plain) const;
  /// The same, for the set of type arguments that gives it this type.
  Meaning typed(Span name, NameKind kind, TypeId type, Form form = Form::Plain) const;
  Meaning of_symbol(const Symbol& symbol) const;
  Meaning of_variant(TypeId type, const std::string& name) const;

  /// The symbols of all files that pass the test, in the order in which they are written.
  void add_symbols(const std::function<bool(const Symbol&)>& test, Meanings& into) const;
  /// For each name of a variant, that of the first enum that `enums_with` gives for it.
  void add_variants(const std::function<std::set<TypeId>(const std::string&)>& enums_with, Meanings& into) const;
  void add_ports(const ir::Model& model, Meanings& into) const;
  /// Its parameters and state. A mailbox goes by its port.
  void add_members(const ir::Atomic& atomic, Meanings& into) const;

  Meanings variants_of(TypeId type) const;
  Meanings members_of(const Meaning& owner) const;
  Meanings parameters_of(const Meaning& callee) const;

private:
  Meanings offered_through(Span alias) const;
  Meanings members_of(ir::ModelId id) const;
  Meanings fields_of(TypeId type) const;
  const Symbol* symbol_at(Span definition) const;
  const std::vector<syntax::Field>* written_parameters(const Meaning& callee) const;

  Context& context_;
  std::map<Span, NameUse> names_; ///< by use
};

} // namespace devsc::check
