#include "check/context.h"

#include "check/limits.h"
#include "check/lookout.h"
#include "check/wording.h"
#include "source/suggest.h"
#include <ranges>

namespace devsc::check {
namespace {

/// The innermost uses, and always the outermost, which is the one in code that is not generic.
void point_at_uses(Diagnostic& diagnostic, const Environment& environment) {
  constexpr int most_shown = 2;
  int shown = 0;
  for (const Environment* at = &environment; at->user; at = at->user)
    if (shown++ < most_shown || !at->user->user)
      diagnostic.with_secondary(at->use, fmt::format("in `{}`, which is used here", at->instance));
}

std::size_t instance_depth(const Environment& environment) {
  return environment.user ? 1 + instance_depth(*environment.user) : 0;
}

std::string name_of(const ir::Program& program, const TypeArgument& argument) {
  if (const auto* function = std::get_if<NamedFunction>(&argument))
    return function->name;
  const auto* model = std::get_if<ir::ModelId>(&argument);
  return model ? program.models[*model].full_name : program.types.name(std::get<TypeId>(argument));
}

void record_binding(const Context& context, const TypeBinding& binding, Span use) {
  if (binding.kind == ParameterKind::Type)
    context.record(use, binding.name->span, NameKind::Type, "", "", std::get<TypeId>(binding.argument));
  else
    context.record(use, binding.name->span, name_kind(binding.kind),
                   binding.kind == ParameterKind::Model ? "model" : "fn");
}

} // namespace

NameKind name_kind(ParameterKind kind) {
  return kind == ParameterKind::Type    ? NameKind::Type
         : kind == ParameterKind::Model ? NameKind::Model
                                        : NameKind::Function;
}

const TypeBinding* Environment::find_binding(std::string_view name, ParameterKind kind) const {
  for (const TypeBinding& binding : std::views::reverse(type_arguments))
    if (binding.name->text == name && binding.kind == kind)
      return &binding;
  return nullptr;
}

const TypeArgument* Environment::use_binding(const syntax::Name& name, ParameterKind kind) const {
  const TypeBinding* binding = find_binding(name.text, kind);
  if (binding)
    record_binding(context, *binding, name.span);
  return binding ? &binding->argument : nullptr;
}

Diagnostic& Environment::error(source::Code code, Span span, std::string message) const {
  if (atomic)
    atomic->faulty = true;
  const bool is_new = context.reported.emplace(span, code.name).second;
  Diagnostic& diagnostic = (is_new ? context.diagnostics : context.withheld).error(code, span, std::move(message));
  point_at_uses(diagnostic, *this);
  return diagnostic;
}

Diagnostic& Environment::warning(source::Code code, Span span, std::string message) const {
  const bool is_new = context.reported.emplace(span, code.name).second;
  return (is_new ? context.diagnostics : context.withheld).warning(code, span, std::move(message));
}

Diagnostic& Environment::unknown(source::Code code, const syntax::Name& name, std::string message,
                                 const std::vector<std::string>& known, bool may_be_lost) const {
  if (context.lookout)
    context.lookout->see_unknown(name.span);
  if (may_be_lost || name.text.empty())
    return context.withheld.error(code, name.span, std::move(message));
  Diagnostic& diagnostic = error(code, name.span, std::move(message));
  if (const std::optional<std::string> near = source::closest_name(name.text, known))
    diagnostic.with_fix(fmt::format("did you mean `{}`?", *near), name.span, *near);
  return diagnostic;
}

void Context::check_body(FunctionId function) {
  const auto job = unchecked_bodies.extract(function);
  if (job.empty())
    return;
  open_bodies.insert(function);
  job.mapped()();
  open_bodies.erase(function);
}

void Context::finish_bodies() {
  while (!unchecked_bodies.empty() || !after_bodies.empty()) {
    if (!unchecked_bodies.empty()) {
      check_body(unchecked_bodies.begin()->first);
    } else {
      after_bodies.front()();
      after_bodies.pop_front();
    }
  }
}

void Context::record(Span use, Span definition, NameKind kind, const std::string& type, const std::string& doc,
                     Referent referent) const {
  if (options.recorder && use.begin != use.end)
    options.recorder({use, definition, kind, type, doc, referent});
}

void Context::record(Span use, Span definition, NameKind kind, TypeId type, const std::string& doc) const {
  if (options.recorder)
    record(use, definition, kind, type == ir::error_type ? "" : program.types.name(type), doc, type);
}

bool Nested::refuses(const Environment& environment, Span use) const {
  if (context_.nesting <= limits::nesting)
    return false;
  environment.error(codes::too_complex, use, "too many declarations wait for each other here")
      .with_help("declare them in the order in which they are needed");
  return true;
}

const Environment* instantiate(const Environment& declared, const syntax::Name& name,
                               std::span<const syntax::Name> parameters, const std::vector<TypeId>& arguments,
                               const Environment& user, Span use) {
  std::vector<TypeBinding> bindings;
  bindings.reserve(parameters.size());
  for (std::size_t i = 0; i < parameters.size(); ++i)
    bindings.push_back({&parameters[i], ParameterKind::Type, arguments[i]});
  return instantiate(declared, name, bindings, user, use);
}

const Environment* instantiate(const Environment& declared, const syntax::Name& name,
                               const std::vector<TypeBinding>& bindings, const Environment& user, Span use) {
  if (bindings.empty())
    return &declared;
  Context& context = declared.context;
  if (instance_depth(user) >= limits::instance_depth || context.instance_count >= limits::instances) {
    user.error(codes::too_complex, use, fmt::format("`{}` is used with too many different types", name.text))
        .with_note(fmt::format("generic declarations may use each other {} deep, with {} sets of types in all",
                               limits::instance_depth, limits::instances))
        .with_help("one that uses itself must not make its type arguments grow");
    return nullptr;
  }
  ++context.instance_count;
  Environment& instance = context.environments.emplace_back(declared);
  std::vector<std::string> argument_names;
  for (const TypeBinding& binding : bindings) {
    instance.type_arguments.push_back(binding);
    argument_names.push_back(name_of(context.program, binding.argument));
    record_binding(context, binding, binding.name->span);
  }
  instance.instance = fmt::format("{}<{}>", name.text, with_commas(argument_names));
  instance.user = &user;
  instance.use = use;
  UniqueNames names(instance);
  for (const TypeBinding& binding : bindings)
    names.add(*binding.name);
  return &instance;
}

bool UniqueNames::add(const syntax::Name& name) {
  if (name.text.empty())
    return false;
  const auto [first, added] = seen_.try_emplace(name.text, name.span);
  if (!added)
    report_duplicate(environment_, name, first->second);
  return added;
}

Diagnostic& report_duplicate(const Environment& environment, const syntax::Name& name, Span first) {
  return environment
      .error(codes::duplicate_name, std::max(name.span, first), fmt::format("`{}` is declared twice", name.text))
      .with_secondary(std::min(name.span, first), "first declared here")
      .with_help("give one of them another name");
}

void report_cycle(const Environment& environment, const syntax::Name& name, Span use) {
  environment.error(codes::circular_definition, use, fmt::format("`{}` is defined in terms of itself", name.text))
      .with_secondary(name.span, "needed to work this out");
}

bool few_enough(const Environment& environment, std::size_t count, std::string_view what, Span span) {
  if (count > limits::alternatives)
    environment.error(codes::too_complex, span, fmt::format("more than {} {}", limits::alternatives, what))
        .with_help("look the values up in a list or a map");
  return count <= limits::alternatives;
}

} // namespace devsc::check
