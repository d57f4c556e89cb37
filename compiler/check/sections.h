#pragma once

#include "check/body.h"

namespace devsc::check {

/// Defines the behaviour of an atomic model whose members and ports are known: `ta`, λ, transitions and invariants.
void define_sections(AtomicInfo& atomic, const std::vector<syntax::Section>& sections);

} // namespace devsc::check
