#include "verify/blame.h"

#include "ir/walk.h"
#include "verify/codes.h"

#include <algorithm>
#include <fmt/core.h>
#include <ranges>

namespace devsc::verify {

void Blame::report(const Refusal& refusal, std::optional<ir::ModelId> model) const {
  const source::Span span = refusal.span.value_or(program_.models[*program_.top].span);
  const ir::Component* component = nullptr;
  if (is_in_library_(span))
    component = model ? component_with(*model) : component_at(refusal.path);
  if (!component) {
    diagnostics_.error(codes::outside_class, span, fmt::format("a model that {} cannot be verified", refusal.what))
        .with_help(refusal.help);
    return;
  }
  diagnostics_
      .error(codes::outside_class, component->span,
             fmt::format("the component `{}` cannot be verified, as its `{}` {}", component->name,
                         program_.models[component->model].name, refusal.what))
      .with_secondary(span, "here")
      .with_help(model ? "the library's page says which blocks can be verified" : refusal.help);
}

/// The innermost that the modeller has declared.
const ir::Component* Blame::component_at(std::string_view path) const {
  const ir::Component* found = nullptr;
  const ir::Coupled* coupled = program_.models[*program_.top].coupled();
  for (const auto part : path | std::views::split('.') | std::views::drop(1)) {
    const std::string_view name(part.begin(), std::ranges::find(part, '['));
    if (!coupled)
      break;
    const auto id = std::ranges::find(coupled->components, name,
                                      [&](ir::ComponentId each) { return program_.components[each].name; });
    if (id == coupled->components.end() || is_in_library_(program_.components[*id].span))
      break;
    found = &program_.components[*id];
    coupled = program_.models[found->model].coupled();
  }
  return found;
}

const ir::Component* Blame::component_with(ir::ModelId model) const {
  for (const ir::ModelId owner : ir::reachable_models(program_, *program_.top)) {
    const ir::Coupled* coupled = program_.models[owner].coupled();
    if (!coupled || is_in_library_(program_.models[owner].span))
      continue;
    for (const ir::ComponentId id : coupled->components)
      if (const ir::Component& component = program_.components[id];
          is_in_library_(program_.models[component.model].span) &&
          std::ranges::count(ir::reachable_models(program_, component.model), model) > 0)
        return &component;
  }
  return nullptr;
}

} // namespace devsc::verify
