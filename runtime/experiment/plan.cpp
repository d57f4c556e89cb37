#include "experiment/plan.h"

#include "base/bad_input.h"

namespace devs {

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

} // namespace devs
