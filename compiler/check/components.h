#pragma once

#include "check/body.h"

namespace devsc::check {

StmtId check_component(Body& body, const ModelInfo& owner, const syntax::Component& component,
                       const syntax::CoupledItem& item);

StmtId check_family(Body& body, const ModelInfo& owner, const syntax::Family& family, const syntax::CoupledItem& item);

/// The arguments of a component or of a new member.
struct ModelArguments {
  ir::Block prelude;
  std::vector<ExprId> values;
};

/// `span` is that of the whole call.
ModelArguments check_model_arguments(Body& body, const ModelInfo& model, const std::vector<syntax::Argument>& written,
                                     Span span);

bool is_family(const Body& body, std::optional<ir::ComponentId> component);

/// The visible component of that name. Empty after an error.
std::optional<ir::ComponentId> require_component(const Body& body, const ModelInfo& owner, const syntax::Name& name);

enum class Indexing : std::uint8_t { OneElement, WholeArrayAllowed, NewMember };

/// For a family, the key, whose range is checked only for a new member. Empty after an error, as when there is no
/// component.
std::optional<std::vector<ExprId>> check_component_indices(Body& body, std::optional<ir::ComponentId> component,
                                                           const syntax::Name& name,
                                                           const std::vector<syntax::ExprPtr>& indices,
                                                           Indexing indexing = Indexing::OneElement);

void record_component(const Body& body, ir::ComponentId component, Span use, const std::string& doc);

} // namespace devsc::check
