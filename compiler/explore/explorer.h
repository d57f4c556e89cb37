#pragma once

#include "explore/alone.h"
#include "explore/network.h"

#include <mutex>
#include <optional>
#include <span>
#include <vector>

namespace devsc::explore {

/// Makes each kind of run at most once, when first asked. Any thread may ask.
class Explorer {
public:
  explicit Explorer(const ir::Program& program) : program_(program), alone_(program.models.size()) {}

  bool has_coupled_top() const { return program_.top && program_.models[*program_.top].coupled(); }

  /// What a coupled top model builds; see `sample_networks`.
  std::span<const Network> networks();

  /// Runs of an atomic model that is sent whatever its ports allow.
  const LoneExploration& alone(ir::ModelId model);

  /// What the model does in this program: under a coupled top in runs of that network, and otherwise alone.
  const Exploration& in_use(ir::ModelId model);

  /// The same under a coupled top, in runs that go on for longer.
  const Exploration& in_long_use(ir::ModelId model);

private:
  template <class Result>
  class Once {
  public:
    template <class Make>
    const Result& get(const Make& make) {
      const std::scoped_lock lock(mutex_);
      if (!result_)
        result_.emplace(make());
      return *result_;
    }

  private:
    std::mutex mutex_;
    std::optional<Result> result_;
  };

  const Exploration& in_network(Once<Explorations>& runs, int more_effort, ir::ModelId model);

  const ir::Program& program_;
  Once<std::vector<Network>> networks_;
  std::vector<Once<LoneExploration>> alone_; ///< by model
  Once<Explorations> short_runs_, long_runs_;
  Exploration nothing_;
};

} // namespace devsc::explore
