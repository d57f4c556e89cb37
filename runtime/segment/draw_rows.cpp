#include "segment/draw_rows.h"

#include "base/bad_input.h"
#include "kernel/network.h"
#include "random/outcomes.h"
#include "segment/scalar_reader.h"

#include <algorithm>

namespace devs {

ScriptedDraws::ScriptedDraws(std::span<const DrawRow> rows, std::string file) : file_(std::move(file)) {
  for (const DrawRow& row : rows) {
    std::vector<const DrawRow*>& earlier = scripts_[row.path].rows;
    const auto is_repeatable = [&](const DrawRow* other) { return other->time == row.time && other->repeats == 0; };
    if (row.repeats > earlier.size() || !std::ranges::all_of(std::span(earlier).last(row.repeats), is_repeatable))
      throw BadInput(about(row, cited(row.path) + " has too few draws at this time to repeat"));
    earlier.push_back(&row);
    last_time_ = row.time;
  }
}

std::string ScriptedDraws::about(const DrawRow& row, const std::string& text) const {
  return file_ + ":" + std::to_string(row.line) + ": " + text;
}

std::optional<std::uint64_t> ScriptedDraws::outcome(const Context& context, const Distribution& distribution) {
  if (context.now > last_time_ || !context.current)
    return std::nullopt;
  const auto found = scripts_.find(context.network->path(*context.current));
  const std::optional<Outcomes> outcomes = found == scripts_.end() ? std::nullopt : outcomes_of(distribution);
  if (!outcomes || outcomes->last() == 0)
    return std::nullopt;
  auto& [rows, next, furthest, first_missed] = found->second;
  for (; next < rows.size() && rows[next]->time < context.now; ++next)
    if (!first_missed && next >= furthest && rows[next]->repeats == 0)
      first_missed = rows[next];
  if (next == rows.size() || rows[next]->time > context.now)
    return std::nullopt;
  next -= rows[next]->repeats;
  const DrawRow& row = *rows[next++];
  furthest = std::max(furthest, next);
  std::uint64_t word = 0;
  try {
    word = read_word(row.value, distribution.result, context.program->ticks_per_second);
  } catch (const BadInput& error) {
    throw BadInput(about(row, "the draw of " + cited(row.path) + ": " + error.what()));
  }
  if (!outcomes->contains(word))
    throw BadInput(about(row, "the draw of " + cited(row.path) + " cannot give " + cited(row.value)));
  return word;
}

void ScriptedDraws::check_paths(const Simulation& simulation) const {
  if (simulation.program().make_population) // a member may be made later; `warning` tells of rows that go unused
    return;
  std::vector<std::string> paths;
  paths.reserve(simulation.component_count());
  for (const Component* component : simulation.components())
    paths.push_back(simulation.path(*component));
  for (const auto& [path, script] : scripts_)
    if (std::ranges::find(paths, path) == paths.end())
      throw BadInput(about(*script.rows[0], "there is no atomic component " + cited(path) + name_hint(path, paths)));
}

std::string ScriptedDraws::warning(Time end) const {
  const DrawRow* first = nullptr;
  for (const auto& [path, script] : scripts_) {
    const DrawRow* missed = script.first_missed;
    for (std::size_t index = std::max(script.next, script.furthest); !missed && index < script.rows.size(); ++index)
      if (script.rows[index]->time <= end && script.rows[index]->repeats == 0)
        missed = script.rows[index];
    if (missed && (!first || missed->line < first->line))
      first = missed;
  }
  return first ? about(*first, "this row was not used, as " + cited(first->path) + " made no such draw at its time")
               : "";
}

} // namespace devs
