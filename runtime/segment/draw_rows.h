#pragma once

#include "kernel/overrides.h"
#include "kernel/simulation.h"

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// A row of a segment whose port is `draw PATH` or `repeat PATH`.
struct DrawRow {
  static constexpr std::string_view draw_word = "draw ", repeat_word = "repeat ";

  Time time = 0;
  std::string path;
  std::string value;         ///< what the component draws; it is read once its type is known
  std::uint64_t repeats = 0; ///< of a `repeat`: how many of the component's rows before it come round again
  std::uint64_t line = 0;
};

/// Gives each draw that has finitely many outcomes the next row of its component and time, if there is one.
class ScriptedDraws final : public DrawSource {
public:
  /// Throws BadInput for a `repeat` with too few rows before it.
  ScriptedDraws(std::span<const DrawRow> rows, std::string file);

  /// Throws BadInput if the row is not among the outcomes.
  std::optional<std::uint64_t> outcome(const Context& context, const Distribution& distribution) override;

  /// Throws BadInput for a row that names no component.
  void check_paths(const Simulation& simulation) const;
  /// Empty if a draw has taken every row up to this time.
  std::string warning(Time end) const;

private:
  struct Script {
    std::vector<const DrawRow*> rows;
    std::size_t next = 0, furthest = 0;
    const DrawRow* first_missed = nullptr;
  };

  std::string about(const DrawRow& row, const std::string& text) const;

  std::string file_;
  Time last_time_ = -1;
  std::map<std::string, Script> scripts_; ///< by path
};

} // namespace devs
