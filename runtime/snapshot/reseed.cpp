#include "random/stream.h"
#include "snapshot/processes.h"
#include "snapshot/state.h"

namespace devs {

void reseed(Simulation& simulation, std::uint64_t seed, std::uint64_t replication) {
  const std::uint64_t future = derive_key(seed, replication);
  Network& network = *simulation.context().network;
  network.for_each_component([&](Component& component) {
    const ModelInfo& model = network.program.models[component.model];
    if (model.stream_offset != 0) {
      auto& stream = slot_of<std::uint64_t>(component, model.stream_offset);
      stream = derive_key(stream, future);
    }
    if (model.processes)
      reseed_processes(model, component, future);
  });
  // A member keeps its own key, by which a later snapshot makes it again.
  for (std::uint32_t number = 0; number < network.groups.size(); ++number)
    if (Group& group = network.groups[number];
        network.program.declarations[group.declaration].birth && !network.is_member(group))
      group.stream_key = derive_key(group.stream_key, future);
}

} // namespace devs
