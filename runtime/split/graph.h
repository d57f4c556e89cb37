#pragma once

#include "delays/survey.h"
#include "kernel/network.h"

#include <cstdint>
#include <vector>

namespace devs {

/// A survey, with its vertices numbered from 0, and with links from each hub to all that it stands for.
class Graph {
public:
  struct Link {
    const Site* site;
    std::uint32_t from, to;
    Time least_delay;
  };

  Graph(const Network& network, const Survey& survey);

  std::uint32_t size() const { return starts_.back(); }
  std::uint32_t index_of(Vertex vertex) const { return starts_[kind_of(vertex)] + number_of(vertex); }
  std::size_t kind_count() const { return starts_.size() - 1; }
  std::uint32_t count_of(std::uint32_t kind) const { return starts_[kind + 1] - starts_[kind]; }
  bool is_hub(std::uint32_t index) const { return is_of(HubVertex, index); }
  /// An atomic component or a family.
  bool has_state(std::uint32_t index) const { return index >= starts_[RecordVertex] || is_of(FamilyVertex, index); }

  /// Calls `visit(Link)`.
  template <class Visit>
  void for_each_link(Visit visit) const {
    for (std::size_t number = 0; number < survey.links.size(); ++number) {
      const Survey::Link& link = survey.links[number];
      visit(Link{link.site, index_of(link.from), index_of(link.to), link.least_delay});
    }
    for (std::uint32_t number = 0; number < survey.hubs.size(); ++number) {
      const Survey::Hub& hub = survey.hubs[number];
      for (std::uint32_t element = 0; element < hub.reach.count; ++element)
        for (auto [to, count] = reach_of(hub.reach, hub.reach.element + element); count != 0; --count)
          visit(Link{hub.site, starts_[HubVertex] + number, to++, hub.least_delay});
    }
  }

  /// Calls `visit(index, weight, owner)` for the vertices that have state, in component order. The weight is a guess at
  /// how much work one is, and the owner an instance.
  template <class Visit>
  void for_each_holder_of_state(Visit visit) const {
    for (std::uint32_t number = 0; number < network.groups.size(); ++number) {
      const Group& group = network.groups[number];
      const DeclarationInfo& declaration = network.program.declarations[group.declaration];
      if (declaration.birth)
        visit(starts_[FamilyVertex] + group.first, weight_of_family(group.first), group.owner);
      else if (network.model_of(group).is_atomic)
        for (std::uint32_t element = 0; element < group.count; ++element)
          visit(starts_[RecordVertex + declaration.model] + group.first + element, 1U, group.owner);
    }
  }

  const Network& network;
  const Survey& survey;

private:
  bool is_of(VertexKind kind, std::uint32_t index) const { return index - starts_[kind] < count_of(kind); }
  /// The first index and the count of what the hub stands for in one element.
  std::pair<std::uint32_t, std::uint32_t> reach_of(const Survey::Reach& reach, std::uint32_t element) const;
  std::uint32_t weight_of_family(std::uint32_t family) const;

  std::vector<std::uint32_t> starts_; ///< by kind, and then the size
};

} // namespace devs
