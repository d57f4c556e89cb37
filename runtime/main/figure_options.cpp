#include "main/figure_options.h"

#include "base/bad_input.h"

#include <algorithm>

namespace devs {
namespace {

void check_division(const Measuring& measuring) {
  if (measuring.has_batches && measuring.every != 0)
    throw BadInput("the column batch_ci95 cannot be used with --every");
  if (measuring.has_batches && measuring.until == infinity)
    throw BadInput("the column batch_ci95 needs --until T, to divide the run into batches");
  if (measuring.every == 0) {
    if (measuring.cycle != 0)
      throw BadInput("--cycle needs --every T");
    return;
  }
  if (measuring.until == infinity)
    throw BadInput("--every needs --until T");
  if (measuring.cycle % measuring.every != 0)
    throw BadInput("--cycle must be a whole number of the stretches of --every");
  if (measuring.stretch_count() > Measuring::most_stretches)
    throw BadInput("--every: " + std::to_string(measuring.stretch_count()) + " stretches are more than the limit of " +
                   std::to_string(Measuring::most_stretches));
}

} // namespace

void choose_figures(Plan& plan, const Options& options) {
  for (const auto& [name, is_given] : {std::pair{"--stats-only", !options.stats_only.empty()},
                                       {"--columns", !options.figure_columns.empty()},
                                       {"--unit", options.unit.has_value()},
                                       {"--every", options.every != 0}})
    if (is_given && !plan.gathers_statistics)
      throw BadInput(std::string(name) + " needs statistics to be written: add --stats -");

  std::vector<Column> columns = options.figure_columns.empty() ? read_columns(default_columns) : options.figure_columns;
  if (const auto column = std::ranges::find_if(columns, &Column::compares); column != columns.end()) {
    if (!options.compare)
      throw BadInput("the column " + column->name + " needs --compare");
  } else if (options.compare) {
    std::ranges::copy(read_columns("difference,difference_ci95"), std::back_inserter(columns));
  }
  if (options.compare && plan.run_count() == plan.replications)
    throw BadInput("--compare needs at least two points, as a --sweep gives");

  plan.compares = options.compare;
  plan.measuring = {.warmup = plan.warmup,
                    .until = plan.until,
                    .only = options.stats_only,
                    .every = options.every,
                    .cycle = options.cycle,
                    .has_batches = std::ranges::count(columns, Column::Kind::BatchInterval, &Column::kind) != 0,
                    .may_go_on = options.save && !plan.is_experiment()};
  check_division(plan.measuring);
  plan.table = {.columns = std::move(columns),
                .unit = options.unit.value_or(1),
                .has_stretches = options.every != 0,
                .ticks_per_second = plan.program.ticks_per_second};
  if (plan.precision)
    plan.precision->unit = plan.table.unit;
}

} // namespace devs
