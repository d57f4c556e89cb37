#include "verify/growth.h"

#include "collections/encoding.h"
#include "collections/value.h"

#include <fmt/core.h>
#include <map>
#include <unordered_set>

namespace devsc::verify {
namespace {

bool is_unbounded(const devs::TypeInfo& type) {
  using enum devs::TypeKind;
  if (type.kind == Struct)
    return std::ranges::any_of(type.fields, [](const devs::FieldInfo& field) { return is_unbounded(*field.type); });
  if (type.kind == Int)
    return (type.low == INT64_MIN && type.low_offset == 0) || (type.high == INT64_MAX && type.high_offset == 0);
  return type.kind != Bool && type.kind != Enum;
}

struct FieldValues {
  const devs::FieldInfo* field = nullptr;
  std::unordered_set<std::size_t> hashes;
  std::size_t longest = 0; ///< in bytes
  bool is_growing = false; ///< it has no bound, and still took new values late in the search
};

/// By component and offset, from a sample of the states seen.
auto collect_values(Machine& machine) {
  constexpr std::uint32_t sample_size = 50'000, few = 3;
  std::map<std::pair<std::uint32_t, std::uint32_t>, FieldValues> fields;
  const std::uint32_t count = machine.local_count();
  std::string bytes;
  for (std::uint32_t local = 0; local < count; local += (count / sample_size) + 1) {
    const devs::Component& component = machine.show_local(local);
    for (const devs::FieldInfo& field : machine.simulation().model_of(component).fields) {
      bytes.clear();
      devs::encode(*field.type, devs::field_of(&component, field.offset), bytes);
      FieldValues& values = fields[{component.id, field.offset}];
      values.field = &field;
      values.longest = std::max(values.longest, bytes.size());
      if (values.hashes.insert(std::hash<std::string>()(bytes)).second && local >= count / 2)
        values.is_growing = values.hashes.size() > few && is_unbounded(*field.type);
    }
  }
  return fields;
}

} // namespace

std::string explain_growth(Machine& machine, const std::string& remedy) {
  const auto fields = collect_values(machine);
  const auto worst = std::ranges::max_element(fields, {}, [](const auto& entry) {
    const FieldValues& values = entry.second;
    return std::pair(values.is_growing, values.hashes.size() * (values.is_growing ? values.longest : 1));
  });
  std::string advice = remedy + ", verify fewer components, or lower --inputs-per-instant.";
  if (worst == fields.end())
    return advice;
  const FieldValues& values = worst->second;
  const std::string field = fmt::format("`{}` of {}", values.field->name,
                                        machine.simulation().path(machine.simulation().component(worst->first.first)));
  if (values.is_growing)
    return fmt::format("The field {} keeps growing: it has taken at least {} values. Give it a bound, or leave it out "
                       "if it only counts.",
                       field, values.hashes.size());
  return fmt::format("The field with the most values is {}, with at least {}. {}", field, values.hashes.size(), advice);
}

} // namespace devsc::verify
