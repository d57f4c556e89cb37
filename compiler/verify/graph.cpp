#include "verify/graph.h"

#include <algorithm>
#include <bit>

namespace devsc::verify {

Graph::Signs::Signs(Bounds bounds) {
  for (const Time bound : bounds) {
    not_negative = std::rotl(not_negative, 1) | (bound >= 0 ? 1U : 0U);
    positive = std::rotl(positive, 1) | (bound > 0 ? 1U : 0U);
  }
}

Graph::Graph(Budget& budget, const std::vector<Vertex>& starts) : budget_(budget), start_count_(starts.size()) {
  for (const Vertex& start : starts)
    insert(main_shelf(start), start);
}

VertexId Graph::add(const Vertex& vertex) {
  budget_.spend();
  ++nodes_[explored_].edges;
  if (find_cover(vertex) != no_id)
    return no_id;
  Shelf* const special = pattern_shelf(vertex);
  Shelf& shelf = special ? *special : main_shelf(vertex);
  drop_covered(shelf, vertex);
  return insert(shelf, vertex);
}

bool Graph::explore_next(Vertex& vertex) {
  do {
    if (++explored_ == end())
      return false;
    if (explored_ == next_layer_)
      next_layer_ = end();
  } while (nodes_[explored_].is_needless);
  get(explored_, vertex);
  return true;
}

void Graph::get(VertexId id, Vertex& vertex) const {
  const Node& node = nodes_[id];
  vertex.place = node.place;
  vertex.inputs_taken = node.inputs_taken;
  vertex.waits = node.waits;
  vertex.is_start = id < start_count_;
  vertex.zone.assign(zones_[node.zone]);
}

std::vector<Vertex> Graph::trail_to(VertexId id) const {
  std::vector<Vertex> trail;
  for (; id != no_id; id = parent(id))
    get(id, trail.emplace_back());
  std::ranges::reverse(trail);
  return trail;
}

VertexId Graph::find_cover(const Vertex& vertex) {
  if (const VertexId cover = find_on(main_shelf(vertex), vertex); cover != no_id)
    return cover;
  Shelf* const special = pattern_shelf(vertex);
  return special ? find_on(*special, vertex) : no_id;
}

std::uint64_t Graph::edge_count() const {
  std::uint64_t count = 0;
  for (const Node& node : nodes_)
    count += node.is_dropped ? 0 : node.edges;
  return count;
}

Graph::Shelf& Graph::main_shelf(const Vertex& vertex) {
  return entry_for(main_shelves_, (std::size_t{2} * vertex.place) + (vertex.waits ? 1 : 0));
}

Graph::Shelf* Graph::pattern_shelf(const Vertex& vertex) {
  constexpr std::uint32_t many = 128;
  if (main_shelf(vertex).added < many)
    return nullptr;
  const Zone& zone = vertex.zone;
  pattern_.clear();
  for (std::uint32_t i = 2; i < zone.size(); ++i) {
    std::uint32_t j = 1;
    while (j < i && add_bounds(zone.at(i, j), zone.at(j, i)) != 0)
      ++j;
    if (j < i)
      pattern_.insert(pattern_.end(), {(Time{i} * zone.size()) + j, zone.at(i, j)});
  }
  if (pattern_.empty())
    return nullptr;
  pattern_.push_back((Time{2} * vertex.place) + (vertex.waits ? 1 : 0));
  return &entry_for(pattern_shelves_, patterns_.intern(pattern_).first);
}

/// A vertex that covers one is likely to cover the next, so it moves to the end, where the search begins.
VertexId Graph::find_on(Shelf& shelf, const Vertex& vertex) {
  const Signs signs(vertex.zone.bounds());
  const auto cover = std::find_if(shelf.vertices.rbegin(), shelf.vertices.rend(), [&](const Shelved& other) {
    return other.signs.may_include(signs) && nodes_[other.id].inputs_taken <= vertex.inputs_taken &&
           includes(zones_[nodes_[other.id].zone], vertex.zone.bounds());
  });
  if (cover == shelf.vertices.rend())
    return no_id;
  const Shelved found = *cover;
  *std::shift_left(std::prev(cover.base()), shelf.vertices.end(), 1) = found;
  return found.id;
}

void Graph::drop_covered(Shelf& shelf, const Vertex& vertex) {
  const Signs signs(vertex.zone.bounds());
  std::erase_if(shelf.vertices, [&](const Shelved& other) {
    // Only a start takes inputs at once, so nothing covers it.
    if (!signs.may_include(other.signs) || other.id < start_count_)
      return false;
    Node& node = nodes_[other.id];
    if (vertex.inputs_taken > node.inputs_taken || !includes(vertex.zone.bounds(), zones_[node.zone]))
      return false;
    node.is_dropped = true;
    node.is_needless = other.id >= next_layer_;
    --vertex_count_;
    return true;
  });
}

VertexId Graph::insert(Shelf& shelf, const Vertex& vertex) {
  const VertexId id = end();
  nodes_.push_back({.place = vertex.place,
                    .zone = zones_.intern(vertex.zone.bounds()).first,
                    .parent = explored_,
                    .inputs_taken = static_cast<std::uint16_t>(vertex.inputs_taken),
                    .waits = vertex.waits});
  shelf.vertices.push_back({.signs = Signs(vertex.zone.bounds()), .id = id});
  ++shelf.added;
  budget_.count_vertices(++vertex_count_, id - explored_);
  return id;
}

} // namespace devsc::verify
