#pragma once

#include "parse/reporter.h"
#include "parse/token.h"
#include "syntax/expression.h"

namespace devsc::parse {

std::optional<syntax::TimeUnit> unit_named(std::string_view name);

/// Nothing if the number is malformed, which is reported.
std::optional<syntax::NumberLiteral> read_number(const Token& token, Reporter& reporter);

/// The text between the quotes. A bad escape is reported and left out.
std::string read_string(const Token& token, Reporter& reporter);

} // namespace devsc::parse
