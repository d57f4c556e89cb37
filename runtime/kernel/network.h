#pragma once

#include "collections/pages.h"
#include "devs/abi.h"
#include "devs/routes.h"
#include "kernel/context.h"
#include "kernel/part.h"

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace devs {

/// What one execution of a `component` declaration made: a component, an array of them, or a family. A family has no
/// elements of its own, and each of its members is a group of one.
struct Group {
  std::uint32_t declaration;
  std::uint32_t owner;    ///< an instance; `none` for the top model
  std::uint32_t previous; ///< the owner's group before this one; for a member, its family's group
  std::uint32_t first;    ///< a record of the model if it is atomic, else an instance; for a family, its number
  std::uint32_t count;
  std::uint32_t first_id;   ///< of atomic components
  std::uint32_t first_node; ///< of their outputs
  std::uint32_t ranges;     ///< the first of its entries in `Network::ranges`
  std::uint32_t ordinal;    ///< how many groups the owner made before this one, or before its family
  std::uint32_t depth;      ///< how many instances it lies in
  std::uint32_t member;     ///< the innermost that it is or lies in; `none` if it is fixed
  std::uint64_t stream_key;
};

/// An atomic or coupled component, by where it stands in the hierarchy.
struct Place {
  std::uint32_t group, element;

  bool operator==(const Place&) const = default;
};

/// A member of a family. A deleted one keeps its entries in the tables for as long as its couplings have letters.
struct Member {
  std::uint32_t family, group;
  std::uint32_t parent;     ///< the member that its family lies in; may be `none`
  std::uint32_t references; ///< one while it is alive, and one for each of those letters and of its own members
  std::uint32_t interior;   ///< see families/families.h
  bool is_alive;
  std::uint64_t serial; ///< how many members of any family were made before it
  Time birth;
  union {
    std::uint64_t small_key;
    void* large_key;
  };

  static bool is_small(const TypeInfo& key) { return key.size <= sizeof(std::uint64_t); }
  const void* key(const TypeInfo& type) const { return is_small(type) ? &small_key : large_key; }
};

/// Where an atomic component that is not fixed belongs.
struct Home {
  std::uint32_t group; ///< `none` while no component has this id
  std::uint32_t member;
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
  std::uint32_t member = none; ///< with which it was made
  std::uint64_t order = 0;     ///< among the fixed ones of all parts, in a split run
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
  Component& record(Place place) const { return record(groups[place.group], place.element); }
  Component& component(std::uint32_t id) const { return record(place_of(id)); }
  /// Every id is below this.
  std::uint32_t id_count() const { return fixed_count + homes.size(); }
  bool is_alive(std::uint32_t id) const {
    return id < fixed_count || (homes[id - fixed_count].group != none && members[member_of(id)].is_alive);
  }
  /// The innermost members that these are or lie in; may be `none`.
  std::uint32_t member_of(std::uint32_t id) const { return id < fixed_count ? none : homes[id - fixed_count].member; }
  std::uint32_t member_of_instance(std::uint32_t instance) const { return groups[instances[instance].group].member; }
  /// False for a fixed component that another part of a split run has. Its record is then not in use.
  bool owns(const Group& group, std::uint32_t element) const {
    return !part || group.member != none ||
           part->owns(vertex_of(RecordVertex + program.declarations[group.declaration].model, group.first + element));
  }
  bool is_member(const Group& group) const { return program.declarations[group.declaration].birth && group.count != 0; }
  /// The group that the instance made for this declaration; `none` if there is none.
  std::uint32_t find_group(std::uint32_t owner, std::uint32_t declaration) const;

  Place place_of(std::uint32_t id) const;
  Place place_of_instance(std::uint32_t instance) const;
  /// The children of the nearest instance that holds both. They are equal if one place is or lies in the other.
  std::pair<Place, Place> siblings(Place a, Place b) const;
  /// In component order, which for the members of one family is that of their keys.
  bool precedes(Place a, Place b) const;
  bool precedes(std::uint32_t id, std::uint32_t other) const {
    return id < fixed_count && other < fixed_count ? id < other : precedes(place_of(id), place_of(other));
  }

  /// The indices of an element of a group, as the modeller writes them.
  void indices(const Group& group, std::uint32_t element, std::span<std::int64_t> out) const;
  std::string path(const Component& component) const;
  std::string path(Place place) const;
  /// The last part of that, for one that is no member.
  std::string name(Place place) const;
  std::string instance_path(std::uint32_t instance) const;
  /// Of the member of a family's group that has, or would have, this key.
  std::string member_path(const Group& family, const void* key) const;
  /// For an instance that has some.
  const void* bounds_of(std::uint32_t instance) const { return bounds[instance].data(); }

  /// Calls `visit(Component&)` for the fixed components in component order, and then for the others that are alive.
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
        if (owns(group, element))
          visit(*reinterpret_cast<Component*>(next));
      }
    }
    for (std::uint32_t id = fixed_count; id < id_count(); ++id)
      if (is_alive(id))
        visit(component(id));
  }

  const ProgramInfo& program;
  const Part* part = nullptr;
  /// The atomic components that lie in no member are *fixed*. They have the ids below this, in component order.
  std::uint32_t fixed_count = 0;
  std::uint32_t component_count = 0, instance_count = 0; ///< that are alive

  std::vector<Pages> record_pages; ///< by model: the records of all its components, one after another
  std::vector<std::byte*> records; ///< where those start
  std::vector<std::uint32_t> record_counts;
  std::uint32_t node_count = 0;   ///< of the fixed network
  std::uint64_t record_moves = 0; ///< how often making room has moved some

  PagedArray<Group> groups;
  std::vector<std::uint32_t> atomic_groups; ///< that are fixed and not empty, in component order
  PagedArray<IndexRange> ranges;
  PagedArray<Instance> instances;
  std::vector<std::vector<std::int64_t>> bounds; ///< by instance: those that parameters give to its ports' ranges
  std::vector<Selection> selections;
  PagedArray<Member> members;
  PagedArray<Home> homes; ///< by id, from `fixed_count` on

  /// The routes of a port are a count and then that many targets: a record's number within its model, a port of the
  /// top model, or the environment of a computed coupling. Those of a port array are a size and then where the routes
  /// of each element start. The list at 0 is empty.
  PagedArray<std::uint32_t> routes;
  PagedArray<RouteDetail> details; ///< beside `routes`, if the program or a trace needs them
  PagedArray<std::uint64_t> environments;
  PagedArray<Node> nodes; ///< kept after start-up only for families, and for computed couplings to coupled models

  std::vector<std::vector<std::uint32_t>> input_routes; ///< by port of the top model and index
  std::vector<std::uint32_t> output_sizes;
};

} // namespace devs
