#pragma once

#include "equations/flip_search.h"
#include "equations/system.h"

namespace devs {

/// A probe of a condition or a watch.
template <class Code>
class CodeProbe final : public Probe {
public:
  CodeProbe(System& system, Code code) : branches(system.pool), system_(system), code_(code) {
    system.context.branches = &branches;
  }

  void record_at(Time time) {
    system_.go_to(time);
    branches.begin_recording();
    code_();
  }

  /// A fault counts as a flip, so that the run meets it at its time.
  std::optional<std::size_t> flip_at(Time time) override {
    system_.go_to(time);
    branches.begin_replay();
    return system_.survives(code_) ? branches.first_flipped() : branches.first_flipped().value_or(0);
  }

  Branches branches;

private:
  System& system_;
  Code code_;
};

} // namespace devs
