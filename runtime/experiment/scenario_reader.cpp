#include "experiment/scenario_reader.h"

#include "base/bad_input.h"
#include "experiment/parameter_default.h"
#include "experiment/point_text.h"
#include "experiment/scenario_header.h"
#include "segment/value_reader.h"
#include "text/format.h"
#include "text/tagged.h"

#include <algorithm>
#include <cstring>
#include <map>

namespace devs {
namespace {

class ScenarioReader {
public:
  ScenarioReader(Plan& plan, const std::string& path, const Interrupt& interrupt)
      : plan_(plan), program_(plan.program), interrupt_(interrupt), lines_(plan.sources->open(path, interrupt)),
        csv_(lines_, &plan.sources->calendar), header_(read_scenario_header(program_, lines_, csv_)) {}

  Sweep read() {
    lay_out();
    csv_.take_units();
    const Cells headings = csv_.cells();
    const std::uint64_t header_line = csv_.line();
    while (csv_.next()) {
      if (csv_.cells() == headings) // as where files were joined
        continue;
      csv_.expect_at_most(headings.size());
      sweep_.choices.push_back(read_row());
    }
    if (sweep_.choices.empty())
      lines_.fail_at(header_line, "no row follows the header, so there is no scenario to run");
    return std::move(sweep_);
  }

private:
  using Target = ScenarioHeader::Target;

  void lay_out() {
    for (const Target& target : header_.targets) {
      if (plan_.is_swept(target.parameter) || (!target.is_field() && plan_.parameters.arguments()[target.parameter]))
        csv_.fail(cited(target.name) + " is already given by --set or --sweep");
      if (std::ranges::count(sweep_.parameters, target.parameter) == 0)
        sweep_.parameters.push_back(target.parameter);
    }
    std::ranges::sort(sweep_.parameters); // a default may read the parameters before it
    sweep_.columns = header_.name_column ? Cells{"scenario"} : names_of(header_.targets);
    for (const std::string& heading : header_.ignored)
      plan_.warnings.push_back(lines_.name() + ":" + std::to_string(csv_.line()) + ": column " + cited(heading) +
                               " names no parameter, and is ignored");
  }

  Sweep::Choice read_row() {
    at_this_line([&] { check_point_count(sweep_.choices.size() + 1); });
    Sweep::Choice choice;
    std::vector<const void*> arguments = plan_.parameters.arguments();
    for (const std::uint32_t index : sweep_.parameters) {
      const ParameterInfo& parameter = program_.parameters[index];
      const Target& first = *std::ranges::find(header_.targets, index, &Target::parameter);
      std::string text;
      if (names_file(first)) {
        text = cell(first.column);
        arguments[index] = read_file(parameter, text);
      } else {
        arguments[index] = read_cells(index, arguments);
        append_value(text, *parameter.type, arguments[index], program_.ticks_per_second);
      }
      choice.values.push_back(arguments[index]);
      choice.options += (choice.options.empty() ? "" : " ") + set_option(parameter, text);
    }
    if (header_.name_column)
      choice.labels = {read_name(*header_.name_column)};
    else
      for (const Target& target : header_.targets)
        choice.labels.push_back(value_label(program_, {.type = target.type}, cell(target.column),
                                            field_of(arguments[target.parameter], target.offset)));
    return choice;
  }

  std::string read_name(std::size_t column) {
    const std::string name = cell(column);
    if (name.empty())
      csv_.fail("this scenario has no name");
    if (const auto [earlier, is_new] = line_of_name_.emplace(name, csv_.line()); !is_new)
      csv_.fail("the scenario on line " + std::to_string(earlier->second) + " is called " + cited(name) + " too");
    return name_label(name);
  }

  bool names_file(const Target& target) const {
    return !target.is_field() && names_table(program_.parameters[target.parameter], cell(target.column));
  }

  const void* read_file(const ParameterInfo& parameter, const std::string& text) {
    if (text == "@-")
      csv_.fail("a scenario cannot read standard input; name a file");
    const void*& value = tables_[{&parameter, text}];
    if (!value)
      at_this_line([&] { value = plan_.parameters.read("column", parameter, text, interrupt_); });
    return value;
  }

  const void* read_cells(std::uint32_t index, std::span<const void* const> arguments) {
    const ParameterInfo& parameter = program_.parameters[index];
    void* value = plan_.values.emplace_back(plan_.pool, *parameter.type).data();
    if (!has_columns_for_all(parameter.name, *parameter.type))
      at_this_line([&] { write_base(index, arguments, value); });
    for (const Target& target : header_.targets) {
      if (target.parameter != index)
        continue;
      void* place = field_of(value, target.offset);
      release(plan_.pool, *target.type, place);
      std::memset(place, 0, target.type->size);
      csv_.read_cell(target.column, "column", target.name.c_str(), program_, plan_.pool, *target.type, place);
    }
    return value;
  }

  bool has_columns_for_all(const std::string& name, const TypeInfo& type) const {
    return std::ranges::count(header_.targets, name, &Target::name) != 0 ||
           (is_plain_struct(type) && std::ranges::all_of(type.fields, [&](const FieldInfo& field) {
              return has_columns_for_all(name + "." + field.name, *field.type);
            }));
  }

  /// The struct whose fields a row replaces.
  void write_base(std::uint32_t index, std::span<const void* const> arguments, void* value) {
    const ParameterInfo& parameter = program_.parameters[index];
    if (arguments[index])
      clone(plan_.pool, *parameter.type, arguments[index], value);
    else if (parameter.default_text)
      write_parameter_default(plan_, index, arguments, value);
    else
      read_value(program_, plan_.pool, *parameter.type, "{}", value);
  }

  std::string cell(std::size_t column) const { return column < csv_.cells().size() ? csv_.cells()[column] : ""; }

  template <class Work>
  void at_this_line(const Work& work) const {
    try {
      work();
    } catch (const BadInput& error) {
      csv_.fail(error.what());
    }
  }

  Plan& plan_;
  const ProgramInfo& program_;
  const Interrupt& interrupt_;
  LineReader lines_;
  CsvReader csv_;
  ScenarioHeader header_;
  Sweep sweep_;
  std::map<std::string, std::uint64_t> line_of_name_;
  std::map<std::pair<const ParameterInfo*, std::string>, const void*> tables_; ///< each is read once
};

} // namespace

void add_scenarios(Plan& plan, const std::string& path, const Interrupt& interrupt) {
  Sweep scenarios = ScenarioReader(plan, path, interrupt).read();
  plan.sweeps.insert(plan.sweeps.begin(), std::move(scenarios));
}

} // namespace devs
