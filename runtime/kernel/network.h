#pragma once

#include "collections/pages.h"
#include "devs/abi.h"
#include "devs/routes.h"
#include "kernel/context.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace devs {

/// What one execution of a `component` declaration made: a component, or an array of them.
struct Group {
  std::uint32_t declaration;
  std::uint32_t owner;    ///< an instance; `none` for the top model
  std::uint32_t previous; ///< the owner's group before this one
  std::uint32_t first;    ///< a record of the model if it is atomic, else an instance
  std::uint32_t count;
  std::uint32_t first_id; ///< of atomic components
  std::uint32_t ranges;   ///< the first of its entries in `Network::ranges`
  std::uint64_t stream_key;
};

/// A coupled component. It matters only at start-up, to `select`, to observers and in paths.
struct Instance {
  std::uint32_t group;
  std::uint32_t last_group; ///< of those that it owns
  std::uint32_t first_node; ///< its inputs, then its outputs
};

/// A port of one component. During start-up, the ends of its list of edges; afterwards `first` is the start of its
/// routes. For a port array, the first of its elements' nodes and their number.
struct Node {
  std::uint32_t first, last;
};

/// An invariant or a watch of a coupled component.
struct Observer {
  void (*evaluate)(Context* context, const std::uint64_t* environment);
  std::uint32_t environment;
  std::uint32_t instance;
};

/// A place in the order of a classic model.
struct Selection {
  std::uint32_t group;
  std::uint32_t element; ///< `none` for all
};

/// The components of a simulation and the routes between them.
struct Network {
  explicit Network(const ProgramInfo& program);

  const ModelInfo& model_of(const Group& group) const {
    return program.models[program.declarations[group.declaration].model];
  }
  Component& record(const Group& group, std::uint32_t element) const;
  Component& component(std::uint32_t id) const;

  /// The indices of an element of a group, as the modeller writes them.
  void indices(const Group& group, std::uint32_t element, std::span<std::int64_t> out) const;
  std::string path(const Component& component) const;
  std::string instance_path(std::uint32_t instance) const;
  /// For an instance that has some.
  const void* bounds_of(std::uint32_t instance) const { return &bounds[bounds_starts[instance]]; }

  /// Calls `visit(Component&)` in component order.
  template <class Visit>
  void for_each_component(Visit visit) const {
    for (const std::uint32_t number : atomic_groups) {
      const Group& group = groups[number];
      const std::size_t size = model_of(group).record_size;
      std::byte* next = &slot_of<std::byte>(record(group, 0), 0);
      for (std::size_t element = 0; element < group.count; ++element, next += size) {
        // Past the group's end are the records of the model's next group, or nothing, which is harmless.
        constexpr std::size_t lead = 64;
        __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(next) + (lead * size)));
        visit(*reinterpret_cast<Component*>(next));
      }
    }
  }

  const ProgramInfo& program;
  std::uint32_t component_count = 0;

  std::vector<Pages> record_pages; ///< by model: the records of all its components, one after another
  std::vector<std::byte*> records; ///< where those start
  std::vector<std::uint32_t> record_counts;

  PagedArray<Group> groups;
  std::vector<std::uint32_t> atomic_groups; ///< that are not empty, in component order
  std::vector<IndexRange> ranges;
  PagedArray<Instance> instances;
  std::vector<std::int64_t> bounds;       ///< that parameters give to the ranges of the instances' ports
  std::vector<std::size_t> bounds_starts; ///< by instance; empty if none has any
  std::vector<Selection> selections;
  std::vector<Observer> observers; ///< the invariants and then the watches, each in the order of their declaration

  /// The routes of a port are a count and then that many targets: a record's number within its model, a port of the
  /// top model, or the environment of a computed coupling. Those of a port array are a size and then where the routes
  /// of each element start. The list at 0 is empty.
  PagedArray<std::uint32_t> routes;
  PagedArray<RouteDetail> details; ///< beside `routes`, if the program or a trace needs them
  PagedArray<std::uint64_t> environments;
  PagedArray<Node> nodes; ///< kept after start-up only if a computed coupling can end at a coupled model's port

  std::vector<std::vector<std::uint32_t>> input_routes; ///< by port of the top model and index
  std::vector<std::uint32_t> output_sizes;

private:
  const Group& group_of(std::uint32_t id) const;
  std::string element_path(const Group& group, std::uint32_t element) const;
};

} // namespace devs
