#pragma once

#include "kernel/context.h"
#include "kernel/listener.h"
#include "kernel/partition.h"

#include <cstdint>
#include <string>

namespace devs {

/// Makes a simulation one part of a split run; runtime/split has the rest.
///
/// Every part runs all the bodies of coupled models, and routes every input, so that all number the network alike. But
/// it starts a component, or delivers to one, only if it can *claim* it. All parts count the claims alike too.
///
/// What a part shows carries a *stamp*: bytes that compare, among all parts, in the order of a run that is not split.
class Part {
public:
  /// Without a partition it owns nothing, as in a survey.
  Part(const Partition* partition, std::uint16_t number) : partition(partition), number(number) {}
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;
  virtual ~Part() = default;

  /// For a vertex of the fixed network.
  bool owns(Vertex vertex) const {
    if (!partition)
      return false;
    const std::uint16_t owner = partition->owner_of(vertex);
    return owner == number || (owner == Partition::anywhere && number == 0);
  }

  bool claim(Vertex vertex) {
    if (!is_shared_phase())
      return true;
    const bool is_own = owns(vertex);
    claims += is_own ? 1 : 2;
    return is_own;
  }
  void end_claim() { claims += is_shared_phase() ? 1 : 0; }
  /// Whether every part is running this very code.
  bool is_in_shared_code() const { return is_shared_phase() && claims % 2 == 0; }

  /// Of what happens at this moment.
  virtual std::string stamp() const { return {}; }
  /// Orders an atomic component among those of all parts.
  virtual std::string position_of(const Component& /*component*/) const { return {}; }
  /// In place of `Listener::output`, as the message is routed.
  virtual void output(const Message& /*message*/) {}

  const Partition* const partition;
  const std::uint16_t number;
  // The engine sets these two.
  const Context* context = nullptr;
  const std::uint64_t* steps_in_instant = nullptr;
  std::uint64_t claims = 0; ///< twice those that have ended, and one more during a claim
  std::string cause;        ///< while a member is made: the stamp of the request

private:
  bool is_shared_phase() const { return context->phase == Phase::Build || context->phase == Phase::Inputs; }
};

} // namespace devs
