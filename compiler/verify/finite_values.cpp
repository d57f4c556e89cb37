#include "verify/finite_values.h"

#include "kernel/ranges.h"
#include "text/tagged.h"

namespace devsc::verify {
namespace {

double combination_count(devs::Slice<devs::FieldInfo> fields, const void* bounds) {
  double count = 1;
  for (const devs::FieldInfo& field : fields)
    count *= value_count(*field.type, bounds);
  return count;
}

void write_nth_combination(devs::Slice<devs::FieldInfo> fields, const void* bounds, std::int64_t number, void* record) {
  for (const devs::FieldInfo& field : fields) {
    const auto count = static_cast<std::int64_t>(value_count(*field.type, bounds));
    write_nth_value(*field.type, bounds, number % count, devs::field_of(record, field.offset));
    number /= count;
  }
}

} // namespace

double value_count(const devs::TypeInfo& type, const void* bounds) {
  if (type.kind == devs::TypeKind::Bool)
    return 2;
  if (type.kind == devs::TypeKind::Enum)
    return static_cast<double>(type.variants.size);
  if (type.kind == devs::TypeKind::Int) {
    const auto [low, high] = devs::range_of(type, bounds);
    return low > high ? 0 : 1 + static_cast<double>(static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low));
  }
  if (type.form == devs::StructForm::Plain)
    return combination_count(type.fields, bounds);
  double count = 0;
  for (auto tag = static_cast<std::int64_t>(value_count(devs::tag_type(type), bounds)); tag-- > 0;)
    count += combination_count(devs::payload_of(type, tag), bounds);
  return count;
}

void write_nth_value(const devs::TypeInfo& type, const void* bounds, std::int64_t number, void* value) {
  if (type.kind != devs::TypeKind::Struct && type.kind != devs::TypeKind::Signal) {
    devs::store_integer(type, value,
                        type.kind == devs::TypeKind::Int ? devs::range_of(type, bounds).low + number : number);
  } else if (type.form == devs::StructForm::Plain) {
    write_nth_combination(type.fields, bounds, number, value);
  } else {
    const auto count_with = [&](std::int64_t tag) {
      return static_cast<std::int64_t>(combination_count(devs::payload_of(type, tag), bounds));
    };
    std::int64_t tag = 0;
    for (; number >= count_with(tag); ++tag)
      number -= count_with(tag);
    devs::store_integer(devs::tag_type(type), value, tag);
    write_nth_combination(devs::payload_of(type, tag), bounds, number, value);
  }
}

} // namespace devsc::verify
