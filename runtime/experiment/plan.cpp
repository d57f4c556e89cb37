#include "experiment/plan.h"

#include "base/bad_input.h"

#include <algorithm>

namespace devs {

void check_point_count(std::uint64_t count) {
  if (count > most_points)
    throw BadInput("an experiment with a range or scenarios is limited to " + std::to_string(most_points) + " points");
}

std::uint64_t Plan::run_count() const {
  std::uint64_t count = replications;
  for (const Sweep& sweep : sweeps)
    if (__builtin_mul_overflow(count, sweep.choices.size(), &count))
      throw BadInput("these sweeps and replications are more runs than can be counted");
  return count;
}

std::vector<const Sweep::Choice*> Plan::choices_at(std::uint64_t point) const {
  std::vector<const Sweep::Choice*> chosen(sweeps.size());
  for (std::size_t i = sweeps.size(); i-- > 0; point /= sweeps[i].choices.size())
    chosen[i] = &sweeps[i].choices[point % sweeps[i].choices.size()];
  return chosen;
}

std::vector<std::uint32_t> Plan::swept_parameters() const {
  std::vector<std::uint32_t> swept;
  for (const Sweep& sweep : sweeps)
    swept.insert(swept.end(), sweep.parameters.begin(), sweep.parameters.end());
  return swept;
}

bool Plan::is_swept(std::uint32_t parameter) const { return std::ranges::count(swept_parameters(), parameter) != 0; }

std::vector<std::string> Plan::point_columns() const {
  std::vector<std::string> columns;
  for (const Sweep& sweep : sweeps)
    columns.insert(columns.end(), sweep.columns.begin(), sweep.columns.end());
  return columns;
}

std::vector<std::string> Plan::labels_at(std::uint64_t point) const {
  std::vector<std::string> labels;
  for (const Sweep::Choice* choice : choices_at(point))
    labels.insert(labels.end(), choice->labels.begin(), choice->labels.end());
  return labels;
}

} // namespace devs
