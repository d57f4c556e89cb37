#pragma once

#include "kernel/network.h"
#include "meters/meter.h"

#include <string>
#include <vector>

namespace devs {

/// Of an array of statistics; any other has the one index 0.
IndexRange indices_of(const Component& component, const StatisticInfo& statistic);
/// As in `beds[icu]`; `offset` counts from the first of the indices.
std::string element_name(const StatisticInfo& statistic, IndexRange indices, std::int64_t offset);

inline std::int64_t meters_per_element(const StatisticInfo& statistic) { return statistic.is_resource ? 3 : 1; }
std::int64_t meter_count(const ModelInfo& model, const Component& component);

/// What one of the meters of an element measures.
struct Aspect {
  const char* suffix; ///< of its name
  bool is_watch, is_time;
};

Aspect aspect_of(const StatisticInfo& statistic, std::int64_t meter);

/// A watch of a coupled component, or an array of them.
struct CoupledWatch {
  const StatisticInfo* info;
  IndexRange indices;
  std::uint32_t instance;
  std::uint32_t first_meter;
  std::uint32_t first_group; ///< the first to be made once the instance had begun, so it gives their order
};

/// The statistics of members. A *row* pools one statistic over all the members that a family has had.
class MemberRows {
public:
  struct Row {
    std::string path, name;
    bool is_watch, is_time;
    std::uint32_t family_group;      ///< of the outermost family, which is fixed
    std::vector<std::int64_t> order; ///< among the rows of that family
  };

  MemberRows() = default;
  MemberRows(const MemberRows&) = delete;
  MemberRows& operator=(const MemberRows&) = delete;
  virtual ~MemberRows() = default;

  /// One for each row, if the run ended at this time. It may add rows.
  virtual std::vector<Summary> summaries_at(Time end) = 0;
  virtual std::span<const Row> rows() const = 0;
  /// As `Meter::begin_anew`.
  virtual void begin_anew(Time time) = 0;

  /// By row: what the deleted members have left.
  virtual std::span<Summary> of_deleted() = 0;
  /// Gives the number of the row with that path and name.
  virtual std::uint32_t find_or_add(Row row) = 0;
};

/// The meters of a run that gathers statistics. Generated code keeps them up to date.
class Meters {
public:
  Meters(Context& context, Time warmup);

  /// Gives the number of the component's first.
  std::uint32_t add(const Component& component);
  /// Those of a component are as its model lists them, then by index.
  std::span<Meter> of_atomics() { return meters_; }
  std::span<Meter> of(const Component& component, const StatisticInfo& statistic);

  /// Before time advances, since the next transition of a component replaces the curve that they read.
  void feed_coupled_watches(Time until);

  /// Gives the number of the watch's first.
  std::uint32_t add(std::uint32_t instance, const StatisticInfo& watch, IndexRange indices);
  Meter& coupled_meter(std::uint32_t number) { return coupled_meters_[number]; }
  std::span<Meter> of_instances() { return coupled_meters_; }
  /// The fixed ones, depth first, with those of an instance before those of the instances within it.
  std::vector<CoupledWatch> coupled_watches() const;

  /// Forgets all that has been measured, and measures from a time that is not past.
  void begin_anew(Time time);

  std::vector<CoupledWatch> member_watches; ///< of the member that is being made
  MemberRows* member_rows = nullptr;        ///< if the program has families

private:
  /// Gives the number of the first.
  std::uint32_t allot(std::uint32_t table, std::vector<Meter>& meters, std::int64_t count);

  void add_feeds(const Component& component, std::uint32_t first);

  Context& context_;
  Time warmup_;
  std::vector<Meter> meters_, coupled_meters_;
  std::vector<CoupledWatch> coupled_watches_;
};

} // namespace devs
