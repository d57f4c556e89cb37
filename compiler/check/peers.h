#pragma once

#include "check/body.h"

/// Expressions that stand side by side, as the operands of `+` or the arms of `?:` do. Those with a type of their own
/// are checked first, and tell the others what to be: the `1` of `1 + now` is a second.
namespace devsc::check {

/// How much an expression's type depends on its surroundings.
enum class Pliancy : std::uint8_t { None, Infinity, Literal, Empty };

Pliancy pliancy(const Body& body, const syntax::Expr& expr);

struct Peers {
  std::vector<ExprId> values; ///< in the order given
  std::optional<TypeId> type; ///< that they all may become
};

/// Neither converts the values nor reports that they have no common type. `own_names`, if given, has for each the
/// locals that only it sees.
Peers check_peers(Body& body, const std::vector<const syntax::Expr*>& written, Hint hint,
                  std::span<const Body::Locals> own_names = {});

/// Converts them all to one type, which is the error type if they have none. `what` names them.
Peers make_alike(Body& body, Peers peers, Hint hint, std::string_view what);

/// Both of those.
Peers check_alike(Body& body, const std::vector<const syntax::Expr*>& written, Hint hint, std::string_view what);

} // namespace devsc::check
