#include "families/pooled_rows.h"

#include "devs/limits.h"

namespace devs {
namespace {

void pool_into(Summary& total, const Summary& part) {
  total.moments.merge(part.moments);
  total.sketch.merge(part.sketch);
}

} // namespace

std::uint32_t PooledRows::kind_of_family(std::uint32_t group) {
  const auto [entry, is_new] = kinds_of_families_.try_emplace(group, kinds_.size());
  if (is_new)
    kinds_.push_back({.path = roll_.network.path({.group = group, .element = 0}) + "[*]", .family_group = group});
  return entry->second;
}

std::uint32_t PooledRows::kind_of(Place place) {
  const Network& network = roll_.network;
  const Group& group = network.groups[place.group];
  if (network.member_of_instance(group.owner) == none)
    return kind_of_family(group.previous);

  const DeclarationInfo& declaration = network.program.declarations[group.declaration];
  const std::uint32_t owner = kind_of(network.place_of_instance(group.owner));
  std::vector<std::int64_t> step(1 + declaration.index_count, declaration.place);
  network.indices(group, place.element, std::span(step).subspan(1));
  const auto [entry, is_new] = inner_kinds_.try_emplace({owner, step}, kinds_.size());
  if (is_new) {
    Kind kind = kinds_[owner];
    kind.path += "." + (declaration.birth ? declaration.name + std::string("[*]") : network.name(place));
    kind.order.insert(kind.order.end(), step.begin(), step.end());
    kinds_.push_back(std::move(kind));
  }
  return entry->second;
}

/// `position` orders the statistics of one component.
std::uint32_t PooledRows::row_of(std::uint32_t kind, const StatisticInfo& statistic, std::int64_t position,
                                 std::int64_t index, std::int64_t meter) {
  const std::tuple key(kind, &statistic, index, meter);
  if (const auto known = row_numbers_.find(key); known != row_numbers_.end())
    return known->second;
  const Aspect aspect = aspect_of(statistic, meter);
  Row row{.path = kinds_[kind].path,
          .name = element_name(statistic, {}, index) + aspect.suffix,
          .is_watch = aspect.is_watch,
          .is_time = aspect.is_time,
          .family_group = kinds_[kind].family_group,
          .order = kinds_[kind].order};
  // No declaration has the place 0, so a component's own rows come before those of the components within it.
  row.order.insert(row.order.end(), {0, statistic.place, position, index, meter});
  return row_numbers_[key] = find_or_add(std::move(row));
}

std::uint32_t PooledRows::find_or_add(Row row) {
  const auto [entry, is_new] = rows_by_name_.try_emplace({row.path, row.name, row.is_watch}, rows_.size());
  if (!is_new)
    return entry->second;
  if (std::ssize(rows_) == limits::member_rows) {
    rows_by_name_.erase(entry);
    throw LimitReached("the members of families would have more than " + std::to_string(limits::member_rows) +
                       " rows of statistics");
  }
  rows_.push_back(std::move(row));
  of_deleted_.emplace_back();
  return entry->second;
}

template <class Visit>
void PooledRows::for_each_meter(const Member& member, Visit visit) {
  const Network& network = roll_.network;
  const auto visit_array = [&](std::uint32_t kind, const StatisticInfo& statistic, std::int64_t position,
                               IndexRange indices, Meter* next) {
    for (std::int64_t index = indices.low; index < indices.low + indices.count; ++index)
      for (std::int64_t meter = 0; meter < meters_per_element(statistic); ++meter)
        visit(row_of(kind, statistic, position, index, meter), *next++);
    return next;
  };
  if (member.interior != none)
    for (const CoupledWatch& watch : roll_.interiors[member.interior].watches)
      visit_array(kind_of(network.place_of_instance(watch.instance)), *watch.info, 0, watch.indices,
                  meters_.of_instances().data() + watch.first_meter);
  roll_.for_each_component_of(member, [&](Place place, const Component& component) {
    const ModelInfo& model = network.program.models[component.model];
    if (model.statistics.size == 0)
      return;
    const std::uint32_t kind = kind_of(place);
    Meter* next = meters_.of_atomics().data() + slot_of<std::uint32_t>(component, model.meters_offset);
    for (const StatisticInfo& statistic : model.statistics)
      next = visit_array(kind, statistic, &statistic - model.statistics.data, indices_of(component, statistic), next);
  });
}

void PooledRows::add_family(std::uint32_t group) {
  const ModelInfo& model = roll_.network.model_of(roll_.network.groups[group]);
  for (const StatisticInfo& statistic : model.statistics)
    for (std::int64_t meter = 0; !statistic.is_array && meter < meters_per_element(statistic); ++meter)
      row_of(kind_of_family(group), statistic, &statistic - model.statistics.data, 0, meter);
}

void PooledRows::add_deleted(const Member& member, Time now) {
  for_each_meter(member, [&](std::uint32_t row, Meter& meter) {
    pool_into(of_deleted_[row], std::exchange(meter, {}).end_at(now, rows_[row].is_watch));
  });
}

std::vector<Summary> PooledRows::summaries_at(Time end) {
  std::vector<Summary> summaries = of_deleted_;
  // The last digits depend on the order, so it is one that does not depend on where members lie in memory.
  for (const std::uint32_t member : roll_.living_members()) {
    for_each_meter(roll_.network.members[member], [&](std::uint32_t row, const Meter& meter) {
      summaries.resize(rows_.size());
      pool_into(summaries[row], meter.summary_at(end, rows_[row].is_watch));
    });
  }
  return summaries;
}

void PooledRows::begin_anew(Time time) {
  for (const std::uint32_t member : roll_.living_members())
    for_each_meter(roll_.network.members[member], [&](std::uint32_t /*row*/, Meter& meter) { meter.begin_anew(time); });
  of_deleted_.assign(rows_.size(), {});
}

} // namespace devs
