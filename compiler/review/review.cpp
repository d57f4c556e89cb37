#include "review/review.h"

#include "ir/walk.h"
#include "lint/lint.h"
#include "prove/report.h"
#include "review/marks.h"
#include "tasks/tasks.h"

#include <map>
#include <set>

namespace devsc::review {
namespace {

std::set<ir::TypeId> one_sender_types(const ir::Program& program, const source::SourceSet& sources) {
  std::map<source::FileId, Marks> marks;
  std::set<ir::TypeId> types;
  for (std::uint32_t i = 0; i < program.types.size(); ++i) {
    const ir::Type& type = program.types[ir::TypeId{i}];
    if (type.name.empty())
      continue;
    if (!marks.contains(type.origin.file))
      marks.emplace(type.origin.file, marks_of(sources, type.origin.file, "lint:"));
    if (marks.at(type.origin.file).contains({sources.position(type.origin).line, "one-sender"}))
      types.insert(ir::TypeId{i});
  }
  return types;
}

} // namespace

prove::Result review(const ir::Program& program, const source::SourceSet& sources, source::FileId main, Options options,
                     source::Diagnostics& diagnostics) {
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
      result = prove::prove(program, models, explorer,
                            {.judge_alone = options.strict || options.explain, .explain_open = options.strict});
    else
      lint::lint(program, models, one_sender_types(program, sources), explorer, lints);
  });
  prove::report(program, result.findings, options.strict, diagnostics);
  diagnostics.take(std::move(lints));
  return result;
}

} // namespace devsc::review
