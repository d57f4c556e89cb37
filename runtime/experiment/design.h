#pragma once

#include "experiment/plan.h"

namespace devs {

/// Which runs an experiment has, as the header of its snapshot says it.
struct Design {
  /// Throws Damage. The text must outlive it.
  explicit Design(std::string_view packed);

  /// Adds them to a plan that has none. Throws Damage.
  void give_sweeps(Plan& plan) const;
  bool has_sweeps() const { return Unpacker(sweeps).array() != 0; }
  /// Whether the plan's have the same parameters, values and labels.
  bool has_sweeps_of(const Plan& plan) const;

  std::uint64_t seed, first_replication, replications;
  std::optional<Precision> precision;
  std::string shared_options;
  std::string_view sweeps; ///< packed
};

std::string pack_design(const Plan& plan);

} // namespace devs
