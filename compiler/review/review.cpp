#include "review/review.h"

#include "ir/walk.h"
#include "lint/lint.h"
#include "prove/report.h"
#include "tasks/tasks.h"

#include <set>

namespace devsc::review {

prove::Result review(const ir::Program& program, source::FileId main, bool strict, source::Diagnostics& diagnostics) {
  std::set<ir::ModelId> chosen;
  if (program.top)
    for (const ir::ModelId model : ir::reachable_models(program, *program.top))
      chosen.insert(model);
  for (std::uint32_t i = 0; i < program.models.size(); ++i)
    if (program.models[ir::ModelId{i}].span.file == main)
      chosen.insert(ir::ModelId{i});
  const std::vector<ir::ModelId> models(chosen.begin(), chosen.end());

  explore::Explorer explorer(program);
  prove::Result result;
  source::Diagnostics lints;
  tasks::run_each(2, [&](std::size_t task) {
    if (task == 0)
      result = prove::prove(program, models, explorer, {.explain_open = strict});
    else
      lint::lint(program, models, explorer, lints);
  });
  prove::report(program, result.findings, strict, diagnostics);
  diagnostics.take(std::move(lints));
  return result;
}

} // namespace devsc::review
