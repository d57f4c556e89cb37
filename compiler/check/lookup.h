#pragma once

#include "check/body.h"

/// Finds declarations by name. A name is looked up among the declarations of the sort that its place needs, so that a
/// field called `time` or `max` hides neither the type nor the function.
namespace devsc::check {

enum class Sort : std::uint8_t { Value, Callable, Type, Model };

/// Empty if there is no such name; null if there is a fault, which needs no further report.
using Found = std::optional<const Symbol*>;

/// What a module gives its importers under a name: its own declaration unless that is private, or else those of the
/// modules that it exports.
std::vector<const Symbol*> offered_by(const Module& module, const std::string& name);
/// The same for the enums that have a variant, by their tags.
std::set<TypeId> enums_offered_by(const Module& module, const std::string& variant);

/// Whether its bare name finds it, and nothing else, in the module.
bool is_visible(const Module& module, const Symbol& symbol);
bool has_symbol(const Module& module, const std::string& name, Sort sort);
Found find_symbol(const Environment& environment, const syntax::Name& name, Sort sort);

/// The module that an import alias names; as for Found, null if it could not be read.
std::optional<const Module*> find_alias(const Environment& environment, const syntax::Name& alias);
/// `qualifier.name`, or null after an error.
const Symbol* require_qualified(const Environment& environment, const syntax::Name& qualifier, const syntax::Name& name,
                                Sort sort);

/// Says what `name` is instead of a `sort`, or else that it is unknown and which of the visible names, or of `nearer`,
/// may have been meant.
Diagnostic& report_not_found(const Environment& environment, const syntax::Name& name, Sort sort,
                             std::vector<std::string> nearer);

/// The position of the item with that `name`.
template <class Items>
std::optional<std::uint32_t> position_of(const Items& items, std::string_view name) {
  for (std::uint32_t i = 0; i < items.size(); ++i)
    if (items[i].name == name && !name.empty())
      return i;
  return std::nullopt;
}

} // namespace devsc::check
