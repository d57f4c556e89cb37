#pragma once

#include "check/body.h"

/// Declaring resources, naming their elements, and their counts.
namespace devsc::check {

void declare_resource(Body& configure, const syntax::Resource& resource, const syntax::Section& section);

/// The declaration that the name stands for here.
std::optional<std::uint32_t> find_resource(const Body& body, const std::string& name);
const ir::Resource& resource_at(const Body& body, std::uint32_t declaration);

/// Records the use, and reports it unless it has an index just if the resource is an array.
bool check_resource_use(const Body& body, std::uint32_t declaration, Span name, bool has_index);
/// An int, or the enum that indexes the array.
TypeId index_type(const ir::Resource& resource);
/// The scheduler's number for an element. `index`, which only an array has, is checked.
ExprId element_of(Body& body, std::uint32_t declaration, std::optional<ExprId> index, Span span);
/// The index of the element that `any` has just chosen.
ExprId chosen_index(Body& body, std::uint32_t declaration, Span span, ir::Block& into);

/// `r.capacity`, `r[i].busy` or `r.waiting`. Empty if the object is no resource.
std::optional<ExprId> check_resource_count(Body& body, const syntax::MemberExpr& member, Span span);
/// False unless the target is a count of a resource.
bool check_capacity_change(Body& body, const syntax::AssignStmt& assignment, Span span, ir::Block& into);

} // namespace devsc::check
