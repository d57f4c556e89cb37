#include "check/modules.h"

#include "check/enums.h"
#include "check/limits.h"
#include "check/literals.h"
#include "parse/parse.h"

#include <algorithm>

namespace devsc::check {
namespace {

Module& load_module(Context& context, source::FileId file, std::size_t depth, bool is_of_library);

const syntax::Name* declared_name(const syntax::Declaration& declaration) {
  return std::visit(
      [](const auto& node) -> const syntax::Name* {
        if constexpr (requires { node.head; })
          return &node.head.name;
        else if constexpr (requires { node.name; })
          return &node.name;
        else
          return nullptr;
      },
      declaration.node);
}

void enter_symbol(Context& context, Module& module, const syntax::Declaration& declaration) {
  const syntax::Name* name = declared_name(declaration);
  if (!name)
    return;
  if (name->text.empty()) {
    module.incomplete = true;
    return;
  }
  const Environment& environment = context.environments.emplace_back(Environment{context, module, declaration.damaged});
  const auto [entry, added] = module.symbols.emplace(name->text, Symbol{declaration, *name, environment});
  if (added)
    enter_variants(module, entry->second);
  else
    report_duplicate(environment, *name, entry->second.name.span);
}

const Module* load_import(const Environment& importer, const syntax::Import& import, std::size_t depth) {
  Context& context = importer.context;
  const syntax::Name& target = import.target;
  if (importer.damaged)
    return nullptr;
  if (depth >= limits::import_depth) {
    importer.error(codes::too_complex, target.span,
                   fmt::format("imports are nested more than {} deep", limits::import_depth));
    return nullptr;
  }
  const auto loaded = context.options.loader({importer.module.file.id, target.text, import.is_path});
  if (const auto* failure = std::get_if<source::LoadFailure>(&loaded)) {
    importer
        .error(codes::failed_import, target.span, fmt::format("cannot import `{}`: {}", target.text, failure->reason))
        .with_help(failure->help);
    return nullptr;
  }
  const source::FileId file = std::get<source::FileId>(loaded);
  if (context.sources.text(target.span).find(target.text) != std::string_view::npos) // else the compiler imports it
    context.record(target.span, Span{file}, NameKind::Module);
  Module& module = load_module(context, file, depth + 1, !import.is_path || importer.module.is_of_library);
  if (!import.is_path)
    module.library = target.text;
  return &module;
}

void enter_alias(const Environment& environment, Module& module, const syntax::Name& alias, const Module* imported) {
  const auto [entry, added] = module.aliases.emplace(alias.text, Module::Alias{alias.span, imported});
  if (!added)
    report_duplicate(environment, alias, entry->second.span);
  else if (const auto symbol = module.symbols.find(alias.text); symbol != module.symbols.end())
    report_duplicate(environment, alias, symbol->second.name.span);
  environment.context.record(alias.span, alias.span, NameKind::Module);
}

void enter_import(const Environment& environment, Module& module, const syntax::Import& import, std::size_t depth) {
  const Module* imported = load_import(environment, import, depth);
  if (import.alias) {
    enter_alias(environment, module, *import.alias, imported);
    return;
  }
  const bool is_lacking = !imported || imported->offers_too_little;
  module.incomplete |= is_lacking;
  module.offers_too_little |= is_lacking && import.is_exported;
  if (imported && import.is_exported)
    module.exports.push_back(imported);
  std::vector<const Module*>& tier = import.is_path ? module.path_imports : module.library_imports;
  if (imported && std::ranges::find(tier, imported) == tier.end())
    tier.push_back(imported);
}

/// A file that is met again while its imports are read has its own declarations already, so cycles do no harm.
Module& load_module(Context& context, source::FileId file, std::size_t depth, bool is_of_library) {
  const auto [entry, added] = context.modules.try_emplace(file);
  Module& module = entry->second;
  if (!added)
    return module;
  module.is_of_library = is_of_library;
  module.file = parse::parse_file(context.sources, file, context.diagnostics);
  module.incomplete = module.offers_too_little = module.file.damaged;
  for (const syntax::Declaration& declaration : module.file.declarations)
    enter_symbol(context, module, declaration);
  for (const syntax::Declaration& declaration : module.file.declarations)
    if (const auto* import = std::get_if<syntax::Import>(&declaration.node))
      enter_import(Environment{context, module, declaration.damaged}, module, *import, depth);
  return module;
}

constexpr std::int64_t picoseconds_per_second = 1'000'000'000'000;

std::optional<std::int64_t> ticks_per_second(const Environment& environment, const syntax::Expr& tick) {
  if (const auto* literal = std::get_if<syntax::NumberLiteral>(&tick.node)) {
    const ExactTime picoseconds = exact_time(*literal, picoseconds_per_second);
    const bool is_power_of_ten = picoseconds.fit == ExactTime::Fit::Whole && picoseconds.ticks > 0 &&
                                 std::to_string(picoseconds.ticks).find_last_not_of('0') == 0 &&
                                 std::to_string(picoseconds.ticks).front() == '1';
    if (is_power_of_ten && picoseconds.ticks <= picoseconds_per_second)
      return picoseconds_per_second / picoseconds.ticks;
  }
  if (!std::holds_alternative<syntax::ErrorExpr>(tick.node))
    environment.error(codes::bad_resolution, tick.span, "the resolution must be a power of ten from 1ps to 1s")
        .with_help("write it as one number with its unit, as in `resolution 10us;`");
  return std::nullopt;
}

/// The file's own resolution, if it has a valid one, and where it is written.
std::optional<std::pair<std::int64_t, Span>> declared_resolution(const Environment& environment) {
  std::optional<std::pair<std::int64_t, Span>> found;
  for (const syntax::Declaration& declaration : environment.module.file.declarations) {
    const auto* resolution = std::get_if<syntax::Resolution>(&declaration.node);
    if (!resolution)
      continue;
    if (found)
      environment.error(codes::bad_resolution, declaration.span, "the resolution is set twice")
          .with_secondary(found->second, "first set here");
    else if (const auto ticks = ticks_per_second(environment, *resolution->tick))
      found.emplace(*ticks, declaration.span);
  }
  return found;
}

} // namespace

const Module* load_library(const Environment& importer, const syntax::Name& name) {
  return load_import(importer, {.target = name}, 0);
}

const Module& load_program(Context& context, source::FileId main) { return load_module(context, main, 0, false); }

void set_resolution(Context& context, const Module& main) {
  if (const auto resolution = declared_resolution(file_environment(context, main)))
    context.program.ticks_per_second = resolution->first;
  for (const auto& [file, module] : context.modules) {
    const Environment& environment = file_environment(context, module);
    const auto own = declared_resolution(environment);
    if (own && own->first != context.program.ticks_per_second)
      environment.warning(codes::ignored_resolution, own->second,
                          "this resolution is ignored, because only the main file sets the tick");
  }
}

std::vector<const Symbol*> in_written_order(const Module& module) {
  std::map<Span, const Symbol*> by_place;
  for (const auto& [name, symbol] : module.symbols)
    by_place.emplace(symbol.name.span, &symbol);
  std::vector<const Symbol*> symbols;
  symbols.reserve(by_place.size());
  for (const auto& [place, symbol] : by_place)
    symbols.push_back(symbol);
  return symbols;
}

const Environment& file_environment(Context& context, const Module& module) {
  return context.environments.emplace_back(Environment{context, module});
}

} // namespace devsc::check
