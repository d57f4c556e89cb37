#pragma once

#include "devs/abi.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace devs {

class Agenda;
struct CoupledWatch;
struct Place;

/// Does the work of a `Selector` where members come and go.
class MemberSelector {
public:
  MemberSelector() = default;
  MemberSelector(const MemberSelector&) = delete;
  MemberSelector& operator=(const MemberSelector&) = delete;
  virtual ~MemberSelector() = default;

  virtual bool any_due() const = 0;
  virtual void set_due(const Component& component, bool is_due) = 0;
  virtual Component** choose(Component** out) const = 0;
};

/// The members of all families, as the kernel sees them. runtime/families has the code, which only a program with a
/// family links.
class Population {
public:
  Population() = default;
  Population(const Population&) = delete;
  Population& operator=(const Population&) = delete;
  virtual ~Population() = default;

  // Once the fixed network is finished, one of these.
  virtual void make_first_members() = 0;
  /// `remake` calls `make_again` for each member that there is to be.
  virtual void make_members_again(const std::function<void()>& remake) = 0;

  // These carry out what a step has asked for, in this order.
  virtual void delete_members(Agenda& agenda) = 0;
  /// Gives the ids of their atomic components. Records and routes may move.
  virtual std::span<const std::uint32_t> make_members() = 0;

  /// Takes away one of `Member::references`.
  virtual void let_go(std::uint32_t member) = 0;
  /// For a component in a member, gives the id of the first fixed component after its outermost family, and appends
  /// bytes that order it among those with the same answer. Both stay true once it is deleted. No first byte is 255.
  virtual std::uint32_t locate(Place place, std::string& bytes) const = 0;
  /// Into component order.
  virtual void sort(std::span<Component*> components) = 0;
  virtual std::unique_ptr<MemberSelector> make_selector() const = 0;
  /// For `Simulation::describe_members`.
  virtual void describe(std::string& out) const = 0;

  // For snapshots.

  /// What a member consists of, apart from the members of its own families.
  struct Makeup {
    std::span<const std::uint32_t> groups;
    std::span<const CoupledWatch> watches;
    const void* birth; ///< null for an atomic member, whose record has its arguments
  };

  struct Origin {
    Time birth;
    std::uint64_t serial, stream_key;
  };

  /// The oldest first.
  virtual std::vector<std::uint32_t> living_members() const = 0;
  virtual Makeup makeup(std::uint32_t member) const = 0;
  /// `none` if the key is absent.
  virtual std::uint32_t find(std::uint32_t family, const void* key) const = 0;
  /// How many members the family has ever made.
  virtual std::uint64_t& made(std::uint32_t family) = 0;
  /// Makes a member as it was first made, but with no first members of its own. It does not count as made.
  virtual void make_again(std::uint32_t family, const void* birth, Origin origin) = 0;
};

} // namespace devs
