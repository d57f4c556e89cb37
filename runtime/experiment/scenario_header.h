#pragma once

#include "segment/csv_reader.h"

#include <optional>
#include <string>
#include <vector>

namespace devs {

/// What the columns of a file of scenarios give.
struct ScenarioHeader {
  /// A parameter, or a field within one.
  struct Target {
    std::string name; ///< such as `policy.low`
    const TypeInfo* type = nullptr;
    std::uint32_t parameter = 0, offset = 0;
    std::size_t column = 0;

    bool is_field() const { return name.find('.') != std::string::npos; }
    /// Whether it is `other`, or a field within that.
    bool is_part_of(const std::string& other) const { return (name + ".").starts_with(other + "."); }
  };

  std::vector<Target> targets;
  std::optional<std::size_t> name_column;
  Cells ignored;
};

/// Moves the reader to the header, past any title. Throws BadInput.
ScenarioHeader read_scenario_header(const ProgramInfo& program, const LineReader& lines, CsvReader& csv);

} // namespace devs
