#include "trace/curve_sampler.h"

#include "collections/block.h"

#include <algorithm>
#include <cmath>

namespace devs {
namespace {

constexpr TypeInfo list_of_reals{.kind = TypeKind::List, .stride = sizeof(double)};

double* real_at(const Block* list, std::size_t index) {
  return reinterpret_cast<double*>(ring_entry(list_of_reals, list, index));
}

/// Where `record` has them. The ranges of lists are the component's.
std::vector<double*> unknowns_in(void* record, const EquationsInfo& info, const Component& component) {
  std::vector<double*> unknowns;
  for (const EquationInfo& equation : info.equations) {
    void* field = field_of(record, equation.offset);
    if (equation.size_offset == 0) {
      unknowns.push_back(static_cast<double*>(field));
      continue;
    }
    const auto low = slot_of<std::int64_t>(component, equation.low_offset);
    for (std::int64_t item = 0; item < slot_of<std::int64_t>(component, equation.size_offset); ++item)
      if (low + item >= 0 && low + item < length_of(block_of(field))) // else the solver is about to fail
        unknowns.push_back(real_at(block_of(field), low + item));
  }
  return unknowns;
}

} // namespace

double CurveSampler::Track::value(std::size_t unknown, Time time) const {
  return curve_value(&terms[unknown * curve_terms], static_cast<double>(time - start) / static_cast<double>(length));
}

bool CurveSampler::Track::is_straight(Time to) const {
  constexpr double most_deviation = 1.0 / 500, least_relative_range = 1e-3, least_range = 1e-6;
  for (std::size_t unknown = 0; unknown < ranges.size(); ++unknown) {
    const double first = value(unknown, last), rise = value(unknown, to) - first;
    const double range =
        std::max(ranges[unknown].greatest, first + rise) - std::min(ranges[unknown].least, first + rise);
    const double allowed = most_deviation * std::max({range, least_relative_range * std::abs(first), least_range});
    for (const Time quarters : {1, 2, 3}) {
      const Time passed = (to - last) / 4 * quarters;
      const double fraction = static_cast<double>(passed) / static_cast<double>(to - last);
      if (std::abs(value(unknown, last + passed) - first - (fraction * rise)) > allowed)
        return false;
    }
  }
  return true;
}

void CurveSampler::advance(Time time) {
  while (!agenda_.empty() && agenda_.begin()->first < time) {
    Track& track = tracks_.at(agenda_.begin()->second);
    write(track, track.next);
    schedule(track);
  }
}

void CurveSampler::follow(const Simulation& simulation, const Component& component) {
  const ModelInfo& model = simulation.model_of(component);
  Track& track = tracks_[component.id];
  const EquationsInfo& info = *model.equations;
  if (track.record.empty()) {
    track.id = component.id;
    track.model = component.model;
    track.record.resize(model.record_size / sizeof(std::uint64_t));
    for (const FieldInfo& field : model.fields)
      if (std::ranges::count(info.equations, field.offset, &EquationInfo::offset) != 0)
        track.fields.push_back(field);
  }
  const Time now = simulation.now();
  const std::vector<double*> present = unknowns_in(const_cast<Component*>(&component), info, component);
  bool has_jumped = false;
  if (!track.terms.empty() && track.last < now && present.size() == track.ranges.size())
    for (std::size_t unknown = 0; unknown < present.size(); ++unknown)
      has_jumped |= *present[unknown] != track.value(unknown, now);
  if (has_jumped)
    write(track, now);
  track.last = now;
  copy(track, info, component);
  schedule(track);
}

void CurveSampler::end(std::uint32_t id, Time time) {
  const auto found = tracks_.find(id);
  if (found == tracks_.end())
    return;
  Track& track = found->second;
  if (!track.terms.empty() && track.last < time && time <= track.due)
    write(track, time);
  agenda_.erase({track.next, id});
  for (const FieldInfo& field : track.fields)
    release(pool_, *field.type, field_of(track.record.data(), field.offset));
  tracks_.erase(found);
}

void CurveSampler::finish(Time time) {
  advance(time);
  while (!tracks_.empty())
    end(tracks_.begin()->first, time);
}

void CurveSampler::copy(Track& track, const EquationsInfo& info, const Component& component) {
  for (const FieldInfo& field : track.fields) {
    release(pool_, *field.type, field_of(track.record.data(), field.offset));
    clone(pool_, *field.type, field_of(&component, field.offset), field_of(track.record.data(), field.offset));
  }
  track.unknowns = unknowns_in(track.record.data(), info, component);
  track.ranges.resize(track.unknowns.size(), {HUGE_VAL, -HUGE_VAL});
  const auto& solution = slot_of<Solution>(component, info.solution_offset);
  track.terms.resize(solution.has_curve() ? length_of(solution.curve) : 0);
  for (std::size_t index = 0; index < track.terms.size(); ++index)
    track.terms[index] = *real_at(solution.curve, index);
  track.start = solution.start;
  track.length = solution.length;
  track.due = component.due;
}

void CurveSampler::write(Track& track, Time time) {
  for (std::size_t unknown = 0; unknown < track.unknowns.size(); ++unknown)
    *track.unknowns[unknown] = track.value(unknown, time);
  track.last = time;
  write_({time, track.id, track.model, {track.fields.data(), track.fields.size()}, track.record.data(), track.due});
}

void CurveSampler::schedule(Track& track) {
  agenda_.erase({track.next, track.id});
  for (std::size_t unknown = 0; unknown < track.unknowns.size(); ++unknown) {
    Range& range = track.ranges[unknown];
    range = {std::min(range.least, *track.unknowns[unknown]), std::max(range.greatest, *track.unknowns[unknown])};
  }
  if (track.terms.empty() || track.due == infinity || track.due <= track.last)
    return;
  track.next = track.due;
  while (!track.is_straight(track.next))
    track.next = track.last + ((track.next - track.last) / 2);
  if (track.next != track.due)
    agenda_.emplace(track.next, track.id);
}

} // namespace devs
