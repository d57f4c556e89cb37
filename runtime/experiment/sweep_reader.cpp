#include "experiment/sweep_reader.h"

#include "base/bad_input.h"
#include "experiment/point_text.h"
#include "segment/scalar_reader.h"
#include "segment/value_reader.h"
#include "text/tagged.h"

namespace devs {
namespace {

/// The ints of a range, or else the text itself.
std::vector<std::string> expand_range(const ParameterInfo& parameter, std::string_view text, std::size_t earlier) {
  const TypeKind kind = without_optional(*parameter.type).kind;
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos || (kind != TypeKind::Int && kind != TypeKind::Real && kind != TypeKind::Time))
    return {std::string(text)};
  try {
    if (kind != TypeKind::Int)
      throw BadInput(std::string("only an int takes one, so list the values of this ") + parameter.type->name);
    const std::int64_t first = read_int(trim(text.substr(0, dots))), last = read_int(trim(text.substr(dots + 2)));
    if (last < first)
      throw BadInput("it is empty; put the lesser end first");
    const std::uint64_t steps = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
    check_point_count(earlier + std::min(steps, most_points) + 1);
    std::vector<std::string> texts;
    for (std::uint64_t step = 0; step <= steps; ++step)
      texts.push_back(std::to_string(first + static_cast<std::int64_t>(step)));
    return texts;
  } catch (const BadInput& error) {
    throw BadInput(std::string("--sweep ") + parameter.name + ": range " + cited(text) + ": " + error.what());
  }
}

} // namespace

void add_sweep(Plan& plan, std::string_view assignment, const Interrupt& interrupt) {
  const auto [index, items] = plan.parameters.split_assignment("--sweep", assignment);
  const ParameterInfo& parameter = plan.program.parameters[index];
  if (plan.parameters.arguments()[index] || plan.is_swept(index))
    throw BadInput("--sweep: " + cited(parameter.name) + " is already given by --set or another --sweep");
  Sweep sweep{.parameters = {index}, .columns = {parameter.name}};
  const std::vector<std::string_view> listed = split_values(items);
  for (const std::string_view item : listed)
    for (const std::string& text : expand_range(parameter, item, sweep.choices.size())) {
      const void* value = plan.parameters.read("--sweep", parameter, text, interrupt);
      sweep.choices.push_back({.values = {value},
                               .labels = {value_label(plan.program, parameter, text, value)},
                               .options = set_option(parameter, text)});
    }
  sweep.is_spelt_out = sweep.choices.size() == listed.size();
  plan.sweeps.push_back(std::move(sweep));
}

} // namespace devs
