#pragma once

#include "verify/budget.h"
#include "verify/successors.h"

#include <cstdint>
#include <deque>
#include <vector>

namespace devsc::verify {

using VertexId = std::uint32_t;

/// The vertices of a breadth-first search, numbered in order of discovery from the starts. One vertex *covers*
/// another of its place if it has all its moments and no fewer inputs left: it then has all its futures, so the other
/// is dropped. Edges are not kept, as `Successors` finds them again.
class Graph {
public:
  Graph(Budget& budget, const std::vector<Vertex>& starts);

  /// Adds the target of an edge from the vertex being explored. Gives `no_id` if it is covered.
  VertexId add(const Vertex& vertex);
  /// Moves on to the next vertex to explore, and gives it. False if there is none.
  bool explore_next(Vertex& vertex);
  VertexId explored() const { return explored_; }

  /// Vertices that were covered later keep their numbers, for the trails that lead through them.
  VertexId end() const { return nodes_.size(); }
  void get(VertexId id, Vertex& vertex) const;
  bool is_dropped(VertexId id) const { return nodes_[id].is_dropped; }
  /// `no_id` for a start.
  VertexId parent(VertexId id) const { return nodes_[id].parent; }
  /// From a start to the vertex.
  std::vector<Vertex> trail_to(VertexId id) const;
  PlaceId place(VertexId id) const { return nodes_[id].place; }
  /// A vertex that is not dropped and covers this one, or `no_id`.
  VertexId find_cover(const Vertex& vertex);

  std::uint64_t vertex_count() const { return vertex_count_; }
  std::uint64_t edge_count() const;

private:
  struct Node {
    PlaceId place;
    std::uint32_t zone;
    VertexId parent;
    std::uint32_t edges = 0;
    std::uint16_t inputs_taken;
    bool waits : 1;
    bool is_dropped : 1 = false;
    bool is_needless : 1 = false; ///< covered by a vertex that is no further from a start
  };

  /// Which of a zone's bounds are at least 0, and which above it, folded into a word each. A zone has every bit of one
  /// that it includes, which settles most comparisons without fetching a matrix.
  struct Signs {
    explicit Signs(Bounds bounds);
    bool may_include(Signs inner) const {
      return ((inner.not_negative & ~not_negative) | (inner.positive & ~positive)) == 0;
    }

    std::uint64_t not_negative = 0, positive = 0;
  };

  struct Shelved {
    Signs signs;
    VertexId id;
  };

  /// A list of the vertices that are compared with each other: those of one place, until they are many. After that,
  /// zones in which clocks are a fixed distance apart get a shelf for each such pattern, because drifting timers make
  /// very many of those and none covers another.
  struct Shelf {
    std::vector<Shelved> vertices;
    std::uint32_t added = 0;
  };

  Shelf& main_shelf(const Vertex& vertex);
  Shelf* pattern_shelf(const Vertex& vertex);
  VertexId find_on(Shelf& shelf, const Vertex& vertex);
  void drop_covered(Shelf& shelf, const Vertex& vertex);
  VertexId insert(Shelf& shelf, const Vertex& vertex);

  Budget& budget_;
  std::deque<Node> nodes_;
  Interner<Time> zones_, patterns_;
  std::vector<Shelf> main_shelves_, pattern_shelves_;
  std::vector<Time> pattern_;
  VertexId start_count_;
  VertexId explored_ = no_id;
  VertexId next_layer_ = 0; ///< the first vertex that is further from a start than the explored one
  std::uint64_t vertex_count_ = 0;
};

} // namespace devsc::verify
