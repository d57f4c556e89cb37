#pragma once

#include "kernel/simulation.h"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace devs {

/// Lets a simulation go back to earlier states. After the first it keeps only the components that changed, so a mark
/// costs as little in a large network as in a small one.
class Journal {
public:
  /// Equal states have equal digests, and others in effect never.
  using Digest = std::array<std::uint64_t, 2>;

  /// For a network with families, of which no journal can be kept.
  static Digest digest_of_all(const Simulation& simulation);

  explicit Journal(Simulation& simulation);

  void note_change(const Component& component);

  /// Records the state as it is now.
  std::size_t mark();
  /// Of the state at the last mark.
  const Digest& digest() const { return digest_; }
  /// Later marks are lost. The caller then resumes the simulation.
  void go_back(std::size_t mark);

private:
  struct Change {
    std::uint32_t id;
    std::string before;
  };

  std::string save(std::uint32_t id) const;
  void load(std::uint32_t id);
  std::string replace_saved(std::uint32_t id, std::string state);
  void toggle_in_digest(std::uint32_t id);

  Simulation& simulation_;
  std::vector<std::string> saved_; ///< by component, at the last mark
  std::vector<bool> has_changed_;
  std::vector<std::uint32_t> changed_;
  std::vector<Change> history_;
  Digest digest_{};
};

} // namespace devs
