#include "main/report_options.h"

#include "base/bad_input.h"
#include "report/study_page.h"
#include "segment/scalar_reader.h"
#include "text/format.h"
#include "text/tagged.h"

#include <algorithm>
#include <cmath>

namespace devs {
namespace {

/// The shortest round length, in whole ticks, that divides the span into few enough stretches for a smooth curve.
Time outline_length(Time span, std::int64_t ticks_per_second) {
  constexpr double most_stretches = 53, minute = 60, hour = 3600, day = 86400;
  std::vector<double> lengths{1,          2,          5,           10,          15,          30,      minute,
                              2 * minute, 5 * minute, 10 * minute, 15 * minute, 30 * minute, hour,    2 * hour,
                              3 * hour,   6 * hour,   12 * hour,   day,         2 * day,     7 * day, 14 * day};
  for (int power = 1; power <= 18; ++power)
    for (const double digit : {1, 2, 5})
      lengths.insert(lengths.end(), {digit / std::pow(10, power), digit * std::pow(10, power) * 3 * day});
  std::ranges::sort(lengths);
  for (const double seconds : lengths) {
    const double ticks = std::round(seconds * static_cast<double>(ticks_per_second));
    if (ticks >= 1 && ticks * most_stretches >= static_cast<double>(span))
      return static_cast<Time>(ticks);
  }
  return span;
}

/// As it was written, so that a table is its file's name and a time has its unit.
std::string written_value(const ParameterInfo& parameter, const Options& options) {
  constexpr std::size_t longest_value = 400;
  std::string text = parameter.default_text ? parameter.default_text : "";
  for (const std::string& assignment : options.sets) {
    const std::size_t equals = assignment.find('=');
    if (trim(std::string_view(assignment).substr(0, equals)) == parameter.name)
      text = assignment.substr(equals + 1);
  }
  return cut_after(std::move(text), longest_value);
}

/// A plain number is also a value of a `time?`, and of a `dist<time>`.
bool has_times_for_numbers(const TypeInfo& type) {
  const TypeInfo& held = without_optional(type);
  return (held.kind == TypeKind::Dist ? *held.element : held).kind == TypeKind::Time;
}

Study study_of(const Plan& plan, const Options& options, std::string command) {
  const ProgramInfo& program = plan.program;
  const auto seconds = [&](Time time) {
    return time == 0 || time == infinity
               ? std::nullopt
               : std::optional(static_cast<double>(time) / static_cast<double>(program.ticks_per_second));
  };
  Study study{.model = program.models[0].name,
              .command = std::move(command),
              .until = seconds(plan.until),
              .every = seconds(std::max(plan.measuring.every, plan.measuring.outline_every)),
              .cycle = seconds(plan.measuring.cycle),
              .warmup = seconds(plan.warmup).value_or(0),
              .seed = plan.seed,
              .outline_every = plan.measuring.outline_every,
              .outline_start = plan.warmup,
              .ticks_per_second = program.ticks_per_second};
  for (const std::string& column : plan.point_columns())
    study.swept.push_back({.name = column});
  for (std::uint32_t index = 0; index < program.parameters.size; ++index) {
    const ParameterInfo& parameter = program.parameters[index];
    if (!plan.is_swept(index))
      study.parameters.emplace_back(parameter.name, written_value(parameter, options));
    else if (const auto swept = std::ranges::find(study.swept, parameter.name, &Study::Swept::name);
             swept != study.swept.end())
      swept->is_time = has_times_for_numbers(*parameter.type);
  }
  return study;
}

} // namespace

void prepare_report(Plan& plan, const Options& options, std::string command) {
  const std::uint64_t points = plan.run_count() / plan.replications;
  if (points > most_report_points)
    throw BadInput("--report: " + std::to_string(points) + " points are more than the limit of " +
                   std::to_string(most_report_points));
  plan.compares = points > 1;
  if (plan.measuring.every == 0 && plan.until != infinity && plan.until > plan.warmup)
    plan.measuring.outline_every = outline_length(plan.until - plan.warmup, plan.program.ticks_per_second);
  plan.study = study_of(plan, options, std::move(command));
}

} // namespace devs
