#include "verify/finite_values.h"

#include "text/tagged.h"

namespace devsc::verify {
namespace {

double combination_count(devs::Slice<devs::FieldInfo> fields) {
  double count = 1;
  for (const devs::FieldInfo& field : fields)
    count *= value_count(*field.type);
  return count;
}

void write_nth_combination(devs::Slice<devs::FieldInfo> fields, std::int64_t number, void* record) {
  for (const devs::FieldInfo& field : fields) {
    const auto count = static_cast<std::int64_t>(value_count(*field.type));
    write_nth_value(*field.type, number % count, devs::field_of(record, field.offset));
    number /= count;
  }
}

} // namespace

double value_count(const devs::TypeInfo& type) {
  if (type.kind == devs::TypeKind::Bool)
    return 2;
  if (type.kind == devs::TypeKind::Enum)
    return static_cast<double>(type.variants.size);
  if (type.kind == devs::TypeKind::Int)
    return 1 + static_cast<double>(static_cast<std::uint64_t>(type.high) - static_cast<std::uint64_t>(type.low));
  if (type.form == devs::StructForm::Plain)
    return combination_count(type.fields);
  double count = 0;
  for (auto tag = static_cast<std::int64_t>(value_count(devs::tag_type(type))); tag-- > 0;)
    count += combination_count(devs::payload_of(type, tag));
  return count;
}

void write_nth_value(const devs::TypeInfo& type, std::int64_t number, void* value) {
  if (type.kind != devs::TypeKind::Struct && type.kind != devs::TypeKind::Signal) {
    devs::store_integer(type, value, type.kind == devs::TypeKind::Int ? type.low + number : number);
  } else if (type.form == devs::StructForm::Plain) {
    write_nth_combination(type.fields, number, value);
  } else {
    const auto count_with = [&](std::int64_t tag) {
      return static_cast<std::int64_t>(combination_count(devs::payload_of(type, tag)));
    };
    std::int64_t tag = 0;
    for (; number >= count_with(tag); ++tag)
      number -= count_with(tag);
    devs::store_integer(devs::tag_type(type), value, tag);
    write_nth_combination(devs::payload_of(type, tag), number, value);
  }
}

} // namespace devsc::verify
