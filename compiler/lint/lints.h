#pragma once

#include "explore/explore.h"
#include "source/diagnostic.h"

namespace devsc::lint {

/// The model being linted.
struct Subject {
  const ir::Program& program;
  ir::ModelId id;
  const ir::Model& model;
  explore::Explorer& explorer;
  source::Diagnostics& diagnostics;
};

// These judge the text alone.
void find_unused_ports(const Subject& subject);
void find_unentered_variants(const Subject& subject);
void find_duplicate_couplings(const Subject& subject);

// These warn only of what a run shows.
void find_timer_restarts(const Subject& subject);
void find_zero_time_cycle(const Subject& subject);

} // namespace devsc::lint
