#pragma once

#include "explore/explorer.h"
#include "source/diagnostic.h"

#include <set>
#include <string>
#include <utility>

namespace devsc::lint {

/// The model being linted.
struct Subject {
  const ir::Program& program;
  ir::ModelId id;
  const ir::Model& model;
  explore::Explorer& explorer;
  source::Diagnostics& diagnostics;
};

/// A network that the top model builds.
struct NetworkSubject {
  const ir::Program& program;
  const explore::Network& network;
  source::Diagnostics& diagnostics;
  /// One place in the text stands for many components, in several networks. The name tells its warnings apart.
  std::set<std::pair<source::Span, std::string>>& reported;
};

// These judge the text alone.
void find_unused_ports(const Subject& subject);
void find_unused_processes(const Subject& subject);
void find_unused_resources(const Subject& subject);
void find_unentered_variants(const Subject& subject);
void find_duplicate_couplings(const Subject& subject);
void find_frozen_draws(const Subject& subject);

// This judges the couplings that the top model makes.
void find_second_senders(const NetworkSubject& subject, const std::set<ir::TypeId>& one_sender_types);

// These warn only of what a run shows.
void find_timer_restarts(const Subject& subject);
void find_zero_time_cycle(const Subject& subject);
void find_lost_exits(const NetworkSubject& subject);

} // namespace devsc::lint
