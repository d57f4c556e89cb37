#include "experiment/parameter_default.h"

#include "base/bad_input.h"
#include "kernel/context.h"

#include <algorithm>
#include <cctype>

namespace devs {
namespace {

bool mentions(std::string_view text, std::string_view name) {
  const auto is_in_name = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1))
    if (!is_in_name(at - 1) && !is_in_name(at + name.size()))
      return true;
  return false;
}

/// The parameter and those that its default may read, in their order.
std::vector<std::uint32_t> needed_for(const Plan& plan, std::uint32_t index, std::span<const void* const> arguments) {
  const Slice<ParameterInfo> parameters = plan.program.parameters;
  std::vector<std::uint32_t> needed{index};
  for (std::uint32_t earlier = index; earlier-- > 0;) {
    const auto reads_it = [&](std::uint32_t later) {
      return !arguments[later] && mentions(parameters[later].default_text, parameters[earlier].name);
    };
    if (std::ranges::none_of(needed, reads_it))
      continue;
    if (!arguments[earlier] && (plan.is_swept(earlier) || !parameters[earlier].default_text))
      throw BadInput("it depends on " + cited(parameters[earlier].name) + ", which " +
                     (plan.is_swept(earlier) ? "is swept" : "has no value"));
    needed.insert(needed.begin(), earlier);
  }
  return needed;
}

} // namespace

void write_parameter_default(Plan& plan, std::uint32_t index, std::span<const void* const> arguments, void* value) {
  const ParameterInfo& wanted = plan.program.parameters[index];
  std::size_t size = 0;
  for (const ParameterInfo& parameter : plan.program.parameters)
    size = std::max<std::size_t>(size, parameter.offset + parameter.type->size);
  std::vector<std::uint64_t> record((size / sizeof(std::uint64_t)) + 1);
  Pool scratch;
  Context context{.pool = &scratch, .program = &plan.program};
  try {
    for (const std::uint32_t needed : needed_for(plan, index, arguments)) {
      const ParameterInfo& parameter = plan.program.parameters[needed];
      if (arguments[needed])
        clone(scratch, *parameter.type, arguments[needed], field_of(record.data(), parameter.offset));
      else
        parameter.write_default(&context, record.data());
    }
  } catch (const std::runtime_error& fault) {
    throw BadInput("the default of " + cited(wanted.name) + " cannot give the fields with no column: " + fault.what());
  }
  clone(plan.pool, *wanted.type, field_of(record.data(), wanted.offset), value);
}

} // namespace devs
