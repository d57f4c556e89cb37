#include "check/lookup.h"

#include <algorithm>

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

/// All that have the name, in the nearest rank where one of them is of the sort.
std::vector<const Symbol*> nearest_symbols(const Module& module, const std::string& name, std::optional<Sort> sort) {
  for (const std::vector<const Module*>& rank : ranks(module)) {
    std::vector<const Symbol*> offered;
    for (const Module* offering : rank)
      if (const auto entry = offering->symbols.find(name); entry != offering->symbols.end())
        offered.push_back(&entry->second);
    if (std::ranges::any_of(offered, [&](const Symbol* symbol) { return !sort || is_of_sort(*symbol, *sort); }))
      return offered;
  }
  return {};
}

void add_names(const Module& module, Sort sort, std::vector<std::string>& names) {
  for (const auto& [name, symbol] : module.symbols)
    if (is_of_sort(symbol, sort))
      names.push_back(name);
  if (sort == Sort::Value)
    for (const auto& [name, enums] : module.variants)
      names.push_back(name);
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

std::vector<std::vector<const Module*>> ranks(const Module& module) {
  return {{&module}, module.path_imports, module.library_imports};
}

bool has_symbol(const Module& module, const std::string& name, Sort sort) {
  return !nearest_symbols(module, name, sort).empty();
}

Found find_symbol(const Environment& environment, const syntax::Name& name, Sort sort) {
  const std::vector<const Symbol*> offered = nearest_symbols(environment.module, name.text, sort);
  if (offered.empty())
    return std::nullopt;
  if (offered.size() == 1)
    return offered.front();
  Diagnostic& diagnostic =
      environment.error(codes::ambiguous_name, name.span, fmt::format("more than one import offers `{}`", name.text))
          .with_help(fmt::format("name one of them, as in `import … as lib;`, and write `lib.{}`", name.text));
  for (const Symbol* symbol : offered)
    diagnostic.with_secondary(symbol->name.span, "it could be this");
  return nullptr;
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
  const auto entry = (*module)->symbols.find(name.text);
  if (entry == (*module)->symbols.end()) {
    add_names(**module, sort, known);
    environment.unknown(codes::unknown_name, name,
                        fmt::format("`{}` declares no {} `{}`", qualifier.text, noun(sort), name.text), known,
                        (*module)->file.damaged);
    return nullptr;
  }
  if (is_of_sort(entry->second, sort))
    return &entry->second;
  report_wrong_sort(environment, name, entry->second, sort);
  return nullptr;
}

Diagnostic& report_not_found(const Environment& environment, const syntax::Name& name, Sort sort,
                             std::vector<std::string> nearer) {
  const Module& module = environment.module;
  const bool may_be_lost = module.incomplete || (environment.damaged && sort != Sort::Model);
  if (const auto others = nearest_symbols(module, name.text, std::nullopt); !others.empty() && !may_be_lost)
    return report_wrong_sort(environment, name, *others.front(), sort);
  for (const std::vector<const Module*>& rank : ranks(module))
    for (const Module* visible : rank)
      add_names(*visible, sort, nearer);
  Diagnostic& diagnostic = environment.unknown(
      codes::unknown_name, name, fmt::format("unknown {} `{}`", sort == Sort::Value ? "name" : noun(sort), name.text),
      nearer, may_be_lost);
  for (const auto& [file, other] : environment.context.modules)
    if (const auto entry = other.symbols.find(name.text); entry != other.symbols.end())
      diagnostic.with_secondary(entry->second.name.span, "this is not visible: its file must be imported directly");
  for (const auto& [alias, imported] : module.aliases)
    if (imported.module && imported.module->symbols.contains(name.text))
      diagnostic.with_fix(fmt::format("write `{}.{}`", alias, name.text), name.span, alias + "." + name.text);
  return diagnostic;
}

} // namespace devsc::check
