#pragma once

#include "check/body.h"

namespace devsc::check {

/// `configure` builds the function that works out the model's sizes.
void declare_watch(Body& configure, const syntax::Watch& watch, const syntax::Section& section);
void declare_tally(Body& configure, const syntax::Tally& tally, const syntax::Section& section);

void check_coupled_watch(Body& body, const syntax::Watch& watch, const syntax::CoupledItem& item, ir::Block& into);

/// Empty unless the call is `name.record(…)` or `name[i].record(…)` in an atomic model.
std::optional<StmtId> check_record(Body& body, const syntax::CallExpr& call, Span span);

} // namespace devsc::check
