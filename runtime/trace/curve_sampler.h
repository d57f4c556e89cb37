#pragma once

#include "collections/value.h"
#include "devs/equations_info.h"
#include "kernel/simulation.h"
#include "trace/quantities.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <vector>

namespace devs {

/// The continuous fields of a component between two of its transitions.
struct CurvePoint {
  Time time;
  std::uint32_t id, model; ///< of the component
  Slice<FieldInfo> fields;
  const void* record; ///< has those fields at their offsets, and nothing else
  Time due;

  bool has(const Quantity& quantity) const {
    return !quantity.is_length && std::ranges::count(fields, quantity.offset, &FieldInfo::offset) != 0 &&
           quantity.kind() == TypeKind::Real;
  }
};

/// Chooses points on the curves of components, in order of time, so that straight lines between them and the
/// transitions stay within a five-hundredth of the range that each unknown has had. It only reads the components.
class CurveSampler {
public:
  explicit CurveSampler(std::function<void(const CurvePoint&)> write) : write_(std::move(write)) {}

  /// Writes every point before this time.
  void advance(Time time);
  /// After each transition of a component with equations, and its start. Writes where its fields were before a jump.
  void follow(const Simulation& simulation, const Component& component);
  /// Writes the last point of a component, and forgets it.
  void end(std::uint32_t id, Time time);
  /// Writes every point before the end, and then a last one for each curve.
  void finish(Time time);

private:
  struct Range {
    double least, greatest;
  };

  /// A copy of a component's curve, which its next transition will have replaced by the time that this hears of it.
  struct Track {
    std::uint32_t id = 0, model = 0;
    std::vector<FieldInfo> fields;
    std::vector<std::uint64_t> record;
    std::vector<double*> unknowns; ///< within the record and its lists
    std::vector<double> terms;     ///< empty if it has no curve
    std::vector<Range> ranges;
    Time start = 0, length = 0, due = 0;
    Time last = 0, next = infinity; ///< points

    double value(std::size_t unknown, Time time) const;
    bool is_straight(Time to) const;
  };

  void copy(Track& track, const EquationsInfo& info, const Component& component);
  void write(Track& track, Time time);
  void schedule(Track& track);

  std::function<void(const CurvePoint&)> write_;
  Pool pool_;
  std::map<std::uint32_t, Track> tracks_; ///< by component
  std::set<std::pair<Time, std::uint32_t>> agenda_;
};

} // namespace devs
