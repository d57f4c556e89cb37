#pragma once

#include "experiment/run.h"

#include <map>
#include <optional>
#include <string>

namespace devs {

/// The runs of an experiment that have finished: those in the snapshot that it resumes, and those for its next one.
class Ledger {
public:
  /// The saver may be null. Throws BadInput.
  Ledger(const Plan& plan, Saver* saver);

  std::optional<RunResult> find(std::uint64_t run) const;
  void keep(std::uint64_t run, const RunResult& result);
  void save();
  void save_if_due() {
    if (has_news_ && saver_->is_due())
      save();
  }

private:
  using Key = std::pair<std::uint64_t, std::uint64_t>; ///< a point and a replication

  Key key_of(std::uint64_t run) const { return {plan_.point_of(run), plan_.replication_of(run)}; }

  const Plan& plan_;
  Saver* saver_;
  std::map<Key, std::string> results_; ///< packed
  bool has_news_ = false;
};

} // namespace devs
