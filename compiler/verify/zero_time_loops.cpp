#include "verify/zero_time_loops.h"

#include <algorithm>

namespace devsc::verify {

/// A cycle of places may need times that cannot go together, so only one of vertices counts.
std::optional<Witness> ZeroTimeLoops::find() {
  links_looked_at_ = links_.size();
  const std::vector<char> is_candidate = places_that_lead_to_cycles();
  if (std::ranges::count(is_candidate, 1) == 0)
    return std::nullopt;
  Interner<Time> seen;
  for (VertexId id = 0; id < graph_.end(); ++id)
    if (graph_.place(id) < is_candidate.size() && is_candidate[graph_.place(id)] != 0)
      if (std::optional<Witness> loop = follow(id, is_candidate, seen))
        return loop;
  return std::nullopt;
}

/// What is left when places without links are taken away again and again.
std::vector<char> ZeroTimeLoops::places_that_lead_to_cycles() const {
  std::vector<std::uint32_t> ways_out;
  std::vector<std::pair<PlaceId, PlaceId>> backwards;
  for (std::uint32_t link = 0; link < links_.size(); ++link) {
    const PlaceId from = links_[link][0], to = links_[link][1];
    entry_for(ways_out, to);
    ++entry_for(ways_out, from);
    backwards.emplace_back(to, from);
  }
  std::ranges::sort(backwards);
  std::vector<PlaceId> ends;
  for (PlaceId place = 0; place < ways_out.size(); ++place)
    if (ways_out[place] == 0)
      ends.push_back(place);
  while (!ends.empty()) {
    const PlaceId end = ends.back();
    ends.pop_back();
    for (const auto& [to, from] : std::ranges::equal_range(backwards, end, {}, &std::pair<PlaceId, PlaceId>::first))
      if (--ways_out[from] == 0)
        ends.push_back(from);
  }
  std::vector<char> are_left(ways_out.size());
  std::ranges::transform(ways_out, are_left.begin(), [](std::uint32_t count) { return count > 0 ? 1 : 0; });
  return are_left;
}

/// Depth first. Each moment of a zone that comes again follows from another of its moments, so some run goes round.
std::optional<Witness> ZeroTimeLoops::follow(VertexId first, const std::vector<char>& is_candidate,
                                             Interner<Time>& seen) {
  struct Level {
    Vertex vertex;
    std::uint32_t number;
    std::vector<Vertex> untried; ///< the first last
  };
  std::vector<Level> levels;
  const std::uint32_t first_number = seen.size();
  Vertex next;
  graph_.get(first, next);
  do {
    budget_.spend();
    std::vector<Time> key(next.zone.bounds().begin(), next.zone.bounds().end());
    key.insert(key.end(), {next.place, next.inputs_taken});
    const auto [number, is_new] = seen.intern(key);
    const auto earlier = std::ranges::lower_bound(levels, number, {}, &Level::number);
    if (is_new) {
      Level& level = levels.emplace_back(next, number);
      successors_.for_each(level.vertex, [&](const Edge& edge) {
        if (is_link(edge) && edge.move.target < is_candidate.size() && is_candidate[edge.move.target] != 0)
          level.untried.push_back(edge.target);
      });
      std::ranges::reverse(level.untried);
    } else if (number >= first_number && earlier != levels.end() && earlier->number == number) {
      Witness loop{.kind = Witness::Kind::ZeroTimeLoop,
                   .trail = graph_.trail_to(first),
                   .loop_steps = static_cast<std::uint32_t>(levels.end() - earlier),
                   .vertex = first};
      std::ranges::transform(levels.begin() + 1, levels.end(), std::back_inserter(loop.trail), &Level::vertex);
      loop.trail.push_back(next);
      return loop;
    }
    while (!levels.empty() && levels.back().untried.empty())
      levels.pop_back();
    if (!levels.empty()) {
      next = std::move(levels.back().untried.back());
      levels.back().untried.pop_back();
    }
  } while (!levels.empty());
  return std::nullopt;
}

} // namespace devsc::verify
