#pragma once

#include "lower/builder.h"

/// Enums with payloads, and optionals, as the structs of devs::StructForm.
namespace devsc::lower {

ExprId make_variant(const Builder& builder, TypeId type, std::int64_t variant, const std::vector<ExprId>& payload);
ExprId fallback(const Builder& builder, const ir::Expr& expr);
ExprId get(const Builder& builder, const ir::Expr& expr);

} // namespace devsc::lower
