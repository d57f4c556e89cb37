#pragma once

#include "evaluate/evaluate.h"
#include "ir/program.h"

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

namespace devsc::prove {

/// Where a check is made: in an expression, in an Emit or Record, or on the result of an invariant or `ta`.
using Site = std::variant<ir::ExprId, ir::StmtId, ir::FunctionId>;

enum class Duty : std::uint8_t { Range, Invariant, Lifespan, Index, NonEmpty, Divisor };

struct Obligation {
  Site site;
  Duty duty = Duty::Range;
  source::Span span;
};

/// Those of an atomic model's sections and of every function that they call, in source order.
std::vector<Obligation> obligations_of(const ir::Program& program, const ir::Model& model);

Site site_of(const evaluate::Fault& fault);

} // namespace devsc::prove
