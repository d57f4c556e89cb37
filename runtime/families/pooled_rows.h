#pragma once

#include "families/roll.h"
#include "kernel/statistics.h"

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace devs {

/// Pools the statistics of members. Each has meters of its own while it lives, and leaves their sums to its rows.
class PooledRows final : public MemberRows {
public:
  PooledRows(const Roll& roll, Meters& meters) : roll_(roll), meters_(meters) {}

  /// Adds the rows that a fixed family has even if no member is ever made.
  void add_family(std::uint32_t group);
  /// Also clears its meters.
  void add_deleted(const Member& member, Time now);

  std::vector<Summary> summaries_at(Time end) override;
  std::span<const Row> rows() const override { return rows_; }
  void begin_anew(Time time) override;
  std::span<Summary> of_deleted() override { return of_deleted_; }
  std::uint32_t find_or_add(Row row) override;

private:
  /// The components that have one path, once keys are left out.
  struct Kind {
    std::string path;
    std::uint32_t family_group;
    std::vector<std::int64_t> order;
  };

  std::uint32_t kind_of(Place place);
  std::uint32_t kind_of_family(std::uint32_t group);
  std::uint32_t row_of(std::uint32_t kind, const StatisticInfo& statistic, std::int64_t position, std::int64_t index,
                       std::int64_t meter);
  /// Calls `visit(row, Meter&)`.
  template <class Visit>
  void for_each_meter(const Member& member, Visit visit);

  const Roll& roll_;
  Meters& meters_;
  std::vector<Kind> kinds_;
  std::map<std::uint32_t, std::uint32_t> kinds_of_families_; ///< by fixed group
  /// By the kind of the owner, and the place of the declaration followed by the indices.
  std::map<std::pair<std::uint32_t, std::vector<std::int64_t>>, std::uint32_t> inner_kinds_;
  std::map<std::tuple<std::uint32_t, const StatisticInfo*, std::int64_t, std::int64_t>, std::uint32_t> row_numbers_;
  std::map<std::tuple<std::string, std::string, bool>, std::uint32_t> rows_by_name_;
  std::vector<Row> rows_;
  std::vector<Summary> of_deleted_;
};

} // namespace devs
