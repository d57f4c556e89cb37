#include "lint/lint.h"

#include "lint/lints.h"

#include <set>

namespace devsc::lint {

void lint(const ir::Program& program, const std::vector<ir::ModelId>& models, explore::Explorer& explorer,
          source::Diagnostics& diagnostics) {
  // A generic model appears once for each set of type arguments, but has one text.
  std::set<source::Span> linted;
  for (const ir::ModelId id : models) {
    const Subject subject{program, id, program.models[id], explorer, diagnostics};
    if (!linted.insert(subject.model.span).second)
      continue;
    if (subject.model.coupled()) {
      find_duplicate_couplings(subject);
      continue;
    }
    find_unused_ports(subject);
    find_unentered_variants(subject);
    find_timer_restarts(subject);
    find_zero_time_cycle(subject);
  }
}

} // namespace devsc::lint
