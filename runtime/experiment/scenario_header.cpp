#include "experiment/scenario_header.h"

#include "base/bad_input.h"
#include "base/suggest.h"
#include "text/tagged.h"

#include <algorithm>
#include <tuple>

namespace devs {
namespace {

using Target = ScenarioHeader::Target;

/// Each parameter and each field within one. The last, which has no type, is the scenario's name.
std::vector<Target> possible_targets(const ProgramInfo& program) {
  std::vector<Target> targets;
  targets.reserve(program.parameters.size + 1);
  for (std::uint32_t i = 0; i < program.parameters.size; ++i)
    targets.push_back({.name = program.parameters[i].name, .type = program.parameters[i].type, .parameter = i});
  for (std::size_t i = 0; i < targets.size(); ++i)
    if (const Target owner = targets[i]; is_plain_struct(*owner.type))
      for (const FieldInfo& field : owner.type->fields)
        targets.push_back({.name = owner.name + "." + field.name,
                           .type = field.type,
                           .parameter = owner.parameter,
                           .offset = owner.offset + field.offset});
  targets.push_back({.name = "scenario"});
  return targets;
}

/// An exact match wins, as names may differ only in case.
const Target* target_called(const std::vector<Target>& targets, const std::string& heading) {
  auto found = std::ranges::find(targets, heading, &Target::name);
  if (found == targets.end())
    found = std::ranges::find(targets, column_key(heading), [](const Target& one) { return column_key(one.name); });
  if (found == targets.end() && unit_in_header(heading))
    found = std::ranges::find_if(targets, [&](const Target& one) {
      return one.type && without_optional(*one.type).kind == TypeKind::Time &&
             column_key(one.name) == key_without_unit(heading);
    });
  return found == targets.end() ? nullptr : &*found;
}

/// Moves to the first of the lines that name most targets; false if none names any.
bool move_to_header(CsvReader& csv, const std::vector<Target>& targets) {
  std::size_t header_line = 0;
  char header_separator = ',';
  std::size_t most = 0;
  for (std::size_t line = 0; line < CsvReader::most_title_lines; ++line)
    for (const char separator : CsvReader::separators) {
      std::size_t count = 0;
      for (const std::string& cell : csv.peek(line, separator).value_or(Cells{}))
        count += target_called(targets, cell) ? 1 : 0;
      if (count > most)
        std::tie(header_line, header_separator, most) = std::tuple(line, separator, count);
    }
  csv.start_at(header_line, header_separator);
  return most != 0 && csv.next();
}

/// Such as `doctor` for `doctors`, `service (kg)` for `service`, or `low` for `policy.low`.
bool seems_meant_for(const std::vector<std::string>& names, const std::string& heading) {
  const std::string key = column_key(heading);
  return closest_name(heading.substr(0, 200), names) || std::ranges::any_of(names, [&](const std::string& name) {
           const std::string known = column_key(name);
           return known.ends_with("." + key) ||
                  (key.starts_with(known) && key.find_first_of("._([", known.size()) == known.size());
         });
}

} // namespace

ScenarioHeader read_scenario_header(const ProgramInfo& program, const LineReader& lines, CsvReader& csv) {
  const std::vector<Target> possible = possible_targets(program);
  const std::vector<std::string> names = names_of(possible);
  const std::string model = program.models[0].name;
  if (!move_to_header(csv, possible))
    lines.fail_at(1, "no header names a parameter of " + model + name_hint("", names));
  ScenarioHeader header;
  for (std::size_t column = 0; column < csv.cells().size(); ++column) {
    const std::string& heading = csv.cells()[column];
    const Target* target = target_called(possible, heading);
    if (!target) {
      if (!heading.empty() && seems_meant_for(names, heading))
        csv.fail(model + " has no parameter or field " + cited(heading) + name_hint(heading, names));
      if (!heading.empty())
        header.ignored.push_back(heading);
    } else if (!target->type) {
      if (header.name_column)
        csv.fail("two columns are called `scenario`");
      header.name_column = column;
    } else {
      for (const Target& other : header.targets)
        if (other.is_part_of(target->name) || target->is_part_of(other.name))
          csv.fail("columns " + cited(csv.cells()[other.column]) + " and " + cited(heading) + " give the same value");
      header.targets.emplace_back(*target).column = column;
    }
  }
  if (header.targets.empty())
    csv.fail("no column names a parameter of " + model + name_hint("", names));
  return header;
}

} // namespace devs
