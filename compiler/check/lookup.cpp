#include "check/lookup.h"

#include "check/lookout.h"

#include <algorithm>
#include <array>

namespace devsc::check {
namespace {

bool is_of_sort(const Symbol& symbol, Sort sort) {
  switch (sort) {
  case Sort::Value:
    return symbol.as<syntax::Constant>() != nullptr;
  case Sort::Callable:
    return symbol.as<syntax::Function>() || symbol.as<syntax::Struct>() || symbol.as<syntax::TypeAlias>();
  case Sort::Type:
    return symbol.as<syntax::Struct>() || symbol.as<syntax::Enum>() || symbol.as<syntax::TypeAlias>();
  case Sort::Model:
    return symbol.as<syntax::Atomic>() || symbol.as<syntax::Coupled>();
  }
  return false;
}

std::string_view noun(Sort sort) {
  switch (sort) {
  case Sort::Value:
    return "value";
  case Sort::Callable:
    return "function";
  case Sort::Type:
    return "type";
  case Sort::Model:
    break;
  }
  return "model";
}

std::string_view noun(const Symbol& symbol) {
  if (symbol.as<syntax::Constant>())
    return "constant";
  if (symbol.as<syntax::Function>())
    return noun(Sort::Callable);
  return noun(is_of_sort(symbol, Sort::Type) ? Sort::Type : Sort::Model);
}

/// Goes through the module and what it exports, at any depth, but not past one for which `visit` gives true.
template <class Visit>
void visit_offering(const Module& start, Visit visit) {
  std::vector<const Module*> reached{&start};
  for (std::size_t next = 0; next < reached.size(); ++next)
    if (!visit(*reached[next]))
      for (const Module* exported : reached[next]->exports)
        if (std::ranges::find(reached, exported) == reached.end())
          reached.push_back(exported);
}

/// All that have the name, in the nearest tier where one of them is of the sort. The tiers are the file itself, what it
/// imports by path, and its libraries.
std::vector<const Symbol*> nearest_symbols(const Module& module, const std::string& name, std::optional<Sort> sort) {
  const auto suits = [&](const Symbol* symbol) { return !sort || is_of_sort(*symbol, *sort); };
  if (const auto own = module.symbols.find(name); own != module.symbols.end() && suits(&own->second))
    return {&own->second};
  for (const auto* tier : {&module.path_imports, &module.library_imports}) {
    std::vector<const Symbol*> offered;
    for (const Module* imported : *tier)
      for (const Symbol* symbol : offered_by(*imported, name))
        if (std::ranges::find(offered, symbol) == offered.end())
          offered.push_back(symbol);
    if (std::ranges::any_of(offered, suits))
      return offered;
  }
  return {};
}

enum class Seen : std::uint8_t { FromInside, FromOutside };

void add_own_names(const Module& module, Sort sort, Seen seen, std::vector<std::string>& names) {
  for (const auto& [name, symbol] : module.symbols)
    if (is_of_sort(symbol, sort) && (seen == Seen::FromInside || !symbol.declaration.is_private))
      names.push_back(name);
  if (sort == Sort::Value)
    for (const auto& [name, enums] : seen == Seen::FromInside ? module.variants : module.public_variants)
      names.push_back(name);
}

void add_offered_names(const Module& module, Sort sort, std::vector<std::string>& names) {
  visit_offering(module, [&](const Module& each) {
    add_own_names(each, sort, Seen::FromOutside, names);
    return false;
  });
}

/// Why a declaration in another file does not count. Empty if only a library's own files are meant to use it.
std::string why_hidden(const Environment& user, const Symbol& symbol) {
  if (symbol.declaration.is_private)
    return "this is private to its file";
  if (!symbol.environment.module.is_of_library || user.module.is_of_library)
    return "this is not visible: its file must be imported directly";
  for (const auto& [file, module] : user.context.modules)
    if (!module.library.empty() && std::ranges::count(offered_by(module, symbol.name.text), &symbol) > 0)
      return fmt::format("this is not visible without `import {};`", module.library);
  return "";
}

/// Points at the declarations of that name in other files. Only if there is none can it be one of `known`, misspelt.
Diagnostic& report_unknown_symbol(const Environment& environment, const syntax::Name& name, std::string message,
                                  std::vector<std::string> known, bool may_be_lost) {
  std::vector<source::Label> hidden;
  for (const auto& [file, other] : environment.context.modules)
    if (const auto entry = other.symbols.find(name.text); entry != other.symbols.end())
      if (std::string why = why_hidden(environment, entry->second); !why.empty())
        hidden.push_back({entry->second.name.span, std::move(why)});
  if (!hidden.empty())
    known.clear();
  Diagnostic& diagnostic = environment.unknown(codes::unknown_name, name, std::move(message), known, may_be_lost);
  for (source::Label& label : hidden)
    diagnostic.with_secondary(label.span, std::move(label.text));
  return diagnostic;
}

/// Null, with a report, if there are several.
const Symbol* only_symbol(const Environment& environment, const syntax::Name& name,
                          const std::vector<const Symbol*>& offered) {
  if (offered.size() == 1)
    return offered.front();
  Diagnostic& diagnostic =
      environment.error(codes::ambiguous_name, name.span, fmt::format("more than one import offers `{}`", name.text))
          .with_help(fmt::format("name one of them, as in `import … as lib;`, and write `lib.{}`", name.text));
  for (const Symbol* symbol : offered)
    diagnostic.with_secondary(symbol->name.span, "it could be this");
  return nullptr;
}

Diagnostic& report_wrong_sort(const Environment& environment, const syntax::Name& name, const Symbol& symbol,
                              Sort sort) {
  Diagnostic& diagnostic = environment
                               .error(codes::wrong_kind_of_name, name.span,
                                      fmt::format("`{}` is a {}, not a {}", name.text, noun(symbol), noun(sort)))
                               .with_secondary(symbol.name.span, "declared here");
  if (sort == Sort::Value && (symbol.as<syntax::Function>() || symbol.as<syntax::Struct>()))
    diagnostic.with_help(fmt::format("to get a value, write `{}(…)`", name.text));
  else if (is_of_sort(symbol, Sort::Model))
    diagnostic.with_help(fmt::format("a model is used in a coupled model: `component name = {}(…);`", name.text));
  return diagnostic;
}

} // namespace

std::vector<const Symbol*> offered_by(const Module& module, const std::string& name) {
  std::vector<const Symbol*> offered;
  visit_offering(module, [&](const Module& each) {
    const auto entry = each.symbols.find(name);
    const bool offers = entry != each.symbols.end() && !entry->second.declaration.is_private;
    if (offers)
      offered.push_back(&entry->second);
    return offers;
  });
  return offered;
}

std::set<TypeId> enums_offered_by(const Module& module, const std::string& variant) {
  std::set<TypeId> tags;
  visit_offering(module, [&](const Module& each) {
    const auto entry = each.public_variants.find(variant);
    if (entry != each.public_variants.end())
      tags.insert(entry->second.begin(), entry->second.end());
    return entry != each.public_variants.end();
  });
  return tags;
}

bool is_visible(const Module& module, const Symbol& symbol) {
  return std::ranges::any_of(std::array{Sort::Value, Sort::Callable, Sort::Type, Sort::Model}, [&](Sort sort) {
    return is_of_sort(symbol, sort) && nearest_symbols(module, symbol.name.text, sort) == std::vector{&symbol};
  });
}

bool has_symbol(const Module& module, const std::string& name, Sort sort) {
  return !nearest_symbols(module, name, sort).empty();
}

Found find_symbol(const Environment& environment, const syntax::Name& name, Sort sort) {
  if (Lookout* lookout = environment.context.lookout)
    lookout->see_lookup(environment, name.span, sort);
  const std::vector<const Symbol*> offered = nearest_symbols(environment.module, name.text, sort);
  return offered.empty() ? std::nullopt : Found(only_symbol(environment, name, offered));
}

std::optional<const Module*> find_alias(const Environment& environment, const syntax::Name& alias) {
  const auto entry = environment.module.aliases.find(alias.text);
  if (entry == environment.module.aliases.end())
    return std::nullopt;
  environment.context.record(alias.span, entry->second.span, NameKind::Module);
  return entry->second.module;
}

const Symbol* require_qualified(const Environment& environment, const syntax::Name& qualifier, const syntax::Name& name,
                                Sort sort) {
  if (Lookout* lookout = environment.context.lookout)
    lookout->see_lookup(environment, name.span, sort);
  std::vector<std::string> known;
  const std::optional<const Module*> module = find_alias(environment, qualifier);
  if (!module) {
    for (const auto& [alias, imported] : environment.module.aliases)
      known.push_back(alias);
    environment
        .unknown(codes::unknown_name, qualifier, fmt::format("no import is named `{}`", qualifier.text), known,
                 environment.module.incomplete)
        .with_note(fmt::format("`import … as {};` would give one that name", qualifier.text));
  }
  if (!module || !*module)
    return nullptr;
  const std::vector<const Symbol*> offered = offered_by(**module, name.text);
  if (offered.empty()) {
    add_offered_names(**module, sort, known);
    report_unknown_symbol(environment, name,
                          fmt::format("`{}` declares no {} `{}`", qualifier.text, noun(sort), name.text),
                          std::move(known), (*module)->offers_too_little);
    return nullptr;
  }
  const Symbol* symbol = only_symbol(environment, name, offered);
  if (!symbol || is_of_sort(*symbol, sort))
    return symbol;
  report_wrong_sort(environment, name, *symbol, sort);
  return nullptr;
}

Diagnostic& report_not_found(const Environment& environment, const syntax::Name& name, Sort sort,
                             std::vector<std::string> nearer) {
  const Module& module = environment.module;
  const bool may_be_lost = module.incomplete || (environment.damaged && sort != Sort::Model);
  if (const auto others = nearest_symbols(module, name.text, std::nullopt); !others.empty() && !may_be_lost)
    return report_wrong_sort(environment, name, *others.front(), sort);
  add_own_names(module, sort, Seen::FromInside, nearer);
  for (const auto* tier : {&module.path_imports, &module.library_imports})
    for (const Module* imported : *tier)
      add_offered_names(*imported, sort, nearer);
  Diagnostic& diagnostic = report_unknown_symbol(
      environment, name, fmt::format("unknown {} `{}`", sort == Sort::Value ? "name" : noun(sort), name.text),
      std::move(nearer), may_be_lost);
  for (const auto& [alias, imported] : module.aliases)
    if (imported.module && !offered_by(*imported.module, name.text).empty())
      diagnostic.with_fix(fmt::format("write `{}.{}`", alias, name.text), name.span, alias + "." + name.text);
  return diagnostic;
}

} // namespace devsc::check
