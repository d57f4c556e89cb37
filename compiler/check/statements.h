#pragma once

#include "check/body.h"

namespace devsc::check {

ir::Block check_block(Body& body, const syntax::Block& block);

/// Adds the block to the function, and requires it to return on every path if the function has a result.
void check_function_body(Body& body, const syntax::Block& block, Span name);

// What the bodies of functions and of coupled models have in common.

StmtId check_let(Body& body, const syntax::LetStmt& let, Span span);
StmtId check_for(Body& body, const syntax::LoopHead& head, Span span, const std::function<ir::Block()>& check_inside);
/// Gives the name the variant of a plain enum whose ordinal is in a local.
StmtId declare_variant(Body& body, const syntax::Name& name, TypeId type, std::uint32_t ordinal);
/// Its low and high ends, as ints.
std::pair<ExprId, ExprId> check_range_ends(Body& body, const syntax::Range& range);

struct Branch {
  ExprId condition{};
  ir::Block block;
  ir::Block prelude; ///< runs just before the condition is tested
};

/// `binding` is the name of an `if let`.
Branch check_branch(Body& body, const std::optional<syntax::Name>& binding, const syntax::Expr& condition,
                    const std::function<ir::Block()>& check_inside);

/// A chain of `if` and `else`.
void add_branches(const Body& body, std::vector<Branch> branches, ir::Block otherwise, Span span, ir::Block& into);

} // namespace devsc::check
