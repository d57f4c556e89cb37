#pragma once

#include "experiment/design.h"
#include "main/options.h"

namespace devs {

/// Fits a plan to the snapshot of `--resume`. What the command line leaves out is as the snapshot has it, and what
/// cannot change in the middle of a run or an experiment is refused. Every function throws BadInput.
class Resumption {
public:
  /// Fills in the options.
  Resumption(const ProgramInfo& program, Options& options);

  // In this order, as the plan is loaded.

  /// Once it has what the command line sets and sweeps.
  void give_parameters(Plan& plan) const;
  /// Once it has its inputs, times and seed.
  void give_beginning(Plan& plan, const Options& options) const;
  void match_measuring(Plan& plan) const;
  void check_epoch(const Plan& plan) const;

private:
  const SnapshotHeader& header() const { return snapshot_->header(); }
  void fill_in_design(const Design& design, Options& options) const;
  void fill_in_measuring(const Measuring& saved, Options& options) const;
  void require_same(bool is_same, const std::string& what) const;

  std::shared_ptr<const Snapshot> snapshot_;
  std::optional<Design> design_; ///< of an experiment
  bool reseeds_ = false;
};

} // namespace devs
