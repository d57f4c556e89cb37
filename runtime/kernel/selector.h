#pragma once

#include "kernel/network.h"
#include "kernel/number_set.h"

#include <cstdint>
#include <vector>

namespace devs {

/// Chooses the imminent components in a network that has classic levels.
///
/// Components are lined up depth first, with the children of a classic model in the order of its `select`, so that
/// every coupled component covers one run of positions. The first due position is imminent. So is the next, unless the
/// nearest coupled model that holds both is classic: then the rest of that model is skipped.
class Selector {
public:
  explicit Selector(const Network& network);

  static bool is_needed(const ProgramInfo& program);

  bool any_due() const { return !due_.empty(); }

  void set_due(const Component& component, bool is_due) {
    if (is_due)
      due_.insert(position_by_id_[component.id]);
    else
      due_.erase(position_by_id_[component.id]);
  }

  /// Marks the imminent components, and writes them from `out` on.
  Component** choose(Component** out) const;

private:
  struct InLine {
    Component* component;
    std::uint32_t parent;
  };

  struct Level {
    std::uint32_t parent = none;
    std::uint32_t end = 0; ///< of its positions
    bool is_classic = false;
  };

  using Selections = std::vector<std::vector<Selection>>;

  void line_up_children(const Network& network, const Selections& selections, std::uint32_t instance);
  void line_up_element(const Network& network, const Selections& selections, const Group& group, std::uint32_t element);

  std::vector<InLine> line_;
  std::vector<std::uint32_t> position_by_id_;
  std::vector<Level> levels_; ///< by instance
  std::vector<bool> instance_is_in_line_;
  NumberSet due_;
};

} // namespace devs
